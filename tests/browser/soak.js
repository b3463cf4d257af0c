// The single-file showcase for a long day, sped up and with no network: `soak.js FILE [CARDS]`. Its
// workers are killed a third of the way in. The last line of output is JSON.
import { pathToFileURL } from "node:url";

import { killWorkers, told, watch } from "./support/booth.js";
import { Visit, launchChromium } from "./support/browser.js";
import { memoryMb } from "./support/memory.js";
import { PATIENCE_MS } from "./support/waiting.js";

const LIMITS = {
  not_passed: 0,
  errors: 0,
  // Time enough to notice the silence of both workers, and to replace them.
  longest_wait_ms: 15_000,
  memory_mb: 500,
  // Over the second half of the cards, as the size of a process wavers.
  memory_growth_mb: 20,
};

const [file, cards = 500] = [process.argv[2], process.argv[3] && Number(process.argv[3])];
if (!file || !(cards >= 6)) throw new Error("usage: soak.js FILE [CARDS]");
const browser = await launchChromium();
try {
  const page = await browser.newPage();
  const visit = Object.assign(new Visit(), { page });
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => visit.errors.push(error.message));
  await page.setViewport({ width: 1920, height: 1080 });
  await page.setOfflineMode(true);
  await page.goto(`${pathToFileURL(file)}?showcase&speed=200`);
  await watch(visit);
  await told(visit, cards / 3);
  const killed = await killWorkers(visit);
  const memory = [];
  for (const share of [0.5, 0.75, 1]) {
    await told(visit, cards * share);
    memory.push(await memoryMb(browser, page));
  }
  const all = await told(visit, cards);
  const figures = {
    not_passed: all.filter(({ verdict }) => !verdict?.startsWith("passes")).length,
    errors: visit.errors.length,
    longest_wait_ms: Math.round(Math.max(...all.slice(1).map(({ at }, index) => at - all[index].at))),
    memory_mb: memory.at(-1),
    memory_growth_mb: memory.at(-1) - memory[0],
  };
  console.error(`${killed} workers killed; memory at a half, three quarters and the end: ${memory} MB`);
  console.log(JSON.stringify({ version: 1, cards, ...figures, limits: LIMITS }));
} finally {
  await browser.close();
}

// Large sets in the page. The last line of output is JSON, and the status is 1 if a figure misses
// its floor.
import { Buffer } from "node:buffer";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { Visit, launchChromium, part } from "./support/browser.js";
import { NO_ENGINES } from "./support/keeper.js";

const LIMITS = { import_ms: 10_000, open_ms: 2000, slow_frame_ms: 50 };
const [SHEET_CARDS, WALL_CARDS] = [5000, 500];
const TEXT = "Taunt. Battlecry: Deal 2 damage to a random enemy minion.";

/** Runs in the page: art of the size that the page keeps, and about as hard to compress as a painting. */
function paint() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 1100, height: 825 });
  const brush = canvas.getContext("2d");
  for (let dab = 0; dab < 5000; dab++) {
    brush.fillStyle = `hsl(${dab * 47} 60% ${20 + (dab % 50)}% / 0.6)`;
    brush.fillRect((dab * 7919) % 1100, (dab * 104_729) % 825, 10 + (dab % 31), 10 + (dab % 23));
  }
  return canvas.toDataURL("image/jpeg", 0.85);
}

/** Runs in the page: scrolls by 40 pixels a frame, and gives the time between frames. */
async function scroll(selector) {
  const [scroller, gaps] = [document.querySelector(selector), []];
  for (let last = performance.now(); gaps.length < 300; last = performance.now()) {
    scroller.scrollBy(0, 40);
    await new Promise((resolve) => requestAnimationFrame(resolve));
    gaps.push(performance.now() - last);
  }
  return gaps.sort((a, b) => a - b);
}

async function inPage(browser, measure) {
  const visit = await Visit.open(browser, { overrides: NO_ENGINES, viewport: { width: 1920, height: 1080 } });
  const folder = await mkdtemp(join(tmpdir(), "sets-"));
  const choose = async (name, content) => {
    await writeFile(join(folder, name), content);
    await visit.click("import");
    const [chooser] = await Promise.all([visit.page.waitForFileChooser(), visit.click("import-files")]);
    const start = performance.now();
    await chooser.accept([join(folder, name)]);
    return start;
  };
  try {
    return await measure(visit, choose);
  } finally {
    await visit.close();
    await rm(folder, { recursive: true });
  }
}

/** From choosing the file until every card is stored and the wall is up. */
async function importSheet(visit, choose) {
  const rows = Array.from({ length: SHEET_CARDS }, (_, index) => `Toad ${index},Minion,${index % 10},2,3,${TEXT},Croak.`);
  const start = await choose("toads.csv", ["Name,Type,Mana,Attack,Health,Text,Flavor", ...rows].join("\n"));
  await visit.click("import-confirm");
  await visit.page.waitForSelector(`${part("listed-count")}::-p-text(Added ${SHEET_CARDS})`);
  return { import_ms: Math.round(performance.now() - start) };
}

/** From a reload until every face in view has its art. */
async function openWall(visit, choose) {
  const { page } = visit;
  const image = await page.evaluate(paint);
  const card = (_, index) => {
    // A browser would decode equal images once. It ignores what follows a JPEG's end.
    const own = Buffer.concat([Buffer.from(image.split(",")[1], "base64"), Buffer.from(String(index))]);
    const art = { image: `data:image/jpeg;base64,${own.toString("base64")}`, width: 1100, height: 825, x: 0.5, y: 0.5, zoom: 1 };
    return JSON.stringify({ version: 1, name: `Toad ${index}`, type: "Minion", cost: index % 10, attack: 2, health: 3, text: TEXT, set: "Toads", art });
  };
  await choose("toads.json", `[\n${Array.from({ length: WALL_CARDS }, card).join(",\n")}\n]\n`);
  await page.waitForSelector(`${part("listed-count")}::-p-text(Added ${WALL_CARDS})`);

  const start = performance.now();
  await visit.reload();
  await page.$eval(part("my-cards"), (button) => button.click());
  await page.waitForFunction(() => {
    const faces = [...document.querySelectorAll(".keep-wall .face")];
    return faces.length > 12 && faces.every((face) => face.querySelector("image"));
  });
  const open_ms = Math.round(performance.now() - start);
  const gaps = await page.evaluate(scroll, part("card-scroller"));
  const at = (share) => Math.round(gaps[Math.floor(gaps.length * share)]);
  return { open_ms, median_frame_ms: at(0.5), slow_frame_ms: at(0.95), art_bytes: image.length };
}

const browser = await launchChromium();
try {
  const figures = { ...(await inPage(browser, importSheet)), ...(await inPage(browser, openWall)) };
  const missed = Object.keys(LIMITS).filter((name) => figures[name] > LIMITS[name]);
  console.log(JSON.stringify({ version: 1, browser: await browser.version(), cards: WALL_CARDS, ...figures, limits: LIMITS, missed }));
  process.exitCode = missed.length ? 1 : 0;
} finally {
  await browser.close();
}

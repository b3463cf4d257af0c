// Times fair costs and the bot's turns, with cards of the gallery: `play-bench.js [CARDS]`. The last
// line of output is JSON.
import { Visit, launchChromium, part } from "./support/browser.js";
import { GALLERY } from "./support/gallery.js";
import { loadDice, phase, playOut } from "./support/table.js";

/** Runs in the page: keeps how long each of the bot's turns took, from the request to the answer. */
function timeTurns() {
  const post = Worker.prototype.postMessage;
  window.turns = [];
  Worker.prototype.postMessage = function (message) {
    if (typeof message === "string" && message.endsWith('"bot_turn"]}')) {
      const start = performance.now();
      this.addEventListener("message", () => window.turns.push(performance.now() - start), { once: true });
    }
    post.call(this, message);
  };
}

async function measure(visit, index) {
  const { page } = visit;
  await visit.click("tab-workbench");
  await visit.click("gallery");
  await (await page.waitForSelector(`${part("gallery-card")} ::-p-text("${GALLERY[index].name}")`, { visible: true })).click();
  await visit.generate();
  await page.waitForSelector(`${part("fair-switch")}:not([aria-disabled])`);
  const start = performance.now();
  await visit.click("fair-switch");
  await page.waitForSelector(`.fair-headline[aria-busy="false"], ${part("fair-refusal")}`);
  const ms = performance.now() - start;
  if (await visit.has("fair-refusal")) throw new Error(await visit.text("fair-refusal"));
  const headline = await visit.text("fair-headline");
  // Off the ladder, an interval runs to its end.
  const [, low, high] = headline.match(/\((\S+) to (\S+)\)/) ?? headline.match(/at least (\S+)\)/)?.concat(10) ?? headline.match(/()at most (\S+)\)/) ?? [0, 0, 0];
  console.log(`${GALLERY[index].name}: ${headline}, in ${Math.round(ms)} ms`);

  await loadDice(visit, index / GALLERY.length);
  await visit.click("play-card");
  await phase(visit, "mulligan");
  await page.evaluate(playOut);
  return { ms, width: Math.round((high - low) * 10) / 10 };
}

const cards = Number(process.argv[2] ?? 8);
if (!(cards >= 1 && cards <= GALLERY.length)) throw new Error(`usage: play-bench.js [CARDS, at most ${GALLERY.length}]`);
const browser = await launchChromium();
try {
  const visit = await Visit.open(browser, { query: "?backend=cpu", prepare: (page) => page.evaluateOnNewDocument(timeTurns) });
  try {
    await visit.ready();
    await visit.page.waitForNetworkIdle();
    const costs = [];
    while (costs.length < cards) costs.push(await measure(visit, Math.floor((costs.length * GALLERY.length) / cards)));
    const [cores, turns] = await visit.page.evaluate(() => [navigator.hardwareConcurrency, window.turns]);
    const figures = {
      cores,
      cards,
      slowest_fair_cost_ms: Math.round(Math.max(...costs.map(({ ms }) => ms))),
      widest_interval: Math.max(...costs.map(({ width }) => width)),
      turns: turns.length,
      median_turn_ms: Math.round(turns.toSorted((a, b) => a - b)[turns.length >> 1]),
      slowest_turn_ms: Math.round(Math.max(...turns)),
    };
    console.log(JSON.stringify({ version: 1, browser: await browser.version(), ...figures }));
  } finally {
    await visit.close();
  }
} finally {
  await browser.close();
}

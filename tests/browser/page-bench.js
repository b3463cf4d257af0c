// The page's own figures, on the CPU: `page-bench.js [CARDS]`. The last line of output is JSON, and
// the status is 1 if a figure misses its floor.
import { Visit, launchChromium, part } from "./support/browser.js";
import { MOST_BYTES, firstVerdict } from "./support/first-verdict.js";
import { memoryMb } from "./support/memory.js";
import { built, builtManifest } from "./support/site.js";

const LIMITS = {
  click_to_verdict_ms: 300,
  longest_block_ms: 100,
  memory_mb: 500,
  // Over the second half of the cards, when every cache has filled.
  memory_growth_mb: 20,
  form_gzip_bytes: 500_000,
  verdict_gzip_bytes: MOST_BYTES,
};

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Of the files that make the form usable, found by withholding those that load after it, and using it. */
async function formBytes(browser) {
  const later = Object.keys((await builtManifest()).files).filter((name) => /-worker\.|-later\.|\.weights$/.test(name));
  const overrides = Object.fromEntries(later.map((name) => [name, () => new Promise(() => {})]));
  const visit = await Visit.open(browser, { overrides, waits: false });
  try {
    await visit.fill({ name: "Early Bird" });
    await visit.page.waitForSelector(`${part("card-face")} ::-p-text(Early Bird)`);
    const files = visit.site.asked.filter((name) => !later.some((it) => name.startsWith(it)));
    return (await Promise.all(files.map(built))).reduce((sum, { length }) => sum + length, 0);
  } finally {
    await visit.close();
  }
}

/** Runs in the page: a card of the gallery, under a new name if one is given, from the click to the verdict. */
async function runExample(index, name) {
  const find = (id) => document.querySelector(`[data-testid="${id}"]`);
  const frame = () => new Promise((resolve) => requestAnimationFrame(resolve));
  find("gallery").click();
  await frame();
  const examples = document.querySelectorAll('[data-testid="gallery-card"]');
  examples[index % examples.length].click();
  await frame();
  if (name) {
    find("card-name").value = name;
    find("card-name").dispatchEvent(new Event("input", { bubbles: true }));
    await frame();
  }

  // A task that blocks the page holds up this timer for as long.
  let [tick, block] = [performance.now(), 0];
  const beat = () => ([tick, block] = [performance.now(), Math.max(block, performance.now() - tick)]);
  const timer = setInterval(beat, 10);
  const start = performance.now();
  await new Promise((resolve, reject) => {
    const observer = new MutationObserver(() => {
      if (!find("verdict") && !find("trouble")) return;
      observer.disconnect();
      if (find("trouble")) reject(new Error(find("trouble").textContent));
      resolve();
    });
    observer.observe(document.body, { childList: true, subtree: true });
    find("generate").click();
  });
  await frame();
  const ms = performance.now() - start;
  clearInterval(timer);
  beat();
  return { ms, block };
}

async function measureRuns(browser, cards) {
  const visit = await Visit.open(browser, { query: "?backend=cpu" });
  try {
    await visit.ready();
    await visit.page.waitForNetworkIdle();
    const examples = JSON.parse(await built("examples.json")).length;
    const [runs, memory] = [[], []];
    for (const end of [cards >> 1, cards]) {
      while (runs.length < end) {
        const name = runs.length < examples ? null : `Card ${runs.length}`;
        runs.push(await visit.page.evaluate(runExample, runs.length, name));
      }
      memory.push(await memoryMb(browser, visit.page));
    }
    return {
      // Each example's first run, as a visitor meets it.
      click_to_verdict_ms: Math.round(median(runs.slice(0, examples).map(({ ms }) => ms))),
      longest_block_ms: Math.round(Math.max(...runs.map(({ block }) => block))),
      memory_mb: memory[1],
      memory_growth_mb: memory[1] - memory[0],
    };
  } finally {
    await visit.close();
  }
}

const cards = Number(process.argv[2] ?? 200);
if (!(cards >= 1)) throw new Error("usage: page-bench.js [CARDS]");
const browser = await launchChromium();
try {
  const figures = {
    ...(await measureRuns(browser, cards)),
    form_gzip_bytes: await formBytes(browser),
    verdict_gzip_bytes: (await firstVerdict(browser)).bytes,
  };
  const missed = Object.keys(LIMITS).filter((name) => figures[name] > LIMITS[name]);
  for (const [name, limit] of Object.entries(LIMITS)) {
    console.log(`${name}: ${figures[name]} (${missed.includes(name) ? "OVER" : "within"} ${limit})`);
  }
  console.log(JSON.stringify({ version: 1, browser: await browser.version(), cards, ...figures, limits: LIMITS, missed }));
  process.exitCode = missed.length ? 1 : 0;
} finally {
  await browser.close();
}

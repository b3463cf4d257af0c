// Watches the showcase, and does it harm.
import { part } from "./browser.js";

/** Runs in the page: keeps each card's name, program and verdict, and when that came. */
function record() {
  const text = (id) => document.querySelector(`[data-testid="${id}"]`)?.textContent;
  const booth = document.querySelector('[data-testid="booth"]');
  window.told = [];
  new MutationObserver(() => {
    const [face, code] = [booth.querySelector(".booth-card").textContent, text("booth-code")];
    window.told.push({ face, code, verdict: text("booth-verdict"), at: performance.now() });
  }).observe(booth, { attributeFilter: ["data-shown"] });
}

export async function watch(visit) {
  await visit.find("booth");
  await visit.page.evaluate(record);
}

/** Waits until the show has told of so many cards since `watch`, and gives them all. */
export async function told(visit, cards) {
  // One at a time, as a soak's hundreds outlast any one wait.
  for (let next = 1; next < cards + 1; next++) {
    await visit.page.waitForFunction((next) => window.told.length >= next, { polling: 100 }, next);
  }
  return visit.page.evaluate(() => window.told);
}

export function mode(visit, name) {
  return visit.page.waitForSelector(`${part("booth")}[data-mode="${name}"]`);
}

/** Ends every worker as a browser short of memory would: the page gets no word of it. */
export async function killWorkers(visit) {
  const workers = visit.page.workers();
  // A worker that closes may not answer.
  await Promise.allSettled(workers.map((worker) => worker.evaluate(() => setTimeout(close))));
  return workers.length;
}

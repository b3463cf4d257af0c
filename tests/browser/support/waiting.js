// Waits that give up in good time, and then say what they wanted and what there was.
import { setTimeout as pause } from "node:timers/promises";

export const PATIENCE_MS = 120_000;
/** A software adapter on a busy machine takes seconds for each decoding step. */
export const LONG_PATIENCE_MS = 600_000;

/** Runs in the page: what each string finds if it is a selector, and whatever may be in the way. */
function look(strings) {
  const brief = (it) => JSON.stringify((it.matches("input, textarea, select") ? it.value : it.textContent).slice(0, 300));
  const found = (selector) => `${selector}: ${[...document.querySelectorAll(selector)].slice(0, 5).map(brief).join(", ") || "none"}`;
  const selectors = strings.flatMap((it) => it.match(/\[data-testid="[^"]+"\]|^\.[\w-]+/g) ?? []);
  return [location.href.slice(0, 200), ...[...new Set(selectors), ".notice", "dialog[open]"].map(found)];
}

/** Gives `wait`'s result. If it times out, the error has `wanted` and the state of the page. */
export async function explained(page, wanted, wait) {
  try {
    return await wait;
  } catch (error) {
    if (error.name !== "TimeoutError") throw error;
    const words = wanted.map(String);
    const seen = await Promise.race([
      page.evaluate(look, words).catch(({ message }) => [message]),
      pause(5000, ["no answer"], { ref: false }),
    ]);
    throw new Error(["Gave up waiting for", ...words, "The page had", ...seen].join("\n  "), { cause: error });
  }
}

/** Makes the page's own waits explain themselves. */
export function explainWaits(page) {
  const { waitForSelector, waitForFunction } = page;
  page.waitForSelector = (selector, options) =>
    explained(page, [selector, options?.hidden ? "to go" : "to come"], waitForSelector.call(page, selector, options));
  page.waitForFunction = (test, options, ...args) =>
    explained(page, [test, ...args], waitForFunction.call(page, test, options, ...args));
}

/** For a promise that has no limit of its own. */
export function patiently(what, promise) {
  const giveUp = () => Promise.reject(new Error(`Gave up waiting for ${what}`));
  return Promise.race([promise, pause(PATIENCE_MS, null, { ref: false }).then(giveUp)]);
}

/** A promise, for a server to hold a file back with, and the function that lets it go. */
export function gate() {
  let release;
  return { held: new Promise((resolve) => (release = resolve)), release };
}

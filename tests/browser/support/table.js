// Plays at the table of the Play view.
import { part } from "./browser.js";

export const OWN_CARD = '.arena-hand [data-traits~="Own"]';
export const OWN_MINION = '.arena-row [data-traits~="Own"]';
export const ENEMY_HERO = ".arena-bench.enemy .hero";

/** Presses the button that has these words. */
export function choose(visit, words) {
  return visit.clickOn(`::-p-aria([name="${words}"][role="button"])`);
}

export function phase({ page }, name) {
  return page.waitForSelector(`${part("game")}[data-phase="${name}"]`);
}

/** Waits for a piece that can move, and for it to have come to rest. */
export async function ready({ page }, selector) {
  const piece = await page.waitForSelector(`${selector}[data-light="ready"]`);
  await piece.evaluate((it) => Promise.allSettled(it.getAnimations().map(({ finished }) => finished)));
  return piece;
}

export function logged({ page }, words) {
  const has = (log, words) => document.querySelector(log)?.textContent.includes(words);
  return page.waitForFunction(has, { polling: "mutation" }, part("play-log"), words);
}

/** The next games are dealt from this share of the seeds. With 0.5, the player goes first. */
export function loadDice({ page }, share = 0.5) {
  return page.evaluate((share) => (Math.random = () => share), share);
}

/** Runs in the page: makes the first move that is lit, again and again, until the game is over. */
export async function playOut() {
  const find = (selector) => document.querySelector(`[data-testid="game"] ${selector}`);
  const game = document.querySelector('[data-testid="game"]');
  while (game.dataset.phase !== "over") {
    if (game.dataset.phase === "busy") {
      game.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" }));
    } else {
      const steps = [".arena-sheet .primary", ".arena-offers button", '[data-light="target"]', ".arena-ask button"];
      const starts = ['.arena-hand [data-light="ready"]', '[data-light="ready"]', ".arena-end"];
      [...steps, ...starts].map(find).find(Boolean).click();
    }
    await new Promise((resolve) => setTimeout(resolve, 5));
    if (find('[data-tone="fail"]')) throw new Error(find('[data-tone="fail"]').textContent);
  }
  return find(".arena-sheet h3").textContent;
}

// Clicks as a visitor does, who sees that a dialog is in the way or that a button has moved.
import { explained } from "./waiting.js";

/** Runs in the page: until `aim.abort()`, a press beside the target does nothing, and is noted. */
function takeAim(target) {
  if (document.querySelector("dialog:modal")?.contains(target) === false) throw new Error("a dialog covers it");
  window.aim?.abort();
  const aim = (window.aim = new AbortController());
  const judge = (event) => {
    const { left, right, top, bottom } = target.getBoundingClientRect();
    const { clientX: x, clientY: y } = event;
    aim.hasMissed ||= x < left - 1 || x > right || y < top - 1 || y > bottom;
    if (aim.hasMissed) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
    if (event.type === "click") aim.abort();
  };
  for (const type of ["pointerdown", "mousedown", "click"]) addEventListener(type, judge, { capture: true, signal: aim.signal });
  return target;
}

/** Runs in the page. */
function hasMissed() {
  window.aim.abort();
  return window.aim.hasMissed;
}

/** Not for what acts before the button is released, nor for what leaves the page. */
export async function click(page, selector) {
  for (let tries = 0; tries < 20; tries++) {
    await explained(page, [selector, "to take a click"], page.locator(selector).map(takeAim).click());
    if (!(await page.evaluate(hasMissed))) return;
  }
  throw new Error(`${selector} moves away from every click`);
}

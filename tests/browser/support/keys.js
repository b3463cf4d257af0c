// Uses the page by keyboard.
import assert from "node:assert/strict";

/** Presses a key with its modifiers, as in "Control+Enter". */
export async function press(page, chord) {
  const keys = chord.split("+");
  for (const key of keys) await page.keyboard.down(key);
  for (const key of keys.reverse()) await page.keyboard.up(key);
}

/** Presses Tab, or another chord, until the focus is on `selector`. */
export async function tabTo(page, selector, chord = "Tab") {
  for (let presses = 0; presses < 80; presses++) {
    await press(page, chord);
    if (await page.evaluate((wanted) => document.activeElement.matches(wanted), selector)) return;
  }
  assert.fail(`the keyboard cannot reach ${selector}`);
}

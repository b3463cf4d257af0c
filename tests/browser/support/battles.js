// Drives the Battles panel.
import { part } from "./browser.js";

/** The panel, as a visitor finds its parts: by what they say. */
export function panelOf(visit) {
  const { page } = visit;
  const named = (role, name) => `${part("battles")} ::-p-aria([name="${name}"][role="${role}"])`;
  const within = (selector) => `${part("battles")} ${selector}`;
  const panel = {
    async press(...names) {
      for (const name of names) await visit.clickOn(named("button", name));
    },
    pick: (selector) => visit.clickOn(within(`.editable ${selector}`)),
    async choose(label, option) {
      const menu = within(`select[aria-label="${label}"]`);
      const offers = (menu, option) => [...(document.querySelector(menu)?.options ?? [])].some((it) => it.value === option);
      await page.waitForFunction(offers, { polling: "mutation" }, menu, option);
      await page.select(menu, option);
    },
    async type(label, text) {
      const input = await page.waitForSelector(within(`input[aria-label="${label}"]`));
      await input.focus();
      await input.evaluate((element) => element.select());
      await page.keyboard.sendCharacter(text);
    },
    /** Waits until some element has these words. */
    async says(selector, words) {
      const found = (selector, words) => [...document.querySelectorAll(selector)].some((it) => it.textContent.includes(words));
      await page.waitForFunction(found, { polling: "mutation" }, within(selector), words);
    },
    texts: (selector) => page.$$eval(within(selector), (all) => all.map((it) => it.textContent)),
    tiles: (selector) => panel.texts(`${selector} > .sr-only`),
    /** Waits until the examples are listed with these results. */
    async lists(...results) {
      const listed = (selector, wanted) => String([...document.querySelectorAll(selector)].map((it) => it.textContent)) === wanted;
      await page.waitForFunction(listed, { polling: "mutation" }, `${part("own-example")} .badge`, String(results));
    },
  };
  return panel;
}

// The page as a whole: what is in view, the keyboard, the themes and the switch of views.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { assertAccessible } from "./support/axe.js";
import { Visit, launchChromium, part } from "./support/browser.js";
import { press, tabTo } from "./support/keys.js";
import { program, scriptedModel, writes } from "./support/scripted.js";

const overrides = scriptedModel(writes(program()));

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

test("a newcomer sees the loop, and then card, program and verdict without scrolling", async (t) => {
  const visit = await Visit.during(t, browser, { viewport: { width: 1440, height: 900 } });
  const { page } = visit;
  assert.match(await visit.text("method"), /Write.*Test.*Repair/);
  await assertAccessible(page);
  await visit.click("gallery");
  await visit.find("gallery-card");
  await assertAccessible(page);
  await press(page, "Escape");

  assert.match(await visit.generate(), /^passes/);
  for (const id of ["card-face", "generate", "code", "verdict"]) {
    assert.ok(await (await visit.find(id)).isIntersectingViewport({ threshold: 1 }), id);
  }
  assert.equal(await page.evaluate(() => scrollY), 0);
  await page.setViewport({ width: 2560, height: 1440 });
  assert.ok((await page.$eval("body", (body) => parseFloat(getComputedStyle(body).fontSize))) > 20);
});

test("the keyboard alone goes from the gallery to a repair, and to a tested edit", async (t) => {
  const visit = await Visit.during(t, browser);
  const { page } = visit;
  const activate = async (selector, chord) => {
    await tabTo(page, selector, chord);
    await press(page, "Enter");
  };
  await press(page, "Tab");
  await page.waitForSelector(".skip:focus");
  await press(page, "Enter");
  await page.waitForSelector("main:focus");

  await activate(part("gallery"));
  await page.waitForSelector("dialog[open]");
  await press(page, "Escape");
  await page.waitForSelector(`${part("gallery")}:focus`);
  await press(page, "Enter");
  await activate(`${part("gallery-filter")}:last-child`);
  await activate(part("gallery-card"));
  await page.waitForSelector(`${part("generate")}:focus`);
  await press(page, "Enter");
  assert.match(await visit.verdict(), /^passes/);
  assert.match((await visit.texts("origin")).at(-1), /a repair/);
  await assertAccessible(page);

  await activate(`${part("round")} button`);
  await page.waitForSelector(`${part("code")} .at-fault`);
  await activate(part("edit"), "Shift+Tab");
  await page.waitForSelector(".cm-focused");
  await press(page, "Escape");
  await activate(part("test-edit"));
  assert.equal(await visit.verdict(), "fails");
  assert.deepEqual(await visit.texts("origin"), [" · your edit"]);
});

test("a dialog opens again even before the browser has said that it closed", async (t) => {
  const visit = await Visit.during(t, browser, { overrides });
  await visit.click("gallery");
  const dialog = await visit.page.waitForSelector("dialog[open]");
  const reopen = (dialog, button) =>
    new Promise((resolve) => {
      dialog.addEventListener("close", () => setTimeout(() => resolve(dialog.open)));
      dialog.close();
      document.querySelector(button).click();
    });
  assert.equal(await dialog.evaluate(reopen, part("gallery")), true);
});

const isDark = (page) => page.$eval("body", (body) => getComputedStyle(body).backgroundColor.match(/\d+/)[0] < 128);
const prefer = (page, value) => page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]);

test("the theme follows the system until it is switched, which is remembered", async (t) => {
  const visit = await Visit.during(t, browser, { overrides });
  const { page } = visit;
  await prefer(page, "dark");
  assert.equal(await isDark(page), true);
  await prefer(page, "light");
  assert.equal(await isDark(page), false);
  await visit.click("theme");
  await visit.reload();
  assert.equal(await isDark(page), true);

  await page.evaluateOnNewDocument(() => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get });
  });
  await visit.reload();
  assert.equal(await isDark(page), false);
  await visit.click("theme");
  assert.equal(await isDark(page), true);
  assert.deepEqual(visit.errors, []);
});

test("a view is in the address, beside the other parameters, and Back returns", async (t) => {
  // The view itself has tests of its own.
  const options = { overrides, faults: { "inside-view.wasm": () => 404 }, query: "?backend=cpu" };
  const visit = await Visit.during(t, browser, { ...options, viewport: { width: 340, height: 640 } });
  const { page } = visit;
  const query = () => page.evaluate(() => location.search);
  await visit.fill({ name: "Still Here" });
  await visit.click("tab-inside");
  await page.waitForSelector(part("generate"), { hidden: true });
  assert.equal(await query(), "?backend=cpu&view=inside");
  await page.waitForSelector(`${part("tab-inside")}[aria-current]`);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 340);

  await page.evaluate(() => history.back());
  await page.waitForSelector(part("generate"), { visible: true });
  assert.equal(await query(), "?backend=cpu");
  assert.equal(await visit.value("name"), "Still Here");
});

// Which program the view of the model at work shows, and what it calls it.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { waitForText } from "./support/benchmark.js";
import { Visit, launchChromium, part } from "./support/browser.js";
import { PLAIN_CARD, declared, patchedModel } from "./support/scripted.js";

const SETTLED = `${part("inside-explorer")}[data-status="ready"]`;

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

/** Runs in a model's worker: a card's first program is always `code`. */
function errFirst(code) {
  const post = self.postMessage;
  let isFirst = false;
  self.addEventListener("message", ({ data }) => {
    if (String(data).includes('"kind":"generate"')) isFirst = data.includes('"tried":[]');
  });
  self.postMessage = (text) => {
    const planted = JSON.stringify({ ...(text[0] === "{" && JSON.parse(text)), candidates: [{ code, score: -0.5 }] });
    post.call(self, isFirst && text.startsWith('{"kind":"done"') ? planted : text);
  };
}

/** Holds back the next request for a second program, until `window.release()`. */
function holdRepair() {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message, ...rest) {
    if (!/"kind":"generate".*"tried":\["/.test(message)) return post.call(this, message, ...rest);
    Worker.prototype.postMessage = post;
    window.release = () => post.call(this, message, ...rest);
  };
}

test("Inside", async (t) => {
  const visit = await Visit.during(t, browser, { overrides: patchedModel(errFirst, declared("Rush")) });
  const { page } = visit;
  const picked = (id) => page.$eval(part(id), (it) => it.selectedOptions[0].text);
  const picks = async (id, pattern) => {
    const matches = (selector, source) => new RegExp(source).test(document.querySelector(selector)?.selectedOptions[0]?.text);
    await page.waitForFunction(matches, { polling: 50 }, part(id), pattern.source);
    await page.waitForSelector(SETTLED);
  };
  await page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "reduce" }]);
  await visit.fill(PLAIN_CARD);

  await t.test("follows a run that it was opened during", async () => {
    await page.evaluate(holdRepair);
    await visit.click("generate");
    await page.waitForFunction(() => window.release);
    await visit.click("tab-inside");
    await picks("inside-round", /^1: first try, fails/);
    await page.evaluate(() => window.release());
    await picks("inside-round", /^2: .*passes/);
  });

  await t.test("shows the kept program after a reload, and not the first", async () => {
    await visit.reload();
    await picks("inside-round", /^2: .*passes/);
  });

  await t.test("does not say that an overruled program passes", async () => {
    await visit.clickOn(`${part("inside-choice")}:not(.taken)`);
    await picks("inside-round", /^Your choices, not tested$/);
    await visit.click("inside-undo");
    await picks("inside-round", /^2: .*passes/);
  });

  await t.test("keeps a text of its own over a reload, and says that it is untested", async () => {
    await page.locator(part("inside-text")).fill("Lifesteal");
    await waitForText(visit, "inside-words", /Lifesteal/);
    await visit.reload();
    await waitForText(visit, "inside-words", /Lifesteal/);
    assert.equal(await page.$eval(part("inside-text"), (it) => it.value), "Lifesteal");
    assert.equal(await visit.text("inside-untested"), "First try, not tested");
  });

  await t.test("names the card on show after New", async () => {
    await visit.click("tab-workbench");
    await visit.click("new-card");
    await visit.click("tab-inside");
    await page.waitForSelector(`${part("inside-card")} option:disabled`);
    assert.equal(await picked("inside-card"), PLAIN_CARD.name);
    assert.deepEqual(visit.errors, []);
  });
});

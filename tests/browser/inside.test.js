// The view of the model at work, with the real model.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { assertAccessible } from "./support/axe.js";
import { Visit, launchChromium, part } from "./support/browser.js";
import { GALLERY, REPAIRED } from "./support/gallery.js";
import { PLAIN_CARD, patchedModel } from "./support/scripted.js";
import { patiently } from "./support/waiting.js";

const SETTLED = `${part("inside-explorer")}:not([data-status="busy"])`;

let browser, visit, page, written;
before(async () => {
  browser = await launchChromium();
  visit = await Visit.open(browser);
  ({ page } = visit);
  await visit.fill({ ...PLAIN_CARD, text: "Battlecry: Deal 7 damage. Draw a card. Gain 2 Armor." });
  await visit.generate();
  written = await visit.text("code");
  await visit.click("tab-inside");
  await page.waitForSelector(SETTLED);
});
after(async () => {
  await visit?.close();
  await browser.close();
});

const until = (id, pattern, on = page) =>
  on.waitForFunction(
    (selector, source) => new RegExp(source).test(document.querySelector(selector)?.textContent),
    {},
    part(id),
    pattern.source,
  );
const count = (selector) => page.$$eval(`.inside ${selector}`, (all) => all.length);
const shares = (selector, name) =>
  page.$$eval(selector, (all, name) => all.map((it) => Number(it.style.getPropertyValue(name))), name);
const probabilities = () => shares(part("inside-choice"), "--share");
const attention = (id) => shares(`${part(id)} li`, "--attention");
const assertSumsToOne = (all) => assert.ok(Math.abs(all.reduce((a, b) => a + b) - 1) < 1e-3, `${all}`);

async function scrub(...keys) {
  await page.focus(part("inside-scrubber"));
  // Only a move stops the playing, and Home at the first step is none.
  for (const key of ["End", ...keys]) await page.keyboard.press(key);
}

async function pickCard(name) {
  const find = (all, name) => all.find((option) => option.text === name).value;
  await page.select(part("inside-card"), await page.$$eval("#inside-card option", find, name));
  const words = GALLERY.find((card) => card.name === name).text.match(/[a-z]+/gi);
  await until("inside-words", new RegExp(words.join(".*")));
  await page.waitForSelector(SETTLED);
}

/** Goes to the step that made a node of the finished tree. */
async function clickNode(label) {
  await scrub("End");
  await visit.clickOn(`.inside .node ::-p-text(${label})`);
  await until("inside-step", /^Step/);
}

test("it plays the workbench's card, and arrives at the same program", async () => {
  await until("inside-step", /^Step ([2-9]|1\d) /);
  await scrub("Home");
  assert.equal(await visit.text("inside-play"), "Play");
  assert.equal(await count(".node.grown"), 1);
  assert.equal(await count(".hole"), 1);

  await scrub("End");
  assert.equal(await visit.text("inside-code"), written);
  assert.equal(await count(".node.grown"), await count(".node"));
  assert.equal((await count(".hole")) + (await count(".node.open")), 0);
  assert.match(await visit.text("inside-summary"), /probability of .*\d%/);
  assert.match(await visit.text("inside-method"), /has [\d,]+ parameters.*\d blocks of width \d+/s);
  assert.equal(await count(".figure svg"), 4);
});

test("buttons and arrow keys step, but not while the text is being edited", async () => {
  await scrub("Home");
  await visit.click("inside-next");
  const grown = await count(".node.grown");
  assert.ok(grown > 1);
  await page.keyboard.press("ArrowRight");
  assert.match(await visit.text("inside-step"), /^Step 3 /);
  assert.equal(await count(".node.grown"), grown + 1);
  assert.match(await visit.text("inside-code"), /Damage\(/);
  await page.keyboard.press("ArrowLeft");
  await page.focus(part("inside-text"));
  await page.keyboard.press("ArrowLeft");
  assert.match(await visit.text("inside-step"), /^Step 2 /);
  assert.doesNotMatch(await visit.text("inside-code"), /Damage\(/);

  await page.focus(part("inside-play"));
  await page.keyboard.press("Space");
  await until("inside-step", /^Step ([3-9]|1\d) /);
  await page.keyboard.press("Space");
  assert.equal(await visit.text("inside-play"), "Play");
});

test("the pointer rests on the number that is copied, and each head has its own attention", async () => {
  await clickNode("7");
  assert.match(await visit.text("inside-choice"), /^copy 7 from word 3 ✓ taken/);
  assert.equal(await page.$eval(".inside .pointed .word", (word) => word.textContent), "7");
  assert.match(await visit.text("inside-gate"), /9\d\.\d%/);
  assert.match(await visit.text("inside-masked"), /rules out [\d,]+ actions/);
  const mean = await attention("inside-words");
  assertSumsToOne(mean);
  await page.select(part("inside-head"), "5");
  assertSumsToOne(await attention("inside-words"));
  assert.notDeepEqual(await attention("inside-words"), mean);
});

test("the model finishes the program from another action, which can be undone", async () => {
  await clickNode("7");
  const step = (await visit.text("inside-step")).split(" ")[1];
  await visit.clickOn(`${part("inside-choice")}:not(.taken)`);
  await page.waitForSelector(`${part("inside-undo")}:not([hidden])`);
  await page.waitForSelector(SETTLED);
  await scrub("Home", ...Array(step - 1).fill("ArrowRight"));
  assert.match((await visit.texts("inside-choice"))[1], /✓ yours/);
  await scrub("End");
  assert.notEqual(await visit.text("inside-code"), written);
  assert.doesNotMatch(await visit.text("inside-code"), /\.\.\./);

  await visit.click("inside-undo");
  await until("inside-choice", /^copy 7 from word 3 ✓ taken/);
});

test("another text or card gives other probabilities, and too long a text is refused", async () => {
  await scrub("Home");
  const first = await probabilities();
  await page.locator(part("inside-text")).fill("Battlecrzy: Draw a card.");
  await until("inside-words", /as “battlecry”Battlecrzy.*card/);
  await page.waitForSelector(SETTLED);
  const edited = await probabilities();
  assert.notDeepEqual(edited, first);

  await page.locator(part("inside-text")).fill("x".repeat(401));
  await until("inside-problem", /has 401 characters/);
  assert.deepEqual(await probabilities(), edited);

  await pickCard("Rime Ward");
  await scrub("Home");
  assert.match(await visit.text("inside-code"), /^class RimeWard\(SpellType\).*abilities = \[\.\.\.\]/s);
  assert.notDeepEqual(await probabilities(), edited);
  assert.equal(await page.$eval(part("inside-text"), (it) => it.value), "Freeze a minion. Gain 3 Armor.");
});

test("a repair attends over the test info and the last program, and a first round does not", async () => {
  await pickCard(REPAIRED.name);
  await scrub("End");
  const repaired = await visit.text("inside-code");
  assert.match(await visit.text("inside-test-info"), /Error/);
  assertSumsToOne(await attention("inside-test-info"));
  assertSumsToOne(await attention("inside-last-program"));
  await assertAccessible(page);

  await page.select(part("inside-round"), "0");
  await page.waitForSelector(part("inside-test-info"), { hidden: true });
  await scrub("End");
  assert.notEqual(await visit.text("inside-code"), repaired);
});

test("on a phone nothing overflows, and the tree follows its open node", async () => {
  await page.setViewport({ width: 360, height: 740 });
  await scrub("End", "ArrowLeft", "ArrowLeft");
  await page.waitForFunction(() => {
    const [hole, frame] = [".hole rect", ".viewport"].map((it) =>
      document.querySelector(`.inside ${it}`).getBoundingClientRect(),
    );
    return hole.left > frame.left && hole.right < frame.right && hole.top > frame.top && hole.bottom < frame.bottom;
  });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await assertAccessible(page);
});

test("hidden, it keeps no worker and does not play; the workbench's rounds come back with it", async () => {
  await visit.click("inside-play");
  const workers = page.workers().length;
  const ended = new Promise((resolve) => page.once("workerdestroyed", resolve));
  await visit.click("inside-open");
  await patiently("its worker to end", ended);
  assert.equal(await visit.value("name"), REPAIRED.name);
  assert.doesNotMatch(await visit.text("inside-play"), /Pause/);
  await visit.generate();
  assert.equal(page.workers().length, workers - 1);

  const repaired = await visit.text("code");
  await visit.click("tab-inside");
  await visit.find("inside-test-info");
  await scrub("End");
  assert.equal(await visit.text("inside-code"), repaired);
  assert.deepEqual(visit.errors, []);
});

test("a crashed worker gives a message and a way on; an invalid form, a gallery card", async (t) => {
  const crashing = patchedModel(() =>
    self.addEventListener("message", ({ data }) => {
      if (String(data).includes("kaboom") && !String(data).includes("unknown_words")) throw new Error("out of cheese");
    }),
  );
  const other = await Visit.during(t, browser, { overrides: crashing });
  await other.page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "reduce" }]);
  await other.fill({ name: "" });
  await other.click("tab-inside");
  await until("inside-words", /Battlecry.*Draw.*card/, other.page);
  assert.equal(await other.text("inside-play"), "Play");

  await other.page.locator(part("inside-text")).fill("Taunt kaboom");
  assert.match(await other.text("inside-trouble"), /crashed.*out of cheese/);
  assert.equal(await other.has("inside-code"), false);
  await other.page.locator(part("inside-text")).fill("Taunt");
  await until("inside-words", /Taunt/, other.page);
  assert.equal(await other.has("inside-trouble"), false);
});

test("weights that cannot be downloaded give a message, and Try again works", async (t) => {
  let status = 503;
  const other = await Visit.during(t, browser, { query: "?view=inside", overrides: { "default.weights": () => status } });
  assert.match(await other.text("inside-trouble"), /could not run.*default\.weights.*503/);
  status = undefined;
  await other.click("inside-retry");
  await other.find("inside-choice");
});

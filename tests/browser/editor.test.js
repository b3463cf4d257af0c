// Editing the program: testing the edit, repairing from it, and never losing it.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { assertAccessible } from "./support/axe.js";
import { Visit, launchChromium, part } from "./support/browser.js";
import { press, tabTo } from "./support/keys.js";
import { PLAIN_CARD, PLAIN_PROGRAM, declared, program, scriptedModel, writes } from "./support/scripted.js";
import { built, once } from "./support/site.js";

const FIRST_COMPLETION = ".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled) li";

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

const shown = (page, selector) => page.$$eval(selector, (all) => all.map((it) => it.textContent).join(""));

async function replaceEdit(page, code) {
  await page.focus(".cm-content");
  await press(page, "Control+a");
  await page.keyboard.sendCharacter(code);
}

test("an edit is tested, marked where it fails, repaired by the model, and kept", async (t) => {
  const visit = await Visit.during(t, browser);
  const { page } = visit;
  await visit.fill(PLAIN_CARD);
  await visit.generate();
  const generated = await visit.text("code");
  await visit.click("edit");
  await page.waitForSelector(".cm-focused");

  // The comment is longer in bytes than in the editor's own units.
  const raises = `# naïve 🐢\n${declared("Yes")}`;
  await replaceEdit(page, raises);
  assert.equal(await visit.text("code"), raises);
  assert.equal(await visit.text("program-state"), "untested");
  assert.match(await visit.text("outdated"), /edit has not been tested/);
  await press(page, "Control+Enter");
  assert.equal(await visit.verdict(), "fails");
  assert.deepEqual(await visit.texts("origin"), [" · your edit"]);
  await page.waitForSelector(".cm-lintRange-error");
  assert.equal(await shown(page, ".cm-lintRange-error"), "Yes");
  await assertAccessible(page);

  await replaceEdit(page, declared());
  await visit.click("test-edit");
  assert.match(await visit.verdict(), /^passes/);
  assert.equal(await page.$(".cm-lintRange-error"), null);
  assert.match(await visit.text("read-back"), /^This program does: Taunt\.?$/);

  const wrong = declared("");
  await replaceEdit(page, wrong);
  await visit.click("repair-edit");
  assert.match(await visit.verdict(), /^passes/);
  assert.deepEqual((await visit.texts("origin")).slice(0, 2), [" · your edit", " · a repair of round 1"]);
  assert.match(await visit.text("code"), PLAIN_PROGRAM);

  await visit.generate();
  assert.equal(await visit.text("code"), generated);
  await visit.click("show-edit");
  assert.equal(await visit.text("code"), wrong);

  await visit.click("discard");
  assert.equal(await visit.text("code"), generated);
  await visit.click("undo-discard");
  assert.equal(await visit.text("code"), wrong);
  assert.equal(await shown(page, ".cm-line"), wrong.replaceAll("\n", ""));
  assert.deepEqual(visit.errors, []);
});

test("a missing last bracket and a missing return are marked", async (t) => {
  const visit = await Visit.during(t, browser, { overrides: scriptedModel(writes(program())) });
  await visit.fill(PLAIN_CARD);
  await visit.click("edit");
  await visit.page.waitForSelector(".cm-focused");
  const faults = [
    [program("Minion(3, 5"), "SyntaxError", "return Minion(3, 5"],
    [program().replace("return ", ""), "returned the wrong thing", "Minion(3, 5, taunt=True)"],
  ];
  for (const [code, message, marked] of faults) {
    await replaceEdit(visit.page, code);
    await visit.click("test-edit");
    await visit.page.waitForSelector(`${part("round")}::-p-text(${message})`);
    await visit.page.waitForSelector(".cm-lintRange-error");
    assert.equal((await shown(visit.page, ".cm-lintRange-error")).trim(), marked);
  }
});

test("a discarded edit gives way to the model's program, and is not back after a reload", async (t) => {
  const visit = await Visit.during(t, browser, { overrides: scriptedModel(writes(declared())) });
  await visit.fill(PLAIN_CARD);
  await visit.generate();
  await visit.click("edit");
  await visit.page.waitForSelector(".cm-focused");
  await replaceEdit(visit.page, program("Minion(9, 9)"));
  await visit.click("test-edit");
  await visit.page.waitForSelector(`${part("verdict")}::-p-text(fails)`);
  await visit.click("discard");
  await visit.find("undo-discard");
  await visit.page.waitForSelector(`${part("verdict")}::-p-text(passes)`);
  await visit.reload();
  assert.match(await visit.verdict(), /^passes/);
  assert.equal(await visit.text("code"), declared());
});

test("it indents, undoes, matches brackets, completes the card language, searches, and lets go of Tab", async (t) => {
  const visit = await Visit.during(t, browser, { overrides: scriptedModel(writes(program())) });
  const { page } = visit;
  await visit.click("edit");
  await page.waitForSelector(".cm-focused");
  await press(page, "Control+a");
  await press(page, "Backspace");
  await page.keyboard.type("def f():\nx");
  assert.equal(await visit.text("code"), "def f():\n    x");
  assert.equal(await shown(page, ".cm-content .keyword"), "def");
  await press(page, "Tab");
  assert.equal(await visit.text("code"), "def f():\n        x");
  await press(page, "Control+z");
  assert.equal(await visit.text("code"), "def f():\n    x");

  await page.keyboard.type(" = Deathratt");
  await page.waitForSelector(".cm-completionDetail");
  assert.match(await shown(page, ".cm-tooltip-autocomplete li"), /Deathrattle\(\*do\)/);
  await page.keyboard.type("le(Murl");
  await page.waitForFunction((it) => document.querySelector(it)?.textContent === "Murloc", {}, FIRST_COMPLETION);
  await page.click(FIRST_COMPLETION);
  assert.equal(await visit.text("code"), "def f():\n    x = Deathrattle(Murloc)");
  assert.equal(await shown(page, ".cm-matchingBracket"), "()");

  await press(page, "Control+f");
  await page.keyboard.type("murloc");
  await page.waitForSelector(".cm-searchMatch");
  await assertAccessible(page);
  await press(page, "Escape");
  await press(page, "Escape");
  await tabTo(page, part("test-edit"));
  assert.equal(await visit.text("code"), "def f():\n    x = Deathrattle(Murloc)");
});

test("Write my own starts from the card, and a program for Hearthbreaker gets its names", async (t) => {
  const visit = await Visit.during(t, browser, { overrides: scriptedModel(writes(program())) });
  const { page } = visit;
  await visit.fill({ ...PLAIN_CARD, class: "Mage", "second-class": "Rogue", race: "All", text: "" });
  await visit.click("edit");
  await page.waitForSelector(".cm-focused");
  const labels = "classes = [Mage, Rogue]\n    tribes = all_tribes\n    rarity";
  assert.equal(await visit.text("code"), declared("").replace("rarity", labels));
  await visit.click("test-edit");
  assert.match(await visit.verdict(), /^passes/);

  await replaceEdit(page, program());
  await page.keyboard.type("x = MINION_TYPE.MUR");
  await page.waitForFunction((it) => document.querySelector(it)?.textContent === "MURLOC", {}, FIRST_COMPLETION);
});

test("an editor that does not load leaves plain text to edit, and Try again keeps it", async (t) => {
  const options = { overrides: scriptedModel(writes(program())), faults: { "editor.js": once(503) } };
  const visit = await Visit.during(t, browser, options);
  await visit.fill(PLAIN_CARD);
  await visit.generate();
  await visit.click("edit");
  assert.match(await visit.text("editor-trouble"), /editor\.js.*503/);
  await (await visit.find("plain-editor")).focus();
  await press(visit.page, "Control+End");
  await visit.page.keyboard.type("oops");
  await visit.click("test-edit");
  assert.equal(await visit.verdict(), "fails");
  assert.match(await visit.text("round"), /NameError.*oops/);

  await visit.clickOn(`${part("editor-trouble")} button`);
  await visit.page.waitForSelector(".cm-lintRange-error");
  assert.equal(await visit.text("code"), `${program()}oops`);
});

test("the bundle carries its packages' licences", async () => {
  assert.match(String(await built("editor.js")), /\/\*![^*]*@codemirror\/view[^*]*Permission is hereby granted/);
});

// My cards: saving, the list, two tabs, and storage that fails.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { assertAccessible } from "./support/axe.js";
import { launchChromium, part } from "./support/browser.js";
import { CARD_KEY, Keeper, NO_ENGINES, assertVersion1Moves, fixture, holdStorage } from "./support/keeper.js";
import { PLAIN_CARD, declared, scriptedModel, writes } from "./support/scripted.js";
import { onStick, singleFile } from "./support/single-file.js";

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

const [[KEY, RECORD]] = Object.entries(JSON.parse(await fixture("record-v1.json")));

test("cards of version 1 move to IndexedDB whole", async (t) => assertVersion1Moves(await Keeper.during(t, browser)));

test("showcase.html keeps cards too, from file://", async (t) => {
  const keeper = await Keeper.during(t, browser, { site: await onStick(t, await singleFile()) });
  await keeper.visit.fill({ name: "On a Stick" });
  await keeper.records();
  await keeper.page.evaluate(() => [localStorage, sessionStorage].forEach((storage) => storage.clear()));
  await keeper.visit.reload();
  await keeper.holds(1);
  assert.deepEqual(await keeper.names(), ["On a Stick"]);
});

test("a card, its edit, its examples and its last program survive a reload", async (t) => {
  const keeper = await Keeper.during(t, browser, {});
  const { visit, page } = keeper;
  await (await page.$$(part("example")))[1].click();
  await visit.generate();
  const [name, code] = [await visit.value("name"), await visit.text("code")];
  await keeper.store({ [KEY]: JSON.stringify(RECORD) });
  await visit.reload();
  assert.match(await visit.verdict(), /passes/);
  assert.deepEqual([await visit.value("name"), await visit.text("code")], [name, code]);
  assert.match(await visit.text("origin"), /saved program, tested again/);
  assert.deepEqual(await keeper.names(), ["Reed Heron"], "a gallery card that was only run is not kept");

  await visit.click("my-cards");
  await visit.click("kept-name");
  await keeper.sees("verdict", /passes your examples/);
  await page.locator(`${part("editor")} [contenteditable]`).click();
  await page.keyboard.type("#half");
  await visit.fill({ cost: "4x" });
  await visit.reload();
  assert.equal(await visit.value("cost"), "4x");
  await keeper.sees("editor", /#half/);
  const [record, ...others] = await keeper.records();
  assert.deepEqual([record.examples, record.passing_edit.program, others], [RECORD.examples, RECORD.program, []]);
});

test("a program outlasts an accepted example, and one card's correction never reaches another", async (t) => {
  const keeper = await Keeper.during(t, browser, {});
  const { visit, page } = keeper;
  await keeper.store({ [KEY]: JSON.stringify(RECORD) });
  await visit.fill({ name: "Accepted" });
  await visit.generate();
  const code = await visit.text("code");
  await keeper.press("Accept as an example");
  await visit.find("own-example");
  await visit.reload();
  assert.equal(await visit.verdict(), "passes your examples");
  assert.equal(await visit.text("code"), code);

  await keeper.press("Set up a board");
  await visit.click("my-cards");
  await visit.clickOn(`${part("kept-name")}::-p-text(Reed Heron)`);
  await keeper.sees("code", /ReedHeron/);
  await page.waitForSelector(`${part("battles")} ::-p-text(Accept as an example), ${part("battles")} ::-p-text(Correct it)`);
});

test("a passing program outlasts a new name, a new cost, an empty edit and a failed run", async (t) => {
  const keeper = await Keeper.during(t, browser, { overrides: scriptedModel(writes(declared())) });
  const { visit, page } = keeper;
  await visit.fill(PLAIN_CARD);
  assert.match(await visit.generate(), /^passes/);
  const renamed = declared().replace('"Moss Warden"', String.raw`"Moss \"W\""`);
  await visit.fill({ name: 'Moss "W"' });
  await visit.reload();
  assert.match(await visit.verdict(), /^passes/);
  assert.equal(await visit.text("code"), renamed);

  await visit.fill({ cost: "9" });
  await visit.reload();
  await keeper.sees("program-state", /outdated/);
  assert.equal(await visit.text("code"), renamed);
  assert.equal(await visit.generate(), "fails");
  await visit.fill({ cost: PLAIN_CARD.cost });
  await visit.click("bring-back");
  await keeper.sees("verdict", /^passes/);

  await visit.click("edit");
  await page.waitForSelector(".cm-focused");
  await page.keyboard.press("a", { commands: ["SelectAll"], text: "" });
  await page.keyboard.press("Backspace");
  await visit.click("my-cards");
  await visit.click("run-set");
  await keeper.sees("set-progress", /^Ran 1 of 1: 1 passed/);
  assert.equal((await keeper.records())[0].last.program, renamed);
});

test("a copy of an edited card passes under its own name", async (t) => {
  const keeper = await Keeper.during(t, browser, {});
  await keeper.inherit({ [KEY]: JSON.stringify(RECORD) });
  await keeper.list("all");
  await keeper.press("Duplicate Reed Heron");
  assert.equal(await keeper.visit.verdict(), "passes your examples");
  assert.match(await keeper.visit.text("code"), /"Reed Heron copy"/);
});

test("a gallery card's examples go with its text, unless they are wanted", async (t) => {
  const keeper = await Keeper.during(t, browser);
  const { visit } = keeper;
  await visit.click("gallery");
  await visit.clickOn(`${part("gallery-card")} .badge::-p-text(example)`);
  await visit.fill({ name: "Mine" });
  const [{ examples }] = await keeper.records();
  assert.ok(examples.length);
  await visit.fill({ text: "Taunt" });
  assert.equal((await keeper.records())[0].examples, undefined);
  await visit.click("keep-examples");
  await visit.fill({ text: "Rush" });
  assert.deepEqual((await keeper.records())[0].examples, examples);
});

test("what is typed in the page's last moment is there on the next visit, once", async (t) => {
  const keeper = await Keeper.during(t, browser);
  await keeper.visit.fill({ name: "Early" });
  await keeper.records();
  await keeper.page.evaluate(holdStorage);
  await keeper.visit.fill({ name: "Late" });
  await keeper.visit.click("new-card");
  await keeper.visit.reload();
  assert.deepEqual((await keeper.records()).map(({ card }) => card.name), ["Late"]);
});

test("Back to another view closes a dialog, which would otherwise block the page unseen", async (t) => {
  const { visit, page } = await Keeper.during(t, browser);
  for (const opener of ["my-cards", "gallery"]) {
    await visit.click("tab-benchmark");
    await visit.click("tab-workbench");
    await visit.click(opener);
    await page.waitForSelector("dialog[open]");
    await page.evaluate(() => history.back());
    await page.waitForFunction(() => !document.querySelector("dialog[open]"));
  }
});

test("cards are copied from the gallery, started, duplicated, deleted and brought back", async (t) => {
  const keeper = await Keeper.during(t, browser);
  const { visit, page } = keeper;
  const first = await visit.value("name");
  await visit.fill({ name: "Mine" });
  await keeper.sees("saved", /^Saved$/);
  await visit.click("example");
  assert.equal(await visit.value("name"), first);
  await visit.click("new-card");
  await page.waitForSelector(`${part("card-name")}:focus`);
  await page.keyboard.type("Fresh");
  await visit.click("my-cards");
  await keeper.press("Duplicate Mine");
  await keeper.sees("card-name", /^Mine copy$/);

  await visit.click("my-cards");
  await keeper.settled();
  const places = () => page.$$eval(`${part("kept-card")}, ${part("delete-listed")}`, (all) => all.map((it) => it.getBoundingClientRect().top));
  const before = await places();
  await (await page.waitForSelector('::-p-aria([name="Delete Mine copy"][role="button"])')).click({ count: 2 });
  await keeper.sees("card-name", /^Fresh$/);
  await keeper.holds(2);
  assert.deepEqual(await places(), before, "nothing has moved under the pointer");
  await keeper.press("Delete Mine");
  await page.waitForSelector(`${part("undo-delete")}:focus`);
  assert.equal((await keeper.records()).length, 1);
  await assertAccessible(page);
  await page.keyboard.press("Enter");
  await keeper.holds(2);
  await visit.click("delete-listed");

  await visit.reload();
  await keeper.list("bin");
  await keeper.press("Restore Mine copy");
  await keeper.press("Restore Mine");
  await visit.click("empty-bin");
  await visit.click("erase-bin");
  await page.waitForSelector(part("kept-card"), { hidden: true });
  await page.waitForFunction(() => document.querySelector('[value="bin"]').textContent === "Bin (0)");
  await keeper.stored();
  await visit.reload();
  await keeper.holds(2);
  assert.deepEqual([await keeper.names(), await keeper.names("bin")], [["Mine copy", "Mine"], []]);
});

test("two tabs hear of each other, and lose nothing however they interleave", async (t) => {
  const one = await Keeper.during(t, browser);
  await one.visit.fill({ name: "Shared", text: "start" });
  const two = await Keeper.during(t, browser, { site: one.visit.site });
  assert.equal(await two.visit.value("name"), "Shared");
  const texts = async () => (await one.records()).map(({ card }) => card.text).sort();
  /** Types without the focus, which only one tab can have. */
  const type = ({ page }, text) =>
    page.$eval(
      part("card-text"),
      async (field, whole) => {
        for (let end = 1; end <= whole.length; end++) {
          field.value = whole.slice(0, end);
          field.dispatchEvent(new Event("input", { bubbles: true }));
          await new Promise((resolve) => queueMicrotask(resolve));
        }
      },
      text,
    );

  await type(one, "from one");
  await two.sees("tab-notice", /Another tab has changed this card/);
  assert.equal(await two.visit.value("text"), "start");
  await two.press("Show that version");
  await two.sees("card-text", /^from one$/);

  await Promise.all([type(one, "one, at once"), type(two, "two, at once")]);
  await Promise.all([one.holds(2), two.holds(2)]);
  await two.sees("tab-notice", /both versions/);
  assert.deepEqual(await texts(), ["one, at once", "two, at once"]);

  await two.visit.click("my-cards");
  await two.visit.click("delete-listed");
  await one.sees("tab-notice", /deleted this card/);
  await two.visit.click("undo-delete");
  await one.page.waitForFunction(() => !/deleted this card/.test(document.body.textContent), { polling: 20 });
  await two.visit.click("delete-listed");
  await one.sees("tab-notice", /deleted this card/);
  await one.page.bringToFront();
  await one.press("Keep it");
  await two.holds(1);
  await type(two, "a gallery card");
  await one.holds(2);
  assert.deepEqual(await texts(), ["a gallery card", "one, at once"]);

  await two.page.evaluate(async () => {
    await new Promise((resolve) => (indexedDB.deleteDatabase("codegen-test").onsuccess = resolve));
    localStorage.clear();
  });
  await one.sees("storage-notice", /emptied/);
  await one.visit.clickOn(`${part("storage-notice")} ::-p-text(Try again)`);
  await one.sees("saved", /^Saved$/);
  assert.deepEqual(await texts(), ["a gallery card", "one, at once"]);
});

test("damaged and newer records are reported and left as they are", async (t) => {
  const keeper = await Keeper.during(t, browser);
  const old = { [`${CARD_KEY}a:1`]: JSON.stringify(RECORD).slice(0, 90) };
  const foreign = {
    [`${CARD_KEY}b:1`]: JSON.stringify({ ...RECORD, version: 3 }),
    [`${CARD_KEY}c:1`]: '{"version": 4, "deck": []}',
    [`${CARD_KEY}d:1`]: "{",
  };
  await keeper.store(foreign);
  await keeper.inherit({ ...old, [KEY]: JSON.stringify(RECORD), "codegen-test:open": `${CARD_KEY}b:1`, cards: "?" });
  await keeper.sees("damaged-notice", /^2 saved cards .*damaged/);
  await keeper.sees("newer-notice", /^2 saved cards .*newer version/);
  await keeper.visit.fill({ name: "Later" });
  assert.deepEqual(await keeper.names(), ["Later", "Reed Heron"]);
  const stored = await keeper.stored();
  for (const [key, text] of Object.entries(foreign)) assert.equal(stored[key], text);
  assert.deepEqual(await keeper.oldKeys(), Object.keys(old));

  const { bytes } = await keeper.download(() => keeper.press("Save as a file"));
  assert.deepEqual(String(bytes).split("\n").sort(), Object.values({ ...old, ...foreign }).sort());
  await keeper.press("Discard");
  await keeper.page.waitForSelector(part("damaged-notice"), { hidden: true });
  assert.deepEqual([Object.keys(await keeper.stored()).length, await keeper.oldKeys()], [4, []]);
  assert.equal(await keeper.page.evaluate(() => localStorage.cards), "?");
});

test("full storage keeps the old record and the new work, and recovers", async (t) => {
  const keeper = await Keeper.during(t, browser);
  const session = await keeper.page.createCDPSession();
  const origin = new URL(keeper.page.url()).origin;
  await keeper.holds(0);
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await keeper.inherit({ [KEY]: JSON.stringify(RECORD), "codegen-test:open": KEY });
  await keeper.sees("storage-notice", /is full/);
  await keeper.visit.fill({ name: "After" });
  await keeper.sees("saved", /^Not saved$/);
  assert.deepEqual(await keeper.oldKeys(), [KEY]);
  await assertAccessible(keeper.page);

  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await keeper.visit.clickOn(`${part("storage-notice")} ::-p-text(Try again)`);
  const names = (await keeper.records()).map(({ card }) => card.name);
  assert.deepEqual([names, await keeper.oldKeys()], [["After"], []]);
  await keeper.page.waitForSelector(part("storage-notice"), { hidden: true });
});

test("without storage, cards stay in the tab and can be exported", async (t) => {
  const prepare = (page) =>
    page.evaluateOnNewDocument(() => {
      const get = () => {
        throw new DOMException("Access is denied", "SecurityError");
      };
      for (const name of ["localStorage", "sessionStorage", "indexedDB"]) Object.defineProperty(window, name, { get });
    });
  const keeper = await Keeper.during(t, browser, { overrides: NO_ENGINES, prepare });
  await keeper.sees("storage-notice", /does not let the page store/);
  await keeper.visit.fill({ name: "One" });
  await keeper.visit.click("example");
  await keeper.visit.fill({ name: "Two" });
  const { bytes } = await keeper.download(() => keeper.press("Export my cards"));
  assert.deepEqual(JSON.parse(bytes).map(({ name }) => name), ["Two", "One"]);
  const mayLeave = () => dispatchEvent(new Event("beforeunload", { cancelable: true }));
  assert.equal(await keeper.page.evaluate(mayLeave), false, "leaving asks first");
});

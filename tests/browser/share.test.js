// Links, import and export.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { truncate } from "node:fs/promises";
import { after, before, test } from "node:test";
import { inflateSync } from "node:zlib";

import { assertAccessible } from "./support/axe.js";
import { executable, launchChromium, part } from "./support/browser.js";
import { Keeper, NO_ENGINES, cardLink, fixture, holdStorage } from "./support/keeper.js";
import { PLAIN_CARD, program, scriptedModel, writes } from "./support/scripted.js";

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

const LINK = (await fixture("link-v1.txt")).trim();
const FRAGMENT = new URL(LINK).hash;
const HEADER = "Name,Type,Mana,Attack,Health,Text";

const unpacked = (link) => JSON.parse(inflateSync(Buffer.from(link.split("#card=1.")[1], "base64url")));
const commandLine = (...words) => spawnSync(executable("CODEGEN_TEST_BINARY"), words, { encoding: "utf8" });

test("a version 1 link opens once, beside the user's own work, and is shared again whole", async (t) => {
  const keeper = await Keeper.during(t, browser, { overrides: NO_ENGINES, query: FRAGMENT });
  const { visit, page } = keeper;
  await keeper.sees("link-notice", /Reed Heron.*added/);
  await keeper.sees("editor", /Kept by hand — «v1»/);
  await keeper.allowClipboard();
  await visit.click("share");
  await keeper.sees("share-status", /on your clipboard/);
  const link = await page.evaluate(() => navigator.clipboard.readText());
  assert.ok(link.startsWith(`${visit.site.url}#card=1.`), link);
  assert.deepEqual(unpacked(link), { ...unpacked(LINK), version: 2 });
  await assertAccessible(page);

  await page.goto(link);
  await keeper.sees("link-notice", /already/);
  await visit.fill({ name: "My Heron" });
  await visit.reload();
  assert.equal(await visit.value("name"), "My Heron");
  await page.goto(`${link}).`);
  await keeper.sees("card-name", /^Reed Heron$/);
  await visit.reload();
  assert.deepEqual(await keeper.names(), ["Reed Heron", "My Heron"]);
});

test("a link that comes while My cards is being read, or while another opens, is opened once", async (t) => {
  const keeper = await Keeper.during(t, browser);
  const { visit, page } = keeper;
  const follow = (fragment) =>
    page.evaluate((hash) => new Promise((resolve) => ((onhashchange = () => resolve()), (location.hash = hash))), fragment);
  const release = async () => {
    await page.evaluate(() => window.releaseStorage());
    await page.waitForFunction(() => !location.hash, { polling: 20 });
    return (await keeper.records()).map(({ card }) => card.name);
  };
  await page.evaluateOnNewDocument(holdStorage);
  await page.reload();
  await visit.find("my-cards");
  await follow(new URL((await fixture("set-link-v1.txt")).trim()).hash);
  assert.equal((await release()).length, 2);
  assert.match(await visit.text("link-notice"), /^Added 2 cards/);

  await page.evaluate(holdStorage);
  await follow(FRAGMENT);
  await keeper.sees("card-name", /^Reed Heron$/);
  const other = unpacked(LINK);
  await follow(cardLink(JSON.stringify({ ...other, card: { ...other.card, name: "Next Heron" } })));
  assert.deepEqual((await release()).slice(2), ["Reed Heron", "Next Heron"]);
  assert.match(await visit.text("link-notice"), /Next Heron.*added/);
});

test("a bad link says why and changes nothing, and a refused clipboard leaves the link to copy", async (t) => {
  const keeper = await Keeper.during(t, browser);
  const { visit, page } = keeper;
  await visit.fill({ name: "Mine" });
  const flipped = FRAGMENT.replace(/.(?=.{3}$)/, (letter) => (letter === "A" ? "B" : "A"));
  for (const [fragment, cause] of [
    [FRAGMENT.slice(0, -4), /damaged, or was cut short/],
    [FRAGMENT.replace("=1.", "=2."), /newer version/],
    [flipped, /damaged/],
    [cardLink(" ".repeat(50 << 20)), /over 128 KB/],
    [cardLink("[1]"), /damaged/],
    [cardLink('{"version": 3}'), /newer version/],
    ["#card=1.%%%", /damaged/],
  ]) {
    await page.goto(visit.site.url + fragment);
    await keeper.sees("link-notice", cause);
  }
  assert.equal(await visit.value("name"), "Mine");
  assert.deepEqual(await keeper.names(), ["Mine"]);

  await page.browserContext().overridePermissions(new URL(page.url()).origin, []);
  await visit.click("share");
  await keeper.sees("share-status", /would not copy/);
  const selected = await page.$eval(`${part("share-link")}:focus`, (field) =>
    field.value.slice(field.selectionStart, field.selectionEnd),
  );
  assert.equal(unpacked(selected).card.name, "Mine");
});

test("a page with no address of its own makes a link for Import", async (t) => {
  const keeper = await Keeper.during(t, browser);
  const { visit, page } = keeper;
  // As the desktop app has it on Windows. Chromium takes any such name for loopback.
  await page.goto(visit.site.url.replace("127.0.0.1", "app.localhost"));
  await visit.fill({ name: "Offline" });
  await visit.click("share");
  await keeper.sees("share-link", /^codegen-test#card=1\./);
  const link = await page.$eval(part("share-link"), (field) => field.value);

  await page.goto(visit.site.url);
  await visit.started();
  await visit.click("import");
  await visit.click("import-text");
  await keeper.paste(`Look: ${link.replace(/.{60}/g, "$&\n")} and tell me what you think`);
  await visit.click("import-pasted");
  await keeper.sees("card-name", /^Offline$/);
});

test("cards come in by paste, drop and button, and each bad row is named", async (t) => {
  const keeper = await Keeper.during(t, browser);
  const { visit, page } = keeper;
  const rows = `${HEADER}\nPasted Newt,Minion,1,1,2,Taunt`.replaceAll(",", "\t");
  await visit.fill({ text: "" });
  await keeper.paste(rows);
  assert.equal(await visit.value("text"), rows, "a paste in a field is an ordinary one");
  await page.click("h1");
  await keeper.paste(rows);
  await keeper.confirm();
  await keeper.sees("import-notice", /Added 1 card/);
  assert.equal(await visit.value("name"), "Pasted Newt");

  const sheet = `\uFEFFMy set\n${HEADER}\nЁж,Minion,2,2,3,\nBad Toad,Minion,lots,1,1,\nGust,Spell,1,,,Draw a card\n`;
  const dropped = await keeper.files({ "set.txt": Buffer.from(sheet.replaceAll(",", ";"), "utf16le") });
  await keeper.drop(dropped, () => page.waitForSelector(".keep-drop", { visible: true }));
  await keeper.confirm();
  await keeper.sees("import-report", /Added 2 cards.*1 problem/);
  assert.match(await visit.text("import-problem"), /^set\.txt: line 4.*cost must be a whole number.*"lots"/);
  assert.equal(await visit.value("name"), "Ёж");
  await assertAccessible(page);
  await keeper.closeDialog();

  const chosen = await keeper.files({
    "huge.json": "",
    "empty.csv": "",
    "game.json": '[{"name": "Iron Fern", "type": "WEAPON", "cardClass": "ROGUE", "cost": 2, "attack": 1, "durability": 3}]',
    "again.tsv": rows,
  });
  await truncate(chosen[0], 5 * 2 ** 30);
  await keeper.choose(chosen);
  await keeper.confirm();
  await keeper.sees("import-report", /Added 1 card.*already had 1 more.*2 problems/);
  const [huge, empty] = await visit.texts("import-problem");
  assert.match(huge, /^huge\.json: it has 5120 MB, and the limit is \d+ MB/);
  assert.match(empty, /^empty\.csv: \w/);
  assert.match(await visit.text("import-limits"), /MB.*characters/);
  await keeper.closeDialog();
  assert.deepEqual((await keeper.names()).slice(0, 4), ["Iron Fern", "Ёж", "Gust", "Pasted Newt"]);
});

test("a reader that does not load says so, and the next import works", async (t) => {
  const faults = { "reader-worker.wasm": () => 503 };
  const keeper = await Keeper.during(t, browser, { overrides: NO_ENGINES, faults });
  const set = await fixture("set-v1.json");
  const paths = await keeper.files({ "set.json": set });
  await keeper.drop(paths);
  await keeper.sees("import-problem", /reader could not run.*503/);
  delete faults["reader-worker.wasm"];
  await keeper.drop(paths);
  await keeper.sees("import-notice", /Added 2 cards/);
  const { name, bytes } = await keeper.export("set");
  assert.equal(name, "my_cards.json");
  assert.deepEqual(JSON.parse(bytes), JSON.parse(set), "a version 1 set comes back whole, unfinished card and all");
});

test("a thousand cards are kept, searched, run, stopped, deleted and brought back", async (t) => {
  const keeper = await Keeper.during(t, browser, {});
  const { visit } = keeper;
  const unmet = `"{""moves"": ""play this"", ""expect"": {""enemy"": {""health"": 1}}}"`;
  const row = (_, index) => `Toad ${index},Minion,2,1,${1 + (index % 9)},Taunt,${index === 991 ? unmet : ""}`;
  const rows = Array.from({ length: 1000 }, row);
  await keeper.drop(await keeper.files({ "toads.csv": [`${HEADER},Examples`, ...rows].join("\n") }));
  await keeper.confirm();
  await keeper.sees("listed-count", /Added 1000 cards/);
  await visit.click("run-set");
  await keeper.sees("set-progress", /^Ran [1-9]\d* of 1000/);
  await (await visit.find("stop-set")).press("Enter");
  await keeper.sees("set-progress", /Stopped/);

  await visit.reload();
  await keeper.holds(1000);
  await keeper.list("all");
  assert.equal(await visit.text("kept-status"), "passes checks");
  const scrolled = await visit.page.$eval(part("card-scroller"), (it) => (it.scrollBy(0, 1e6), it.scrollTop));
  await keeper.press("Delete Toad 998");
  await keeper.holds(999);
  assert.equal(await visit.page.$eval(part("card-scroller"), (it) => it.scrollTop), scrolled);
  assert.ok((await visit.texts("kept-name")).length < 60, "only those in view are drawn");
  await visit.click("undo-delete");
  await visit.page.type(part("card-search"), "toad 99");
  await keeper.sees("listed-count", /^11 cards found/);
  await visit.click("run-set");
  await keeper.sees("set-progress", /^Ran 11 of 11: 10 passed/);
  await keeper.sees("set-verdicts", /^10 passed1 failed$/);
  await visit.click("delete-listed");
  await keeper.holds(989);
  await visit.click("undo-delete");
  await keeper.holds(1000);
  assert.equal((await keeper.records()).length, 1000);
});

test("an import that is cut short says so, however many problems came first", async (t) => {
  const keeper = await Keeper.during(t, browser);
  const cards = Array.from({ length: 6003 }, (_, index) => ({ name: `Newt ${index}`, type: "Spell", cost: index < 1001 ? "x" : 1 }));
  await keeper.drop(await keeper.files({ "all.json": JSON.stringify(cards) }));
  await keeper.sees("import-report", /^Added 5000 cards/);
  assert.match(await keeper.visit.text("import-problem"), /card 6002 and those after it were not read.*5000/);
});

test("any name stays text in the page, the link, the picture, the set and the program", async (t) => {
  const keeper = await Keeper.during(t, browser, {});
  const { visit, page } = keeper;
  await visit.click("export");
  await visit.click("export-py");
  await keeper.sees("export-notice", /no program to export yet/);

  const name = String.raw`=1+1 <script>alert(1)</script> "); import os \ ' ../Ёж 火`;
  const text = "Battlecry: Restore 2 Health.";
  await visit.click("new-card");
  await visit.fill({ name, text: text.replace(": ", ":\n") });
  assert.match(await visit.generate(), /passes/);
  assert.deepEqual(await keeper.names(), [name]);
  await visit.click("share");
  await keeper.sees("share-link", /#card=1\.[\w-]+$/);
  assert.equal(unpacked(await page.$eval(part("share-link"), (field) => field.value)).card.name, name);
  await keeper.closeDialog();

  const picture = await keeper.export("png");
  assert.equal(picture.name, "card_1_1_script_alert_1_script_import_os_ёж_火.png");
  const drawn = await page.evaluate(async (bytes) => {
    const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const brush = new OffscreenCanvas(image.width, image.height).getContext("2d");
    brush.drawImage(image, 0, 0);
    const colours = new Set(new Uint32Array(brush.getImageData(0, 0, image.width, image.height).data.buffer));
    return { width: image.width, height: image.height, colours: colours.size };
  }, [...picture.bytes]);
  assert.deepEqual([drawn.width, drawn.height, drawn.colours > 100], [900, 1260, true]);

  const [set, python] = [await keeper.export("card"), await keeper.export("py")];
  const code = await visit.text("code");
  const generated = JSON.parse(commandLine("generate", "--backend", "cpu", "--json", set.path).stdout);
  assert.deepEqual([generated.name, generated.code.trim()], [name, code.trim()]);
  assert.match(python.name, /^card_[\p{L}\d_]+\.py$/u);
  assert.equal(String(python.bytes), code);
  const tested = commandLine("test", set.path, "--program", python.path);
  assert.match(tested.stdout, /passes the checks/, tested.stderr);
});

test("a program for Hearthbreaker is exported under its imports", async (t) => {
  const keeper = await Keeper.during(t, browser, { overrides: scriptedModel(writes(program())) });
  await keeper.visit.fill(PLAIN_CARD);
  await keeper.visit.generate();
  const file = String((await keeper.export("py")).bytes);
  assert.ok(file.includes("\n# Moss Warden\n# Taunt\n\nfrom hearthbreaker.cards.base import MinionCard\n"), file);
  assert.ok(file.endsWith(program()));
});

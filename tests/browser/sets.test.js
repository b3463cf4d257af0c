// A designer's set: from a spreadsheet to the wall, and out again as a link, a file and pictures.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { assertAccessible } from "./support/axe.js";
import { launchChromium, part } from "./support/browser.js";
import { Keeper, fixture } from "./support/keeper.js";

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

const SHEET = `Name,Type,Mana,Attack,Health,Text,Flavor
Moss Toad,Minion,2,1,4,Taunt,=1+1
Gust,Spell,9,,,Deal $4 damage.,It was a dark and stormy afternoon.
`;

async function importSheet(keeper, name, content, summary) {
  await keeper.drop(await keeper.files({ [name]: content }));
  await keeper.confirm();
  await keeper.sees("listed-count", summary);
  await keeper.settled();
}

/** Gives the open card a plain green picture. */
async function addArt(keeper) {
  const bytes = await keeper.page.evaluate(async () => {
    const canvas = new OffscreenCanvas(80, 60);
    Object.assign(canvas.getContext("2d"), { fillStyle: "green" }).fillRect(0, 0, 80, 60);
    return [...new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())];
  });
  await keeper.drop(await keeper.files({ "art.png": new Uint8Array(bytes) }));
  await keeper.page.waitForSelector(".card-form image");
  await keeper.sees("saved", /^Saved$/);
}

test("a table's columns are shown first, and can be taken for something else", async (t) => {
  const keeper = await Keeper.during(t, browser);
  const { visit, page } = keeper;
  const chosen = () => page.$$eval(`${part("import-column")} select`, (all) => all.map((it) => it.value));
  await keeper.drop(await keeper.files({ "Fen_Folk (2).csv": SHEET }));
  await keeper.sees("import-set", /^Fen Folk$/);
  assert.deepEqual(await chosen(), ["Name", "Type", "Cost", "Attack", "Health", "Text", ""]);
  await visit.find("column-doubt");
  await assertAccessible(page);
  await keeper.closeDialog();
  await keeper.holds(0);

  await page.click("h1");
  await keeper.paste("Reed Newt\tMinion\t3\t1\t2\tBattlecry: Draw a card.");
  await keeper.sees("import-preview", /no header row/);
  await page.select("#column-0-3", "Health");
  await page.select("#column-0-4", "Attack");
  await keeper.confirm();
  await keeper.sees("card-name", /^Reed Newt$/);
  assert.deepEqual([await visit.value("attack"), await visit.value("health")], ["2", "1"]);
});

test("a set is searched, renamed and updated by name, and keeps its examples and art", async (t) => {
  const keeper = await Keeper.during(t, browser);
  const { visit, page } = keeper;
  const [{ examples }] = JSON.parse(await fixture("set-v1.json"));
  const first = `Name,Type,Mana,Attack,Health,Text,Examples
Moss Toad,Minion,2,2,5,Taunt,"${JSON.stringify(examples).replaceAll('"', '""')}"
Gust,Spell,9,,,Deal $4 damage.,`;
  await importSheet(keeper, "draft.csv", first, /Added 2 cards/);
  assert.match(await page.$eval(part("mana-curve"), (it) => it.ariaLabel), /1 at 2, 0 at 3.*1 at 7\+$/);
  await assertAccessible(page);
  await page.locator(part("set-name")).fill("Fen Folk");
  await visit.click("name-set");
  await keeper.sees("card-set", /^Fen Folk$/);
  for (const [search, found] of [["deal 4", /^1 card /], ["mage", /^0 cards/]]) {
    await page.locator(part("card-search")).fill(search);
    await keeper.sees("listed-count", found);
  }
  await keeper.closeDialog();
  await visit.fill({ rarity: "Epic" });
  await addArt(keeper);

  await importSheet(keeper, "fen_folk.csv", `${SHEET}Drizzle,Spell,0,,,Draw a card.,`, /Updated 2 cards, added 1/);
  await visit.reload();
  await page.waitForSelector(".card-form image");
  const toad = (await keeper.records()).find(({ card }) => card.name === "Moss Toad");
  assert.deepEqual([toad.card.attack, toad.card.rarity, toad.examples, toad.columns], ["1", "Epic", examples, [["Flavor", "=1+1"]]]);
  assert.deepEqual([(await keeper.names("set:Fen Folk")).length, await keeper.names("bin")], [3, ["Moss Toad"]]);
});

test("a set that was run leaves as a spreadsheet, pictures, a file and a link, with its programs", async (t) => {
  const keeper = await Keeper.during(t, browser, {});
  const { visit, page } = keeper;
  await importSheet(keeper, "Fen Folk.csv", SHEET, /Added 2 cards.*Not read as card text: “Flavor”/);
  await keeper.closeDialog();
  await addArt(keeper);
  await visit.click("my-cards");
  await page.waitForSelector(".keep-wall image");
  await visit.click("run-set");
  await keeper.sees("set-progress", /^Ran 2 of 2: 2 passed/);

  const save = (kind) => keeper.export(kind, "export-cards");
  const csv = String((await save("csv")).bytes).replaceAll('"', "");
  assert.match(csv, /Text,Flavor,Read-back,Verdict,Generated program\r?\n/);
  assert.match(csv, /Moss Toad,.*,'=1\+1,Taunt,passes checks,class MossToad/);
  const zip = (await save("zip")).bytes.toString("latin1");
  for (const name of ["moss_toad.png", "gust.png", "card_moss_toad.py", "card_gust.py"]) assert.ok(zip.includes(name), name);
  assert.equal((await save("contact")).bytes.toString("latin1", 1, 4), "PNG");
  const [workbook, file] = [await save("xlsx"), await save("listed")];
  const [toad] = JSON.parse(file.bytes);
  assert.deepEqual([file.name, toad.set, toad.last.verdict], ["fen_folk.json", "Fen Folk", "passes_checks"]);
  await visit.click("share-set");
  await keeper.sees("share-link", /#set=1\./);
  const link = new URL(await page.$eval(part("share-link"), (field) => field.value));
  await keeper.closeDialog();
  await importSheet(keeper, workbook.name, workbook.bytes, /already had the 2 cards/);

  const friend = await Keeper.during(t, browser, { query: link.hash });
  await friend.sees("set-name", /^Fen Folk$/);
  await friend.sees("set-verdicts", /^1 passed1 to run$/);
  await friend.closeDialog();
  assert.equal(await friend.visit.text("code"), toad.last.program);
  await friend.sees("read-back", /Taunt/);
  assert.deepEqual(await friend.stored("codegen-test:art:"), {});
  await friend.drop(await friend.files({ [file.name]: file.bytes }));
  await friend.sees("listed-count", /already had the 2 cards/);
  await friend.page.waitForSelector(".keep-wall image");
  assert.deepEqual((await friend.records()).at(-1).columns, [["Flavor", "=1+1"]]);
});

test("a version 2 record and a set's link open whole, and a card that is in both is kept once", async (t) => {
  const keeper = await Keeper.during(t, browser);
  const [[key, record]] = Object.entries(JSON.parse(await fixture("record-v2.json")));
  await keeper.store({ [key]: JSON.stringify(record) });
  await keeper.visit.reload();
  await keeper.page.goto(keeper.visit.site.url + new URL((await fixture("set-link-v1.txt")).trim()).hash);
  await keeper.sees("link-notice", /Added 1 card.*already had 1 more/);
  await keeper.sees("set-verdicts", /^1 passed1 to run$/);
  assert.deepEqual(JSON.parse((await keeper.stored())[key]), record);
});

// The form, the examples and the drawn card.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { Visit, launchChromium, part } from "./support/browser.js";
import { GALLERY as cards } from "./support/gallery.js";
import { Keeper, NO_ENGINES } from "./support/keeper.js";
import { PLAIN_CARD, declared, scriptedModel, writes } from "./support/scripted.js";

const overrides = scriptedModel(writes(declared()));
const FACE = `.card-panel ${part("card-face")}`;

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

test("it opens on a minion, and each card of the gallery fills the form and the card", async (t) => {
  const visit = await Visit.during(t, browser, { overrides: NO_ENGINES });
  const { page } = visit;
  assert.equal(await visit.value("type"), "Minion");
  assert.equal(await visit.text("code"), "");

  assert.ok(cards.length >= 24);
  const shape = (card) => (card.text.startsWith("Secret:") ? "Secret" : card.type);
  const choose = (id, index) => page.$$eval(part(id), (all, index) => all[index].click(), index);

  async function assertOpen(card) {
    const controls = await page.$$eval(".card-form [id^=card-]", (all) => all.map((it) => [it.id.slice(5), it.value]));
    const shown = { ...card, "second-class": card.other_classes?.[0], "second-race": card.other_races?.[0] };
    for (const [field, value] of controls) assert.equal(value, String(shown[field] ?? ""), field);
    const usual = { Minion: 10, Weapon: 9, Spell: 8, Location: 8, Hero: 8, "Hero Power": 7 }[card.type];
    assert.equal(controls.length, usual + Number(card.class !== "Neutral") + Number("race" in card));
    const face = await page.$eval(FACE, (it) => [it.textContent, it.dataset.shape]);
    assert.ok(face[0].startsWith(card.name + card.text), face[0]);
    assert.equal(face[1], shape(card));
  }

  for (const [index, name] of (await visit.texts("example")).entries()) {
    await choose("example", index);
    await assertOpen(cards.find((card) => card.name === name));
  }
  for (const [index, card] of cards.entries()) {
    // Within one frame, which spares drawing the whole gallery for each card.
    await page.$eval(part("gallery"), async (button, tile, index) => {
      button.click();
      for (let turn = 0; turn < 1000 && !document.querySelector(tile); turn++) await null;
      document.querySelectorAll(tile)[index].click();
    }, part("gallery-card"), index);
    await assertOpen(card);
  }

  await visit.click("gallery");
  const byShape = ["Minion", "Spell", "Secret", "Weapon", "Location", "Hero", "Hero Power"].map(
    (it) => (card) => shape(card) === it,
  );
  for (const [index, admits] of [() => true, ...byShape, (card) => card.needs_repair].entries()) {
    await choose("gallery-filter", index);
    const tiles = await page.$$eval(`:not([hidden]) > ${part("gallery-card")}`, (all) => all.map((it) => it.textContent));
    const wanted = cards.filter(admits);
    assert.ok(wanted.length > 0);
    assert.equal(tiles.length, wanted.length);
    for (const [place, card] of wanted.entries()) {
      assert.ok(tiles[place].startsWith(card.name));
      assert.equal(tiles[place].includes("needs repair"), card.needs_repair === true);
    }
  }
});

test("the longest name and text fit on the card, and a longer text is refused whole", async (t) => {
  const visit = await Visit.during(t, browser, { overrides: NO_ENGINES });
  const paste = async (field, text) => {
    await visit.fill({ [field]: "" });
    await visit.page.keyboard.sendCharacter(text);
  };
  const text = "Whenever a friendly Murloc attacks, draw a card. ".repeat(8) + "Windfury";
  await paste("name", "W".repeat(80));
  await paste("text", text);
  assert.ok((await visit.text("card-face")).startsWith("W".repeat(80) + text));
  const [name, words] = await visit.page.$$eval(`${FACE} g[font-family]`, (all) =>
    all.map((it) => it.getBBox()).map(({ width, height }) => ({ width, height })),
  );
  assert.ok(name.width < 280 && name.height <= 42, "the name is on its ribbon");
  assert.ok(words.width < 248 && words.height <= 120, "the text is in its box");

  await paste("text", `${text}!`);
  assert.match(await visit.text("too-long"), /401.*400/);
  await visit.click("generate");
  assert.match(await visit.text("form-error"), /text has 401 characters/);
  assert.equal(await visit.value("text"), `${text}!`);

  await paste("text", "[x]<b>Battlecry:</b> Deal $3\ndamage.");
  assert.match(await visit.text("card-face"), /WBattlecry: Deal 3 damage\./);
});

test("several classes and tribes are imported, drawn and changed one at a time", async (t) => {
  const keeper = await Keeper.during(t, browser);
  const { visit, page } = keeper;
  await keeper.paste(JSON.stringify({ ...PLAIN_CARD, type: "Minion", class: "Mage/Rogue/Priest", race: "Beast/Mech" }));
  await keeper.sees("card-name", /Moss Warden/);
  const values = () => page.$$eval(".card-form select:is([id$=class], [id$=race])", (all) => all.map((it) => it.value));
  assert.deepEqual(await values(), ["Mage", "Rogue/Priest", "Beast", "Mech"]);
  assert.match(await visit.text("card-face"), /MAGE\/ROGUE\/PRIEST · BEAST\/MECH/);

  await visit.fill({ "second-class": "Death Knight", race: "Undead" });
  assert.match(await visit.text("card-face"), /MAGE\/DEATH KNIGHT · UNDEAD\/MECH/);
  await visit.fill({ class: "Neutral", race: "All" });
  assert.deepEqual(await values(), ["Neutral", "All"]);
  assert.match(await visit.text("card-face"), /NEUTRAL · ALL/);
});

test("each type has its own fields and face, and they outlast a reload", async (t) => {
  const visit = await Visit.during(t, browser, { overrides: NO_ENGINES });
  await visit.fill(PLAIN_CARD);
  for (const [fields, lettering] of [
    [{ type: "Spell", school: "Fel" }, /NEUTRAL · FEL SPELL4$/],
    [{ type: "Location", durability: "3" }, /NEUTRAL · LOCATION43$/],
    [{ type: "Hero", armor: "5" }, /NEUTRAL · HERO45$/],
    [{ type: "Hero Power" }, /NEUTRAL · HERO POWER4$/],
  ]) {
    await visit.fill(fields);
    await visit.reload();
    for (const [field, value] of Object.entries(fields)) assert.equal(await visit.value(field), value);
    assert.match(await visit.text("card-face"), lettering);
    assert.equal(await visit.page.$eval(FACE, (it) => it.dataset.shape), fields.type);
    assert.equal(await visit.has("card-attack"), false);
  }
});

test("a bad field is named and focused, and nothing runs until it is mended", async (t) => {
  const visit = await Visit.during(t, browser, { overrides });
  await visit.fill(PLAIN_CARD);
  for (const [field, value, message] of [
    ["name", "", /name is missing/],
    ["cost", "three", /cost must be a whole number.*"three"/],
    ["health", "1000", /health must be a whole number from 0 to 999/],
  ]) {
    await visit.fill({ [field]: value });
    await visit.click("generate");
    assert.match(await visit.text("form-error"), message);
    assert.equal(await visit.page.evaluate(() => document.activeElement.id), `card-${field}`);
    assert.equal(await visit.has("activity"), false);
    assert.equal(await visit.has("verdict"), false);
    await visit.fill({ [field]: PLAIN_CARD[field] });
    assert.equal(await visit.has("form-error"), false);
  }

  await visit.page.focus(part("card-text"));
  await visit.page.keyboard.down("Control");
  await visit.page.keyboard.press("Enter");
  await visit.page.keyboard.up("Control");
  assert.match(await visit.verdict(), /^passes/);
});

test("markup in a card stays text in the page and in the program", async (t) => {
  const name = "<script>window.ran=1</script><img src=x>";
  const visit = await Visit.during(t, browser);
  await visit.fill({ ...PLAIN_CARD, name });
  assert.match(await visit.generate(), /^passes/);
  assert.ok((await visit.text("card-face")).includes(name));
  assert.ok((await visit.text("code")).includes(`"${name}"`));
  assert.equal(await visit.page.$("main script, main img"), null);
  assert.equal(await visit.page.evaluate(() => window.ran), undefined);
});

test("on a phone nothing overflows, and Generate brings the program into view", async (t) => {
  const viewport = { width: 340, height: 640 };
  const visit = await Visit.during(t, browser, { overrides, viewport });
  await visit.fill({ ...PLAIN_CARD, name: "W".repeat(80) });
  assert.equal(await visit.generate(), "fails");
  await visit.page.waitForFunction(
    (code) => document.querySelector(code).getBoundingClientRect().top < innerHeight / 2,
    {},
    part("code"),
  );
  const width = await visit.page.evaluate(() => document.documentElement.scrollWidth);
  assert.equal(width, viewport.width);
});

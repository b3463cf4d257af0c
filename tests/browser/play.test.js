// Whole games against the bot, and fair costs.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { assertAccessible } from "./support/axe.js";
import { Visit, launchChromium, part } from "./support/browser.js";
import { Keeper, cardLink } from "./support/keeper.js";
import { PLAIN_CARD, program, scriptedModel, writes } from "./support/scripted.js";
import { ENEMY_HERO, OWN_CARD, OWN_MINION, choose, loadDice, logged, phase, playOut, ready } from "./support/table.js";
import { gate } from "./support/waiting.js";

const PHONE = { width: 360, height: 740, hasTouch: true };
const NAME = "<b>Imp</b>";

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

const imp = (abilities, stats = "0, 2, 3") => `class Imp(MinionType):
    name, cost, attack, health = "${NAME}", ${stats}
    rarity = Common
    abilities = [${abilities}]
`;

/** The workbench, with a tested program for a card that costs nothing. */
async function make(t, text, code, { card, ...options } = {}) {
  const visit = await Visit.during(t, browser, { overrides: scriptedModel(writes(code)), ...options });
  t.after(() => assert.deepEqual(visit.errors, []));
  await visit.fill({ ...PLAIN_CARD, name: NAME, cost: 0, attack: 2, health: 3, text, ...card });
  await visit.generate();
  await loadDice(visit);
  return visit;
}

async function begin(visit) {
  await visit.click("play-card");
  await phase(visit, "mulligan");
  await choose(visit, "Keep these");
  await phase(visit, "your-move");
}

const health = ({ page }) => page.$eval(`${ENEMY_HERO} .health`, (gem) => gem.textContent);

test("by touch, a card is aimed, undone and replayed, outlasts a reload, and is corrected", async (t) => {
  const visit = await make(t, "Battlecry: Deal 3 damage.", imp("Battlecry(Damage(3, Chosen()))"), { viewport: PHONE });
  const { page } = visit;
  await begin(visit);
  const strike = async () => {
    await (await ready(visit, OWN_CARD)).tap();
    await (await page.waitForSelector(`${ENEMY_HERO}[data-light="target"]`)).tap();
    await page.waitForSelector(OWN_MINION);
    await phase(visit, "your-move");
  };
  await strike();
  assert.equal(await health(visit), "27");
  await logged(visit, `You play ${NAME}`);
  assert.equal(await page.$(`${part("game")} b`), null);
  const { top, bottom, right } = await page.$eval(part("game"), (game) => game.getBoundingClientRect().toJSON());
  assert.ok(top >= 0 && bottom <= PHONE.height && right <= PHONE.width, "the whole game is on the screen");
  await assertAccessible(page);

  await choose(visit, "Undo");
  await page.waitForSelector(OWN_MINION, { hidden: true });
  assert.equal(await health(visit), "30");
  await strike();
  await visit.reload();
  await phase(visit, "your-move");
  assert.equal(await health(visit), "27");

  await choose(visit, "That was wrong");
  await page.waitForSelector(`${part("battles")} .editable ::-p-text(27)`, { visible: true });
});

test("by keyboard: the mulligan, Choose One, Discover and trading", async (t) => {
  const text = "Tradeable. Choose One - Gain 2 Armor; or Discover a spell.";
  const visit = await make(t, text, imp("Tradeable, ChooseOne(Option(Armor(2)), Option(Discover(spell)))"));
  const { page } = visit;
  const focused = (selector) => page.waitForFunction((selector) => document.activeElement.matches(selector), {}, selector);
  const keys = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await visit.click("play-card");
  await phase(visit, "mulligan");
  await assertAccessible(page);
  await keys("ArrowRight", "ArrowRight", "Enter");
  await page.waitForSelector(".arena-sheet .primary::-p-text(Replace 1)");
  await keys("ArrowRight", "ArrowRight", "Enter");
  await focused(OWN_CARD);
  await keys("Enter");
  await focused(".arena-option");
  await keys("ArrowRight", "Enter");
  await focused(".arena-ask .primary");
  await keys("Enter");
  await phase(visit, "question");
  await focused(".arena-offer");
  await assertAccessible(page);
  await keys("Enter");
  await logged(visit, "You get");
  await phase(visit, "your-move");

  // The offers took the focus away with them, and it comes back a frame after the move.
  await focused(`${part("game")} [data-light], .arena-end`);
  await keys("u");
  await focused(OWN_CARD);
  await keys("Enter");
  await choose(visit, "Trade");
  await logged(visit, `You trade ${NAME}`);
});

test("a minion is dragged to the board and at the enemy, and a game is played to its end", async (t) => {
  const visit = await make(t, "Charge", imp("Charge"));
  const { page } = visit;
  const drag = async (from, to) => {
    await (await ready(visit, from)).hover();
    await page.mouse.down();
    await page.hover(to);
    await page.mouse.up();
  };
  await begin(visit);
  await drag(OWN_CARD, '[aria-label="Your minions"]');
  await drag(OWN_MINION, ENEMY_HERO);
  await logged(visit, "The enemy hero takes 2 damage.");
  assert.match(await page.evaluate(playOut), /won$/);
  await logged(visit, "The bot plays");
  await assertAccessible(page);
});

test("a friend's Location comes by link, and a finger drags it to the board and at a target", async (t) => {
  const card = { name: "Moss Gate", type: "Location", cost: "0", durability: "2", class: "Neutral", text: "Deal 2 damage." };
  const code = `class MossGate(LocationType):
    name, cost, durability = "Moss Gate", 0, 2
    abilities = [Damage(2, Chosen())]
`;
  const query = cardLink(JSON.stringify({ version: 2, card, last: { program: code } }));
  const visit = await Visit.during(t, browser, { query, overrides: scriptedModel(writes("")), viewport: PHONE });
  const { page } = visit;
  const drag = async (from, to) => {
    const { x, y } = await (await ready(visit, from)).clickablePoint();
    const finger = await page.touchscreen.touchStart(x, y);
    const goal = await (await page.$(to)).clickablePoint();
    await finger.move(goal.x, goal.y);
    await page.waitForSelector(".arena-arrow");
    await finger.end();
  };
  await visit.verdict();
  await loadDice(visit);
  await begin(visit);
  await drag(OWN_CARD, '[aria-label="Your minions"]');
  await drag(OWN_MINION, ENEMY_HERO);
  await logged(visit, "The enemy hero takes 2 damage.");
  await phase(visit, "your-move");
  assert.deepEqual(await page.$eval(OWN_MINION, (it) => [it.querySelector(".durability").textContent, it.dataset.light ?? "dark"]), ["1", "dark"]);
  assert.deepEqual(visit.errors, []);
});

test("a card is forged once there are 2 Mana, and is then played as forged", async (t) => {
  const visit = await make(t, "Forge: Gain +2/+2.", imp("Forge(Give(this, Stats(2, 2)))"));
  const { page } = visit;
  await begin(visit);
  await visit.click("end-turn");
  await page.keyboard.press("Escape");
  await page.waitForSelector(".arena-bench.friendly ::-p-text(2/2 Mana)");
  await phase(visit, "your-move");
  await (await ready(visit, OWN_CARD)).click();
  await choose(visit, "Forge");
  await page.waitForSelector(".arena-bench.friendly ::-p-text(0/2 Mana)");
  await phase(visit, "your-move");
  await (await ready(visit, OWN_CARD)).click();
  assert.equal(await page.$(".arena-ask ::-p-text(Forge)"), null);
  await visit.clickOn(".arena-ask .primary");
  await page.waitForSelector(`${OWN_MINION} ::-p-text("4/5")`);
});

test("a card with no program, or one that whole games cannot play, has a way forward", async (t) => {
  const overrides = scriptedModel(writes(program()));
  const visit = await Visit.during(t, browser, { overrides });
  const says = (words) => visit.page.waitForSelector(`${part("play-bench")} ::-p-text("${words}")`);
  await visit.fill(PLAIN_CARD);
  await visit.click("tab-play");
  await says("Moss Warden has no program yet.");
  await assertAccessible(visit.page);
  await choose(visit, "Have the model write one");
  await says("Hearthbreaker");
  await choose(visit, "Open the workbench");
  await visit.click("fair-switch");
  assert.match(await visit.text("fair-refusal"), /Hearthbreaker/);
});

test("a fair cost can be stopped, is kept, and has a game to step through", async (t) => {
  // Or the games might be over before Stop is pressed.
  const { held, release } = gate();
  const options = { card: { attack: 30, health: 30 }, faults: { "arena-worker.wasm": () => held } };
  const visit = await make(t, "Charge", imp("Charge", "0, 30, 30"), options);
  const { page } = visit;
  await visit.click("fair-switch");
  await visit.clickOn(`${part("fair-switch")}::-p-text(Stop)`);
  await page.waitForSelector(".fair-progress", { hidden: true });
  release();
  await visit.click("fair-switch");
  await page.waitForSelector('.fair-headline[aria-busy="false"] ::-p-text(too cheap)');
  const headline = await visit.text("fair-headline");
  assert.match(headline, /^Plays like more than a 10.*; you priced it 0$/);
  await assertAccessible(page);

  await visit.reload();
  assert.equal(await visit.text("fair-headline"), headline);
  await choose(visit, "Watch a game in which it mattered");
  assert.match(await visit.text("story-caption"), /With <b>Imp<\/b> at \d+ Mana, the near side won/);
  await phase(visit, "your-move");
  await choose(visit, "Next move");
  await logged(visit, `You play ${NAME}`);
});

test("a set is priced in one table, and played in one deck", async (t) => {
  const keeper = await Keeper.during(t, browser, { overrides: scriptedModel(writes("")) });
  const { visit, page } = keeper;
  const card = (name, cost, attack, health) => {
    const code = `class It(MinionType):\n    name, cost, attack, health = "${name}", ${cost}, ${attack}, ${health}\n    abilities = []\n`;
    return { name, type: "Minion", cost, attack, health, program: code };
  };
  const cards = [card("Giant", 1, 30, 30), card("Mite", 6, 0, 1), { ...card("Blank", 2, 2, 2), program: undefined }];
  await keeper.drop(await keeper.files({ "Fen.json": JSON.stringify(cards) }));
  await keeper.holds(3);
  await visit.click("my-cards");
  await visit.click("price-set");
  await page.waitForSelector(`${part("fair-table")} ::-p-text(too cheap)`);
  await page.waitForSelector(`${part("fair-table")} ::-p-text(too dear)`);
  const names = () => page.$$eval(`${part("fair-row")} th > :first-child`, (all) => all.map((it) => it.textContent));
  assert.deepEqual(await names(), ["Giant", "Mite", "Blank"]);
  await choose(visit, "Plays like");
  assert.deepEqual(await names(), ["Mite", "Giant", "Blank"]);
  assert.equal((await page.$$(".fair-set circle")).length, 2);
  await assertAccessible(page);

  await choose(visit, "Back to the cards");
  await page.waitForSelector(`${part("kept-price")}::-p-text(over 10)`);
  await visit.click("play-set");
  await phase(visit, "mulligan");
  assert.match(await visit.text("play-notice"), /^Left out, with no program to play: Blank\./);
  assert.match(await visit.text("play-sheet"), /Giant.*Mite|Mite.*Giant/);
});

test("in the showcase, the bot plays a visitor's card", async (t) => {
  const visit = await Visit.during(t, browser, { query: "?showcase&speed=10&idle=3600" });
  await visit.click("booth-try");
  await visit.clickOn(`${part("booth-phrase")}::-p-text("Taunt.")`);
  await visit.click("booth-generate");
  await visit.page.waitForSelector(`${part("booth-game")} ${OWN_MINION}[data-traits~="Taunt"]`);
  assert.match(await visit.text("booth-verdict"), /^passes/);
  assert.equal(await visit.has("booth-game"), false);
});

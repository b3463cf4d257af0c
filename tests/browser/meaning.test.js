// What a program does: its read-back, the unsure verdict, the question, the menus, and examples that keep it.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { assertAccessible } from "./support/axe.js";
import { panelOf } from "./support/battles.js";
import { Visit, launchChromium, part } from "./support/browser.js";
import { HERON, heron, offering } from "./support/doubtful.js";
import { press } from "./support/keys.js";

const PHONE = { width: 360, height: 740, hasTouch: true };
const [MINE, THEIRS] = ["my_hero", "enemy_hero"].map((hero) => heron(`Battlecry(Damage(3, ${hero}))`));

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

async function generate(t, text, programs, viewport) {
  const visit = await Visit.during(t, browser, { overrides: offering(...programs), viewport });
  t.after(() => assert.deepEqual(visit.errors, []));
  await visit.fill({ ...HERON, text });
  return { visit, page: visit.page, panel: panelOf(visit), verdict: await visit.generate() };
}

const joined = (page, selector) => page.$$eval(selector, (all) => all.map((it) => it.textContent).join(""));
const says = (page, id, words) => page.waitForSelector(`${part(id)}::-p-text("${words}")`);

function inView(page, selector) {
  const isWhole = (selector) => {
    const { top, bottom } = document.querySelector(selector)?.getBoundingClientRect() ?? {};
    return top >= 0 && bottom <= innerHeight;
  };
  return page.waitForFunction(isWhole, {}, selector);
}

test("on a phone, what the text and the read-back do not share is marked and in view", async (t) => {
  const programs = [[heron("Taunt, Battlecry(Draw(1))"), 0.99]];
  const { visit, page, verdict } = await generate(t, "Taunt. Battlecry: Order a pizza.", programs, PHONE);
  assert.doesNotMatch(verdict, /^passes/);
  assert.equal(await visit.text("maker-text"), "The card says: Taunt. Battlecry: Order a pizza.");
  assert.match((await visit.texts("unread")).join(), /pizza/);
  assert.match((await visit.texts("unasked")).join(), /Draw/);
  assert.match(await joined(page, ".legend"), /not in the program.*not in the card’s text/);
  await inView(page, ".reading");
  await page.tap(part("clause"));
  await page.waitForSelector(`${part("code")} .lit`);
  assert.equal(await joined(page, `${part("code")} .lit`), "Taunt");
  await assertAccessible(page);
});

test("a clause lights its code, and its menus change the program without losing one", async (t) => {
  const first = heron("Taunt, Battlecry(Damage(3, enemy_hero))");
  const { visit, page } = await generate(t, "Taunt. Battlecry: Deal 3 damage to the enemy hero.", [[first, 0.97]]);
  assert.match(await visit.text("confidence"), /97% likely/);
  const [, battlecry] = await page.$$(part("clause"));
  await battlecry.hover();
  await page.waitForSelector(".lit");
  assert.equal(await joined(page, ".lit"), "Battlecry(Damage(3, enemy_hero))");

  await page.mouse.move(0, 0);
  await battlecry.focus();
  await press(page, "Enter");
  const amount = await page.waitForSelector('.menus select[aria-label^="How much"]');
  await amount.focus();
  await amount.select("4");
  await says(page, "read-back", "Deal 4 damage");
  assert.equal(await visit.text("code"), first.replace("Damage(3", "Damage(4"));
  assert.deepEqual(await visit.texts("origin"), [" · your edit"]);
  assert.ok(await amount.evaluate((select) => select === document.activeElement), "the menu keeps the focus");
  await page.waitForSelector(".cm-content .lit");
  assert.equal(await joined(page, ".cm-content .lit"), "Battlecry(Damage(4, enemy_hero))");
  await assertAccessible(page);

  await visit.clickOn(".meaning .changed button");
  await says(page, "verdict", "passes");
  assert.equal(await visit.text("code"), first);
  assert.equal(await visit.has("show-edit"), false);
});

test("an unsure run is not green, asks which was meant, and keeps the answer", async (t) => {
  const both = heron("Battlecry(Damage(3, All(hero)))");
  const { visit, page, panel, verdict } = await generate(t, "Battlecry: Deal 3 damage to the big hero.", [[MINE, 0.6], [both, 0.3]]);
  assert.equal(verdict, "unsure");
  assert.equal(await visit.text("code"), MINE, "the kept round is not the last");
  assert.match(await visit.text("confidence"), /60% likely/);
  assert.equal(await page.$('.results [data-tone="pass"]'), null);
  await visit.find("question");
  await visit.clickOn(".conclusion .next-step");
  assert.deepEqual(await panel.texts(".does"), ["your hero", "each hero"].map((who) => `Battlecry: Deal 3 damage to ${who}.`));
  await assertAccessible(page);

  await panel.press("None of these");
  await panel.says(".title", "Make the board what it should be");
  await panel.press("Cancel", "I meant this: Battlecry: Deal 3 damage to each hero.");
  await says(page, "verdict", "passes your examples");
  assert.equal(await visit.text("code"), both);
  await panel.lists("passes");

  await panel.press("Undo");
  await says(page, "verdict", "unsure");
  assert.equal(await visit.text("code"), MINE);
  await panel.lists();
});

test("examples and changes test the program on show, and a failed repair keeps it and says so", async (t) => {
  const text = "Battlecry: Deal 3 damage to the enemy hero.";
  const { visit, page, panel } = await generate(t, text, [[THEIRS, 0.99], [MINE, 0.1]], PHONE);
  await panel.press("Accept as an example");
  await panel.says("[role=status]", "The program passes, and is kept.");
  assert.equal(await visit.verdict(), "passes your examples");
  assert.equal((await visit.texts("round")).length, 1);

  await panel.press("Edit example 1");
  await page.waitForSelector(".editable");
  await visit.fill({ text: text.replace("Deal", "deal") });
  await page.waitForSelector(".editable", { hidden: true });
  await visit.clickOn(`${part("outdated")} button`);
  await page.waitForSelector(part("outdated"), { hidden: true });
  assert.equal(await visit.verdict(), "passes your examples");
  assert.deepEqual(await visit.texts("origin"), [" · the program, tested again"]);

  await panel.lists("passes");
  await panel.press("Edit example 1");
  await panel.pick(".friendly .hero");
  await panel.press("More Armor", "Save and repair");
  await panel.says("[role=status]", "The model tried 1 repair, and none passed");
  await inView(page, `${part("battles")} [role=status] .notice`);
  assert.equal(await visit.text("code"), THEIRS);
  await panel.press("Undo");
  await says(page, "verdict", "passes your examples");
});

test("a deck is set, is seen to shrink, and what is drawn shows its tribe or school", async (t) => {
  const { panel, page } = await generate(t, "Battlecry: Draw 2 cards.", [[heron("Battlecry(Draw(2))"), 0.99]]);
  await panel.press("Set up a board");
  await panel.pick(".friendly .hero");
  await panel.press("Card 1 of the deck: 1/1");
  await panel.choose("Tribe", "Dragon");
  await panel.press("Add on top");
  await panel.choose("Card", "A spell that does nothing");
  await panel.choose("School", "Frost");
  await panel.press("Add the move");
  await panel.says(".replayer .friendly .hero", "deck of 9 (−2)");
  assert.deepEqual(await panel.texts(".replayer .friendly .held .labels"), ["Frost", "Dragon"]);
  await assertAccessible(page);
  await panel.press("Accept as an example");
  await panel.lists("passes");
  await panel.says(part("own-example"), "11 cards in the deck, from the top");
});

test("one blow kills both minions, though the card that dealt it fills the row", async (t) => {
  const programs = [[heron("Battlecry(Damage(5, All(other, minion)))"), 0.99]];
  const { panel } = await generate(t, "Battlecry: Deal 5 damage to all other minions.", programs);
  await panel.press("Set up a board", "Add the move");
  await panel.says(".replayer .event", "died");
  assert.deepEqual(await panel.texts(".replayer .gone .event"), ["died", "died"]);
});

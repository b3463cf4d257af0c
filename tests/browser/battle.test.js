// Battles on the board: replaying them, making examples of them, and repairing against those.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";

import { assertAccessible } from "./support/axe.js";
import { panelOf } from "./support/battles.js";
import { Visit, launchChromium, part } from "./support/browser.js";
import { HERON, heron } from "./support/doubtful.js";
import { PLAIN_CARD, declared, plantedModel, script, scriptedModel, writes } from "./support/scripted.js";

/** Aims at any minion until it hears that it should not, and raises in battle for one card. */
function answer({ card, feedback }, reply, { loose, strict, raising }) {
  const told = feedback?.failure.message.includes("friendly minion targetable");
  const code = card.text.includes("jinx") ? raising : told ? strict : loose;
  reply({ kind: "done", candidates: [{ code, score: 0 }] });
}

const RAISING = `class AshHeron(MinionCard):
    def __init__(self):
        super().__init__("Ash Heron", 4, CHARACTER_CLASS.ALL, CARD_RARITY.RARE)

    def use(self, player, game):
        1 / 0

    def create_minion(self, player):
        return Minion(2, 5)
`;

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

describe("with a scripted model", () => {
  let visit, page, panel;
  before(async () => {
    const [loose, strict] = ["minion", "enemy, minion"].map((whom) => heron(`Battlecry(Damage(3, Chosen(${whom})))`));
    const model = script(answer, { loose, strict, raising: RAISING });
    visit = await Visit.open(browser, { overrides: scriptedModel(model), viewport: { width: 1440, height: 1000 } });
    ({ page } = visit);
    panel = panelOf(visit);
    await visit.fill({ ...HERON, text: "Battlecry: Deal 3 damage to a baddie." });
    assert.equal(await visit.generate(), "unsure");
  });
  after(async () => {
    assert.deepEqual(visit.errors, []);
    await visit.close();
  });

  test("a passing program replays, at the step that shows its effect", async () => {
    await panel.says(".move", "You play Ash Heron at the enemy’s 4/7.");
    assert.deepEqual(await panel.texts(".scenes [aria-pressed=true]"), ["Played at an enemy minion"]);
    assert.equal((await panel.tiles(".enemy .minion"))[0], "Enemy: Minion, 4 Attack, 4 Health (−3)");
    assert.deepEqual(await panel.tiles(".tested"), ["Yours: Ash Heron, 2 Attack, 5 Health, summoned"]);
    await assertAccessible(page);
  });

  test("the buttons and the arrow keys step through it, and it plays by itself", async () => {
    await panel.press("First step");
    await panel.says(".move", "The board at the start.");
    assert.deepEqual(await panel.tiles(".tested"), ["Yours: Ash Heron in hand, 4 mana"]);
    await page.keyboard.press("ArrowRight");
    await panel.says(".step", "Step 1 of 1");
    await page.keyboard.press("ArrowLeft");
    await panel.says(".step", "Step 0 of 1");
    await panel.press("Play");
    await panel.says(".step", "Step 1 of 1");
    await page.waitForSelector(".transport .play");
  });

  test("an accepted outcome is an example that passes, in words", async () => {
    await panel.press("Accept as an example");
    await panel.lists("passes");
    const [words] = await visit.texts("own-example");
    assert.match(words, /You play Ash Heron at the enemy’s 4\/7\..*The enemy has 4\/4 \(damaged\)/s);
    await panel.says(".differences", "It goes as expected.");
  });

  test("an outcome is corrected on the board, by keyboard too, and read back", async () => {
    await panel.press("Edit example 1");
    await page.waitForSelector(".editable");
    await page.focus(".editable .enemy .row button");
    await page.keyboard.press("Enter");
    await panel.type("Health", "0");
    await panel.says("[role=status]", "Health must be a whole number from 1 to 999.");
    await panel.type("Health", "2");
    await panel.press("Frozen", "Add a card to your side", "Add a weapon to your side");
    await panel.pick(".enemy .row button:nth-child(2)");
    await panel.press("Remove");
    await panel.pick(".friendly .hero");
    await panel.press("More Armor");
    const sentences = [
      "The enemy’s 4/4 should have 2 Health, not 4.",
      "The enemy’s 4/4 should be Frozen.",
      "The enemy’s 2/2 should not be on the board.",
      "Your hero should have 1 Armor, not 0.",
      "You should have a 2/2 weapon.",
      "You should have 2 cards in hand, not 1.",
    ];
    assert.deepEqual(await panel.texts(`${part("readback")} span`), sentences);
    await assertAccessible(page);

    await panel.press("Save");
    await panel.lists("fails");
    await panel.says(".question", "The program fails this example.");
    assert.deepEqual(await panel.texts(".difference"), sentences);
  });

  test("expected is beside actual, and above it on a phone", async () => {
    assert.match((await panel.tiles(".expected .marked"))[0], /2 Health \(−5\), gained Frozen/);
    assert.match((await panel.tiles(".actual .marked"))[0], /4 Health \(−3\)/);
    assert.match((await panel.tiles(".expected .gone"))[0], /2 Attack, 2 Health, died/);
    const boxes = () => page.$$eval(".outcome", (all) => all.map((it) => it.getBoundingClientRect().toJSON()));
    let [expected, actual] = await boxes();
    assert.ok(expected.top === actual.top && expected.right <= actual.left);
    await assertAccessible(page);

    await page.setViewport({ width: 360, height: 800 });
    [expected, actual] = await boxes();
    assert.ok(expected.bottom <= actual.top && actual.right <= 360);
    await page.setViewport({ width: 1440, height: 1000 });
  });

  test("a change or a removal can be undone", async () => {
    await panel.press("Undo");
    await panel.lists("passes");
    await panel.press("Remove example 1");
    await panel.lists();
    await panel.press("Undo");
    await panel.lists("passes");
  });

  test("a board is set up from controls, and what is wrong with it is said", async () => {
    await panel.press("Set up a board");
    await panel.pick(".friendly .hand .tested");
    await panel.press("Remove");
    await panel.says(".notice", "This board lacks the card");

    await panel.press("Add the move");
    await panel.says(".difference", "This move needs a target.");
    assert.deepEqual(await panel.texts(".quoted"), ["0", "1"]);
    await panel.press("Remove move 1", "Add a weapon to your side", "Add a minion to the enemy’s side", "Divine Shield");
    await panel.choose("Target", "The enemy’s 4/5");
    await panel.press("Add the move");
    await panel.says(".move", "You play Ash Heron at the enemy’s 4/5.");
    await panel.choose("Move", "Attack with your hero");
    await panel.press("Add the move");
    await panel.says(".move", "Your hero attacks the enemy’s 4/2.");
    assert.deepEqual(await panel.tiles(".replayer .enemy .minion"), [
      "Minion, 4 Attack, 2 Health, died",
      "Enemy: Minion, 2 Attack, 2 Health, Divine Shield",
    ]);
    await assertAccessible(page);
    await panel.press("Accept as an example");
    await panel.lists("passes", "passes");
  });

  test("a forbidden move is test info for the repair", async () => {
    await panel.press("Set up a board");
    await panel.choose("Target", "Your 2/3");
    await panel.press("Add the move");
    await panel.says(".move", "You play Ash Heron at your 2/3.");
    await panel.press("Correct it", "Forbid the last move");
    await panel.says("[role=status]", "The model has changed the program to fit.");
    await panel.lists("passes", "passes", "passes");
    assert.equal(await visit.verdict(), "passes your examples");
    assert.match(await visit.text("code"), /Chosen\(enemy, minion\)/);
    await panel.says(".difference", "This move is refused.");
  });

  test("a round that raises shows the battle in which it did", async () => {
    await visit.fill({ text: "Battlecry: Deal 3 damage to a jinx." });
    assert.equal(await visit.generate(), "fails");
    await panel.says(".message", "ZeroDivisionError");
    assert.deepEqual(await panel.texts(".scenes [aria-pressed=true]"), ["Where it fails"]);
    assert.match((await panel.texts(".move"))[0], /^You play Ash Heron/);
  });

  test("a twenty-first example is refused", async () => {
    const example = (armor) => ({ given: { enemy: { armor, minions: "4/5" } }, moves: "play this", expect: { enemy: { armor } } });
    const card = { ...HERON, text: "Battlecry: Deal 3 damage to a baddie.", examples: [...Array(20).keys()].map(example) };
    await page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, JSON.stringify(card));
    await panel.says(".own-examples", "20 of at most 20");
    await page.keyboard.press("Escape");
    assert.equal(await visit.generate(), "passes your examples");
    await panel.press("Accept as an example");
    await panel.says("[role=status]", "A card can have at most 20 examples. Remove one to add another.");
    await panel.lists(...Array(20).fill("passes"));
  });
});

/** Tests a scripted program, and opens the set-up of a board for it. */
async function setUp(t, card, code) {
  const visit = await Visit.during(t, browser, { overrides: scriptedModel(writes(code)) });
  await visit.fill(card);
  assert.match(await visit.generate(), /^passes/);
  const panel = panelOf(visit);
  await panel.press("Set up a board");
  const move = async (verb, target) => {
    await panel.choose("Move", verb);
    if (target) await panel.choose("Target", target);
    await panel.press("Add the move");
  };
  return { ...panel, move, page: visit.page };
}

test("a Location is played and used, and shows its uses", async (t) => {
  const card = { name: "Moss Gate", type: "Location", cost: 2, durability: 3, text: "Deal 2 damage to a minion." };
  const code = `class MossGate(LocationType):
    name, cost, durability = "Moss Gate", 2, 3
    rarity = Common
    abilities = [Damage(2, Chosen(minion))]
`;
  const panel = await setUp(t, card, code);
  await panel.move("Play Moss Gate");
  await panel.says(".replayer .location", "a Location, 3 uses");
  await panel.move("Use your Moss Gate", "The enemy’s 4/5");
  await panel.says(".move", "You use your Moss Gate at the enemy’s 4/5.");
  assert.match((await panel.tiles(".replayer .location"))[0], /2 uses \(−1\)/);
  await assertAccessible(panel.page);
  await panel.press("Accept as an example");
  await panel.lists("passes");
});

test("a board has two tribes, the newer keywords and Corpses, and a card is traded", async (t) => {
  const panel = await setUp(t, { ...PLAIN_CARD, text: "Tradeable" }, declared("Tradeable"));
  await panel.pick(".enemy .row button");
  await panel.choose("Tribe", "Undead");
  await panel.choose("Second tribe", "Beast");
  await panel.press("Reborn", "Poisonous", "Lifesteal", "Rush");
  await panel.pick(".friendly .hero");
  await panel.type("Corpses", "3");
  await panel.move("Trade Moss Warden");
  await panel.says(".move", "You trade Moss Warden.");
  const [minion] = await panel.tiles(".replayer .enemy .minion");
  assert.equal(minion, "Enemy: Beast Undead, 4 Attack, 5 Health, Rush, Lifesteal, Poisonous, Reborn");
  assert.match((await panel.tiles(".replayer .friendly .hero"))[0], /9 mana \(−1\).*3 Corpses/);
  await assertAccessible(panel.page);
});

test("a Quest stands beside its hero", async (t) => {
  const card = { name: "Moss Trail", type: "Spell", cost: 1, text: "Quest: Play 3 Beasts. Reward: Gain 9 Armor." };
  const code = `class MossTrail(SpellType):
    name, cost = "Moss Trail", 1
    rarity = Common
    abilities = [Quest(3, Plays(Beast), Armor(9))]
`;
  const panel = await setUp(t, card, code);
  await panel.move("Play Moss Trail");
  await panel.says(".replayer .quest", "Moss Trail, a Quest, begun");
});

test("the real model repairs its program against a correction", async (t) => {
  const overrides = plantedModel(`class AshHeron(MinionType):
    name, cost, attack, health = "Ash Heron", 4, 2, 5
    rarity = Rare
    abilities = [Battlecry(Damage(3, my_hero))]
`);
  const visit = await Visit.during(t, browser, { query: "?backend=cpu", overrides });
  const panel = panelOf(visit);
  await visit.fill({ ...HERON, text: "Battlecry: Deal 3 damage to the hero." });
  assert.notEqual(await visit.generate(), "fails");
  const first = await visit.text("code");

  await panel.press("Correct it");
  assert.match((await panel.tiles(".friendly .hero"))[0], /17 Health/, "it has hit its own hero");
  await panel.pick(".friendly .hero");
  await panel.type("Health", "20");
  await panel.pick(".enemy .hero");
  await panel.type("Health", "22");
  await panel.says(part("readback"), "The enemy’s hero should have 22 Health, not 25.");
  await panel.press("Save and repair");

  await panel.lists("passes");
  assert.equal(await visit.verdict(), "passes your examples");
  assert.notEqual(await visit.text("code"), first);
  assert.match((await visit.texts("round"))[0], /enemy hero health changes by 0, expected -3/);
  assert.match((await panel.tiles(".actual .enemy .hero"))[0], /22 Health \(−3\)/);
});

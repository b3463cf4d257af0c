// The tester's worker survives hostile programs, and judges as the binary does.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { Visit, launchChromium } from "./support/browser.js";
import { PLAIN_CARD, declared, program } from "./support/scripted.js";
import { CARD, HAZARDS, hazardousModel, testInWorker, testNatively } from "./support/tester.js";

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

test("a hostile program fails, and the next test works", async (t) => {
  const visit = await Visit.during(t, browser, { overrides: hazardousModel() });
  await visit.fill(PLAIN_CARD);
  for (const hazard of HAZARDS) {
    await t.test(hazard.name, async () => {
      assert.match(await visit.generate(), /^passes/);
      const rounds = await visit.texts("round");
      assert.equal(rounds.length, 2);
      assert.match(rounds[0], new RegExp(hazard.error_in_browser ?? hazard.error));
    });
  }
  await t.test("the tester's memory stops at 512 MB", async () => {
    const worker = visit.page.workers().findLast((it) => it.url().endsWith("tester-worker.js"));
    const pages = await worker.evaluate(`{
      const { memory } = wasm_bindgen.initSync();
      try { for (;;) memory.grow(1); } catch { memory.grow(0); }
    }`);
    assert.equal(pages * 2 ** 16, 512 * 2 ** 20);
  });
});

const GALE_CARD = { name: "Gale", type: "Spell", cost: 2, class: "Mage", text: "Deal $3 damage to a random enemy." };
const GALE = `class Gale(SpellCard):
    def __init__(self):
        super().__init__("Gale", 2, CHARACTER_CLASS.MAGE, CARD_RARITY.COMMON)

    def use(self, player, game):
        super().use(player, game)
        foes = [player.opponent.hero] + player.opponent.minions
        game.random_choice(foes).damage(player.effective_spell_damage(3), self)
`;

function requests() {
  const dies = (action) => program(`Minion(3, 5, taunt=True, deathrattle=Deathrattle(${action}, PlayerSelector()))`);
  const summons = dies("Summon(CardQuery(conditions=[IsMinion()]), 2)");
  const discovers = declared("Rush, Battlecry(Discover(Beast))");
  const gale = (from, to) => GALE.replace(from, to);
  const cases = [
    [CARD, summons, [summons, dies("Summon(Whelp(), 2)"), dies("Draw(RandomAmount(1, 3))"), dies("Taunt()"), "class ("]],
    [{ ...CARD, text: "Taunt. Hum." }, declared(), [declared('Taunt, Unknown("Hum")')]],
    [{ ...CARD, text: "Rush. Battlecry: Discover a Beast." }, discovers, [discovers, declared("Rush"), program()]],
    [
      GALE_CARD,
      GALE,
      [
        GALE,
        gale("player.effective_spell_damage(3)", "3"),
        gale("player.opponent.minions", "player.minions"),
        gale("game.random_choice(foes)", "foes[7]"),
        // Word sizes, hashes and addresses all differ between the two.
        gale("(3)", "(2**31 + 2**32)"),
        gale("foes = ", "assert False, [list({'a', 'b', 'c', 'd'}), {2**40, 5, 2**33 + 1}, self]\n        foes = "),
        gale("foes = ", "while True: player.hand.append(Whelp())\n        foes = "),
      ],
    ],
  ];
  return cases.flatMap(([card, right, programs]) =>
    programs.flatMap((program, seed) => [right, null].map((reference) => ({ card, program, reference, seed }))),
  );
}

test("reports are identical natively and in wasm", async () => {
  const all = requests();
  const reports = (await testInWorker(browser, all)).map(({ report }) => report);
  for (const [index, request] of all.entries()) {
    assert.deepEqual(reports[index], await testNatively(request), request.program);
  }
  const verdicts = [...new Set(reports.map(({ verdict }) => verdict))].sort();
  assert.deepEqual(verdicts, ["fails", "matches_reference", "passes_checks", "unsupported", "unsure"]);
});

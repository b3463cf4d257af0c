// The reader in the page: each form of a card, dropped as a file, gives the same program.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";

import { launchChromium } from "./support/browser.js";
import { Keeper } from "./support/keeper.js";

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

const FOX = { name: "Café Fox", type: "Minion", cost: 3, attack: 2, health: 4, race: "Mech" };
const sheet = (separator, text) =>
  ["My set", "", "CARD NAME,Type,Mana,ATK,HP,Tribe,Description", `Café Fox,minion,3.0, 2,4,mech,"${text}"`]
    .join("\r\n")
    .replaceAll(",", separator);

/** The extensions mislead on purpose. */
const FORMS = {
  "clean.csv": JSON.stringify({ ...FOX, text: "Can't attack. Battlecry: Deal 3 damage." }),
  "hearthstone-json.txt": JSON.stringify([
    {
      ...FOX,
      type: "MINION",
      cardClass: "NEUTRAL",
      race: undefined,
      races: ["MECHANICAL"],
      text: "Deal {0}@",
      collectionText: "[x]Can’t attack.\n<b>Battlecry:</b> Deal_$3\u00a0damage.",
    },
  ]),
  "semicolons.json": sheet(";", "Can’t attack.\n[b]Battlecry:[/b] Deal #3 damage"),
  "utf-16.xlsx": Buffer.from(`\uFEFF${sheet("\t", "Can’t attack. Battlecry: Deal 3 damage")}`, "utf16le"),
  benchmark:
    "\uFEFFCafé Fox NAME_END 2 ATK_END 4 DEF_END 3 COST_END -1 DUR_END Minion TYPE_END Neutral PLAYER_CLS_END " +
    "Mech RACE_END NIL RARITY_END Can't attack. NL <b>Battlecry:</b> Deal $3 damage.",
};

test("each form gives the same program, and what cannot be used is named", async (t) => {
  const keeper = await Keeper.during(t, browser, {});
  const { visit } = keeper;
  const programs = new Set();
  for (const [index, path] of (await keeper.files(FORMS)).entries()) {
    await keeper.drop([path]);
    if (/semicolons|utf-16/.test(path)) await keeper.confirm();
    await keeper.holds(index + 1);
    await visit.generate();
    assert.match(await visit.verdict(), /passes/, path);
    programs.add(await visit.text("code"));
  }
  assert.equal(programs.size, 1, [...programs].join("\n"));
  assert.match([...programs][0], /"Café Fox", 3,.*\[Mech\].*CantAttack.*Damage\(3, /s);

  const modern = { ...FOX, name: "Gear Wolf", races: ["MECHANICAL", "BEAST"], mechanics: ["RUSH"] };
  await keeper.drop(await keeper.files({ modern: JSON.stringify(modern) }));
  await keeper.sees("card-name", /Gear Wolf/);
  assert.deepEqual(await Promise.all(["race", "second-race", "text"].map((it) => visit.value(it))), ["Mech", "Beast", "Rush."]);
  await visit.generate();
  assert.match(await visit.verdict(), /passes/);
  assert.match(await visit.text("code"), /\[Mech, Beast\].*Rush/s);

  await keeper.drop([fileURLToPath(new URL("../cli/set.xlsx", import.meta.url))]);
  await keeper.sees("import-preview", /Flavor/);
  await keeper.confirm();
  await keeper.sees("card-name", /Ember Fox/);

  const long = Buffer.from(`Name,Type,Cost,Text\nLong,Spell,1,${"a".repeat(401)}\nCaf\xe9,Spell,1,`, "latin1");
  await keeper.drop(await keeper.files({ "book.csv": "PK\x03\x04\x14\0", "long.csv": long }));
  await keeper.confirm();
  await keeper.sees("import-report", /3 problems/);
  const [book, text, bytes] = await visit.texts("import-problem");
  assert.match(book, /^book\.csv: .*workbook is damaged/);
  assert.match(text, /^long\.csv: line 2: text has 401 characters, and the limit is 400/);
  assert.match(bytes, /^long\.csv: line 3: .*not UTF-8/);
});

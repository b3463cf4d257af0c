// A tiny benchmark of our own, and the driving of the view that runs it.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

import { executable, part } from "./browser.js";

/** In every reference, and in nothing that the model writes. */
export const SECRET = "only_in_the_reference";

function minion(name, className, text, keywords) {
  const card =
    `${name} NAME_END 3 ATK_END 5 DEF_END 4 COST_END -1 DUR_END Minion TYPE_END ` +
    `Neutral PLAYER_CLS_END NIL RACE_END Common RARITY_END ${text}`;
  const program =
    `class ${className}(MinionCard):§    def __init__(self):§        ` +
    `super().__init__("${name}", 4, CHARACTER_CLASS.ALL, CARD_RARITY.COMMON)§§` +
    `    def create_minion(self, ${SECRET}):§        return Minion(3, 5, ${keywords})§`;
  return { card, program };
}

const SPLITS = {
  train: [minion("Reed Lurker", "ReedLurker", "<b>Stealth</b>", "stealth=True")],
  dev: [
    minion("Moss Warden", "MossWarden", "<b>Taunt</b>", "taunt=True"),
    minion("=1+1", "Sum", "<b>Charge</b>", "charge=True"),
    // Its reference does far more than its text says, so that no program passes.
    minion("Zoë the Sly", "ZoeTheSly", "<b>Taunt</b>", "taunt=True, divine_shield=True, windfury=True, spell_damage=7"),
    // Its reference does not run.
    minion("Cracked Idol", "CrackedIdol", "<b>Taunt</b>", "taunt=("),
    // Its reference does a little more, which a repair finds.
    minion("<script>", "Script", "<b>Taunt</b>", "taunt=True, divine_shield=True"),
  ],
  test: [minion("Tin Sentry", "TinSentry", "<b>Divine Shield</b>", "divine_shield=True")],
};

/** The six files' texts, by name. */
export const TINY = Object.fromEntries(
  Object.entries(SPLITS).flatMap(([split, rows]) => [
    [`${split}_hs.in`, rows.map(({ card }) => `${card}\n`).join("")],
    [`${split}_hs.out`, rows.map(({ program }) => `${program}\n`).join("")],
  ]),
);

export const bundleOf = (files) => JSON.stringify({ version: 1, credit: "Invented.", licence: "MIT", files });

export async function scratchFolder(test) {
  const folder = await mkdtemp(join(tmpdir(), "codegen-test-"));
  test.after(() => rm(folder, { recursive: true }));
  return folder;
}

/** Drops files, given as names with their texts or bytes, on the page. */
export function drop({ page }, files) {
  const contents = Object.entries(files).map(([name, body]) => [name, [...Buffer.from(body)]]);
  return page.evaluate((contents) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of contents) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
    document.querySelector("main").dispatchEvent(event);
  }, contents);
}

/** Waits until some part with this id has a text that matches. */
export function waitForText({ page }, id, pattern) {
  const matches = (selector, source) =>
    [...document.querySelectorAll(selector)].some((it) => new RegExp(source).test(it.textContent));
  return page.waitForFunction(matches, { polling: 100 }, part(id), pattern.source);
}

/** Waits for the run's end, and fails at once if the view reports trouble instead. */
export async function finish(visit) {
  await visit.page.waitForSelector(`${part("bench-status")}[data-tone="pass"], ${part("bench-trouble")}`);
  assert.deepEqual(await visit.texts("bench-trouble"), []);
  return visit.text("bench-status");
}

/** What a screen reader says of each cell. */
export const cells = ({ page }) => page.$$eval(part("bench-cell"), (all) => all.map((it) => it.ariaLabel));

/** Presses an export's button, and gives the file that the page offers. */
export async function exported(visit, extension) {
  await visit.page.evaluate(() => {
    const makeUrl = URL.createObjectURL;
    window.offered = new Promise((resolve) => {
      URL.createObjectURL = (blob) => {
        URL.createObjectURL = makeUrl;
        resolve(blob.text());
        return makeUrl(blob);
      };
    });
  });
  await visit.click(`bench-export-${extension}`);
  return visit.page.evaluate(() => window.offered);
}

/** What `codegen-test eval --control` gives for a dev split, in the form of the page's two JSON exports. */
export async function evaluated(test, data, weights, protocol) {
  const details = join(await scratchFolder(test), "details.jsonl");
  const options = { data, split: "dev", weights, protocol, details, backend: "cpu" };
  const args = ["eval", "--json", "--control", ...Object.entries(options).flatMap(([name, value]) => [`--${name}`, value])];
  const { stdout } = await promisify(execFile)(executable("CODEGEN_TEST_BINARY"), args);
  return { json: stdout, jsonl: await readFile(details, "utf8") };
}

/** Every figure, program, verdict and message must agree. With `own` files, the page names the cards otherwise. */
export async function assertSameResults(visit, expected, { own = false } = {}) {
  const ignored = ["score", "confidence", "mean_confidence", "card_set", ...(own ? ["split", "published"] : [])];
  // The last digits of a float depend on the processor's instructions.
  const rounded = (key, value) => {
    if (ignored.includes(key)) return undefined;
    return typeof value === "number" ? Number(value.toFixed(6)) : value;
  };
  const read = (text) => text.trimEnd().split("\n").map((line) => JSON.parse(line, rounded));
  for (const extension of ["jsonl", "json"]) {
    assert.deepEqual(read(await exported(visit, extension)), read(expected[extension]));
  }
}

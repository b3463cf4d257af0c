// The rounds, and what the verdict says is known.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { assertAccessible } from "./support/axe.js";
import { Visit, launchChromium, part } from "./support/browser.js";
import { PLAIN_CARD, declared, program, script, scriptedModel, writes } from "./support/scripted.js";

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

const texts = (element, selector) => element.$$eval(selector, (all) => all.map((it) => it.textContent));

/** Writes as many wrong programs as it is asked for, each with the failure that it was sent. */
function stubborn({ feedback, tried, wanted }, reply, template) {
  const { error_type, message, fragment } = feedback?.failure ?? {};
  const note = `# ${JSON.stringify(feedback ? [error_type, message, fragment] : null)}\n`;
  const candidate = (_, index) => ({ code: template.replace("HEALTH", 10 + tried.length + index) + note, score: 0 });
  reply({ kind: "done", candidates: Array.from({ length: wanted }, candidate) });
}

test("each of twelve failed rounds shows its span, what the model was sent, and what changed", async (t) => {
  const overrides = scriptedModel(script(stubborn, program("Minion(3, HEALTH, taunt=True)")));
  const visit = await Visit.during(t, browser, { overrides });
  await visit.fill(PLAIN_CARD);
  assert.equal(await visit.generate(), "fails");
  assert.match(await visit.text("known"), /No round passed/);
  const rounds = await visit.page.$$(part("round"));
  assert.equal(rounds.length, 12);
  assert.equal((await visit.texts("fragment")).length, 1, "only the chosen round is open");

  const origins = new Set();
  for (const [index, round] of rounds.entries()) {
    const health = String(10 + index);
    assert.match((await texts(round, ".failure"))[0], new RegExp(`health is ${health}, expected 5`));
    await round.$eval("button", (button) => button.click());
    const marked = (await texts(round, `${part("excerpt")} .at-fault`)).join("");
    assert.ok(marked.includes(health), marked);
    assert.equal((await texts(visit.page, `${part("code")} .at-fault`)).join(""), marked);
    if (index === 0) continue;

    const sent = JSON.parse((await visit.text("code")).split("\n# ")[1]);
    const [origin] = await texts(round, part("origin"));
    const source = Number(origin.match(/repair of round (\d+)/)?.[1] ?? 1);
    origins.add(sent === null);
    assert.deepEqual(await texts(round, `${part("received")} dd`), sent ?? []);
    if (!sent) assert.match((await texts(round, part("received")))[0], /^None\..*next likeliest/);
    assert.equal((await texts(round, "del .changed"))[0], String(9 + source));
    assert.equal((await texts(round, "ins .changed"))[0], health);
  }
  assert.equal(origins.size, 2, "there were both repairs and fresh programs");
  await assertAccessible(visit.page);
});

test("the end of a long message, which the model does not read, is struck out", async (t) => {
  const words = Array.from({ length: 30 }, (_, index) => 100 + index);
  const template = program(`Minion(3, HEALTH)\nraise ValueError("${words.join(" ")}")`);
  const visit = await Visit.during(t, browser, { overrides: scriptedModel(script(stubborn, template)) });
  await visit.generate();
  const repair = (await visit.page.$$(part("round")))[1];
  await repair.$eval("button", (button) => button.click());
  assert.equal((await texts(repair, `${part("received")} s`))[0], "128 129");
});

test("the verdict says what is known, and the form which words the model lacks", async (t) => {
  const visit = await Visit.during(t, browser);
  const { page } = visit;
  await visit.generate();
  assert.match(await visit.text("known"), /played \d+ battles.*Not confirmed.*add an example/);
  assert.equal(await visit.has("outdated"), false);
  await visit.fill({ cost: 9 });
  assert.match(await visit.text("outdated"), /card has changed/);

  await visit.fill({ text: "<b>Battelcry:</b> Draw a zygomorphic card." });
  await page.waitForSelector(`${part("unknown-words")}::-p-text(zygomorphic”)`);
  assert.deepEqual(await visit.texts("unknown-word"), ["Battelcry", "zygomorphic"]);
  await visit.generate();
  for (const id of ["unknown-words", "known"]) {
    assert.match(await visit.text(id), /“Battelcry” \(read as “battlecry”\), “zygomorphic”\./);
  }

  await visit.click("gallery");
  await visit.clickOn(`${part("gallery-card")}::-p-text(1 example)`);
  assert.equal(await visit.generate(), "passes your examples");
  assert.match(await visit.text("known"), /outcome of 1 example.*Not confirmed/);
  assert.deepEqual(visit.errors, []);
});

test("an unsupported card's words are named, and the rest of it is shown and played", async (t) => {
  const code = declared('Taunt, Battlecry(Armor(2), Unknown("Hum a <b>tune"))');
  const visit = await Visit.during(t, browser, { overrides: scriptedModel(writes(code)) });
  await visit.fill({ ...PLAIN_CARD, text: "Taunt. Battlecry: Gain 2 Armor. Hum a tune." });
  assert.equal(await visit.generate(), "unsupported");
  assert.match(await visit.text("known"), /leaves out “Hum a <b>tune”/);
  assert.equal(await visit.text("code"), code);
  assert.match(await visit.text("read-back"), /^This program does: Taunt.*Battlecry: Gain 2 Armor/s);
  assert.deepEqual(await texts(visit.page, `${part("read-back")} s`), ["Hum a <b>tune"]);
  await visit.page.waitForSelector(`${part("battles")} .move::-p-text(You play Moss Warden)`);
  await assertAccessible(visit.page);
});

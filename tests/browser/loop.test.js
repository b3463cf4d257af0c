// The whole loop in Chromium: a typed card, the model, the tester and a verdict.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";

import { Visit, launchChromium, part } from "./support/browser.js";
import { PLAIN_CARD, PLAIN_PROGRAM, declared, plantedModel, program, script, scriptedModel, writes } from "./support/scripted.js";
import { gate } from "./support/waiting.js";

describe("with no adapter", () => {
  let browser;
  before(async () => (browser = await launchChromium()));
  after(() => browser.close());

  test("the opening card runs on the CPU, and its program appears as it grows", async (t) => {
    const visit = await Visit.during(t, browser);
    await (await visit.find("code")).evaluate((code) => {
      window.drafts = new Set();
      const observer = new MutationObserver(() => window.drafts.add(code.textContent));
      observer.observe(code, { childList: true, subtree: true, characterData: true });
    });
    assert.match(await visit.generate(), /^passes/);
    assert.equal(await visit.text("backend"), "CPU");
    // Drafts are throttled, so a quick machine may show only the first.
    const [code, drafts] = [await visit.text("code"), await visit.page.evaluate(() => [...window.drafts])];
    assert.ok(drafts.some((draft) => draft.startsWith("class ") && draft.length < code.length));
    assert.deepEqual(visit.errors, []);
  });

  test("the form works while the model loads, and Generate waits for it", async (t) => {
    const { held, release } = gate();
    const visit = await Visit.during(t, browser, { overrides: { "default.weights": () => held } });
    await visit.fill(PLAIN_CARD);
    await visit.click("generate");
    await visit.page.waitForSelector("::-p-text(Waiting for the model)");
    release();
    assert.match(await visit.verdict(), /^passes/);
  });

  test("Stop ends the model's run, and the next run works", async (t) => {
    const visit = await Visit.during(t, browser);
    await visit.ready();
    // Pressed from inside the page on the first draft, as the CPU finishes before a mouse arrives.
    await (await visit.find("code")).evaluate((code, stop) => {
      const observer = new MutationObserver(() => {
        observer.disconnect();
        document.querySelector(stop).click();
      });
      observer.observe(code, { childList: true });
    }, part("stop"));
    await visit.click("generate");
    await visit.expect(`${part("activity")}[data-tone="halted"]`);
    assert.equal(await visit.has("verdict"), false);

    await visit.fill(PLAIN_CARD);
    assert.match(await visit.generate(), /^passes/);
    assert.match(await visit.text("code"), /^class MossWarden/);
  });

  test("Stop ends a model that would never yield", async (t) => {
    const spins = script((request, reply) => {
      reply({ kind: "draft", code: 'class Moss(MinionCard): "unfinished' });
      for (;;);
    });
    const overrides = scriptedModel(spins, writes(declared()));
    const visit = await Visit.during(t, browser, { overrides });
    await visit.fill(PLAIN_CARD);
    await visit.click("generate");
    await visit.expect(`${part("code")} .keyword`);
    assert.equal(await visit.text("code"), 'class Moss(MinionCard): "unfinished');
    await visit.click("stop");
    assert.match(await visit.text("activity"), /stopped/);
    assert.match(await visit.generate(), /^passes/);
  });

  test("the trained model repairs a wrong program from its failure", async (t) => {
    const overrides = plantedModel(declared(""));
    const visit = await Visit.during(t, browser, { overrides });
    await visit.fill(PLAIN_CARD);
    assert.match(await visit.generate(), /^passes/);
    const rounds = await visit.texts("round");
    assert.match(rounds[0], /Round 1.*failed.*taunt/is);
    assert.match(rounds.at(-1), /passed.*a repair of round 1/s);
    assert.match(await visit.text("code"), PLAIN_PROGRAM);
  });

  test("when repairs fail, the next likeliest program is tried, and named so", async (t) => {
    const answer = ({ feedback, tried }, reply, { first, repair, next }) => {
      const code = feedback ? repair : tried.length ? next : first;
      reply({ kind: "done", candidates: [{ code, score: 0 }] });
    };
    const [first, repair, next] = [declared("Yes"), declared("No"), declared()];
    const overrides = scriptedModel(script(answer, { first, repair, next }));
    const visit = await Visit.during(t, browser, { overrides });
    await visit.fill(PLAIN_CARD);
    assert.match(await visit.generate(), /^passes/);
    assert.deepEqual(await visit.texts("origin"), [" · a repair of round 1", " · the next likeliest program"]);
    assert.equal(await visit.text("code"), next);
  });

  test("a repair shows both rounds, the test info and each program", async (t) => {
    const wrong = declared("Taunt, Yes");
    const overrides = scriptedModel(writes(wrong, declared()));
    const visit = await Visit.during(t, browser, { overrides });
    await visit.fill(PLAIN_CARD);
    assert.match(await visit.generate(), /^passes/);

    const [first, second, ...others] = await visit.texts("round");
    assert.match(first, /Round 1.*failed.*NameError.*'Yes'/s);
    assert.match(await visit.text("fragment"), /Yes/);
    assert.match(second, /Round 2.*passed/s);
    assert.deepEqual(others, []);
    assert.equal(await visit.text("code"), declared());
    assert.equal(await (await visit.find("code")).evaluate((code) => code.innerText), declared());

    await visit.clickOn(`${part("round")} button`);
    assert.equal(await visit.text("code"), wrong);
    assert.ok(await visit.page.$(`${part("code")} .at-fault`));
  });

  test("a program that stays wrong is shown, with a failing verdict", async (t) => {
    const wrong = program("Minion(3, 4, taunt=True)");
    const visit = await Visit.during(t, browser, { overrides: scriptedModel(writes(wrong)) });
    await visit.fill(PLAIN_CARD);
    assert.equal(await visit.generate(), "fails");
    assert.match(await visit.text("round"), /AssertionError/);
    assert.equal(await visit.text("code"), wrong);
  });
});

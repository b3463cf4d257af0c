// Each fault gives a plain message and a way on, and keeps the visitor's card.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { Visit, launchChromium } from "./support/browser.js";
import { PLAIN_CARD, program, script, scriptedModel, writes } from "./support/scripted.js";

const crashes = script(() => {
  throw new Error("out of cheese");
});
const once = (body) => (earlier) => (earlier === 0 ? body : undefined);

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

test("?backend=gpu with no adapter does not fall back, but offers the CPU", async (t) => {
  const visit = await Visit.during(t, browser, { query: "?backend=gpu" });
  assert.match(await visit.text("trouble"), /adapter/);
  await visit.fill(PLAIN_CARD);
  await visit.click("generate");
  assert.match(await visit.text("trouble"), /adapter/);
  assert.equal(await visit.text("backend"), "Not running");
  assert.equal(await visit.has("verdict"), false);

  await visit.click("use-cpu");
  assert.match(await visit.verdict(), /^passes/);
  assert.equal(await visit.text("backend"), "CPU");
  assert.match(await visit.text("code"), /^class MossWarden/);
});

test("an unknown ?backend= is named, and the page goes on", async (t) => {
  const visit = await Visit.during(t, browser, { query: "?backend=abacus" });
  assert.match(await visit.text("notice"), /"abacus".*auto, gpu or cpu/);
  await visit.ready();
});

for (const [fault, file, body, message] of [
  ["missing weights", "default.weights", 404, /cannot download default\.weights.*404/],
  ["a page in place of the weights", "default.weights", "<html>", /cannot read default\.weights/],
  ["a missing model script", "model-worker.js", 404, /cannot start model-worker\.js/],
  ["a missing tester", "tester-worker.wasm", 503, /cannot download tester-worker\.wasm.*503/],
]) {
  test(`${fault}: a message, and Try again works`, async (t) => {
    const visit = await Visit.during(t, browser, { overrides: { [file]: once(body) } });
    await visit.fill(PLAIN_CARD);
    assert.match(await visit.text("trouble"), message);
    await visit.click("retry");
    assert.match(await visit.generate(), /^passes/);
    assert.match(await visit.text("code"), /^class MossWarden/);
  });
}

test("a page whose own module is missing says so", async (t) => {
  const visit = await Visit.during(t, browser, { overrides: { "app.wasm": () => 404 } });
  const message = await visit.page.waitForSelector("::-p-text(could not start)");
  assert.match(await message.evaluate((element) => element.textContent), /Reload/);
});

test("a model that crashes is replaced, and Try again finishes the run", async (t) => {
  const overrides = scriptedModel(crashes, writes(program()));
  const visit = await Visit.during(t, browser, { overrides });
  await visit.fill(PLAIN_CARD);
  await visit.click("generate");
  assert.match(await visit.text("trouble"), /model.*crashed.*out of cheese/);
  assert.equal(await visit.has("verdict"), false);
  await visit.click("retry");
  assert.match(await visit.verdict(), /^passes/);
});

for (const [fault, tester, info] of [
  ["crashes", crashes, /SystemError.*out of cheese/],
  ["hangs", script(() => {}), /TimeoutError/],
]) {
  test(`a tester that ${fault} fails the program, and is replaced`, async (t) => {
    const overrides = { ...scriptedModel(writes(program())), "tester-worker.js": once(tester) };
    const visit = await Visit.during(t, browser, { overrides });
    await visit.fill(PLAIN_CARD);
    assert.equal(await visit.generate(), "fails");
    assert.match(await visit.text("round"), info);
    assert.match(await visit.generate(), /^passes/);
  });
}

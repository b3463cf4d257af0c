// Each fault gives a plain message and a way on, and keeps the visitor's card. Those of downloads are
// in loading.test.js.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { Visit, launchChromium, part } from "./support/browser.js";
import { PLAIN_CARD, declared, script, scriptedModel, writes } from "./support/scripted.js";
import { once } from "./support/site.js";

const crashes = script(() => {
  throw new Error("out of cheese");
});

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

test("a model that crashes is replaced, and Try again finishes the run", async (t) => {
  const overrides = scriptedModel(crashes, writes(declared()));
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
    const overrides = { ...scriptedModel(writes(declared())), "tester-worker.js": once(tester) };
    const visit = await Visit.during(t, browser, { overrides });
    await visit.fill(PLAIN_CARD);
    assert.equal(await visit.generate(), "fails");
    assert.match(await visit.text("round"), info);
    assert.match(await visit.generate(), /^passes/);
  });
}

test("a panic of the page's own module is reported, and Reload brings the page back", async (t) => {
  const visit = await Visit.during(t, browser, { overrides: scriptedModel(writes(declared())) });
  await visit.fill(PLAIN_CARD);
  await visit.ready();
  await visit.page.evaluate(() => {
    Worker.prototype.postMessage = () => {
      throw new Error("the page expects this never to fail");
    };
  });
  await visit.click("generate");
  await visit.page.waitForSelector(part("failure"), { visible: true });
  assert.match(await visit.text("failure"), /has stopped\. Reload/);
  assert.equal(await visit.value("name"), PLAIN_CARD.name);

  await visit.reload(`${part("failure")} button`);
  await visit.fill(PLAIN_CARD);
  assert.match(await visit.generate(), /^passes/);
});

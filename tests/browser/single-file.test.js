// release/showcase.html runs the whole page from file://, with no network and no server.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { Visit, launchChromium, part } from "./support/browser.js";
import { PLAIN_CARD } from "./support/scripted.js";
import { onStick, singleFile } from "./support/single-file.js";
import { useEveryPart } from "./support/tour.js";

const html = await singleFile();
const prepare = (page) => page.setOfflineMode(true);

let browser;
before(async () => (browser = await launchChromium({ webgpu: true })));
after(() => browser.close());

test("it is 22 MB at most", () => {
  assert.ok(html.length <= 22_000_000, `${html.length} bytes`);
});

test("every part works, a stopped worker is replaced, and nothing is requested", async (t) => {
  const site = await onStick(t, html);
  const visit = await Visit.during(t, browser, { site, prepare });
  assert.match(await visit.page.$eval("meta[http-equiv]", ({ content }) => content), /^default-src 'none';/);
  await visit.ready();

  const modelWorker = () => visit.page.workers().find((it) => it.url().endsWith("model-worker.js"));
  const first = modelWorker();
  // It never finishes a program, so Stop finds it busy however quick the machine.
  await first.evaluate(() => {
    const { onmessage } = self;
    self.onmessage = (event) => JSON.parse(event.data).kind === "generate" || onmessage(event);
  });
  await visit.click("generate");
  await visit.click("stop");
  assert.equal(await visit.has("verdict"), false);
  await useEveryPart(visit);
  assert.ok(!visit.page.workers().includes(first));

  assert.deepEqual(visit.requests, [site.url]);
  assert.deepEqual(visit.errors, []);
});

test("?showcase starts the booth, and ?backend=gpu finds WebGPU", async (t) => {
  const site = await onStick(t, html);
  const visit = await Visit.during(t, browser, { site, prepare, query: "?showcase" });
  await visit.page.waitForSelector(`${part("view-showcase")} ::-p-text(abilities)`);

  await visit.page.goto(`${site.url}?backend=gpu`);
  await visit.ready();
  assert.equal(await visit.text("backend"), "WebGPU");
});

test("a copy that was cut short says so, and the form works", async (t) => {
  const site = await onStick(t, html.subarray(0, html.length - 1_000_000));
  const visit = await Visit.during(t, browser, { site, prepare });
  await visit.fill(PLAIN_CARD);
  assert.match(await visit.text("trouble"), /tester-worker\.wasm: this copy of the page is damaged or incomplete/);
});

// Downloads: their progress, that each happens once, and every way in which one can go wrong.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { gunzipSync } from "node:zlib";

import { Visit, launchChromium, part } from "./support/browser.js";
import { MOST_BYTES, firstVerdict } from "./support/first-verdict.js";
import { PLAIN_CARD, program, scriptedModel, writes } from "./support/scripted.js";
import { built, builtManifest, entryOf, once } from "./support/site.js";
import { gate } from "./support/waiting.js";

const WORKERS = ["model", "tester"].flatMap((name) => [`${name}-worker.js`, `${name}-worker.wasm`]);

const half = (body) => body.subarray(0, body.length >> 1);
const cutShort = (response, body) => response.end(half(body));
const stalls = (response, body) => response.write(half(body));
const breaks = (response, body) => response.write(half(body), () => response.socket.end());
const damaged = (response, body) => response.end(Buffer.from(body).fill(7, 1000, 1004));
const webPage = "\n<!DOCTYPE html><title>Sign in to this network</title>";

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

test("the build's manifest has each file's true size and hash", async () => {
  const { files } = await builtManifest();
  for (const name of ["app.wasm", "style.css", "default.weights", ...WORKERS]) assert.ok(files[name], name);
  for (const [name, entry] of Object.entries(files)) {
    const [plain, gzipped] = [await built(name), await built(`${name}.gz`)];
    assert.deepEqual(entry, entryOf(plain, gzipped), name);
    assert.ok(gunzipSync(gzipped).equals(plain), name);
  }
});

test("a first verdict takes 12 MB at most from a host that compresses nothing, and nothing else comes first", async (t) => {
  const { files, bytes, verdict } = await firstVerdict(browser);
  const needed = ["app.js", "app.wasm", "app-later.wasm", "style.css", "default.weights", ...WORKERS];
  assert.deepEqual(files, ["index.html", ...needed.map((name) => `${name}.gz`)].sort());
  assert.match(verdict, /^passes/);
  assert.ok(bytes <= MOST_BYTES, `${bytes} bytes`);
  t.diagnostic(`${bytes} bytes`);
});

test("progress counts gzipped bytes, even if the browser inflates them, and no file comes twice", async (t) => {
  const { held, release } = gate();
  const encoded = async (response, packed) => {
    response.writeHead(200, { "Content-Encoding": "gzip", "Content-Length": packed.length }).write(half(packed));
    await held;
    response.end(packed.subarray(half(packed).length));
  };
  const visit = await Visit.during(t, browser, { gzipped: true, faults: { "default.weights": () => encoded } });
  const sizes = await Promise.all(["default.weights", "app-later.wasm", ...WORKERS].map(async (name) => (await built(`${name}.gz`)).length));
  const total = sizes.reduce((sum, size) => sum + size);
  const bar = await visit.page.waitForSelector(`${part("downloads")} progress[max="${total}"]`, { visible: true });
  await visit.page.waitForFunction((bar, rest) => bar.value > rest, {}, bar, total - sizes[0]);
  assert.ok((await bar.evaluate(({ value }) => value)) < total);
  assert.match(await visit.text("downloads"), new RegExp(`^[\\d.]+ MB of ${(total / 1e6).toFixed(1)} MB$`));

  await visit.fill(PLAIN_CARD);
  assert.match(await visit.text("card-face"), /Moss Warden/);
  release();
  assert.match(await visit.generate(), /^passes/);
  await visit.page.waitForSelector(part("downloads"), { hidden: true });

  // Another backend takes a new worker, and a view is another module with workers of its own.
  await visit.clickOn(".backend button::-p-text(CPU)");
  assert.match(await visit.generate(), /^passes/);
  await visit.click("tab-inside");
  await visit.page.waitForSelector(`${part("view-inside")} *`);
  assert.deepEqual([...visit.site.counts].filter(([, count]) => count > 1), []);
  assert.deepEqual(visit.requests.filter((url) => !url.startsWith(visit.site.url)), []);
  assert.deepEqual([...visit.site.missing, ...visit.errors], []);
});

/** Meets each fault in turn, pressing `button` after each, until the real file comes. */
async function meetEach(visit, file, messages, { notice, button }) {
  for (const [index, message] of messages.entries()) {
    const saysIt = (notice, source) => new RegExp(source).test(document.querySelector(notice)?.textContent);
    await visit.page.waitForFunction(saysIt, { polling: "mutation" }, notice, `cannot download ${file}: ${message}`);
    assert.equal(visit.site.counts.get(file), index + 1);
    assert.equal(await visit.value("name"), PLAIN_CARD.name);
    await visit.clickOn(button);
  }
}

const FAULTS = [
  [404, "the server answered 404"],
  [(response) => response.end(webPage), "the server sent a web page in its place"],
  [cutShort, "it is cut short at [\\d.]+ [kM]B of [\\d.]+ [kM]B"],
  [damaged, "it is damaged"],
  [breaks, "the (connection broke at [\\d.]+ [kM]B of|server cannot be reached)"],
  [503, "the server answered 503"],
];
const inTurn = (earlier) => FAULTS[earlier]?.[0];
const MESSAGES = FAULTS.map(([, message]) => message);

for (const file of ["default.weights", "tester-worker.wasm", "model-worker.js", "app-later.wasm"]) {
  test(`each fault of ${file} is named, the card stays, and Try again works`, async (t) => {
    const visit = await Visit.during(t, browser, { gzipped: true, faults: { [file]: inTurn } });
    await visit.fill(PLAIN_CARD);
    await meetEach(visit, file, MESSAGES, { notice: part("trouble"), button: part("retry") });
    assert.match(await visit.generate(), /^passes/);
    assert.match(await visit.text("code"), /^class MossWarden/);
    assert.deepEqual(visit.errors, []);
  });
}

test("each fault of a view's module is named, and Try again opens it", async (t) => {
  const options = { overrides: scriptedModel(writes(program())), faults: { "inside-view.wasm": inTurn } };
  const visit = await Visit.during(t, browser, options);
  await visit.fill(PLAIN_CARD);
  await visit.click("tab-inside");
  const notice = part("view-trouble");
  await meetEach(visit, "inside-view.wasm", MESSAGES, { notice, button: `${notice} button` });
  await visit.page.waitForSelector(`${part("view-inside")} *`);
});

test("a download that stalls is given up, and Try again works", async (t) => {
  // Only this page's clock jumps, so a slow machine cannot make another download seem stalled.
  const visit = await Visit.during(t, browser, { faults: { "default.weights": once(stalls) } });
  await visit.fill(PLAIN_CARD);
  const rest = (await built("default.weights")).length >> 1;
  const isStuck = (bar, rest) => bar.max - bar.value <= rest + 1;
  await visit.page.waitForFunction(isStuck, {}, await visit.page.waitForSelector(".downloads progress"), rest);
  await visit.page.evaluate(() => {
    const { now } = Date;
    Date.now = () => now() + 3_600_000;
  });
  assert.match(await visit.text("trouble"), /cannot download default\.weights: it stalled at [\d.]+ MB of/);
  await visit.click("retry");
  assert.match(await visit.generate(), /^passes/);
});

test("weights that arrive whole but are not weights are named", async (t) => {
  const visit = await Visit.during(t, browser, { overrides: { "default.weights": () => "nonsense" } });
  assert.match(await visit.text("trouble"), /cannot read default\.weights/);
});

test("a fault of the page's own files is named, and Reload works", async (t) => {
  const faults = { "app.wasm": once(404) };
  const visit = await Visit.during(t, browser, { overrides: scriptedModel(writes(program())), faults });
  const button = `${part("failure")} button`;
  assert.match(await visit.text("failure"), /could not start: cannot download app\.wasm: .*404.*Reload/s);
  for (const [file, fault, message] of [
    ["app.wasm", cutShort, /app\.wasm: it is cut short/],
    ["app.js", webPage, /app\.js: the server sent a web page/],
    ["style.css", damaged, /style\.css: it is damaged/],
  ]) {
    faults[file] = () => fault;
    await visit.reload(button);
    assert.match(await visit.text("failure"), message);
    delete faults[file];
  }
  await visit.reload(button);
  await visit.ready();
});

test("hashes are checked without crypto.subtle too, as on plain HTTP", async (t) => {
  const prepare = (page) => page.evaluateOnNewDocument(() => delete Crypto.prototype.subtle);
  const visit = await Visit.during(t, browser, { prepare, faults: { "default.weights": once(damaged) } });
  assert.match(await visit.text("trouble"), /default\.weights: it is damaged/);
  await visit.click("retry");
  await visit.ready();
});

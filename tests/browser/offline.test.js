// The hosted site: its policy, installing it, using it offline, and updates, which must never mix.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { Visit, launchChromium, part } from "./support/browser.js";
import { PLAIN_CARD } from "./support/scripted.js";
import { built, builtManifest } from "./support/site.js";
import { useEveryPart } from "./support/tour.js";
import { gate, patiently } from "./support/waiting.js";

const OLD_WEIGHTS = await built("default.weights");
/** A second version, with other styles, weights and code. */
const NEW = {
  "style.css": `${await built("style.css")}:root { --version: new; }`,
  "default.weights": await built("benchmark.weights"),
  "inside-view.js": `${await built("inside-view.js")}window.codeVersion = "new";`,
};
const all = (version) => ({ style: version, weights: version, code: version });

/** The version of each of those three files, as the tab has or gets them. */
function versions(visit) {
  return visit.page.evaluate(async (oldSize) => {
    await window.siteAssets.run("inside-view.js");
    return {
      style: getComputedStyle(document.documentElement).getPropertyValue("--version") || "old",
      weights: (await window.siteAssets.blob("default.weights")).size === oldSize ? "old" : "new",
      code: window.codeVersion ?? "old",
    };
  }, OLD_WEIGHTS.length);
}

/** Each cache's name, and the names of its files. */
function stored(visit) {
  return visit.page.evaluate(async () => {
    const files = async (name) => (await (await caches.open(name)).keys()).map(({ url }) => new URL(url).pathname);
    return Object.fromEntries(await Promise.all((await caches.keys()).map(async (it) => [it, await files(it)])));
  });
}

/** Makes the page look for an update, and waits until it has finished. */
async function lookForUpdate(visit) {
  const asked = visit.page.waitForRequest((request) => request.url() === visit.site.url);
  await visit.page.evaluate(() => dispatchEvent(new Event("online")));
  await asked;
  await visit.page.evaluate(async () => {
    for (const name of await caches.keys()) await navigator.locks.request(name, () => {});
  });
}

const askedTwice = ({ counts }) => [...counts].filter(([, count]) => count > 1).map(([name]) => name);

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

test("as built, it is installable, and after one visit every part works with no server", async (t) => {
  const visit = await Visit.during(t, browser, { asBuilt: true });
  await visit.find("offline");
  // The page itself is read again, to be stored.
  assert.deepEqual(askedTwice(visit.site).filter((name) => !name.startsWith("icons/")), ["index.html"]);

  const session = await visit.page.createCDPSession();
  assert.deepEqual((await session.send("Page.getInstallabilityErrors")).installabilityErrors, []);
  const { errors, data } = await session.send("Page.getAppManifest");
  assert.deepEqual(errors, []);
  const { icons } = JSON.parse(data);
  assert.ok(icons.some(({ purpose }) => purpose === "maskable"));
  for (const { src, sizes } of icons) {
    const png = await built(src);
    assert.equal(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`, sizes);
  }
  assert.deepEqual(visit.site.missing, []);

  visit.site.close();
  await session.send("Network.clearBrowserCache");
  await visit.page.goto(`${visit.site.url}?backend=cpu`);
  await visit.started();
  await useEveryPart(visit);
  assert.deepEqual(visit.errors, []);
});

test("the policy refuses an inline script, and a test would hear of it", async (t) => {
  const visit = await Visit.during(t, browser, { faults: { "model-worker.wasm": () => 404 } });
  const policy = await visit.page.$eval("meta[http-equiv]", ({ content }) => content);
  assert.match(policy, /^default-src 'none';/);
  assert.doesNotMatch(policy, /https?:|\*|'unsafe-eval'|script-src[^;]*unsafe-inline/);
  const heard = new Promise((resolve) => visit.page.on("console", () => visit.violations.length && resolve()));
  await visit.page.evaluate(() => {
    document.head.append(Object.assign(document.createElement("script"), { text: "window.ran = true" }));
  });
  await patiently("word of the refusal", heard);
  assert.equal(await visit.page.evaluate(() => window.ran), undefined);
  assert.equal(visit.violations.splice(0).length, 1);
});

test("an update is taken whole or not at all, and an open tab keeps its version", async (t) => {
  const visit = await Visit.during(t, browser, { offline: true });
  const { site } = visit;
  await visit.find("offline");

  // Half deployed: the new page and code are there, beside the old weights.
  site.deploy(NEW);
  site.faults["default.weights"] = () => OLD_WEIGHTS;
  await lookForUpdate(visit);
  assert.equal(site.counts.get("default.weights"), 2);
  assert.equal(await visit.has("update"), false);
  // With the host failing, or not answering, the stored page is still the old one.
  const unanswered = [];
  for (const fault of [503, (response) => unanswered.push(response)]) {
    site.faults["index.html"] = () => fault;
    const other = await Visit.open(browser, { site });
    assert.deepEqual(await versions(other), all("old"));
    await other.close();
  }

  delete site.faults["index.html"];
  delete site.faults["default.weights"];
  for (const response of unanswered) response.writeHead(503).end();
  await visit.page.bringToFront();
  await lookForUpdate(visit);
  assert.match(await visit.text("update"), /new version is ready/);
  assert.deepEqual(await versions(visit), all("old"));
  await visit.fill(PLAIN_CARD);
  assert.match(await visit.generate(), /^passes/);

  // The new version is already stored, and only what changed was downloaded for it.
  assert.deepEqual(askedTwice(site).filter((name) => /\.wasm$/.test(name)), []);
  site.faults["index.html"] = () => 503;
  for (const name in NEW) site.faults[name] = () => 503;
  await visit.reload(part("reload"));
  assert.deepEqual(await versions(visit), all("new"));
  await visit.ready();

  // No tab needs the old files now.
  delete site.faults["index.html"];
  await lookForUpdate(visit);
  const [files] = Object.values(await stored(visit));
  assert.equal(files.length, Object.keys((await builtManifest()).files).length + 1);
  assert.equal(await visit.has("update"), false);

  // Another copy of the site, at the same origin, keeps to a cache of its own.
  site.path = "/demos/other/";
  for (const name in NEW) delete site.faults[name];
  site.deploy({ "style.css": await built("style.css") });
  await visit.page.goto(site.url);
  await visit.find("offline");
  const caches = await stored(visit);
  assert.deepEqual(caches["codegen-test 1 /demos/cards/"], files);
  assert.ok(caches["codegen-test 1 /demos/other/"].every((path) => path.startsWith(site.path)));

  // A reload never waits for an update to be stored: a developer sees each new build at once.
  site.deploy({ "style.css": NEW["style.css"] });
  await visit.reload();
  assert.deepEqual(await versions(visit), all("new"));
});

test("a deploy during a first visit, and then a half-deployed host, each give a message", async (t) => {
  const { held, release } = gate();
  const visit = await Visit.during(t, browser, { faults: { "default.weights": () => held } });
  await visit.fill(PLAIN_CARD);
  visit.site.deploy(NEW);
  release();
  assert.match(await visit.text("trouble"), /default\.weights: the site has been updated/);
  assert.equal(await visit.text("backend"), "Not running");

  visit.site.faults["default.weights"] = () => OLD_WEIGHTS;
  await visit.reload(part("reload"));
  assert.match(await visit.text("trouble"), /default\.weights: .*another version of the site/);
  assert.equal(await visit.text("backend"), "Not running");

  delete visit.site.faults["default.weights"];
  await visit.reload(part("reload"));
  await visit.ready();
  assert.deepEqual(await versions(visit), all("new"));
});

test("an old page from the HTTP cache does not run with new files", async (t) => {
  const visit = await Visit.during(t, browser, { headers: { "Cache-Control": "max-age=3600" } });
  visit.site.deploy(NEW);
  await visit.page.goto("about:blank");
  await visit.page.goto(visit.site.url);
  await visit.started();
  assert.match(await visit.text("failure"), /style\.css: the site has been updated/);
  await visit.reload(`${part("failure")} button`);
  assert.deepEqual(await versions(visit), all("new"));
});

const withoutStorage = (page) =>
  page.evaluateOnNewDocument(() => {
    delete Navigator.prototype.serviceWorker;
    Object.defineProperty(window, "caches", {
      get() {
        throw new DOMException("storage is turned off", "SecurityError");
      },
    });
  });

async function withFullStorage(page, site) {
  const quota = { origin: new URL(site.url).origin, quotaSize: 1_000_000 };
  await (await page.createCDPSession()).send("Storage.overrideQuotaForOrigin", quota);
}

for (const [name, prepare] of [
  ["no service worker and no Cache storage", withoutStorage],
  ["no room to store it", withFullStorage],
]) {
  test(`with ${name}, it runs, claims no offline copy, and still hears of an update`, async (t) => {
    const visit = await Visit.during(t, browser, { offline: true, prepare });
    await visit.fill(PLAIN_CARD);
    assert.match(await visit.generate(), /^passes/);
    visit.site.deploy(NEW);
    await visit.page.evaluate(() => dispatchEvent(new Event("online")));
    await visit.find("update");
    assert.equal(await visit.has("offline"), false);
    assert.equal(visit.site.counts.get("model-worker.wasm"), 1);
    assert.deepEqual(visit.errors, []);
  });
}

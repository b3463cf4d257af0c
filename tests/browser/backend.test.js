// The model on WebGPU, the choice between that and the CPU, and each way in which a GPU fails.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { assertAccessible } from "./support/axe.js";
import { Visit, launchChromium } from "./support/browser.js";
import { Keeper } from "./support/keeper.js";
import { PLAIN_CARD, PLAIN_PROGRAM, patchedModel } from "./support/scripted.js";

let browser;
before(async () => (browser = await launchChromium({ webgpu: true })));
after(() => browser.close());

/** Opens the page with the plain card, and waits for the model. */
async function open(t, options) {
  const visit = await Visit.during(t, browser, options);
  await visit.fill(PLAIN_CARD);
  await visit.ready();
  return visit;
}

function inModelWorker(visit, work) {
  return visit.page.workers().find((it) => it.url().endsWith("model-worker.js")).evaluate(work);
}

/** Runs in the worker. */
function countCalls() {
  self.calls = {};
  const { GPUBuffer, GPUDevice } = self;
  for (const [{ prototype }, names] of [
    [GPUBuffer, ["mapAsync"]],
    [GPUDevice, ["createBuffer", "createBindGroup", "createShaderModule", "createComputePipeline"]],
  ]) {
    for (const name of names) {
      const real = prototype[name];
      prototype[name] = function (...args) {
        self.calls[name] = (self.calls[name] ?? 0) + 1;
        return real.apply(this, args);
      };
    }
  }
}

test("a typed card reaches a verdict on WebGPU, with no request elsewhere", async (t) => {
  const visit = await open(t, { query: "?backend=gpu" });
  assert.equal(await visit.text("backend"), "WebGPU");
  assert.match(await visit.text("backend-detail"), /as asked$/);
  assert.equal(await visit.has("verdict"), false);

  await inModelWorker(visit, countCalls);
  assert.match(await visit.generate(), /^passes/);
  const code = await visit.text("code");
  assert.match(code, PLAIN_PROGRAM);
  assert.equal(await visit.text("backend"), "WebGPU");

  // The device chooses the beams, and nothing is allocated or compiled once the model is ready.
  const { mapAsync, ...created } = await inModelWorker(visit, () => self.calls);
  assert.equal(mapAsync, 1);
  assert.deepEqual(created, {});

  // This shows that the log is kept. A worker is handed its files, and asks for none.
  assert.ok(visit.requests.some((url) => url.endsWith(".weights.gz")));
  assert.deepEqual(visit.requests.filter((url) => !url.startsWith(visit.site.url)), []);
  assert.deepEqual(visit.site.missing, []);
  assert.deepEqual(visit.errors, []);
});

test("?backend=cpu leaves the adapter alone", async (t) => {
  const visit = await open(t, { query: "?backend=cpu" });
  assert.match(await visit.generate(), /^passes/);
  assert.equal(await visit.text("backend"), "CPU");
});

test("a run whose device is destroyed ends on the CPU, and the page says so", async (t) => {
  const visit = await open(t, { query: "?backend=gpu" });
  await inModelWorker(visit, () => {
    const { prototype } = self.GPUDevice;
    const real = prototype.createCommandEncoder;
    let submissions = 0;
    prototype.createCommandEncoder = function (...args) {
      if (++submissions === 2) this.destroy();
      return real.apply(this, args);
    };
  });
  assert.match(await visit.generate(), /^passes/);
  assert.match(await visit.text("code"), PLAIN_PROGRAM);
  assert.equal(await visit.text("backend"), "CPU");
  assert.match(await visit.text("backend-detail"), /the GPU was lost/);
  assert.match(await visit.generate(), /^passes/);
  assert.deepEqual(visit.errors, []);

  await visit.clickOn("button::-p-text(GPU)");
  await visit.ready();
  assert.equal(await visit.text("backend"), "WebGPU");
});

/** Runs in the worker: the driver computes wrong values, and reports no error. */
function miscompile() {
  const { prototype } = self.GPUDevice;
  const real = prototype.createShaderModule;
  prototype.createShaderModule = function (shader) {
    return real.call(this, { ...shader, code: shader.code.replace("EPSILON = 1e-5", "EPSILON = 1.0") });
  };
}

/** Runs in the worker: using the device ends it, as a panic in wgpu does. */
function crashOnGpu() {
  self.GPUQueue.prototype.submit = () => {
    throw new Error("an internal GPU error");
  };
}

async function assertFinishesOnCpu(visit, cause) {
  assert.match(await visit.generate(), /^passes/);
  assert.match(await visit.text("code"), PLAIN_PROGRAM);
  assert.equal(await visit.text("backend"), "CPU");
  assert.match(await visit.text("backend-detail"), new RegExp(`${cause}, so the CPU took over`));
}

test("a GPU that gives a wrong answer is never given a card", async (t) => {
  const visit = await open(t, { query: "?backend=gpu", overrides: patchedModel(miscompile) });
  await assertFinishesOnCpu(visit, "wrong answer");
});

test("a worker that the GPU kills, in a run or as it starts, is replaced by one on the CPU", async (t) => {
  const visit = await open(t, { query: "?backend=gpu" });
  await inModelWorker(visit, crashOnGpu);
  await assertFinishesOnCpu(visit, "crashed");

  const early = await open(t, { query: "?backend=gpu", overrides: patchedModel(crashOnGpu) });
  await assertFinishesOnCpu(early, "crashed");
});

test("Run all writes its cards' programs together", async (t) => {
  const keeper = await Keeper.during(t, browser, { query: "?backend=gpu" });
  const { visit } = keeper;
  const rows = ["Ash", "Elm", "Oak"].map((name) => `${name},Minion,4,3,5,Taunt\n`);
  await visit.ready();
  await inModelWorker(visit, countCalls);
  await keeper.drop(await keeper.files({ "Trees.csv": `Name,Type,Cost,Attack,Health,Text\n${rows.join("")}` }));
  await keeper.confirm();
  await keeper.sees("listed-count", /Added 3 cards/);
  await visit.click("run-set");
  await keeper.sees("set-progress", /^Ran 3 of 3: 3 passed/);
  assert.deepEqual(await inModelWorker(visit, () => self.calls), { mapAsync: 1 });
});

/** Runs in the worker: only the first card of a request is timed. */
function timeOneCard() {
  const shorten = (event) => {
    if (!String(event.data).startsWith('{"kind":"time"')) return;
    event.stopImmediatePropagation();
    const request = JSON.parse(event.data);
    self.onmessage({ data: JSON.stringify({ ...request, cards: request.cards.slice(0, 1) }) });
  };
  self.addEventListener("message", shorten);
}

test("Time this device labels a software adapter, and its figures can be copied", async (t) => {
  const keeper = await Keeper.during(t, browser, { overrides: patchedModel(timeOneCard) });
  const { visit, page } = keeper;
  await keeper.allowClipboard();
  await visit.click("time-device");
  const report = await visit.text("timing-report");
  assert.match(report, /^CPU +[\d.]+ ms.*\nGPU +[\d.]+ ms .*, a software adapter$/m);
  assert.match(report, /^Parity holds: 2 of 2/m);
  await assertAccessible(page);
  await visit.click("timing-copy");
  await keeper.sees("timing-status", /on your clipboard/);
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), report);
});

/** Runs in the worker: the adapter passes for hardware or software, and takes `delay` to read back. */
function disguise({ hardware, delay }) {
  const info = { isFallbackAdapter: !hardware, vendor: "acme", architecture: "one", description: "" };
  for (const [key, value] of Object.entries(info)) {
    Object.defineProperty(self.GPUAdapterInfo.prototype, key, { get: () => value });
  }
  const { prototype } = self.GPUBuffer;
  const real = prototype.mapAsync;
  prototype.mapAsync = async function (...args) {
    await new Promise((resolve) => setTimeout(resolve, delay));
    return real.apply(this, args);
  };
}

test("auto skips a software adapter without a word, and the visitor can overrule it", async (t) => {
  const visit = await open(t, { overrides: patchedModel(disguise, { hardware: false, delay: 0 }) });
  assert.equal(await visit.text("backend"), "CPU");
  assert.equal(await visit.text("backend-detail"), "");

  await visit.clickOn("button::-p-text(GPU)");
  await visit.ready();
  assert.equal(await visit.text("backend"), "WebGPU");
  assert.match(await visit.text("backend-detail"), /^acme one \(software/);
});

test("auto times a hardware adapter, and leaves one that is slow to read back", async (t) => {
  const visit = await open(t, { overrides: patchedModel(disguise, { hardware: true, delay: 200 }) });
  assert.equal(await visit.text("backend"), "CPU");
  assert.match(await visit.text("backend-detail"), /\d+ ms on the GPU and \d+ ms on the CPU/);
  assert.match(await visit.generate(), /^passes/);
});

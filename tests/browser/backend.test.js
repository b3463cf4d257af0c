// The model on WebGPU, the choice between that and the CPU, and a device that is lost.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { Visit, launchChromium } from "./support/browser.js";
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
  const { GPUBuffer, GPUComputePassEncoder, GPUDevice } = self;
  for (const [{ prototype }, names] of [
    [GPUComputePassEncoder, ["dispatchWorkgroups"]],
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

  // Each step reads back once, and nothing is allocated or compiled once the model is ready.
  const { dispatchWorkgroups, mapAsync, ...created } = await inModelWorker(visit, () => self.calls);
  assert.ok(mapAsync >= 2 && dispatchWorkgroups <= 7 + 2 * mapAsync, `${dispatchWorkgroups}, ${mapAsync}`);
  assert.deepEqual(created, {});

  // This shows that the log is kept. A worker is handed its files, and asks for none.
  assert.ok(visit.requests.some((url) => url.endsWith(".weights")));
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

  await visit.page.locator("button::-p-text(GPU)").click();
  await visit.ready();
  assert.equal(await visit.text("backend"), "WebGPU");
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

test("auto skips a software adapter, and the visitor can overrule it", async (t) => {
  const visit = await open(t, { overrides: patchedModel(disguise, { hardware: false, delay: 0 }) });
  assert.equal(await visit.text("backend"), "CPU");
  assert.match(await visit.text("backend-detail"), /software/);

  await visit.page.locator("button::-p-text(GPU)").click();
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

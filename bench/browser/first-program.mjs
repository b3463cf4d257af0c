// Times the model's worker and ONNX Runtime Web in turn, in one Chromium, and prints a line of JSON:
//     node first-program.mjs wasm|webgpu PACK ORT_DIST CARDS PASSES PRECISION...
import { readFile } from "node:fs/promises";
import { join } from "node:path";

import { Visit, launchChromium } from "../../tests/browser/support/browser.js";

const PACK_VERSION = 1;
/** The script and the module of ONNX Runtime's build for each provider. */
const BUILDS = {
  wasm: ["ort.wasm.bundle.min.mjs", "ort-wasm-simd-threaded.wasm"],
  webgpu: ["ort.webgpu.bundle.min.mjs", "ort-wasm-simd-threaded.asyncify.wasm"],
};

/** Runs in the page. */
async function compare({ provider, precisions, config, searches, passes }) {
  const connect = (worker) => (message) =>
    new Promise((resolve, reject) => {
      worker.onerror = (event) => reject(new Error(event.message ?? "a worker did not start"));
      worker.onmessage = ({ data }) => {
        const reply = typeof data === "string" && data.startsWith("{") ? JSON.parse(data) : data;
        if (reply.error || reply.kind === "error") reject(new Error(reply.error ?? reply.message));
        else if (reply.kind === "moved") reject(new Error("the GPU failed, and the CPU took over"));
        else if (["loaded", "done", undefined].includes(reply.kind)) resolve(reply);
      };
      worker.postMessage(message);
    });

  async function product() {
    const ask = connect(new Worker("metered-model-worker.js"));
    await ask(await WebAssembly.compileStreaming(fetch("model-worker.wasm")));
    const backend = provider === "webgpu" ? "gpu" : "cpu";
    await ask(JSON.stringify({ kind: "load", weights_url: "measured.weights", backend }));
    async function run(index) {
      const { request, program } = searches[index];
      const start = performance.now();
      const { candidates } = await ask(JSON.stringify({ kind: "generate", request }));
      const ms = performance.now() - start;
      // Or the peer would be repeating some other search.
      if (candidates[0]?.code !== program) {
        throw new Error(`${request.card.name}: the site writes another program than the native build`);
      }
      return { ms, difference: 0 };
    }
    return { ask, run, name: "model worker" };
  }

  async function peer(precision) {
    const ask = connect(new Worker("ort-worker.js", { type: "module" }));
    const { name } = await ask({ provider, precision, config, searches });
    return { ask, run: (index, mostSteps) => ask({ index, mostSteps }), name };
  }

  /** A run in which a shader was compiled does not count. */
  async function measure({ ask, run }, index) {
    for (let tries = 0; tries < 3; tries++) {
      const [before, result, after] = [await ask("meter"), await run(index), await ask("meter")];
      const count = (name) => after[name] - before[name];
      if (count("shaders") > 0) continue;
      const [dispatches, readbacks] = [count("dispatches"), count("readbacks")];
      return { ...result, adapter: after.adapter, dispatches, readbacks };
    }
    throw new Error("shaders are compiled in every run");
  }

  const started = [await product(), ...(await Promise.all(precisions.map(peer)))];
  const sides = started.map((side) => ({ ...side, cards: searches.map(() => []) }));
  // On WebGPU the peer is slow, and a few steps show it nearly every kind of shape.
  const warmUpSteps = provider === "webgpu" ? 5 : Infinity;
  for (const index of searches.keys()) {
    for (const { run } of sides) await run(index, warmUpSteps);
  }
  for (let pass = 0; pass < passes; pass++) {
    for (const index of searches.keys()) {
      for (const side of sides) side.cards[index].push(await measure(side, index));
    }
  }
  return sides.map(({ name, cards }) => ({ name, cards }));
}

function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

function summarise({ name, cards }) {
  const each = (field) => cards.map((runs) => median(runs.map((run) => run[field])));
  const difference = Math.max(...cards.flat().map((run) => run.difference));
  const gpu = cards[0][0].adapter && {
    adapter: cards[0][0].adapter,
    dispatches: median(each("dispatches")),
    readbacks: median(each("readbacks")),
  };
  return { name, ms: each("ms"), difference, gpu };
}

const [provider, pack, ort, cards, passes, ...precisions] = process.argv.slice(2);

async function read(name) {
  const { version, content } = JSON.parse(await readFile(join(pack, `${name}.json`)));
  if (version !== PACK_VERSION) throw new Error(`${name}.json has version ${version}, not ${PACK_VERSION}`);
  return content;
}

const [script, module] = BUILDS[provider];
const graphs = precisions.flatMap((precision) => [`${precision}-encoder.onnx`, `${precision}-step.onnx`]);
const overrides = {
  "index.html": () => "<!doctype html>",
  "metered-model-worker.js": () => 'importScripts("meter.js", "model-worker.js");',
  "meter.js": () => readFile(new URL("meter.js", import.meta.url)),
  "ort-worker.js": () => readFile(new URL("ort-worker.mjs", import.meta.url)),
  "ort.js": () => readFile(join(ort, script)),
  "measured.weights": () => readFile(join(pack, "measured.weights")),
  ...Object.fromEntries(graphs.map((name) => [name, () => readFile(join(pack, `${provider}-${name}`))])),
  [module]: () => readFile(join(ort, module)),
};

const { config } = await read("network");
const searches = (await read("searches")).slice(0, Number(cards));
const browser = await launchChromium({ webgpu: provider === "webgpu" });
let visit;
try {
  visit = await Visit.open(browser, { overrides });
  const sides = await visit.page.evaluate(compare, { provider, precisions, config, searches, passes: Number(passes) });
  const [ours, ...peers] = sides.map(summarise);
  console.log(JSON.stringify({ browser: await browser.version(), ours, peers }));
} finally {
  await visit?.close();
  await browser.close();
}

// The peer's worker: ONNX Runtime Web repeats a recorded search on the exported network.
import "./meter.js";
import * as ort from "./ort.js";

const DEFINITION = 6;

const ints = (values, dims) => new ort.Tensor("int32", Int32Array.from(values), dims);

function encoderInputs(card) {
  const count = card.length;
  const windows = card.flatMap((_, at) => [Math.max(at - 1, 0), at, Math.min(at + 1, count - 1)]);
  const spellings = card.flatMap((word) => word.slice(2));
  return {
    ids: ints(card.map((word) => word[0]), [1, count]),
    roles: ints(card.map((word) => word[1]), [1, count]),
    spellings: ints(spellings, [1, count, spellings.length / count]),
    windows: ints(windows, [1, count, 3]),
  };
}

function stepInputs({ beams, parents }, past, config) {
  const count = beams.length;
  const column = (index) => ints(beams.map((beam) => beam[index]), [count, 1]);
  const columns = (rows) => ints(rows.flat(), [count, 1, rows[0].length]);
  const family = (beam, row) => [past, beam[3], beam[4]].map((step) => row * (past + 1) + step);
  const positions = Array.from({ length: config.ast_blocks }, (_, block) => past + block);
  return {
    positions: ints(positions, [positions.length]),
    parents: ints(parents, [count]),
    ids: column(0),
    tokens: column(1),
    depths: column(2),
    family: columns(beams.map(family)),
    definitions: columns(beams.map((beam) => beam.slice(5, 5 + DEFINITION))),
    paths: columns(beams.map((beam) => beam.slice(5 + DEFINITION))),
  };
}

/** Makes every input beforehand, so that only the network is timed. */
function prepare({ card, steps }, config) {
  return {
    card: encoderInputs(card),
    steps: steps.map((step, past) => stepInputs(step, past, config)),
    expected: steps.map((step) => step.scores),
  };
}

function emptyCache({ width, heads, ast_blocks }) {
  const memories = Array(2 * (ast_blocks + 2)).fill([1, heads, 0, width / heads]);
  const shapes = [...memories, ...Array(ast_blocks).fill([1, 0, width])];
  return shapes.map((dims) => new ort.Tensor("float32", new Float32Array(), dims));
}

/** On WebGPU, every output but the scores stays on the GPU. */
function open(name, provider, kept) {
  const onGpu = Object.fromEntries(kept.map((output) => [output, "gpu-buffer"]));
  return ort.InferenceSession.create(`${name}.onnx`, {
    executionProviders: [provider],
    graphOptimizationLevel: "all",
    logSeverityLevel: 3,
    ...(provider === "webgpu" && { preferredOutputLocation: onGpu }),
  });
}

const numbered = (name, count) => Array.from({ length: count }, (_, index) => `${name}_${index}`);
const dispose = (tensors) => tensors.forEach((tensor) => tensor.dispose());

async function load({ provider, precision, config, searches }) {
  ort.env.wasm.numThreads = 1;
  const present = numbered("present", emptyCache(config).length);
  const encoder = await open(`${precision}-encoder`, provider, numbered("context", 2 + 2 * (config.ast_blocks + 2)));
  const step = await open(`${precision}-step`, provider, present);
  const replays = searches.map((search) => prepare(search, config));

  return async function run({ index, mostSteps }) {
    const { card, steps, expected } = replays[index];
    const start = performance.now();
    const context = await encoder.run(card);
    const allScores = [];
    let cache = emptyCache(config);
    for (const inputs of steps.slice(0, mostSteps)) {
      const past = Object.fromEntries(cache.map((tensor, at) => [`past_${at}`, tensor]));
      const outputs = await step.run({ ...inputs, ...context, ...past });
      dispose(cache);
      cache = present.map((name) => outputs[name]);
      allScores.push(outputs.scores);
    }
    const ms = performance.now() - start;
    dispose([...cache, ...Object.values(context)]);

    const differences = allScores.flatMap(({ data, dims }, at) =>
      expected[at].map(([row, column, score]) => Math.abs(data[row * dims[2] + column] - score)),
    );
    return { ms, difference: differences.reduce((a, b) => Math.max(a, b)) };
  };
}

let run;
self.onmessage = async ({ data }) => {
  try {
    if (run) return self.postMessage(await run(data));
    run = await load(data);
    self.postMessage({ name: `ONNX Runtime Web ${ort.env.versions.web} in ${data.precision}` });
  } catch (error) {
    self.postMessage({ error: String(error.message ?? error) });
  }
};

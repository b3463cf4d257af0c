// The real test unit, in its worker and in the binary, and programs that try to bring it down.
import { execFile } from "node:child_process";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { Visit, executable } from "./browser.js";
import { declared, program, script, scriptedModel } from "./scripted.js";

/** `PLAIN_CARD`, as the test unit takes it. */
export const CARD = {
  name: "Moss Warden",
  type: "Minion",
  cost: 4,
  attack: 3,
  health: 5,
  class: "Neutral",
  text: "Taunt",
};

export const HAZARDS = JSON.parse(await readFile(new URL("../../hazards.json", import.meta.url))).map(
  (hazard) => {
    const code = `${hazard.code}\nreturn`.replaceAll("\n", "\n        ");
    return { ...hazard, program: program().replace("return", code) };
  },
);

/** Overrides for a model that opens each run with the next hazard, and repairs it when told to. */
export function hazardousModel() {
  const answer = ({ feedback }, reply, { hazards, sound }) => {
    self.runs = (self.runs ?? 0) + (feedback ? 0 : 1);
    reply({ kind: "done", candidates: [{ code: feedback ? sound : hazards[self.runs - 1], score: 0 }] });
  };
  return scriptedModel(script(answer, { hazards: HAZARDS.map((it) => it.program), sound: declared() }));
}

/** Runs in the page. */
async function askWorker(requests) {
  const worker = new Worker("tester-worker.js");
  const ask = (message) =>
    new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => reject(new Error(message));
      worker.postMessage(message);
    });
  await ask(await WebAssembly.compileStreaming(fetch("tester-worker.wasm")));
  const answers = [];
  for (const request of requests) {
    const start = performance.now();
    const reply = JSON.parse(await ask(JSON.stringify(request)));
    if (reply.kind !== "done") throw new Error(reply.message);
    answers.push({ report: reply.report, ms: performance.now() - start });
  }
  return answers;
}

/** Each request's `report` from one tester worker on an empty page, and the round trip's `ms`. */
export async function testInWorker(browser, requests) {
  const visit = await Visit.open(browser, { overrides: { "index.html": () => "<!doctype html>" } });
  try {
    return await visit.page.evaluate(askWorker, requests);
  } finally {
    await visit.close();
  }
}

/** The report of `codegen-test test`. */
export async function testNatively({ card, program, reference, seed = 0 }) {
  const folder = await mkdtemp(join(tmpdir(), "codegen-test-"));
  try {
    const files = { card: JSON.stringify(card), program, reference: reference ?? "" };
    for (const [name, text] of Object.entries(files)) await writeFile(join(folder, name), text);
    const args = ["test", "card", "--program", "program", "--seed", String(seed), "--json"];
    if (reference) args.push("--reference", "reference");
    const line = await new Promise((resolve, reject) => {
      // A failing verdict exits with 1.
      const done = (error, out) => (error && error.code !== 1 ? reject(error) : resolve(out));
      execFile(executable("CODEGEN_TEST_BINARY"), args, { cwd: folder }, done);
    });
    const report = JSON.parse(line);
    // These only repeat the card and the reading.
    for (const key of ["name", "unread", "unasked"]) delete report[key];
    return report;
  } finally {
    await rm(folder, { recursive: true });
  }
}

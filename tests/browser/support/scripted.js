// Stand-ins for the workers, for what the real ones cannot be made to do on demand.
import { readFile } from "node:fs/promises";
import { join } from "node:path";

import { DIST } from "./site.js";

/** The smallest valid module, for a worker that ignores its own. */
const EMPTY_WASM = Buffer.from("\0asm\x01\0\0\0", "latin1");

/** Runs in the worker. */
function worker(answer, data) {
  const reply = (message) => self.postMessage(JSON.stringify(message));
  self.onmessage = () => {
    self.onmessage = (event) => {
      const message = JSON.parse(event.data);
      // It knows every word.
      if (message.kind === "ask") return reply({ kind: "answer", id: message.id, json: '{"Ok":[]}' });
      if (message.kind !== "load") return answer(message.request ?? message, reply, data);
      reply({ kind: "loaded", backend: { kind: "cpu", reason: "a scripted model" } });
    };
    self.postMessage("ready");
  };
}

/** A worker's script that calls `answer(request, reply, data)`. It sees no variable from outside. */
export function script(answer, data = null) {
  return `(${worker})(${answer}, ${JSON.stringify(data)});`;
}

/** Overrides for a model that answers with `scripts` in turn, one for each worker started. */
export function scriptedModel(...scripts) {
  return {
    "model-worker.wasm": () => EMPTY_WASM,
    "model-worker.js": (earlier) => scripts[Math.min(earlier, scripts.length - 1)],
  };
}

/** Overrides for the real model, in a worker that first runs `patch(data)`. */
export function patchedModel(patch, data = null) {
  const real = () => readFile(join(DIST, "model-worker.js"));
  return { "model-worker.js": async () => `(${patch})(${JSON.stringify(data)});\n${await real()}` };
}

/** Overrides for the real model, but that its first program is `code`. Its own mistakes change with each training. */
export function plantedModel(code) {
  const plant = (code) => {
    const post = self.postMessage;
    self.postMessage = (text) => {
      if (!text.startsWith('{"kind":"done"')) return post.call(self, text);
      self.postMessage = post;
      self.postMessage(JSON.stringify({ kind: "done", candidates: [{ code, score: 0 }] }));
    };
  };
  return patchedModel(plant, code);
}

/** A model that writes `first`, and `repaired` once it is given the failure of `first`. */
export function writes(first, repaired = first) {
  const answer = ({ feedback }, reply, { first, repaired }) => {
    const code = feedback?.program === first && feedback.failure.error_type ? repaired : first;
    reply({ kind: "done", candidates: [{ code, score: 0 }] });
  };
  return script(answer, { first, repaired });
}

export const PLAIN_CARD = {
  name: "Moss Warden",
  cost: 4,
  attack: 3,
  health: 5,
  class: "Neutral",
  rarity: "Common",
  text: "Taunt",
};

/** A program for `PLAIN_CARD` in the card language, which is right if `abilities` is left alone. */
export function declared(abilities = "Taunt") {
  return `class MossWarden(MinionType):
    name, cost, attack, health = "Moss Warden", 4, 3, 5
    rarity = Common
    abilities = [${abilities}]
`;
}

/** What the default weights write for `PLAIN_CARD`. */
export const PLAIN_PROGRAM = /^class MossWarden\(MinionType\):\n.*"Moss Warden", 4, 3, 5\n.*\bTaunt\b/s;

/** A program for `PLAIN_CARD` in Hearthbreaker's API, which is right if `minion` is left alone. */
export function program(minion = "Minion(3, 5, taunt=True)") {
  return `class MossWarden(MinionCard):
    def __init__(self):
        super().__init__("Moss Warden", 4, CHARACTER_CLASS.ALL, CARD_RARITY.COMMON)

    def create_minion(self, player):
        return ${minion}
`;
}

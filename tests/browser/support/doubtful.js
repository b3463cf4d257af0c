// A scripted model that is as sure of its programs as it is told to be.
import { script, scriptedModel } from "./scripted.js";

export const HERON = { name: "Ash Heron", type: "Minion", cost: 4, attack: 2, health: 5, class: "Neutral", rarity: "Rare" };

export const heron = (abilities) => `class AshHeron(MinionType):
    name, cost, attack, health = "Ash Heron", 4, 2, 5
    rarity = Rare
    abilities = [${abilities}]
`;

/** Runs in the worker. With these weights, the confidence is the chance that it is given. */
function answer({ given, tried }, reply, programs) {
  const candidate = ([code, chance]) => {
    const weights = { base: Math.log(chance / (1 - chance)), surprise: 0, marked: 0, unread: 0, unasked: 0, shared: 0, verbatim: 0 };
    return { code, score: 0, odds: { log_probability: -1, calibration: { weights, threshold: 0.9 } } };
  };
  const offered = programs.filter(([code]) => (given ? code === given : !tried.includes(code)));
  reply({ kind: "done", candidates: offered.map(candidate) });
}

/** Overrides for a model that offers each `[code, chance]` in turn. A chance of 0.9 passes. */
export const offering = (...programs) => scriptedModel(script(answer, programs));

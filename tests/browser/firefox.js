// The main flow in Firefox, on the CPU.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { Visit, launchFirefox } from "./support/browser.js";
import { Keeper, assertVersion1Moves } from "./support/keeper.js";
import { PLAIN_CARD, PLAIN_PROGRAM } from "./support/scripted.js";
import { onStick, singleFile } from "./support/single-file.js";

let browser;
before(async () => (browser = await launchFirefox()));
after(() => browser.close());

test("a typed card reaches a verdict", async (t) => {
  const visit = await Visit.during(t, browser, { query: "?backend=cpu" });
  await visit.fill(PLAIN_CARD);
  assert.match(await visit.generate(), /^passes/);
  assert.match(await visit.text("code"), PLAIN_PROGRAM);
  assert.equal(await visit.text("backend"), "CPU");
});

test("cards of version 1 move to IndexedDB whole", async (t) => assertVersion1Moves(await Keeper.during(t, browser)));

test("a card reaches a verdict after one visit with no server", async (t) => {
  const visit = await Visit.during(t, browser, { query: "?backend=cpu", asBuilt: true });
  await visit.find("offline");
  visit.site.close();
  await visit.reload();
  assert.match(await visit.generate(), /^passes/);
});

test("it does so in showcase.html, from file://", async (t) => {
  const visit = await Visit.during(t, browser, { site: await onStick(t, await singleFile()) });
  assert.match(await visit.generate(), /^passes/);
});

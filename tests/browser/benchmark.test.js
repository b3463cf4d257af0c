// The benchmark view, with the real model and tester.
import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { assertAccessible } from "./support/axe.js";
import {
  SECRET,
  TINY,
  assertSameResults,
  bundleOf,
  cells,
  drop,
  evaluated,
  exported,
  finish,
  scratchFolder,
  waitForText,
} from "./support/benchmark.js";
import { Visit, launchChromium, part } from "./support/browser.js";
import { patchedModel } from "./support/scripted.js";
import { patiently } from "./support/waiting.js";

const query = "?view=benchmark&backend=cpu";
const RESULTS = [
  "Moss Warden: passes in round 1",
  "=1+1: passes in round 1",
  "Zoë the Sly: fails",
  "Cracked Idol: fails, as its reference does not run",
  "<script>: passes in round 2",
];

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

/** Keeps every message that the page sends to a worker, with the worker. */
function overhear() {
  window.sent = [];
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message, ...rest) {
    if (typeof message === "string") window.sent.push({ worker: this, message });
    post.call(this, message, ...rest);
  };
}

async function assertFits({ page }) {
  const overflows = () =>
    [document.documentElement, ...document.querySelectorAll("dialog[open]")].some((it) => it.scrollWidth > it.clientWidth);
  assert.equal(await page.evaluate(overflows), false, "something is wider than the screen");
}

const focused = ({ page }) => page.evaluate(() => document.activeElement.title);

test("a benchmark given as files", async (t) => {
  const overrides = { "benchmark-data.json": null };
  const visit = await Visit.during(t, browser, { query, overrides });
  const { page } = visit;
  const folder = await scratchFolder(t);
  for (const [name, text] of Object.entries(TINY)) await writeFile(join(folder, name), text);

  await t.test("is asked for by a site that was built without one", async () => {
    await waitForText(visit, "bench-source", /built without them.*codegen-test data/);
    assert.equal(await visit.has("bench-run"), false);
    assert.deepEqual(visit.site.missing, []);
    await assertAccessible(page);
  });

  await t.test("has each wrong file named, and none reaches the workbench", async () => {
    const name = await visit.value("name");
    await drop(visit, {
      "card.json": '{"name": "Intruder", "type": "Spell", "cost": 1, "text": "Draw a card."}',
      "test_hs.in": TINY["test_hs.out"],
      "dev_hs.in": TINY["dev_hs.in"].replaceAll("\n", "\r\n"),
    });
    await visit.find("bench-problem");
    const [alone, stray, swapped] = await visit.texts("bench-problem");
    assert.equal(alone, "dev_hs.in needs dev_hs.out beside it.");
    assert.match(stray, /^card\.json is not one of the benchmark's files/);
    assert.match(swapped, /^test_hs\.in holds programs/);

    await drop(visit, { "dev_hs.out": TINY["train_hs.out"] });
    await waitForText(visit, "bench-problem", /dev_hs.in and dev_hs.out do not have equally many lines: 5 and 1/);
    assert.equal(await visit.value("name"), name);
  });

  await t.test("is taken in several goes, dropped or picked, however it was saved", async () => {
    await drop(visit, { "dev_hs (1).out": Buffer.from(`\ufeff${TINY["dev_hs.out"]}`, "utf16le") });
    assert.match(await visit.text("bench-missing"), /Add the train and test files.*judged differently/);
    assert.equal(await visit.has("bench-problem"), false);
    assert.ok(await page.$(`${part("bench-split-test")}:disabled`));

    const [chooser] = await Promise.all([page.waitForFileChooser(), visit.click("bench-pick")]);
    await chooser.accept(Object.keys(TINY).filter((name) => !name.startsWith("dev")).map((name) => join(folder, name)));
    await waitForText(visit, "bench-source", /^Your files: 1 train, 5 dev, 1 test cards\.$/);
  });

  await t.test("gives the command line's results, and shows the model no reference", async (t) => {
    await page.evaluate(overhear);
    await visit.click("bench-run");
    assert.equal(await finish(visit), "3 of 5 cards pass");
    assert.deepEqual(await cells(visit), RESULTS);
    assert.match(await visit.text("bench-timing"), / s on the CPU$/);
    await assertSameResults(visit, await evaluated(t, folder, "benchmark", "paper"), { own: true });

    const toModel = await page.evaluate(() => {
      const { worker } = window.sent.find(({ message }) => JSON.parse(message).kind === "generate");
      return window.sent.filter((it) => it.worker === worker).map((it) => it.message).join();
    });
    assert.ok(toModel.includes("AssertionError") && !toModel.includes(SECRET));
  });

  await t.test("has its pass rate beside the control's and the paper's, and says how they differ", async () => {
    const table = (id) =>
      page.$$eval(`${part(id)} tbody tr`, (rows) => rows.map((row) => [...row.cells].map((it) => it.textContent)));
    const { figures, control } = JSON.parse(await exported(visit, "json"));
    const unaided = control.passed_after_round.map((passed) => passed * 20);
    assert.deepEqual(await table("bench-rates"), [
      ["1", "2 of 5", "40.0", "11.8 to 76.9", "40.0", "37.9"],
      ["2", "3 of 5", "60.0", "23.1 to 88.2", unaided[1].toFixed(1), "43.9"],
      ["3", "3 of 5", "60.0", "23.1 to 88.2", unaided[2].toFixed(1), "43.9"],
    ]);
    assert.equal(await visit.text("bench-chart"), `40%40%38%60%${unaided[1]}%44%60%${unaided[2]}%44%`);
    assert.match(await visit.text("bench-paired"), new RegExp(`3 with feedback and ${control.passed} without.*within chance`));
    assert.match(await visit.text("bench-comparability"), /Different cards.*not the published.*Same protocol.*Different judge/);
    assert.deepEqual((await table("bench-figures"))[3].slice(1), [figures.bleu.toFixed(1), control.figures.bleu.toFixed(1), "81.0"]);
    await assertAccessible(page);
  });

  await t.test("is exported with no formula for a spreadsheet", async () => {
    const rows = (await exported(visit, "csv")).split("\r\n");
    assert.equal(rows.length, 7);
    assert.match(rows[2], /^1,"'=1\+1",true,1,/);
    assert.match(rows[4], /^3,"Cracked Idol",false,1,1,false,"BadReference"/);
  });

  await t.test("is not exported as the published split", async () => {
    const { split, card_set: cards, published } = JSON.parse(await exported(visit, "json"));
    assert.deepEqual([split, cards, published], [null, "dev split, own files", undefined]);
  });

  await t.test("has each card open to inspection, by keyboard", async () => {
    await page.focus(`${part("bench-cell")}[tabindex="0"]`);
    for (const key of ["End", "ArrowLeft", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
    assert.equal(await visit.text("bench-name"), "Zoë the Sly");
    assert.deepEqual(await visit.texts("bench-step"), ["Round 1", "Round 2", "Round 3"]);
    assert.match(await visit.text("bench-failure"), /^AssertionError.*expected/);
    assert.match(await visit.text("bench-reference"), new RegExp(SECRET));
    assert.ok(await page.$(".bench-inspector svg.face"));
    assert.ok(await page.$(`${part("bench-program")} .at-fault`));
    await waitForText(visit, "bench-battle", /Expected.*Actual/);
    await assertAccessible(page);

    await (await page.$$(part("bench-step")))[1].click();
    await waitForText(visit, "bench-account", /A repair of round 1/);
    assert.ok(await page.$(`.bench-inspector ${part("diff")} ins`));

    await visit.click("bench-next-failure");
    await waitForText(visit, "bench-failure", /^BadReference/);
    for (let step = 0; step < 2; step++) await visit.click("bench-previous");
    await waitForText(visit, "bench-account", /matched the reference in \d+ battles/);
    await page.waitForSelector(`${part("bench-battle")} ${part("replayer")}`);
    await page.keyboard.press("Escape");
    await page.waitForFunction(() => document.activeElement.title === "=1+1");
  });

  await t.test("fits a phone", async () => {
    await page.setViewport({ width: 360, height: 740 });
    await assertFits(visit);
    await page.keyboard.press("ArrowRight");
    assert.equal(await focused(visit), "Zoë the Sly");
    await page.keyboard.press("Enter");
    await waitForText(visit, "bench-battle", /Expected.*Actual/);
    await assertFits(visit);
    await page.keyboard.press("Escape");
    await page.setViewport({ width: 1280, height: 900 });
  });

  await t.test("runs under other settings, and keeps the results of each", async (t) => {
    for (const id of ["bench-weights-default", "bench-protocol-blind"]) await visit.click(id);
    await waitForText(visit, "bench-status", /Not run yet/);
    await visit.click("bench-run");
    await finish(visit);
    await assertSameResults(visit, await evaluated(t, folder, "default", "blind"), { own: true });
    assert.match(await visit.text("bench-comparability"), /invented cards.*Different protocol/);

    // The checks pass this card's program, and only the reference finds it out.
    await (await page.$$(part("bench-cell")))[2].click();
    assert.match(await visit.text("bench-account"), /round 1 was kept. It does not match/);
    await waitForText(visit, "bench-battle", /Expected.*Actual/);
    await page.keyboard.press("Escape");

    for (const id of ["bench-weights-benchmark", "bench-protocol-paper"]) await visit.click(id);
    assert.deepEqual(await cells(visit), RESULTS);
  });

  await t.test("hands a card to the workbench, and frees its workers when hidden", async () => {
    let running = 2;
    const ended = new Promise((resolve) => page.on("workerdestroyed", () => --running || resolve()));
    await visit.click("bench-cell");
    await visit.click("bench-to-workbench");
    await page.waitForSelector(part("card-name"), { visible: true });
    assert.equal(await visit.value("name"), "Moss Warden");
    await patiently("its model and its tester to end", ended);

    await visit.click("tab-benchmark");
    assert.deepEqual(await cells(visit), RESULTS);
  });

  await t.test("outlives a reload, with its files, until they are forgotten", async () => {
    const before = await exported(visit, "csv");
    await visit.reload();
    assert.equal(await finish(visit), "3 of 5 cards pass");
    await waitForText(visit, "bench-source", /^Your files: 1 train, 5 dev, 1 test cards\.$/);
    assert.equal(await exported(visit, "csv"), before);
    assert.equal(await visit.has("bench-outdated"), false);

    await visit.click("bench-forget");
    await waitForText(visit, "bench-source", /built without them/);
    await visit.reload();
    await waitForText(visit, "bench-source", /built without them/);
    assert.deepEqual(await cells(visit), RESULTS);
    assert.deepEqual(visit.errors, []);
  });
});

/** Runs in a model's worker. */
function crashWhenTold() {
  self.addEventListener("message", (event) => {
    if (event.data !== "crash") return;
    event.stopImmediatePropagation();
    throw new Error("out of order");
  });
}

/** The first time that the model is asked for one card it crashes, and for another it never answers. */
function sabotage(crashesOn, hangsOn) {
  const pending = new Set([crashesOn, hangsOn]);
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message, ...rest) {
    const name = typeof message === "string" && JSON.parse(message).request?.card.name;
    if (!pending.delete(name)) post.call(this, message, ...rest);
    else if (name === crashesOn) post.call(this, "crash");
  };
}

test("a bundled benchmark survives failed downloads, a crash, Stop and new files", async (t) => {
  const served = new Set();
  const overrides = {
    ...patchedModel(crashWhenTold),
    "benchmark-data.json": () => (served.has("bundle") ? bundleOf(TINY) : 404),
    "benchmark.weights": () => (served.has("weights") ? undefined : 404),
  };
  const visit = await Visit.during(t, browser, { query, overrides });

  assert.match(await visit.text("bench-bundle-trouble"), /benchmark-data\.json.*404/);
  served.add("bundle");
  await visit.page.click(`${part("bench-bundle-trouble")} button`);
  await waitForText(visit, "bench-source", /Bundled with this page: 1 train, 5 dev, 1 test.*Invented/);

  await visit.click("bench-run");
  assert.match(await visit.text("bench-trouble"), /benchmark\.weights.*404/);
  served.add("weights");
  await visit.page.evaluate(sabotage, "=1+1", "Cracked Idol");
  await visit.click("bench-retry");

  await waitForText(visit, "bench-trouble", /crashed.*results so far are kept/);
  assert.deepEqual((await cells(visit)).slice(0, 2), [RESULTS[0], "=1+1: not run yet"]);
  await visit.click("bench-retry");

  await waitForText(visit, "bench-tally", /2 pass, 1 fail, 2 to go/);
  assert.deepEqual((await cells(visit)).slice(3), ["Cracked Idol: running", "<script>: not run yet"]);
  await visit.page.click(part("bench-run"), { count: 2 });
  await waitForText(visit, "bench-status", /Stopped/);
  assert.equal(await visit.text("bench-unfinished"), "only 3 of 5 cards so far");
  const cardSet = "dev split, own files, first 3 of 5 cards";
  const partial = JSON.parse(await exported(visit, "json"));
  assert.deepEqual([partial.card_set, partial.passed, partial.published], [cardSet, 2, undefined]);
  const lines = (await exported(visit, "jsonl")).trimEnd().split("\n");
  assert.deepEqual(lines.map((line) => JSON.parse(line).card_set), Array(6).fill(cardSet));

  await visit.reload();
  await waitForText(visit, "bench-tally", /2 pass, 1 fail, 2 to go/);

  await drop(visit, { "dev_hs.in": TINY["test_hs.in"], "dev_hs.out": TINY["test_hs.out"] });
  await visit.find("bench-outdated");
  assert.equal(await visit.text("bench-run"), "Resume");
  await visit.click("bench-run");
  await finish(visit);
  assert.deepEqual(await cells(visit), RESULTS);

  // A click that was meant for Stop comes too late.
  await visit.page.click(part("bench-run"));
  assert.deepEqual(await cells(visit), RESULTS);

  await visit.click("bench-restart");
  await waitForText(visit, "bench-status", /1 of 1 card/);
  assert.deepEqual(await cells(visit), ["Tin Sentry: passes in round 1"]);
});

const data = process.env.CODEGEN_TEST_DATA;
const skip = !data && "set CODEGEN_TEST_DATA to the benchmark's folder";

test("the bundled dev split gives the command line's result for every card", { skip }, async (t) => {
  const visit = await Visit.during(t, browser, { query });
  await waitForText(visit, "bench-source", /533 train, 66 dev, 66 test.*Ling et al[^]*Daniel Yule/);
  await visit.click("bench-run");
  const expected = await evaluated(t, data, "benchmark", "paper");
  assert.equal(await finish(visit), `${JSON.parse(expected.json).passed} of 66 cards pass`);
  await assertSameResults(visit, expected);
  assert.match(await visit.text("bench-comparability"), /Scores on dev are optimistic/);

  const place = () => visit.page.evaluate(() => [document.activeElement.offsetLeft, document.activeElement.offsetTop]);
  await visit.page.focus(part("bench-cell"));
  const [left, top] = await place();
  await visit.page.keyboard.press("ArrowDown");
  const below = await place();
  assert.ok(below[0] === left && below[1] > top);
});

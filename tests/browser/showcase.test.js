// The booth mode, with the real model and tester.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { assertAccessible } from "./support/axe.js";
import { killWorkers, mode, told, watch } from "./support/booth.js";
import { Visit, launchChromium, part } from "./support/browser.js";
import { offering } from "./support/doubtful.js";

const viewport = { width: 1920, height: 1080 };

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

test("it cycles through live cards in large type, and outlives its workers", async (t) => {
  const visit = await Visit.during(t, browser, { query: "?showcase&speed=30", viewport });
  await watch(visit);
  const fits = await visit.page.waitForFunction(() => {
    const [frame, replay] = [".booth-battle", ".booth-battle .replayer"].map((it) => document.querySelector(it));
    const sizes = [...(replay?.querySelectorAll(".drawing span") ?? [])].map((it) => parseFloat(getComputedStyle(it).fontSize));
    return replay && [frame.scrollHeight <= frame.clientHeight, Math.min(...sizes) >= 24];
  }, { polling: "mutation" });
  assert.deepEqual(await fits.jsonValue(), [true, true], "the battle is cut off, or in small print");
  const first = await told(visit, 3);
  assert.equal(new Set(first.map(({ code }) => code)).size, first.length);
  const sizes = await visit.page.$$eval(".booth :is(h1, h2, pre, .booth-caption p, .primary)", (all) =>
    all.map((element) => parseFloat(getComputedStyle(element).fontSize)),
  );
  assert.ok(sizes.length >= 4 && Math.min(...sizes) >= 28, `${sizes}`);

  assert.ok((await killWorkers(visit)) >= 2);
  for (const { face, code, verdict } of await told(visit, first.length + 4)) {
    assert.match(verdict, /^passes/);
    assert.ok(code.match(/"[^"]+"/g).some((name) => face.includes(name.slice(1, -1))), code);
  }
  assert.deepEqual(visit.errors, []);
});

test("a touch hands over, and what a visitor leaves is cleared and never stored", async (t) => {
  const query = "?showcase&speed=30&idle=3600";
  const visit = await Visit.during(t, browser, { query, viewport: { ...viewport, hasTouch: true } });
  const { page } = visit;
  await mode(visit, "cycling");
  await page.tap(".booth-card");
  await mode(visit, "asking");
  await assertAccessible(page);
  await page.locator(part("booth-name")).fill(" ");
  await visit.click("booth-generate");
  await page.waitForSelector(`${part("booth-refusal")}::-p-text(The name is missing)`);

  await page.locator(part("booth-name")).fill("<b>Zed</b>");
  await page.tap('[aria-label="More Attack"]');
  for (const phrase of ["Deathrattle:", "Gain 4 Armor."]) {
    await page.tap(`${part("booth-phrase")}::-p-text("${phrase}")`);
  }
  await visit.click("booth-generate");
  assert.match(await visit.text("booth-verdict"), /^passes/);
  assert.match(await visit.text("booth-code"), /"<b>Zed<\/b>", 3, 4, 3.*Deathrattle\(Armor\(4\)\)/s);
  assert.match(await visit.text("read-back"), /^This program does: Deathrattle: Gain 4 Armor/);
  await assertAccessible(page);

  await visit.click("booth-done");
  await mode(visit, "cycling");
  await page.keyboard.press("a");
  assert.equal(await (await visit.find("booth-name")).evaluate((input) => input.value), "My Card");
  const kept = await page.evaluate(() => JSON.stringify(localStorage) + location + document.body.textContent);
  assert.doesNotMatch(kept, /Zed/);
  assert.deepEqual(visit.errors, []);
});

test("on an upright screen no button moves or hides, a long program is whole, and unsure is not green", async (t) => {
  const code = `class MyCard(MinionType):
    name, cost, attack, health = "My Card", 3, 3, 3
    abilities = [
${"        Battlecry(Armor(1)),\n".repeat(10)}    ]
`;
  const query = "?showcase&speed=100&idle=3600";
  const visit = await Visit.during(t, browser, { query, overrides: offering([code, 0.4]) });
  const { page } = visit;
  const box = async (id) => (await visit.find(id)).boundingBox();
  await visit.click("booth-try");
  await (await visit.find("booth-text")).type("Battlecry: Gain 1 Armor.");
  for (const [width, height] of [[360, 740], [1080, 1920]]) {
    await page.setViewport({ width, height });
    const [generate, done] = [await box("booth-generate"), await box("booth-done")];
    assert.ok(generate.y + generate.height <= done.y && done.y + done.height <= height);
    await visit.click("booth-generate");
    assert.equal(await visit.text("booth-verdict"), "unsure");
    assert.match(await visit.text("booth-detail"), /40% likely/);
    assert.equal(await page.$('.booth [data-tone="pass"]'), null);
    assert.ok(await page.$eval(".booth-code", (frame) => frame.scrollHeight <= frame.clientHeight));
    assert.deepEqual(await box("booth-done"), done);

    const change = await box("booth-change");
    await page.mouse.click(change.x + 9, change.y + 9, { count: 2, delay: 30 });
    assert.equal(await (await visit.find("booth-text")).evaluate((area) => area.value), "Battlecry: Gain 1 Armor.");
  }
  assert.deepEqual(visit.errors, []);
});

test("the show resumes after a visitor leaves, and a locked one has no way out", async (t) => {
  const visit = await Visit.during(t, browser, { query: "?showcase&idle=3&locked&speed=fast" });
  await visit.page.waitForSelector("::-p-text(speed must be a whole number from 1 to 1000)");
  await visit.page.keyboard.press("Escape");
  await visit.click("booth-try");
  await (await visit.find("booth-text")).type("Left behind");
  await visit.page.waitForSelector(`${part("booth-note")}::-p-text(Still there?)`);
  await mode(visit, "cycling");
  assert.doesNotMatch(await visit.text("booth"), /Left behind/);
  assert.equal(await visit.has("booth-exit"), false);
});

test("a button starts it on the full screen, and Exit returns to the user's card", async (t) => {
  const visit = await Visit.during(t, browser);
  await visit.fill({ name: "Mine Own" });
  await visit.click("tab-showcase");
  await mode(visit, "cycling");
  await visit.click("booth-try");
  await visit.page.waitForFunction(() => document.fullscreenElement);
  await visit.click("booth-exit");
  await visit.page.waitForFunction(() => !document.fullscreenElement && !document.querySelector(".booth"));
  assert.equal(await visit.value("name"), "Mine Own");
  assert.deepEqual(visit.errors, []);
});

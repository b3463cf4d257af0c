// Uses each part of the page that has a file of its own, to show that the file is within reach.
import assert from "node:assert/strict";

import { part } from "./browser.js";
import { PLAIN_CARD, PLAIN_PROGRAM } from "./scripted.js";
import { builtManifest } from "./site.js";

export async function useEveryPart(visit) {
  const { page } = visit;
  await visit.fill(PLAIN_CARD);
  assert.match(await visit.generate(), /^passes/);
  assert.match(await visit.text("code"), PLAIN_PROGRAM);

  await visit.click("play-card");
  await visit.find("play-sheet");
  await visit.click("tab-workbench");

  await visit.click("edit");
  await page.waitForSelector(`${part("editor")} .cm-content ::-p-text(MossWarden)`);
  // It is laid out by the styles that it injects.
  assert.equal(await page.$eval(".cm-editor", (editor) => getComputedStyle(editor).display), "flex");

  await visit.clickOn(`${part("licences")} summary`);
  // A text selector would not notice text that changes in place.
  const hasLgpl = (licences) => document.querySelector(licences).textContent.includes("GNU LESSER GENERAL PUBLIC LICENSE");
  await page.waitForFunction(hasLgpl, { polling: 50 }, part("licences"));
  assert.match(await visit.text("licences"), /^@codemirror\/view .*^leptos .*^malachite-nz /ms);
  await visit.clickOn(`${part("licences")} summary`);

  await visit.click("import");
  await page.locator(part("import-text")).fill("Name,Type,Mana,Attack,Health\nBog Newt,Minion,1,1,2");
  await visit.click("import-pasted");
  await visit.click("import-confirm");
  await page.waitForFunction((name) => document.querySelector(name).value === "Bog Newt", {}, part("card-name"));
  await page.keyboard.press("Escape");

  await visit.click("tab-inside");
  await page.waitForSelector(`${part("inside-step")}::-p-text(Step)`);
  await visit.click("tab-benchmark");
  await visit.find("bench-source");
  await visit.click("tab-showcase");
  await visit.find("booth");

  // And any that was not needed above, such as the benchmark's weights.
  const names = Object.keys((await builtManifest()).files).filter((name) => !name.endsWith(".wasm"));
  await page.evaluate((names) => Promise.all(names.map(window.siteAssets.blob)), names);
}

// A visitor who keeps cards: My cards, the clipboard, and files in and out.
import assert from "node:assert/strict";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { deflateSync } from "node:zlib";

import { Visit, part } from "./browser.js";
import { patiently } from "./waiting.js";

export const CARD_KEY = "codegen-test:card:";
/** For tests that run no card, as these are most of a visit's cost. */
export const NO_ENGINES = { "model-worker.wasm": null, "tester-worker.wasm": null, "default.weights": null };

export const fixture = (name) => readFile(new URL(`../fixtures/${name}`, import.meta.url), "utf8");

/** The fragment of a link that holds this text for a record. */
export const cardLink = (text) => `#card=1.${deflateSync(text).toString("base64url")}`;

/** Runs in the page: stores some entries, and gives all that there are. */
async function inDatabase(entries) {
  const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const opening = indexedDB.open("codegen-test");
  opening.onupgradeneeded = () => opening.result.createObjectStore("entries");
  const database = await result(opening);
  const transaction = database.transaction("entries", "readwrite");
  const table = transaction.objectStore("entries");
  for (const [key, text] of Object.entries(entries)) table.put(text, key);
  const [keys, values] = [table.getAllKeys(), table.getAll()];
  await new Promise((resolve) => (transaction.oncomplete = resolve));
  database.close();
  return keys.result.map((key, index) => [key, values.result[index]]);
}

/** Runs in the page: a transaction that keeps every later one waiting, until `releaseStorage()` or the page's end. */
export async function holdStorage() {
  let isHeld = true;
  window.releaseStorage = () => (isHeld = false);
  const opening = indexedDB.open("codegen-test");
  await new Promise((resolve) => (opening.onsuccess = resolve));
  const table = opening.result.transaction("entries", "readwrite").objectStore("entries");
  const spin = () => isHeld && (table.count().onsuccess = spin);
  spin();
}

/** The migration, which is tested in each browser. */
export async function assertVersion1Moves(keeper) {
  const [[key, record]] = Object.entries(JSON.parse(await fixture("record-v1.json")));
  const { program, ...unedited } = record;
  const checked = { ...unedited, card: { ...record.card, name: "Checked" }, last: { program, verdict: "passes_checks" } };
  await keeper.inherit({ [key]: JSON.stringify(record), [`${CARD_KEY}00:1`]: JSON.stringify(checked), "codegen-test:open": key });
  assert.equal(await keeper.visit.value("name"), "Reed Heron");
  const hasMoved = (prefix) => !Object.keys(localStorage).some((name) => name.startsWith(prefix));
  await keeper.page.waitForFunction(hasMoved, { polling: 20 }, CARD_KEY);

  await keeper.visit.reload();
  await keeper.holds(2);
  const [other, heron] = await keeper.records();
  assert.deepEqual([heron.version, heron.card, heron.examples, heron.program], [2, record.card, record.examples, program]);
  assert.equal(other.last.program, program);
  await keeper.list("all");
  assert.deepEqual(await keeper.visit.texts("kept-status"), ["passes examples", "untested"]);
}

export class Keeper {
  /** Visits for as long as a test lasts, and then fails on any uncaught exception. */
  static async during(test, browser, options = { overrides: NO_ENGINES }) {
    const keeper = new Keeper();
    keeper.folder = await mkdtemp(join(tmpdir(), "keep-"));
    keeper.visit = await Visit.during(test, browser, options);
    keeper.page = keeper.visit.page;
    test.after(async () => {
      await rm(keeper.folder, { recursive: true });
      assert.deepEqual(keeper.visit.errors, []);
    });
    return keeper;
  }

  /** Waits until a part's text, or a control's value, matches. */
  async sees(id, pattern) {
    const matches = (selector, source) => {
      const element = document.querySelector(selector);
      return element && new RegExp(source).test(element.matches("input, textarea") ? element.value : element.textContent);
    };
    await this.page.waitForFunction(matches, { polling: 20 }, part(id), pattern.source);
  }

  async holds(count) {
    await this.sees("card-count", new RegExp(`^${count || ""}$`));
  }

  /** Presses the button with this accessible name. */
  press(name) {
    return this.visit.clickOn(`::-p-aria([name="${name}"][role="button"])`);
  }

  async closeDialog() {
    await this.visit.clickOn('dialog[open] [aria-label="Close"]');
    await this.page.waitForSelector("dialog[open]", { hidden: true });
  }

  /** Opens My cards at `all`, `bin` or `set:NAME`. */
  async list(scope) {
    if (!(await this.visit.has("card-scope"))) await this.visit.click("my-cards");
    await (await this.visit.find("card-scope")).select(scope);
    await this.settled();
  }

  /** The list measures itself over some frames. */
  settled() {
    return this.page.evaluate(async () => {
      for (let frame = 0; frame < 4; frame++) await new Promise((resolve) => requestAnimationFrame(resolve));
    });
  }

  /** The names in My cards. */
  async names(scope = "all") {
    await this.list(scope);
    const names = await this.visit.texts("kept-name");
    await this.closeDialog();
    return names;
  }

  /** What IndexedDB holds under a prefix, by key, once no change is on its way there. */
  async stored(prefix = CARD_KEY) {
    await this.visit.saved();
    const isWritten = () => !Object.keys(localStorage).some((key) => key.startsWith("unsaved:"));
    await this.page.waitForFunction(isWritten, { polling: 20 });
    const entries = await this.page.evaluate(inDatabase, {});
    return Object.fromEntries(entries.filter(([key]) => key.startsWith(prefix)));
  }

  /** Those outside the bin. */
  async records() {
    const records = Object.values(await this.stored()).map((text) => JSON.parse(text));
    return records.filter((record) => !record.deleted);
  }

  /** Puts texts in IndexedDB. */
  store(entries) {
    return this.page.evaluate(inDatabase, entries);
  }

  /** Puts texts in `localStorage`, as version 1 did, and reloads. */
  async inherit(entries) {
    await this.page.evaluate((all) => {
      for (const storage of [localStorage, sessionStorage]) storage.removeItem("codegen-test:open");
      Object.assign(localStorage, all);
    }, entries);
    await this.visit.reload();
  }

  /** The keys that version 1 would list. */
  oldKeys() {
    return this.page.evaluate((prefix) => Object.keys(localStorage).filter((key) => key.startsWith(prefix)), CARD_KEY);
  }

  /** Takes a table's columns as the page has guessed them. */
  confirm() {
    return this.visit.click("import-confirm");
  }

  /** Writes files, given as `{name: content}`, and gives their paths. */
  files(contents) {
    const write = async ([name, content]) => {
      await writeFile(join(this.folder, name), content);
      return join(this.folder, name);
    };
    return Promise.all(Object.entries(contents).map(write));
  }

  async choose(paths) {
    await this.visit.click("import");
    const [chooser] = await Promise.all([this.page.waitForFileChooser(), this.visit.click("import-files")]);
    await chooser.accept(paths);
  }

  /** `meanwhile` runs while the files are held over the page. */
  async drop(paths, meanwhile) {
    const session = await this.page.createCDPSession();
    const drag = { x: 300, y: 20, data: { items: [], files: paths, dragOperationsMask: 1 } };
    for (const type of ["dragEnter", "dragOver"]) await session.send("Input.dispatchDragEvent", { type, ...drag });
    await meanwhile?.();
    await session.send("Input.dispatchDragEvent", { type: "drop", ...drag });
  }

  allowClipboard() {
    const permissions = ["clipboard-read", "clipboard-sanitized-write"];
    return this.page.browserContext().overridePermissions(new URL(this.page.url()).origin, permissions);
  }

  /** Pastes wherever the focus is. */
  async paste(text) {
    await this.allowClipboard();
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.page.keyboard.press("v", { commands: ["Paste"], text: "" });
  }

  /** Does something that saves a file, and gives its name, path and bytes. */
  async download(action) {
    const session = await this.page.browser().target().createCDPSession();
    const behaviour = { behavior: "allowAndName", downloadPath: this.folder, eventsEnabled: true };
    await session.send("Browser.setDownloadBehavior", behaviour);
    const begun = new Promise((resolve) => session.once("Browser.downloadWillBegin", resolve));
    const ended = new Promise((resolve) =>
      session.on("Browser.downloadProgress", ({ state }) => state === "inProgress" || resolve()),
    );
    await action();
    const [{ guid, suggestedFilename: name }] = await patiently("a download", Promise.all([begun, ended]));
    await session.detach();
    const path = join(this.folder, guid);
    return { name, path, bytes: await readFile(path) };
  }

  /** `menu` is `export-cards` for the listed cards. */
  export(kind, menu = "export") {
    return this.download(async () => {
      await this.visit.click(menu);
      await this.visit.click(`export-${kind}`);
    });
  }
}

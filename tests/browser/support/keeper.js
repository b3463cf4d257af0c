// A visitor who keeps cards: My cards, the clipboard, and files in and out.
import assert from "node:assert/strict";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { Visit, part } from "./browser.js";

export const CARD_KEY = "codegen-test:card:";
/** For tests that run no card, as these are most of a visit's cost. */
export const NO_ENGINES = { "model-worker.wasm": null, "tester-worker.wasm": null, "default.weights": null };

export const fixture = (name) => readFile(new URL(`../fixtures/${name}`, import.meta.url), "utf8");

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
    return this.page.locator(`::-p-aria([name="${name}"][role="button"])`).click();
  }

  async closeDialog() {
    await this.page.keyboard.press("Escape");
    await this.page.waitForSelector("dialog[open]", { hidden: true });
  }

  /** The names in My cards. */
  async names() {
    await this.visit.click("my-cards");
    await this.visit.find("card-search");
    const names = await this.visit.texts("kept-name");
    await this.closeDialog();
    return names;
  }

  /** The text of each card's record, by its key. */
  async stored() {
    const entries = await this.page.evaluate(() => Object.entries(localStorage));
    return Object.fromEntries(entries.filter(([key]) => key.startsWith(CARD_KEY)));
  }

  async records() {
    return Object.values(await this.stored()).map((text) => JSON.parse(text));
  }

  store(entries) {
    return this.page.evaluate((all) => Object.assign(localStorage, all) && null, entries);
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
    const [{ guid, suggestedFilename: name }] = await Promise.all([begun, ended]);
    await session.detach();
    const path = join(this.folder, guid);
    return { name, path, bytes: await readFile(path) };
  }

  export(kind) {
    return this.download(async () => {
      await this.visit.click("export");
      await this.visit.click(`export-${kind}`);
    });
  }
}

// Starts a browser, and drives the page as a visitor would.
import assert from "node:assert/strict";

import puppeteer from "puppeteer-core";

import { click } from "./pointer.js";
import { serveSite } from "./site.js";
import { LONG_PATIENCE_MS, PATIENCE_MS, explainWaits } from "./waiting.js";

/** How long each browser's pages wait for something. */
const patience = new WeakMap();

async function launch(options, ms) {
  // The margin lets a wait end by itself, with a better message than the protocol's.
  const browser = await puppeteer.launch({ ...options, protocolTimeout: ms + 10_000 });
  patience.set(browser, ms);
  return browser;
}

export function executable(setting) {
  const path = process.env[setting];
  if (!path) throw new Error(`set ${setting} to the program's path, or run "cargo xtask test"`);
  return path;
}

/** With `webgpu`, it has an adapter, if only a software one. Without, it has none. */
export function launchChromium({ webgpu = false } = {}) {
  const args = [
    // Drawing the page itself on a software adapter is slow.
    ...(webgpu ? ["--enable-unsafe-webgpu", "--disable-gpu-compositing"] : ["--disable-gpu"]),
    "--disable-component-update",
    "--disable-quic",
    // Chromium refuses to start as root with its sandbox.
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  ];
  return launch({ executablePath: executable("CHROMIUM"), args }, webgpu ? LONG_PATIENCE_MS : PATIENCE_MS);
}

export function launchFirefox() {
  return launch({ browser: "firefox", executablePath: executable("FIREFOX") }, PATIENCE_MS);
}

export const part = (id) => `[data-testid="${id}"]`;

/** Runs in the page, until the control is there and no dialog covers it. */
function enter(selector, text) {
  const control = document.querySelector(selector);
  if (!control || document.querySelector("dialog:modal")) return false;
  if (control.tagName === "SELECT") {
    control.value = text;
    for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
    return control.value === text;
  }
  control.focus();
  control.select();
  document.execCommand(text ? "insertText" : "delete", false, text);
  return document.activeElement === control;
}

/** One tab on the page, with a server of its own. */
export class Visit {
  /** Every URL that the page or its workers asked for, but for those of data that they held. */
  requests = [];
  /** Exceptions that nothing caught. */
  errors = [];
  /** What the page's content security policy refused. Closing the visit fails if there is any. */
  violations = [];

  /**
   * Takes the options of `serveSite` too. With `site`, it visits that and starts no server.
   * `prepare(page, site)` runs before the page opens. Unless `waits` is false, it waits for the form.
   */
  static async open(browser, { query = "", overrides, viewport, site, prepare, waits = true, ...hosting } = {}) {
    const visit = new Visit();
    visit.site = site ?? (visit.ownSite = await serveSite(overrides, hosting));
    const page = (visit.page = await browser.newPage());
    page.setDefaultTimeout(patience.get(browser));
    explainWaits(page);
    page.on("request", (request) => /^(blob|data):/.test(request.url()) || visit.requests.push(request.url()));
    page.on("pageerror", (error) => visit.errors.push(error.message));
    page.on("console", (line) => /Content.Security.Policy/i.test(line.text()) && visit.violations.push(line.text()));
    await page.setViewport(viewport ?? { width: 1280, height: 900 });
    await prepare?.(page, visit.site);
    await page.goto(visit.site.url + query);
    if (waits) await visit.started();
    return visit;
  }

  /** Opens the page for as long as a test lasts. */
  static async during(test, browser, options) {
    const visit = await Visit.open(browser, options);
    test.after(() => visit.close());
    return visit;
  }

  async close() {
    if (!this.page.isClosed()) await this.page.close();
    this.ownSite?.close();
    assert.deepEqual(this.violations, [], "the content security policy was violated");
  }

  /** Waits until both halves of the page's own module run and have read My cards, or one has failed to. */
  async started() {
    await this.page.waitForSelector("#placeholder", { hidden: true });
    await this.without('.results > .pending, .keep-tools[aria-busy="true"]');
  }

  /** Waits until nothing matches, be it hidden or not. */
  without(selector) {
    return this.page.waitForFunction((it) => !document.querySelector(it), { polling: "mutation" }, selector);
  }

  /** Waits until all work is stored. Before that, leaving the page would raise a question. */
  saved() {
    return this.page.waitForFunction(() => dispatchEvent(new Event("beforeunload", { cancelable: true })), { polling: 20 });
  }

  /** Reloads the page, by a click on `button` if one is given. */
  async reload(button) {
    const { page } = this;
    await this.saved();
    await (button ? Promise.all([page.waitForNavigation(), page.locator(button).click()]) : page.reload());
    await this.started();
  }

  find(id) {
    return this.page.waitForSelector(part(id));
  }

  async has(id) {
    return (await this.page.$(part(id))) !== null;
  }

  click(id) {
    return this.clickOn(part(id));
  }

  clickOn(selector) {
    return click(this.page, selector);
  }

  async text(id) {
    return (await this.find(id)).evaluate((element) => element.textContent);
  }

  texts(id) {
    return this.page.$$eval(part(id), (elements) => elements.map((e) => e.textContent));
  }

  async value(field) {
    return (await this.find(`card-${field}`)).evaluate((element) => element.value);
  }

  /** Enters or selects each of a card's fields. */
  async fill(card) {
    for (const [field, value] of Object.entries(card)) {
      await this.page.waitForFunction(enter, { polling: 20 }, part(`card-${field}`), String(value));
    }
  }

  /** Waits for a selector, and fails at once if the page reports trouble instead. */
  async expect(selector) {
    await this.page.waitForSelector(`${selector}, ${part("trouble")}`);
    if (await this.has("trouble")) throw new Error(await this.text("trouble"));
  }

  ready() {
    return this.expect(`${part("backend")}[data-status="ready"]`);
  }

  async verdict() {
    await this.expect(part("verdict"));
    return this.text("verdict");
  }

  /** Presses Generate, and gives the verdict. */
  async generate() {
    await this.click("generate");
    return this.verdict();
  }
}

// What a first visit to the site, as built, downloads before the page can give a verdict.
import { Visit } from "./browser.js";
import { PLAIN_CARD } from "./scripted.js";
import { built } from "./site.js";

export const MOST_BYTES = 12_000_000;

/** Runs in the page: it holds back the tester's first word, until `window.releaseTester()`. */
function holdTester() {
  const held = new Promise((resolve) => (window.releaseTester = resolve));
  window.Worker = class extends Worker {
    constructor(url) {
      super(url);
      if (!String(url).endsWith("#tester-worker.js")) return;
      const hold = (event) => {
        event.stopImmediatePropagation();
        window.isTesterHeld = true;
        held.then(() => this.dispatchEvent(new MessageEvent("message", { data: event.data })));
      };
      this.addEventListener("message", hold, { once: true });
    }
  };
}

/**
 * The files that the host was asked for up to the last moment before a verdict is possible, and their
 * bytes. From then on the host gives nothing, so the verdict shows that they were enough.
 */
export async function firstVerdict(browser) {
  const prepare = (page) => page.evaluateOnNewDocument(holdTester);
  const visit = await Visit.open(browser, { asBuilt: true, prepare });
  try {
    await visit.fill(PLAIN_CARD);
    await visit.ready();
    await visit.page.waitForFunction(() => window.isTesterHeld);
    await visit.page.waitForNetworkIdle();
    const files = visit.site.asked.toSorted();
    visit.site.close();
    await visit.page.evaluate(() => window.releaseTester());
    const verdict = await visit.generate();
    const bodies = await Promise.all(files.map(built));
    return { files, bytes: bodies.reduce((sum, { length }) => sum + length, 0), verdict };
  } finally {
    await visit.close();
  }
}

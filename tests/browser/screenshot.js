// Writes docs/screenshot.png from a live run of an example card: `cargo xtask screenshot [NAME]`.
import { fileURLToPath } from "node:url";

import { Visit, launchChromium, part } from "./support/browser.js";

const path = fileURLToPath(new URL("../../docs/screenshot.png", import.meta.url));
const [name] = process.argv.slice(2);

const browser = await launchChromium();
const viewport = { width: 1360, height: 800, deviceScaleFactor: 1.5 };
const visit = await Visit.open(browser, { query: "?backend=cpu", viewport });
try {
  await visit.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "light" }]);
  await visit.ready();
  const names = await visit.texts("example");
  const index = name ? names.indexOf(name) : 0;
  if (index < 0) throw new Error(`no example is named "${name}": use one of ${names.join(", ")}`);
  await (await visit.page.$$(part("example")))[index].click();
  const verdict = await visit.generate();
  await visit.find("replayer");
  await visit.page.mouse.move(0, 0);
  await visit.page.evaluate(() => scrollTo({ top: 0, behavior: "instant" }));
  await visit.page.screenshot({ path, fullPage: true });
  console.log(`${path}: ${names[index]} ${verdict}`);
} finally {
  await visit.close();
  await browser.close();
}

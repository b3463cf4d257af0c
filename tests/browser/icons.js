// Draws public/icons/ from public/icon.svg: `CHROMIUM=... npm run icons`.
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";

import { launchChromium } from "./support/browser.js";

const PUBLIC = new URL("../../public/", import.meta.url);
/** A launcher may crop a maskable icon to a circle, so it has a margin and a background. */
const MASKABLE = "padding: 19vw; background: #f4f1ea";

const svg = await readFile(new URL("icon.svg", PUBLIC), "utf8");
const browser = await launchChromium();
try {
  const page = await browser.newPage();
  for (const [name, size, style] of [["icon", 192, ""], ["icon", 512, ""], ["maskable", 512, MASKABLE]]) {
    await page.setViewport({ width: size, height: size });
    await page.setContent(`<!doctype html><body style="display: grid; margin: 0; ${style}">${svg}`);
    const path = fileURLToPath(new URL(`icons/${name}-${size}.png`, PUBLIC));
    await page.screenshot({ path, omitBackground: true });
  }
} finally {
  await browser.close();
}

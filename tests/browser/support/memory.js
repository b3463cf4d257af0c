// How much memory a tab holds.
import { execFileSync } from "node:child_process";

/** The resident size of the tab's process, which holds the page and its workers. */
export async function memoryMb(browser, page) {
  await (await page.createCDPSession()).send("HeapProfiler.collectGarbage");
  const session = await browser.target().createCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const ids = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  const sizes = execFileSync("ps", ["-o", "rss=", "-p", ids.join()], { encoding: "utf8" });
  return Math.round((Math.max(...sizes.trim().split(/\s+/)) * 1024) / 1e6);
}

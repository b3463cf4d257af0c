// Checks a page's accessibility with axe-core.
import assert from "node:assert/strict";

import axe from "axe-core";

/** Fails on any serious or critical finding in the page as it stands, in either theme. */
export async function assertAccessible(page) {
  // Evaluated, as the page's content security policy allows no script to be added.
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  for (const theme of ["dark", "light"]) {
    await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: theme }]);
    const { violations } = await page.evaluate(() =>
      window.axe.run({ resultTypes: ["violations"], preload: false }),
    );
    const findings = violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map((node) => `${theme}: ${id}: ${node.target}: ${node.failureSummary}`));
    assert.deepEqual(findings, []);
  }
}

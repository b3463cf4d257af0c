// Checks a page's accessibility with axe-core.
import assert from "node:assert/strict";

import axe from "axe-core";

/** Runs in the page. */
async function examine(rules) {
  // What is fading in or out has too little contrast on its way.
  for (const animation of document.getAnimations()) {
    if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
  }
  const { violations } = await window.axe.run({ resultTypes: ["violations"], preload: false, ...rules });
  return violations;
}

/** Fails on any serious or critical finding in the page as it stands, in either theme. */
export async function assertAccessible(page) {
  // Evaluated, as the page's content security policy allows no script to be added.
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  // A theme changes only colours.
  for (const [theme, rules] of [["dark", {}], ["light", { runOnly: ["color-contrast", "link-in-text-block"] }]]) {
    await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: theme }]);
    const violations = await page.evaluate(examine, rules);
    const findings = violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map((node) => `${theme}: ${id}: ${node.target}: ${node.failureSummary}`));
    assert.deepEqual(findings, []);
  }
}

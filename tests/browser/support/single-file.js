// release/showcase.html, as someone would find it on a USB stick.
import assert from "node:assert/strict";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

import { builtManifest, manifestOf } from "./site.js";

const PATH =
  process.env.CODEGEN_TEST_SHOWCASE ?? fileURLToPath(new URL("../../../release/showcase.html", import.meta.url));
const ADVICE = 'run "cargo xtask package showcase --no-build"';

export async function singleFile() {
  const html = await readFile(PATH).catch(() => assert.fail(`there is no ${PATH}: ${ADVICE}`));
  assert.deepEqual(manifestOf(html).files, (await builtManifest()).files, `${PATH} is older than dist/: ${ADVICE}`);
  return html;
}

/** A `site` for a `Visit`: the file alone in a folder, for as long as a test lasts. */
export async function onStick(test, html) {
  const folder = await mkdtemp(join(tmpdir(), "my USB stick "));
  test.after(() => rm(folder, { recursive: true }));
  const path = join(folder, "the showcase.html");
  await writeFile(path, html);
  return { url: pathToFileURL(path).href };
}

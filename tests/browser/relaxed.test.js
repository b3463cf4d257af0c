// The model's integer kernels, in a browser with relaxed SIMD and in one without.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { Visit, launchChromium } from "./support/browser.js";
import { PLAIN_CARD, patchedModel } from "./support/scripted.js";

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

/** Runs in the worker, whose only synchronous compilation is that of the relaxed kernel. */
function watch(hasRelaxed) {
  self.seen = { compilations: 0, replies: [] };
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Module, [bytes]) {
      if (!hasRelaxed) throw new WebAssembly.CompileError("invalid opcode");
      const module = new Module(bytes);
      self.seen.compilations++;
      return module;
    },
  });
  const post = self.postMessage;
  self.postMessage = (text) => {
    if (text.startsWith('{"kind":"done"')) self.seen.replies.push(text);
    post.call(self, text);
  };
}

test("programs and scores are the same to the last bit without relaxed SIMD", async (t) => {
  const seen = [];
  for (const hasRelaxed of [true, false]) {
    const visit = await Visit.during(t, browser, { overrides: patchedModel(watch, hasRelaxed) });
    await visit.fill(PLAIN_CARD);
    await visit.ready();
    assert.match(await visit.generate(), /^passes/);
    const worker = visit.page.workers().find((it) => it.url().endsWith("model-worker.js"));
    seen.push(await worker.evaluate(() => self.seen));
  }
  const [relaxed, plain] = seen;
  assert.deepEqual([relaxed.compilations, plain.compilations], [1, 0]);
  assert.match(relaxed.replies[0], /"score":/);
  assert.deepEqual(relaxed.replies, plain.replies);
});

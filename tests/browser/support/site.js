// Serves dist/ on loopback as a plain static host would: under a sub-path, with no special headers.
import { once } from "node:events";
import { readFile, readdir } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const DIST =
  process.env.CODEGEN_TEST_DIST ?? fileURLToPath(new URL("../../../dist/", import.meta.url));
const SUB_PATH = "/demos/cards/";
const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * `overrides` maps a file's name to a function that gives the body to send in its place, or an
 * HTTP status, or nothing for the real file. It may be async, and gets the count of earlier requests.
 */
export async function serveSite(overrides = {}) {
  const files = await readdir(DIST);
  const counts = new Map();
  const missing = [];

  async function content(path) {
    const name = path.startsWith(SUB_PATH) && (path.slice(SUB_PATH.length) || "index.html");
    const earlier = counts.get(name) ?? 0;
    counts.set(name, earlier + 1);
    const override = await overrides[name]?.(earlier);
    if (override !== undefined) return [name, override];
    if (files.includes(name)) return [name, await readFile(join(DIST, name))];
    missing.push(path);
    return [name, 404];
  }

  const server = createServer(async (request, response) => {
    const [name, body] = await content(request.url.split("?")[0]);
    if (typeof body === "number") return response.writeHead(body).end();
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    response.writeHead(200, { "Content-Type": type }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}${SUB_PATH}`,
    missing,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

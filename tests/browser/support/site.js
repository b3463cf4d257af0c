// Serves dist/ on loopback as a plain static host would: under a sub-path, with no special headers.
import { createHash } from "node:crypto";
import { readFile, readdir } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";

export const DIST =
  process.env.CODEGEN_TEST_DIST ?? fileURLToPath(new URL("../../../dist/", import.meta.url));
const SUB_PATH = "/demos/cards/";
const MANIFEST = /(?<=id="site-manifest">).*?(?=<\/script>)/s;
const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Every file in dist/, by its URL relative to the page. */
export async function builtFiles() {
  const entries = await readdir(DIST, { recursive: true, withFileTypes: true });
  const name = (entry) => relative(DIST, join(entry.parentPath, entry.name)).replaceAll(sep, "/");
  return entries.filter((entry) => entry.isFile()).map(name);
}

export const built = (name) => readFile(join(DIST, name));

export const manifestOf = (html) => JSON.parse(String(html).match(MANIFEST));

export const builtManifest = async () => manifestOf(await built("index.html"));

const sha256 = (body) => createHash("sha256").update(body).digest("base64");

export function entryOf(body, gzipped = body) {
  return { size: Buffer.byteLength(body), sha256: sha256(body), gzip_size: Buffer.byteLength(gzipped) };
}

/** An override or a fault for the first request only. */
export const once = (body) => (earlier) => (earlier === 0 ? body : undefined);

/** Hashed here, so that a module copied into dist/ from another build runs. */
const entries = new Map();
function builtEntry(name) {
  if (!entries.has(name)) entries.set(name, built(name).then((body) => entryOf(body)));
  return entries.get(name);
}

/**
 * `overrides` and `faults` map a file's name to a function, which may be async and gets the count of
 * earlier requests. It gives the body to send in the file's place, or an HTTP status, or a function
 * that answers by itself given `(response, realBody)`, or nothing for the real file.
 *
 * The page takes an override for the real thing, and a worker's script is asked for again for each
 * worker; `null` in place of the function takes the file out of the build. A fault is held to the
 * real file's hash.
 *
 * The page asks for `NAME.gz`, which counts as `NAME`. To save time it gets the plain file, as from a
 * host whose encoding the browser has undone, unless `gzipped` is set.
 *
 * The page keeps no copy and has no service worker unless `offline` is set. `asBuilt` serves its
 * manifest untouched.
 */
export async function serveSite(overrides = {}, options = {}) {
  const { faults = {}, offline = false, stallSeconds = 600, headers = {}, asBuilt = false, gzipped = asBuilt } = options;
  const files = await builtFiles();
  const manifest = await builtManifest();
  const counts = new Map();
  const deployed = {};

  const isStandIn = (name) => name.endsWith("-worker.js") && overrides[name] && name in manifest.files;
  const standIn = (name) => `importScripts("${site.url}${name}?override");`;

  async function entry(name) {
    if (name in deployed) return entryOf(deployed[name]);
    if (isStandIn(name)) return entryOf(standIn(name));
    const real = files.includes(name) ? await builtEntry(name) : entryOf("");
    if (overrides[name]) return { ...real, sha256: null };
    return gzipped ? { ...real, gzip_size: manifest.files[name].gzip_size } : real;
  }

  async function page() {
    const names = Object.keys({ ...manifest.files, ...overrides }).filter((it) => overrides[it] !== null);
    const listed = Object.fromEntries(await Promise.all(names.map(async (it) => [it, await entry(it)])));
    const version = sha256(JSON.stringify(listed));
    const served = { ...manifest, version, offline, stall_seconds: stallSeconds, files: listed };
    return String(await built("index.html")).replace(MANIFEST, () => JSON.stringify(served));
  }

  function real(name, asked) {
    if (name === "index.html" && !asBuilt) return page();
    if (name in deployed) return deployed[name];
    if (files.includes(name) && overrides[name] !== null) return built(gzipped ? asked : name);
    site.missing.push(name);
    return 404;
  }

  async function content(name, asked, query) {
    if (isStandIn(name) && query !== "override") return standIn(name);
    const earlier = counts.get(name) ?? 0;
    counts.set(name, earlier + 1);
    return (await (overrides[name] ?? faults[name])?.(earlier)) ?? real(name, asked);
  }

  const server = createServer(async (request, response) => {
    const [path, query] = request.url.split("?");
    const asked = path.startsWith(site.path) ? path.slice(site.path.length) || "index.html" : path;
    site.asked.push(asked);
    const name = asked.replace(/\.gz$/, "");
    const body = await content(name, asked, query);
    if (typeof body === "number") return response.writeHead(body).end();
    response.setHeader("Content-Type", TYPES[extname(asked)] ?? "application/octet-stream");
    if (typeof body === "function") return body(response, await real(name, asked));
    response.writeHead(200, headers).end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const site = {
    /** A test may move the site, to have another at the same origin. */
    path: SUB_PATH,
    get url() {
      return origin + site.path;
    },
    missing: [],
    /** Each request, as the file in dist/ that it names. */
    asked: [],
    /** How often each file was asked for. */
    counts,
    faults,
    /** Publishes a new version, in which these files have these bodies. */
    deploy: (bodies) => Object.assign(deployed, bodies),
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
  const origin = `http://127.0.0.1:${server.address().port}`;
  return site;
}

// The site's files, each read once for all of the page's wasm modules. `ui::assets` is its Rust face.
// This folder's scripts are joined into one, inside the page, as they must run before any download.
// Either hosted.js or embedded.js supplies `transfer` and `keep`.
/* global keep, transfer */
/* exported amount, announce, assets, inflate, manifest, quiet, siteStatus */

const manifest = JSON.parse(document.getElementById("site-manifest").textContent);

/** As `ui::assets::Status`. Each change is followed by a `site-status` event on the window. */
const siteStatus = { loaded: 0, total: 0, mismatch: false, update: false, offline: false };

/** The transfers that the page has asked for since it last waited for none. */
const batch = new Set();
const waiting = new Set();
let announcing;

/** At most ten times a second, as each event costs a redraw. */
function announce() {
  announcing ??= setTimeout(() => {
    announcing = undefined;
    const sum = (field) => [...batch].reduce((bytes, file) => bytes + file[field], 0);
    Object.assign(siteStatus, { loaded: sum("loaded"), total: sum("size") });
    dispatchEvent(new Event("site-status"));
  }, 100);
}

/** Resolves once the page waits for no file. */
async function quiet() {
  while (waiting.size) await Promise.allSettled([...waiting].map(({ bytes }) => bytes));
}

const amount = (bytes) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`);

const inflate = (stream) => new Response(stream.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();

async function read(name) {
  if (!assets.has(name)) throw new Error("it is not part of this build of the site");
  const file = transfer(name, manifest.files[name]);
  batch.add(file);
  waiting.add(file);
  announce();
  try {
    return await file.bytes;
  } catch (error) {
    batch.delete(file);
    throw error;
  } finally {
    waiting.delete(file);
    if (!waiting.size) batch.clear();
    announce();
  }
}

/** Remembers each name's result, but not a failure, so that the visitor can try again. */
function once(make) {
  const made = new Map();
  return (name) => {
    if (!made.has(name)) {
      made.set(name, make(name));
      made.get(name).catch(() => made.delete(name));
    }
    return made.get(name);
  };
}

const assets = (window.siteAssets = {
  status: siteStatus,
  keep,
  has: (name) => Object.hasOwn(manifest.files, name),

  blob: once(async (name) => {
    return new Blob([await read(name)], { type: name.endsWith(".js") ? "text/javascript" : "" });
  }),

  // The fragment names it in the browser's tools.
  url: once(async (name) => `${URL.createObjectURL(await assets.blob(name))}#${name}`),

  module: once(async (name) => WebAssembly.compile(await read(name))),

  run: once(async (name) => {
    const script = Object.assign(document.createElement("script"), { src: await assets.url(name) });
    await new Promise((resolve, reject) => {
      script.onload = resolve;
      script.onerror = () => reject(new Error("the browser would not run it"));
      document.head.append(script);
    });
  }),
});

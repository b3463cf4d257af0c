// The files of a hosted site: from Cache storage or else the host. It keeps a whole version there for
// use offline, and watches for the next.
//
// A file is stored under its name and hash, so no version can be handed another's. A version's page
// is stored last, and only when all its files are there; the service worker serves nothing else.
/* global announce, download, hostsPage, manifest, quiet, readChecked, siteStatus */
/* exported keep, transfer */

/** As in service-worker.js. Sites that share an origin each have their own. */
const CACHE_NAME = `codegen-test 1 ${new URL(".", location).pathname}`;
const PAGE_KEY = new URL("index.html", location).href;
const CHECK_INTERVAL_MS = 3_600_000;

const keyOf = (name, { sha256 }) => new URL(`${name}?${encodeURIComponent(sha256)}`, PAGE_KEY).href;
const keysOf = ({ files }) => Object.entries(files).map(([name, entry]) => keyOf(name, entry));

/** The visitor need not hear of it: the page runs without a copy, and any older one stands. */
const notKept = (error) => console.info("The offline copy was not renewed:", error);

/** The desktop app has every file built in. */
const keeps = manifest.offline && !window.desktop;
const cache = keeps ? openCache().catch(notKept) : Promise.resolve();
let isFull = false;

/** While the tab lives, it holds a lock that lists its files, which other tabs then leave alone. */
async function openCache() {
  await new Promise((held, refused) => {
    const hold = () => new Promise(() => held());
    navigator.locks.request(keysOf(manifest).join(" "), { mode: "shared" }, hold).catch(refused);
  });
  return caches.open(CACHE_NAME);
}

/** Those in progress, so that the page and the offline copy share one download. */
const transfers = new Map();

function transfer(name, entry) {
  const key = keyOf(name, entry);
  if (transfers.has(key)) return transfers.get(key);
  const file = { size: entry.gzip_size, loaded: 0 };
  let storing;
  const fromCache = async () => readChecked(await (await cache).match(key), entry, file);
  file.bytes = fromCache().catch(async () => {
    file.loaded = 0;
    const bytes = await download(name, entry, file);
    storing = cache.then((it) => it?.put(key, new Response(bytes))).catch(() => (isFull = true));
    return bytes;
  });
  const forget = () => transfers.delete(key);
  file.stored = file.bytes.then(() => storing).then(forget, forget);
  transfers.set(key, file);
  return file;
}

/** Makes that version the offline copy, if there is room. It gives way to what the page is waiting for. */
async function keepVersion(store, page) {
  for (const [name, entry] of Object.entries(page.manifest.files)) {
    await quiet();
    if (await store.match(keyOf(name, entry))) continue;
    await transfers.get(keyOf(name, entry))?.stored;
    if (isFull) return;
    if (await store.match(keyOf(name, entry))) continue;
    const file = transfer(name, entry);
    await Promise.all([file.bytes, file.stored]);
  }
  if (isFull) return;
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  await store.put(PAGE_KEY, new Response(page.html, { headers }));
  await prune(store, [PAGE_KEY, ...keysOf(page.manifest)]);
}

async function prune(store, wanted) {
  const { held } = await navigator.locks.query();
  const inUse = new Set([...wanted, ...held.flatMap(({ name }) => name.split(" "))]);
  for (const { url } of await store.keys()) if (!inUse.has(url)) await store.delete(url);
}

async function synchronise() {
  const store = await cache;
  const work = async () => {
    const page = await hostsPage();
    // A half-deployed version throws here, so it is neither kept nor announced.
    if (store && page.manifest.format === manifest.format) await keepVersion(store, page);
    siteStatus.update = page.manifest.version !== manifest.version;
    announce();
  };
  // One tab at a time, or one would prune what another is storing.
  await (store ? navigator.locks.request(CACHE_NAME, work) : work()).catch(notKept);
  if (await store?.match(PAGE_KEY)) startServiceWorker().catch(notKept);
}

async function startServiceWorker() {
  if (siteStatus.offline || !navigator.serviceWorker) return;
  await navigator.serviceWorker.register("service-worker.js");
  await navigator.serviceWorker.ready;
  siteStatus.offline = true;
  announce();
}

/** The latest look at the host, once the page has asked for them. */
let last;

/** The page calls it when a first verdict is possible. */
function keep() {
  if (!keeps || last) return;
  // Not in the page from the start, as the browser would fetch it and its icons at once.
  const offerInstall = () =>
    document.head.append(Object.assign(document.createElement("link"), { rel: "manifest", href: "app.webmanifest" }));
  last = quiet().then(offerInstall);
  const check = () => (last = last.then(synchronise).catch(notKept));
  check();
  setInterval(check, CHECK_INTERVAL_MS);
  addEventListener("online", check);
  document.addEventListener("visibilitychange", () => document.hidden || check());
}

// One file from the host, gzipped, and held to its size and hash in the manifest, or the reason why not.
/* global amount, announce, inflate, manifest, siteStatus */
/* exported download, hostsPage, readChecked */

const GZIP_MARK = 0x1f;
const PAGE_URL = location.origin + location.pathname;

/** When any download last moved. One that waits its turn behind others has not stalled. */
let lastMoved = 0;
/** The files that have failed, of which the browser's HTTP cache may hold a bad copy. */
const suspect = new Set();

/** The content is not what the manifest says. */
class Mismatch extends Error {}

async function download(name, entry, progress) {
  const abort = new AbortController();
  lastMoved = Date.now();
  const watchdog = setInterval(() => {
    if (Date.now() - lastMoved > manifest.stall_seconds * 1000) abort.abort();
  }, 1000);
  try {
    const cache = suspect.has(name) ? "reload" : "no-cache";
    const response = await fetch(`${name}.gz`, { cache, signal: abort.signal });
    if (!response.ok) throw new Mismatch(`the server answered ${response.status}`);
    return await readChecked(response, entry, progress);
  } catch (error) {
    suspect.add(name);
    const place = `${amount(progress.loaded)} of ${amount(entry.gzip_size)}`;
    if (abort.signal.aborted) throw new Error(`it stalled at ${place}`, { cause: error });
    if (error instanceof Mismatch) throw await explain(name, entry, error);
    const cause = progress.loaded ? `the connection broke at ${place}` : "the server cannot be reached";
    throw new Error(cause, { cause: error });
  } finally {
    clearInterval(watchdog);
    abort.abort();
  }
}

/** The host may simply have moved on to another version, which only a reload can follow. */
async function explain(name, entry, error) {
  const page = await hostsPage().catch(() => null);
  const isReplaced = page && page.manifest.files?.[name]?.sha256 !== entry.sha256;
  if (entry === manifest.files[name]) siteStatus.mismatch = true;
  return isReplaced ? new Error("the site has been updated since this page was opened") : error;
}

/**
 * The body may be gzipped or not: the cache's is not, and the browser has already inflated that of
 * a host which calls a `.gz` file an encoding. No file of ours begins as gzip does.
 */
async function readChecked(response, { size, sha256, gzip_size }, progress) {
  const chunks = [];
  const isGzipped = () => chunks[0]?.[0] === GZIP_MARK;
  const reader = response.body.getReader();
  let [length, share] = [0, 0];
  for (let chunk; (chunk = (await reader.read()).value); ) {
    chunks.push(chunk);
    length += chunk.length;
    share = length / (isGzipped() ? gzip_size : size);
    [progress.loaded, lastMoved] = [Math.round(Math.min(share, 1) * gzip_size), Date.now()];
    announce();
    if (sha256 && length > Math.max(size, gzip_size)) break;
  }
  const body = new Blob(chunks);
  const bytes = await (isGzipped() ? inflate(body.stream()).catch(() => null) : body.arrayBuffer());
  if (bytes && (!sha256 || (bytes.byteLength === size && (await hasHash(bytes, sha256))))) return bytes;

  if (/^\s*<[!a-z]/i.test(await body.slice(0, 256).text())) {
    throw new Mismatch("the server sent a web page in its place");
  }
  const fault = share < 1 ? `cut short at ${amount(progress.loaded)} of ${amount(gzip_size)}` : "damaged";
  throw new Mismatch(`it is ${fault}, or belongs to another version of the site`);
}

async function hasHash(bytes, sha256) {
  if (crypto.subtle) {
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
    return btoa(String.fromCharCode(...digest)) === sha256;
  }
  // Plain HTTP has no `crypto.subtle`, but `fetch` can check a hash there too.
  const url = URL.createObjectURL(new Blob([bytes]));
  const response = await fetch(url, { integrity: `sha256-${sha256}` }).catch(() => null);
  URL.revokeObjectURL(url);
  return response !== null;
}

/** The page that the host serves now, and its manifest. It fails unless all of it arrives. */
async function hostsPage() {
  const signal = AbortSignal.timeout(manifest.stall_seconds * 1000);
  const html = await (await fetch(PAGE_URL, { cache: "no-cache", signal })).text();
  const [, json] = html.match(/id="site-manifest">(.*?)<\/script>.*<\/html>/s) ?? [];
  if (!json) throw new Error("the host did not send the whole page");
  return { html, manifest: JSON.parse(json) };
}

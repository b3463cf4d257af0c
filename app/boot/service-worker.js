// Lets the page open with no network. It serves only the page, which names every other file by its
// hash and finds them itself (loader/hosted.js). So it belongs to no version, and cannot mix two.

const SCOPE = new URL(self.registration.scope).pathname;
const CACHE_NAME = `codegen-test 1 ${SCOPE}`;
/** How long a connection that is up but useless may keep the visitor from the stored copy. */
const PATIENCE_MS = 4000;

/** The host's page if it answers, so that a reload always brings the newest version. */
async function page(request) {
  const fresh = fetch(request, { cache: "no-cache" });
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([fresh, late]).catch(() => null);
  if (answer && answer.status < 500) return answer;
  const stored = await caches.match("index.html", { cacheName: CACHE_NAME }).catch(() => null);
  return stored ?? fresh;
}

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("fetch", (event) => {
  const { mode, url } = event.request;
  const isPage = [SCOPE, `${SCOPE}index.html`].includes(new URL(url).pathname);
  if (mode === "navigate" && isPage) event.respondWith(page(event.request));
});

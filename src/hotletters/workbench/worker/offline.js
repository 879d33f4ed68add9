// @ts-check
// The service worker: keeps one version of the workbench, whole, for when there is no network.
// `publish` puts PUBLISHED before this script, so each new version is a new script to the browser.

/**
 * TypeScript's own types for workers cannot stand beside those for pages.
 * @typedef {object} WorkerEvent
 * @property {Request} request
 * @property {(work: Promise<unknown>) => void} waitUntil
 * @property {(response: Promise<Response>) => void} respondWith
 * @typedef {object} Scope
 * @property {{ scope: string }} registration
 * @property {{ claim: () => Promise<void> }} clients
 * @property {() => Promise<void>} skipWaiting
 * @property {(type: string, listener: (event: WorkerEvent) => void) => void} addEventListener
 */

const worker = /** @type {Scope} */ (/** @type {unknown} */ (self));
/** @type {{ version: string, files: string[] }} */
const { version, files } = Reflect.get(self, "PUBLISHED");
const { scope } = worker.registration;
const prefix = `hotletters-workbench ${scope} `;
const PAGE = `${scope}index.html`;
const PATIENCE_MS = 3000;

async function keepAll() {
  const cache = await caches.open(prefix + version);
  // Every name but the page's holds a digest, so a copy from an older version is still right.
  await Promise.all(
    files.map(async (name) => {
      const kept = await caches.match(scope + name);
      await (kept ? cache.put(scope + name, kept) : cache.add(scope + name));
    }),
  );
  const page = await fetch(scope, { cache: "no-cache" }).then((top) => (top.ok ? top : fetch(PAGE)));
  const text = await page.text();
  if (!text.includes(version)) throw new Error("The server is in the middle of an update.");
  await cache.put(PAGE, new Response(text, { headers: { "content-type": "text/html; charset=utf-8" } }));
  await worker.skipWaiting();
}

async function dropOlder() {
  const older = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== prefix + version);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** The newest page if the server gives one promptly, and otherwise the kept one. @param {Request} request */
async function page(request) {
  const fresh = fetch(request.url, { cache: "no-cache", redirect: "manual" });
  const kept = await caches.match(PAGE, { cacheName: prefix + version });
  if (!kept) return fresh;
  const usable = fresh.then((response) => (response.status < 400 ? response : kept)).catch(() => kept);
  return Promise.race([usable, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept))]);
}

worker.addEventListener("install", (event) => event.waitUntil(keepAll()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOlder()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const [address] = request.url.split(/[?#]/);
  if (address === scope || address === PAGE) event.respondWith(page(request));
  else if (files.some((name) => new URL(name, scope).href === address)) {
    event.respondWith(caches.match(address).then((kept) => kept ?? fetch(request)));
  }
});

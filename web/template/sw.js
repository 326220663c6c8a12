// Keeps the site for offline play. The page is asked of the network first, so a new release shows at
// the next load; every other file that changes with a release has its checksum in its address.
const settings = {{stow.settings}};
const PAGE = "index.html";
const PAGE_PATIENCE_MS = 3000;

// Other sites can share this origin, as on GitHub Pages. The runtime outlasts most releases.
const PREFIX = `stow ${registration.scope} `;
const GAME_CACHE = PREFIX + settings.release;
const RUNTIME_CACHE = PREFIX + settings.runtimeBase;
const runtimeBase = new URL(settings.runtimeBase, location.href).href;

async function keepRuntime(urls) {
  const cache = await caches.open(RUNTIME_CACHE);
  const kept = await Promise.all(urls.map((url) => cache.match(url, { ignoreVary: true })));
  await cache.addAll(urls.filter((_, index) => !kept[index]));
}

async function install() {
  const cache = await caches.open(GAME_CACHE);
  await cache.addAll(settings.files.map((path) => new Request(path, { cache: "no-cache" })));
  await keepRuntime(settings.runtimeFiles);
  await skipWaiting();
}

async function dropOldReleases() {
  const names = await caches.keys();
  const old = names.filter((name) => name.startsWith(PREFIX) && ![GAME_CACHE, RUNTIME_CACHE].includes(name));
  await Promise.all(old.map((name) => caches.delete(name)));
  await clients.claim();
}

async function page(request) {
  const kept = await caches.match(PAGE, { cacheName: GAME_CACHE });
  const fresh = fetch(request, { cache: "no-cache" });
  if (!kept) return fresh;
  const tooSlow = new Promise((resolve) => setTimeout(resolve, PAGE_PATIENCE_MS, kept));
  const usable = (response) => (response.ok || response.type === "opaqueredirect" ? response : kept);
  return Promise.race([fresh.then(usable, () => kept), tooSlow]);
}

async function file(request, cacheName) {
  return (await caches.match(request, { cacheName, ignoreVary: true })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(dropOldReleases()));

// Only the page knows which files a hosted runtime needed.
addEventListener("message", (event) => {
  event.waitUntil(keepRuntime(event.data.filter((url) => url.startsWith(runtimeBase))).catch(() => {}));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  const url = request.url.split(/[?#]/)[0];
  if (request.method !== "GET") return;
  if ([registration.scope, registration.scope + PAGE].includes(url)) event.respondWith(page(request));
  else if (url.startsWith(runtimeBase)) event.respondWith(file(request, RUNTIME_CACHE));
  else if (url.startsWith(registration.scope)) event.respondWith(file(request, GAME_CACHE));
});

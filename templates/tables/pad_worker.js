// The pad's service worker. It keeps a copy of the pad's page and files, so that a reload with no wifi works.
// The cache is named after the static files' version, so an upgrade installs a new worker and a new copy.
const CACHE = "pad {{ version|escapejs }}";
const PAGE = "{% url 'pad' %}";
const FILES = [{% for address in files %}"{{ address|escapejs }}", {% endfor %}];
const PATIENCE_MS = 3000;

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll([PAGE, ...FILES].map((address) => new Request(address, { cache: "reload" })));
  await self.skipWaiting();
}

async function activate() {
  const outdated = (await caches.keys()).filter((name) => name.startsWith("pad ") && name !== CACHE);
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await self.clients.claim();
}

function kept(address) {
  return caches.match(address, { cacheName: CACHE, ignoreVary: true });
}

// The site is asked first, so that an upgrade is seen at once. A weak signal can hang instead of failing.
async function page() {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), PATIENCE_MS);
  try {
    const response = await fetch(PAGE, { cache: "no-cache", signal: controller.signal });
    return response.ok ? response : await kept(PAGE);
  } catch {
    return kept(PAGE);
  } finally {
    clearTimeout(timer);
  }
}

async function file(request) {
  return (await kept(request.url)) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { pathname } = new URL(event.request.url);
  if (pathname === PAGE) event.respondWith(page());
  else if (FILES.includes(pathname)) event.respondWith(file(event.request));
});

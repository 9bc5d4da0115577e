// The pad's service worker keeps a copy of the pad's page and files, so that a reload with no wifi works.
// The cache is named after the static files' version, so an upgrade installs a new worker and a new copy.
const CACHE = "pad {{ version|escapejs }}";
const PAGE = "{% url 'pad' %}";
const FILES = [{% for address in files %}"{{ address|escapejs }}", {% endfor %}];
const TIMEOUT_MS = 3000;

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

function cached(address) {
  return caches.match(address, { cacheName: CACHE, ignoreVary: true });
}

// The site is asked first, so that an upgrade is seen at once. A weak signal can hang instead of failing.
async function fetchPage() {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(PAGE, { cache: "no-cache", signal: controller.signal });
    return response.ok ? response : await cached(PAGE);
  } catch {
    return cached(PAGE);
  } finally {
    clearTimeout(timer);
  }
}

async function fetchFile(request) {
  return (await cached(request.url)) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { pathname, search } = new URL(event.request.url);
  if (pathname === PAGE) event.respondWith(fetchPage());
  else if (FILES.includes(pathname + search)) event.respondWith(fetchFile(event.request));
});

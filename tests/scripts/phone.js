// This module stands in for what a browser gives the pad's modules: storage, the address and the network.
// A test file must import it before any of those modules, since storage.js looks for localStorage as it loads.
import { webcrypto } from "node:crypto";

const stored = Object.create({
  setItem(name, value) {
    this[name] = value;
  },
  removeItem(name) {
    delete this[name];
  },
});

/** `reply` is given each request, and returns a Response or throws. `requests` lists all that were tried. */
export const network = { reply: offline, requests: [] };
export const alerts = [];
/** These are the callbacks that the page has registered. A test calls them itself, so no real time passes. */
export const callbacks = { intervals: [], online: [] };

async function fetch(url, { headers, body }) {
  const request = { url, headers, body: body && JSON.parse(body) };
  network.requests.push(request);
  return network.reply(request);
}

export function offline() {
  throw new TypeError("Failed to fetch");
}

export function json(data, status = 200) {
  return new Response(JSON.stringify(data), { status });
}

export function goTo(address) {
  globalThis.location = new URL(address, globalThis.location);
}

// Newer versions of Node define some of these names as getters, which cannot be assigned to.
const globals = {
  localStorage: stored,
  crypto: webcrypto,
  document: { cookie: "" },
  history: { replaceState: (_state, _title, address) => goTo(address) },
  alert: (words) => alerts.push(words),
  setInterval: (callback) => callbacks.intervals.push(callback),
  addEventListener: (name, callback) => callbacks[name].push(callback),
  fetch,
};
for (const [name, value] of Object.entries(globals)) {
  Object.defineProperty(globalThis, name, { value, configurable: true, writable: true });
}

export function resetPhone() {
  for (const name of Object.keys(stored)) delete stored[name];
  Object.assign(network, { reply: offline, requests: [] });
  Object.assign(callbacks, { intervals: [], online: [] });
  alerts.length = 0;
  goTo("http://laptop.test:8000/pad/");
}

let tabCount = 0;

/** Load the outbox afresh, as a new tab would. Every tab shares the phone's storage. */
export function openOutbox() {
  tabCount += 1;
  return import(`../../league/static/league/pad/outbox.js?tab=${tabCount}`);
}

/** Wait until the page has stopped sending requests. */
export async function settled() {
  for (let quietTurns = 0, count = -1; quietTurns < 5; count = network.requests.length) {
    await new Promise(setImmediate);
    quietTurns = network.requests.length === count ? quietTurns + 1 : 0;
  }
}

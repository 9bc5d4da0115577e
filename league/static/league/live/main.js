// Keeps the live part of a page up to date, and shows a notice while it cannot.
import { follow } from "../lib/subscribe.js";

const POLL_MS = 5000;
const LONGEST_POLL_MS = 15000;
const LONGEST_TAP_MS = 600;
const live = document.getElementById("live");
const offlineNotice = document.getElementById("offline");
let { etag } = live.dataset;
let lastContactAt = Date.now();
let tapEndsAt = 0;
let updates = Promise.resolve();
let eventCount = 0;

// Replacing a button while a finger is on it would lose the tap.
live.addEventListener("pointerdown", () => {
  tapEndsAt = Date.now() + LONGEST_TAP_MS;
});

function afterAnyTap(update) {
  // `setTimeout` keeps only 32 bits of its delay, so a large negative one can become days.
  const pause = () => new Promise((resolve) => setTimeout(resolve, Math.max(0, tapEndsAt - Date.now())));
  updates = updates.then(pause).then(update).then(() => document.dispatchEvent(new Event("live-updated")));
}

// An update should not undo what the reader has scrolled to or unfolded.
function showWhole(html) {
  const unfolded = [...live.querySelectorAll("details[id][open]")].map((details) => details.id);
  const scrolled = [...live.querySelectorAll(".scroll[id]")].map((box) => ({ id: box.id, left: box.scrollLeft }));
  live.innerHTML = html;
  for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
  for (const { id, left } of scrolled) document.getElementById(id)?.scrollTo({ left });
}

function showParts(parts) {
  const template = document.createElement("template");
  template.innerHTML = parts.join("");
  for (const part of [...template.content.children]) document.getElementById(part.id)?.replaceWith(part);
}

function onEvent(data) {
  eventCount += 1;
  etag = data.etag;
  afterAnyTap(() => (data.parts ? showParts(data.parts) : showWhole(data.html)));
}

function onContact() {
  lastContactAt = Date.now();
  offlineNotice.hidden = true;
}

function showOffline() {
  offlineNotice.dataset.since = lastContactAt;
  offlineNotice.hidden = false;
  document.dispatchEvent(new Event("live-lost"));
}

// Resolves to whether the page is now up to date.
async function refresh() {
  const eventsBefore = eventCount;
  const headers = { "HX-Request": "true", "If-None-Match": etag };
  // On wifi that has gone silent, a request can wait for minutes before it fails.
  const signal = AbortSignal.timeout(LONGEST_POLL_MS);
  const response = await fetch(location.href, { headers, cache: "no-store", redirect: "manual", signal });
  // It has been deleted, or this visitor may no longer see it. The page that says so has no stream.
  if (response.status === 404) location.reload();
  if (response.status !== 200) return response.status === 304;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("live");
  // A stream that has opened meanwhile knows better.
  if (fresh && eventCount === eventsBefore) onEvent({ etag: fresh.dataset.etag, html: fresh.innerHTML });
  return fresh !== null;
}

async function poll() {
  const contactBefore = lastContactAt;
  const isUpToDate = await refresh().catch(() => false);
  if (isUpToDate) onContact();
  // A failure is old news if a stream has opened since the request began.
  else if (lastContactAt === contactBefore) showOffline();
}

follow({ url: location.href, headers: () => ({ "Last-Event-ID": etag }), onEvent, onContact, poll, pollMs: () => POLL_MS });

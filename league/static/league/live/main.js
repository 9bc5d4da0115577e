// This script keeps the live part of a page up to date, and shows a notice while it cannot.
import { all, byId } from "../lib/dom.js";
import { sleep } from "../lib/requests.js";
import { subscribe } from "../lib/subscribe.js";

const POLL_MS = 5000;
const LONGEST_POLL_MS = 15000;
const LONGEST_TAP_MS = 600;
const live = byId("live");
const offlineNotice = byId("offline");
let { etag } = live.dataset;
let lastContactAt = Date.now();
let tapEndsAt = 0;
let updates = Promise.resolve();
let eventCount = 0;

// Replacing a button while a finger is on it would lose the tap.
live.addEventListener("pointerdown", () => {
  tapEndsAt = Date.now() + LONGEST_TAP_MS;
});

/** @type {(update: () => void) => void} */
function afterAnyTap(update) {
  // `setTimeout` keeps only 32 bits of its delay, so a large negative one can become days.
  const pause = () => sleep(Math.max(0, tapEndsAt - Date.now()));
  updates = updates.then(pause).then(() => {
    const focusedId = live.contains(document.activeElement) ? document.activeElement.id : "";
    update();
    // The element that had the focus may have been replaced by one like it.
    if (focusedId) document.getElementById(focusedId)?.focus({ preventScroll: true });
    document.dispatchEvent(new Event("live-updated"));
  });
}

/** An update should not undo what the reader has scrolled to or unfolded. @type {(html: string) => void} */
function showWhole(html) {
  const unfolded = all("details[id][open]", live).map((details) => details.id);
  const scrolled = all(".scroll[id]", live).map((box) => ({ id: box.id, left: box.scrollLeft }));
  live.innerHTML = html;
  for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
  for (const { id, left } of scrolled) document.getElementById(id)?.scrollTo({ left });
}

/** @type {(parts: string[]) => void} */
function showParts(parts) {
  const template = document.createElement("template");
  template.innerHTML = parts.join("");
  for (const part of [...template.content.children]) document.getElementById(part.id)?.replaceWith(part);
}

/** @type {(data: { etag: string, html?: string, parts?: string[] }) => void} */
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
  offlineNotice.dataset.since = String(lastContactAt);
  offlineNotice.hidden = false;
  document.dispatchEvent(new Event("live-lost"));
}

// The result says whether the page is now up to date.
async function refresh() {
  const eventsBefore = eventCount;
  const headers = { "X-Refresh": "true", "If-None-Match": etag };
  // On wifi that has gone silent, a request can wait for minutes before it fails.
  const signal = AbortSignal.timeout(LONGEST_POLL_MS);
  const response = await fetch(location.href, { headers, cache: "no-store", redirect: "manual", signal });
  // It has been deleted, or this visitor may no longer see it. The page that says so has no stream.
  if (response.status === 404) location.reload();
  if (response.status !== 200) return response.status === 304;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("live");
  // An event that a stream has brought meanwhile is newer than this answer.
  if (fresh && eventCount === eventsBefore) onEvent({ etag: fresh.dataset.etag, html: fresh.innerHTML });
  return fresh !== null;
}

async function poll() {
  const contactBefore = lastContactAt;
  const isUpToDate = await refresh().catch(() => false);
  if (isUpToDate) onContact();
  // A failure no longer matters if a stream has opened since the request began.
  else if (lastContactAt === contactBefore) showOffline();
}

const headers = () => ({ "Last-Event-ID": etag });
subscribe({ url: location.href, headers, onEvent, onContact, poll, pollMs: () => POLL_MS });

// A table's score pad. It shows what the site last said, with whatever is still waiting on this phone on top.
import * as outbox from "./outbox.js";
import { ask, urlOf } from "./api.js";
import { areOneSide, forecast, inOrder, last } from "./forecast.js";
import { linkAt } from "./change-address.js";
import { draw, part } from "./view.js";
import { sentence, whoCleared } from "./messages.js";
import { authorisation } from "../lib/requests.js";
import * as storage from "../lib/storage.js";
import { follow } from "../lib/subscribe.js";

const POLL_MS = 3000;
const SHUT_OUT_POLL_MS = 10000;

// The organiser's page of a table has the pad in it, and gives the key. A phone gets it from the QR code.
const { key: embeddedKey, scannedKey } = document.getElementById("pad").dataset;
// A copy of the pad's page from before table cards loads this file by itself.
const key = embeddedKey ?? scannedKey ?? location.hash.slice(1);
const tableId = outbox.tableOf(key);
const storageName = `pad ${tableId}`;

const state = {
  table: storage.read(storageName), // what the site last said
  etag: null,
  isEmbedded: Boolean(embeddedKey),
  isOffline: false,
  isKept: storage.outlivesThePage,
  reopensOffline: false, // whether a service worker has a copy of this page
  notice: null, // something that another phone did, until the next tap
  shutOut: "", // why the link does not work
  fault: "", // why the site cannot save just now
  taps: [], // seat numbers, in the order of clearing
  tappedDeal: null, // the deal on show when the taps began
};

function game() {
  return forecast(state.table, outbox.waiting(tableId));
}

// Whether the players may have moved on to another game.
export function mayBeOver() {
  const { table, shutOut } = state;
  return !table || Boolean(shutOut) || !game().next || Boolean(table.people?.some((person) => person.next_table));
}

// The id of the table that is being scored. After a seating is published again, it is not the one in the key.
export function currentTable() {
  return Number(state.table?.table ?? tableId);
}

// Whether the game can no longer be scored, and nothing is waiting to be sent to it.
export function isFinishedWith() {
  return Boolean(state.shutOut) && outbox.waiting(tableId).length === 0;
}

function redraw() {
  const actions = { tap, settle, keepBoth, dispute, discard, discardAll, giveUp, redraw, retry: () => outbox.retry(key) };
  draw(state, outbox.waiting(tableId), actions);
}

function tapsAfter(seat) {
  const { table, taps } = state;
  const others = taps.filter((tapped) => !areOneSide(table, tapped, seat));
  if (taps.includes(seat)) return others;
  const onlyOneCanClear = !table.options.final_turn && !table.options.speed;
  return onlyOneCanClear ? [seat] : inOrder(table, [...others, seat]);
}

function tap(seat) {
  if (state.taps.length === 0) state.tappedDeal = game().next.deal;
  state.taps = tapsAfter(seat);
  state.notice = null;
  redraw();
}

function queue(path, body) {
  outbox.add(key, path, body, whoCleared(state.table, body.cleared));
  state.taps = [];
  state.notice = null;
  redraw();
}

function queueRound(deal, cleared) {
  const { seats, last_call, planned_rounds, sheet } = state.table;
  const known = { seats, last_call, planned_rounds, saved_deals: sheet.rounds.length };
  queue("rounds/", { deal, cleared, blocked: cleared.length === 0, known });
}

function save() {
  queueRound(state.tappedDeal, state.taps);
}

// Send the taps that another phone overtook, so that the table is asked which account is right.
function dispute() {
  const { deal, cleared } = state.notice.ownAccount;
  queueRound(deal, cleared);
}

function saveBlocked() {
  if (confirm("Was the deal blocked, with no card left that fits anyone?")) queueRound(game().next.deal, []);
}

function undo() {
  const { deal, round, cleared, waiting } = last(game().rounds);
  // The site keeps a round that more phones have sent than this one knew of.
  const reports = waiting ? 1 : state.table.reports?.[deal - 1];
  if (confirm(`Undo round ${round}: ${whoCleared(state.table, cleared)}?`)) queue("undo/", { deal, cleared, reports });
}

function discard(item) {
  if (confirm("Throw this entry away?")) giveUp(item);
}

function discardAll() {
  if (!confirm("Throw away everything that is waiting for this game?")) return;
  outbox.waiting(tableId).forEach(outbox.discard);
  redraw();
}

function giveUp(item) {
  outbox.discard(item);
  outbox.send();
  redraw();
}

function settle(conflict, keepSaved) {
  sendChoice("settle/", { conflict: conflict.id, keep_saved: keepSaved });
}

function keepBoth(conflict, withAgreeing) {
  sendChoice("keep-both/", { conflict: conflict.id, with_agreeing: withAgreeing });
}

async function sendChoice(path, body) {
  const answer = await ask(key, path, body);
  if (!answer?.ok) alert(answer?.data.detail ?? "There is no connection. Try again when it is back.");
  hear(answer);
}

// Answers can overtake each other on the way.
function isOutOfDate(answer) {
  return state.etag !== null && answer.data.revision < state.table.revision;
}

// Taps belong to one deal and one set of seats. Left standing, they would be filed under the next round.
function dropStaleTaps(seatsBefore) {
  const { table, taps, tappedDeal } = state;
  if (taps.length === 0) return;
  const { next, rounds } = game();
  const seatsHaveMoved = seatsBefore.some((id, index) => table.seats[index] !== id);
  if (next?.deal === tappedDeal && !seatsHaveMoved) {
    state.taps = taps.filter((seat) => next.layouts[seat - 1] > 0);
    return;
  }
  state.taps = [];
  const saved = rounds[tappedDeal - 1];
  if (!saved || seatsHaveMoved) return;
  const words = sentence(`Another phone has saved round ${saved.round}: ${whoCleared(table, saved.cleared)}`);
  const agrees = String(saved.cleared) === String(taps);
  state.notice = agrees
    ? { words }
    : { words: sentence(`${words} You had tapped ${whoCleared(table, taps)}`), ownAccount: { deal: tappedDeal, cleared: taps } };
}

function takeTable(answer) {
  const before = state.table;
  const wasShutOut = Boolean(state.shutOut);
  state.table = answer.data;
  state.etag = answer.etag;
  state.shutOut = "";
  storage.write(storageName, state.table);
  dropStaleTaps(before?.seats ?? []);
  const hasCarriedOn = !before?.sheet.next && state.table.sheet.next;
  if (wasShutOut || hasCarriedOn) outbox.retryUndisputed(key);
  outbox.releaseAfter(state.table.inserted);
}

function hear(answer) {
  state.isOffline = !answer;
  if (answer?.status === 401) state.shutOut = answer.data.detail;
  if (answer?.ok && !isOutOfDate(answer)) takeTable(answer);
  if (state.shutOut && outbox.waiting(tableId).length === 0) storage.remove(storageName);
  redraw();
}

function hearAbout(item, answer) {
  if (outbox.tableOf(item.key) !== tableId) return;
  state.fault = answer?.status === 503 ? answer.data.detail : "";
  if (!answer || state.fault) {
    hear(answer);
    return;
  }
  const round = answer.ok && item.path === "undo/" ? answer.data.sheet.rounds[item.body.deal - 1] : undefined;
  if (round && String(round.cleared) === String(item.body.cleared)) {
    state.notice = { words: `Round ${round.round} was not undone, because another phone saved the same result.` };
  }
  hear(answer);
}

// A service worker needs HTTPS. On plain HTTP a reload with no wifi gives the browser's error page.
async function keepForOffline() {
  if (state.isEmbedded || !navigator.serviceWorker || !state.isKept) return;
  await navigator.serviceWorker.register("worker.js");
  await navigator.serviceWorker.ready;
  state.reopensOffline = true;
  redraw();
}

function warnBeforeLeaving(event) {
  const isOffline = state.isOffline || !navigator.onLine;
  const wouldLoseRounds = !state.isKept && outbox.waiting(tableId).length > 0;
  if (wouldLoseRounds || (isOffline && !state.reopensOffline)) {
    event.preventDefault();
    // Older browsers ask only if this is set.
    event.returnValue = true;
  }
}

function moveToNewAddress(event) {
  event.preventDefault();
  const link = linkAt(part("address").value, location.hash.slice(1));
  if (link === null) {
    alert(`That is not an address. It looks like ${location.host}`);
    return;
  }
  removeEventListener("beforeunload", warnBeforeLeaving);
  location.assign(link);
}

async function poll() {
  const headers = state.etag && !state.shutOut ? { "If-None-Match": state.etag } : {};
  hear(await ask(key, "table/", undefined, headers));
}

outbox.onAnswer(hearAbout);
addEventListener("beforeunload", warnBeforeLeaving);
part("save").onclick = save;
part("blocked").onclick = saveBlocked;
part("undo").onclick = undo;
part("move")?.addEventListener("submit", moveToNewAddress);
redraw();
part("fallback").hidden = true;
// Items that an old link could not send may go with this one.
outbox.retryUndisputed(key);
// The link of a seating that was taken back works again once it is published.
outbox.retryShutOut();
outbox.keepSending();
poll();
follow({
  url: urlOf(key, "table/"),
  headers: () => authorisation(key),
  onEvent: ({ etag, json }) => hear({ ok: true, status: 200, etag, data: json }),
  poll,
  pollMs: () => (state.shutOut ? SHUT_OUT_POLL_MS : POLL_MS),
});
// If the worker cannot be had, the pad works as it does on plain HTTP.
keepForOffline().catch(() => {});

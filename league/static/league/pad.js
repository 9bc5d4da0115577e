// A table's score pad. It shows what the site last said, with whatever is still waiting on this phone on top.
import * as outbox from "./outbox.js";
import { ask } from "./pad-api.js";
import { areOneSide, forecast, inOrder } from "./pad-forecast.js";
import { draw, part } from "./pad-view.js";
import { whoCleared } from "./pad-words.js";

const POLL_MS = 2000;
const SHUT_OUT_POLL_MS = 10000;

// The organiser's page of a table has the pad in it, and gives the key. A phone gets it from the QR code.
const embeddedKey = document.getElementById("pad").dataset.key;
const key = embeddedKey ?? location.hash.slice(1);
const tableId = outbox.tableOf(key);
const storageName = `pad ${tableId}`;

const state = {
  table: JSON.parse(localStorage.getItem(storageName)), // what the site last said
  etag: null,
  isEmbedded: Boolean(embeddedKey),
  isOffline: false,
  shutOut: "", // why the link does not work
  taps: [], // seat numbers, in the order of clearing
  tappedDeal: null, // the deal on show when the taps began
};

function game() {
  return forecast(state.table, outbox.waiting(tableId));
}

function redraw() {
  draw(state, outbox.waiting(tableId), { tap, settle, discard, retry: () => outbox.retry(key) });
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
  redraw();
}

function queue(path, body) {
  outbox.add(key, path, body);
  state.taps = [];
  redraw();
}

function queueRound(deal, cleared) {
  const { seats, last_call, planned_rounds } = state.table;
  queue("rounds/", { deal, cleared, blocked: cleared.length === 0, known: { seats, last_call, planned_rounds } });
}

function save() {
  // If another phone saved this deal in the meantime, these taps are about that deal and not the next.
  queueRound(state.tappedDeal, state.taps);
}

function saveBlocked() {
  if (confirm("Was the deal blocked, with no card left that fits anyone?")) queueRound(game().next.deal, []);
}

function undo() {
  const { deal, round, cleared } = game().rounds.at(-1);
  if (confirm(`Undo round ${round}: ${whoCleared(state.table, cleared)}?`)) queue("undo/", { deal, cleared });
}

function discard(item) {
  if (!confirm("Throw this entry away?")) return;
  outbox.discard(item);
  outbox.send();
  redraw();
}

async function settle(conflict, keepSaved) {
  const answer = await ask(key, "settle/", { conflict: conflict.id, keep_saved: keepSaved });
  if (!answer?.ok) alert(answer?.data.detail ?? "There is no connection. Try again when it is back.");
  hear(answer);
}

// Answers can overtake each other on the way.
function isOutOfDate(answer) {
  return state.etag !== null && answer.data.revision < state.table.revision;
}

function hear(answer) {
  state.isOffline = !answer;
  if (answer?.status === 401) state.shutOut = answer.data.detail;
  if (answer?.ok && !isOutOfDate(answer)) {
    state.table = answer.data;
    state.etag = answer.etag;
    state.shutOut = "";
    localStorage.setItem(storageName, JSON.stringify(state.table));
  }
  if (state.shutOut && outbox.waiting(tableId).length === 0) localStorage.removeItem(storageName);
  redraw();
}

async function poll() {
  if (!document.hidden || !state.table) {
    const headers = state.etag && !state.shutOut ? { "If-None-Match": state.etag } : {};
    hear(await ask(key, "table/", undefined, headers));
  }
  setTimeout(poll, state.shutOut ? SHUT_OUT_POLL_MS : POLL_MS);
}

outbox.onAnswer((table, answer) => {
  if (table === tableId) hear(answer);
});
part("save").onclick = save;
part("blocked").onclick = saveBlocked;
part("undo").onclick = undo;
if (!state.isEmbedded) addEventListener("hashchange", () => location.reload());
redraw();
// Items that an old link could not send may go with this one.
outbox.retry(key, (item) => item.key !== key || item.shutOut);
outbox.keepSending();
poll();

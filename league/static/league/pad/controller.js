// This module holds a score pad's state, and changes it when somebody taps or the site answers.

import { byId } from "../lib/dom.js";
import { gettext } from "../lib/language.js";
import { areEqual, last } from "../lib/lists.js";
import { authorisation } from "../lib/requests.js";
import { rememberFriendly } from "../lib/resume.js";
import * as storage from "../lib/storage.js";
import { subscribe } from "../lib/subscribe.js";
import { callApi, PAD_API } from "./api.js";
import { linkToNewAddress } from "./change-address.js";
import { areOneSide, forecast, haveSeatsChanged, inOrder } from "./forecast.js";
import { onLanguageChange } from "./languages.js";
import { describeItem, keyNames, whoCleared } from "./messages.js";
import * as outbox from "./outbox.js";
import { forgetTable, readTable, storeTable } from "./stored-table.js";
import { draw, part } from "./view.js";

const POLL_MS = 3000;
const SHUT_OUT_POLL_MS = 10000;

// A page opens one pad. It keeps to one game, except on a tablet that the room shares.
let key = "";
let tableId = "";
let reconnect = () => {};

/** @type {PadState} */
const state = {
  table: null,
  etag: null,
  isEmbedded: false,
  isShared: false,
  isOffline: false,
  hasStorage: storage.isPersistent,
  reopensOffline: false,
  notice: null,
  shutOut: null,
  fault: "",
  taps: [],
  tappedDeal: null,
};

function game() {
  return forecast(state.table, outbox.waiting(tableId));
}

/** This is true if the players may have moved on to another game. @type {() => boolean} */
export function mayBeOver() {
  const { table, shutOut } = state;
  return !table || Boolean(shutOut) || !game().next || table.people.some((person) => person.next_table);
}

// After a seating is published again, the table that is being scored is not the one that the key names.
/** @type {() => number} */
export function currentTable() {
  return Number(state.table?.table ?? tableId);
}

/** This is true if the game can no longer be scored, and nothing is waiting to be sent to it. @type {() => boolean} */
export function isClosed() {
  return Boolean(state.shutOut) && outbox.waiting(tableId).length === 0;
}

function redraw() {
  const retry = () => outbox.retry(key);
  const actions = { tap, settle, keepBoth, dispute, discard, discardAll, discardAndContinue, redraw, retry };
  draw(state, outbox.waiting(tableId), actions);
}

/** @type {(seat: number) => number[]} */
function tapsAfter(seat) {
  const { table, taps } = state;
  const others = taps.filter((tapped) => !areOneSide(table, tapped, seat));
  if (taps.includes(seat)) return others;
  const onlyOneCanClear = !table.options.final_turn && !table.options.speed;
  return onlyOneCanClear ? [seat] : inOrder(table, [...others, seat]);
}

/** @type {PadActions["tap"]} */
function tap(seat) {
  if (state.taps.length === 0) state.tappedDeal = game().next.deal;
  state.taps = tapsAfter(seat);
  state.notice = null;
  redraw();
}

/** @type {(path: OutboxItem["path"], body: OutboxItem["body"]) => void} */
function queue(path, body) {
  outbox.add(key, path, body, keyNames(state.table, body.cleared));
  state.taps = [];
  state.notice = null;
  redraw();
}

/** @type {(deal: number, cleared: number[]) => void} */
function queueRound(deal, cleared) {
  const { seats, last_call, planned_rounds, sheet } = state.table;
  const known = { seats, last_call, planned_rounds, saved_deals: sheet.rounds.length };
  queue("rounds/", { deal, cleared, blocked: cleared.length === 0, known });
}

function save() {
  queueRound(state.tappedDeal, state.taps);
}

// Send the taps that another phone overtook, so that the table is asked which result is right.
function dispute() {
  const { deal, cleared } = state.notice.ownResult;
  queueRound(deal, cleared);
}

function saveBlocked() {
  if (confirm(gettext("Was the deal blocked, with no card left that fits anyone?"))) queueRound(game().next.deal, []);
}

function undo() {
  const { deal, round, cleared, waiting } = last(game().rounds);
  // The site keeps a round that more phones have sent than this one knew of.
  const reports = waiting ? 1 : state.table.reports[deal - 1];
  const question = gettext("Undo round %(round)s: %(result)s?", { round, result: whoCleared(state.table, cleared) });
  if (confirm(question)) queue("undo/", { deal, cleared, reports });
}

/** @type {PadActions["discard"]} */
function discard(item) {
  const question = gettext("Throw away “%(result)s”?", { result: describeItem(state.table, item) });
  if (confirm(question)) discardAndContinue(item);
}

function discardAll() {
  if (!confirm(gettext("Throw away everything that is waiting for this game?"))) return;
  outbox.waiting(tableId).forEach(outbox.discard);
  redraw();
}

/** @type {PadActions["discardAndContinue"]} */
function discardAndContinue(item) {
  outbox.discard(item);
  outbox.send();
  redraw();
}

/** @type {PadActions["settle"]} */
function settle(conflict, keepSaved) {
  sendChoice("settle/", { conflict: conflict.id, keep_saved: keepSaved });
}

/** @type {PadActions["keepBoth"]} */
function keepBoth(conflict, withAgreeing) {
  sendChoice("keep-both/", { conflict: conflict.id, with_agreeing: withAgreeing });
}

/** @type {(path: string, body: object) => Promise<void>} */
async function sendChoice(path, body) {
  const asked = key;
  /** @type {Answer<PadTable> | null} */
  const answer = await callApi(key, path, body);
  if (!answer?.ok) alert(answer?.data.detail ?? gettext("There is no connection. Try again when it is back."));
  if (asked === key) handleAnswer(answer);
}

/** Answers can overtake each other on the way. @type {(answer: Answer<PadTable>) => boolean} */
function isOutOfDate(answer) {
  return state.etag !== null && answer.data.revision < state.table.revision;
}

// Taps belong to one deal and one set of seats. Left standing, they would be filed under the next round.
/** @type {(seatsBefore: number[]) => void} */
function dropStaleTaps(seatsBefore) {
  const { table, taps, tappedDeal } = state;
  if (taps.length === 0) return;
  const { next, rounds } = game();
  const seatsHaveMoved = haveSeatsChanged(table, seatsBefore);
  if (next?.deal === tappedDeal && !seatsHaveMoved) {
    state.taps = taps.filter((seat) => next.layouts[seat - 1] > 0);
    return;
  }
  state.taps = [];
  const saved = rounds[tappedDeal - 1];
  if (!saved || seatsHaveMoved) return;
  const ownResult = areEqual(saved.cleared, taps) ? undefined : { deal: tappedDeal, cleared: taps };
  state.notice = { words: () => overtakenWords(table, saved, ownResult?.cleared), ownResult };
}

/** @type {(table: PadTable, saved: Round, otherTaps?: number[]) => string} */
function overtakenWords(table, { round, cleared }, otherTaps) {
  const values = { round, result: whoCleared(table, cleared) };
  const words = gettext("Another phone has saved round %(round)s: %(result)s.", values);
  if (!otherTaps) return words;
  const tapped = gettext("You had tapped %(result)s.", { result: whoCleared(table, otherTaps) });
  return `${words} ${tapped}`;
}

/** @type {(answer: Answer<PadTable>) => void} */
function applyTable(answer) {
  const before = state.table;
  const wasShutOut = Boolean(state.shutOut);
  state.table = answer.data;
  state.etag = answer.etag;
  state.shutOut = null;
  storeTable(tableId, state.table);
  dropStaleTaps(before?.seats ?? []);
  const hasCarriedOn = !before?.sheet.next && state.table.sheet.next;
  if (wasShutOut || hasCarriedOn) outbox.retryUndisputed(key);
  outbox.releaseAfter(state.table.inserted);
}

/** @type {(answer: Answer<PadTable> | null) => void} */
function handleAnswer(answer) {
  state.isOffline = !answer;
  if (answer?.status === 401) state.shutOut = answer.data;
  if (answer?.ok && !isOutOfDate(answer)) applyTable(answer);
  if (state.shutOut && outbox.waiting(tableId).length === 0) forgetTable(tableId);
  if (outbox.isFriendly(key)) rememberFriendly("pad", Boolean(state.shutOut));
  redraw();
}

/** @type {OutboxListener} */
function handleOutboxAnswer(item, answer) {
  if (outbox.tableOf(item.key) !== tableId) return;
  state.fault = answer?.status === 503 ? answer.data.detail : "";
  const round = answer?.ok && item.path === "undo/" ? answer.data.sheet.rounds[item.body.deal - 1] : undefined;
  if (round && areEqual(round.cleared, item.body.cleared)) {
    const words = () =>
      gettext("Round %(round)s was not undone, because another phone saved the same result.", { round: round.round });
    state.notice = { words };
  }
  handleAnswer(answer);
}

// A service worker needs HTTPS. On plain HTTP a reload with no wifi gives the browser's error page.
async function registerServiceWorker() {
  if (state.isEmbedded || !navigator.serviceWorker || !state.hasStorage) return;
  await navigator.serviceWorker.register("worker.js");
  await navigator.serviceWorker.ready;
  state.reopensOffline = true;
  redraw();
}

/** @type {(event: BeforeUnloadEvent) => void} */
function warnBeforeLeaving(event) {
  const isOffline = state.isOffline || !navigator.onLine;
  const wouldLoseRounds = !state.hasStorage && outbox.waiting(tableId).length > 0;
  if (wouldLoseRounds || (isOffline && !state.reopensOffline)) {
    event.preventDefault();
    // Older browsers ask only if this is set.
    event.returnValue = true;
  }
}

/** @type {(event: SubmitEvent) => void} */
function moveToNewAddress(event) {
  event.preventDefault();
  const link = linkToNewAddress(byId("pad-address", HTMLInputElement).value, location.hash.slice(1));
  if (link === null) {
    alert(gettext("That is not an address. It looks like %(address)s", { address: location.host }));
    return;
  }
  removeEventListener("beforeunload", warnBeforeLeaving);
  location.assign(link);
}

async function poll() {
  const headers = state.etag && !state.shutOut ? { "If-None-Match": state.etag } : {};
  const asked = key;
  /** @type {Answer<PadTable> | null} */
  const answer = await callApi(key, "table/", undefined, headers);
  if (asked === key) handleAnswer(answer);
}

/** @type {(gameKey: string) => void} */
function showGame(gameKey) {
  key = gameKey;
  tableId = outbox.tableOf(key);
  Object.assign(state, { table: readTable(tableId), etag: null, notice: null, shutOut: null, fault: "", taps: [] });
  redraw();
  // Items that an old link could not send may go with this one.
  outbox.retryUndisputed(key);
  poll();
}

/** @type {(gameKey: string) => void} */
export function switchGame(gameKey) {
  showGame(gameKey);
  reconnect();
}

/** @type {(gameKey: string, options?: { isEmbedded?: boolean, isShared?: boolean }) => void} */
export function openPad(gameKey, options = {}) {
  Object.assign(state, options);
  outbox.onAnswer(handleOutboxAnswer);
  onLanguageChange(redraw);
  addEventListener("beforeunload", warnBeforeLeaving);
  part("save").onclick = save;
  part("blocked").onclick = saveBlocked;
  part("undo").onclick = undo;
  document.getElementById("pad-move")?.addEventListener("submit", moveToNewAddress);
  showGame(gameKey);
  part("fallback").hidden = true;
  // The link of a seating that was taken back works again once it is published.
  outbox.retryShutOut();
  outbox.keepSending();
  reconnect = subscribe({
    url: `${PAD_API}table/`,
    headers: () => authorisation(key),
    onEvent: ({ etag, json }) => handleAnswer({ ok: true, status: 200, etag, data: json }),
    poll,
    pollMs: () => (state.shutOut ? SHUT_OUT_POLL_MS : POLL_MS),
  });
  // If the worker cannot be installed, the pad works as it does on plain HTTP.
  registerServiceWorker().catch(() => {});
}

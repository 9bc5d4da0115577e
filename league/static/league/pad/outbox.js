// The outbox holds the rounds and undos that a pad has yet to send. Each item stays in storage until the site has
// accepted it. Its id lets the site ignore a second sending.

import { gettext } from "../lib/language.js";
import { areEqual, last } from "../lib/lists.js";
import * as storage from "../lib/storage.js";
import { callApi } from "./api.js";
import { haveSeatsChanged } from "./forecast.js";
import { reasonOf } from "./messages.js";

const PREFIX = "outbox ";
const RESEND_MS = 2000;
// Items that are stored on phones are recognised by these exact texts, so they must not change.
// They serve as codes, which `whyRefused` puts into words.
const AFTER_A_DISPUTE = "It follows a disputed round. Send it only if it is not among the saved rounds.";
const UNREADABLE = "The site could not read it.";

/** @type {OutboxListener[]} */
const listeners = [];
let isSending = false;
let resendTimer = 0;

/** @type {(key: string) => boolean} */
export function isFriendly(key) {
  return key.startsWith("friendly-");
}

// A key begins with its table's id, so a revoked link's items belong to the same table as its replacement's.
/** @type {(key: string) => string} */
export function tableOf(key) {
  const [first, second] = key.split("-");
  return isFriendly(key) ? `${first}-${second}` : first;
}

/** @type {(listener: OutboxListener) => void} */
export function onAnswer(listener) {
  listeners.push(listener);
}

/** @type {(item: OutboxItem) => void} */
function store(item) {
  storage.write(PREFIX + item.id, item);
}

/** @type {(item: OutboxItem) => void} */
export function discard(item) {
  storage.remove(PREFIX + item.id);
}

/** @type {() => OutboxItem[]} */
export function allItems() {
  const names = storage.names().filter((name) => name.startsWith(PREFIX));
  // Another tab may have sent an item since the names were listed.
  const items = names.map((name) => /** @type {OutboxItem} */ (storage.read(name))).filter(Boolean);
  return items.sort((one, other) => one.order - other.order);
}

/** The oldest item comes first. @type {(table: string) => OutboxItem[]} */
export function waiting(table) {
  return allItems().filter((item) => tableOf(item.key) === table);
}

// `crypto.randomUUID` is missing on plain HTTP.
function newId() {
  const numbers = crypto.getRandomValues(new Uint32Array(4));
  return Array.from(numbers, (number) => number.toString(36)).join("");
}

function nextOrder() {
  return Math.max(0, ...allItems().map((item) => item.order)) + 1;
}

// `names` say who cleared, as they were tapped. Other people may have those seats by the time it is sent.
/** @type {(key: string, path: OutboxItem["path"], body: OutboxItem["body"], names: string[]) => void} */
export function add(key, path, body, names) {
  store({ id: newId(), key, path, body, names, order: nextOrder() });
  send();
}

// Add items from the site's former address. They keep their ids, so the site ignores any that it has had.
/** @type {(items: OutboxItem[]) => void} */
export function importItems(items) {
  for (const item of items) store({ ...item, order: nextOrder() });
}

/** @type {(items: OutboxItem[], key?: string) => void} */
function sendAgain(items, key) {
  for (const item of items) {
    store({ ...item, key: key ?? item.key, refusal: undefined, refusalByLanguage: undefined, shutOut: false });
  }
  send();
}

/** Send all of a table's items again, with this key. @type {(key: string) => void} */
export function retry(key) {
  sendAgain(waiting(tableOf(key)), key);
}

/** @type {(item: OutboxItem) => boolean} */
export function followsADispute(item) {
  return item.refusal === AFTER_A_DISPUTE;
}

/** @type {(item: OutboxItem) => string} */
export function whyRefused({ refusal = "", refusalByLanguage }) {
  if (refusal === UNREADABLE) return gettext("The site could not read it.");
  if (refusal === AFTER_A_DISPUTE)
    return gettext("It follows a disputed round. Send it only if it is not among the saved rounds.");
  return reasonOf({ detail: refusal, detail_by_language: refusalByLanguage });
}

// This is true if the site has refused a round that was scored before the table's seats changed.
/** @type {(table: PadTable, item: OutboxItem) => boolean} */
export function isForOldSeats(table, item) {
  return Boolean(item.refusal) && !followsADispute(item) && haveSeatsChanged(table, item.body.known?.seats ?? []);
}

/** An automatic retry must not release an item that a person has to check. @type {(key: string) => void} */
export function retryUndisputed(key) {
  const undisputed = waiting(tableOf(key)).filter((item) => !followsADispute(item));
  sendAgain(undisputed, key);
}

// Once somebody says that a disputed round was played as well as the saved one, so were the rounds that follow it.
/** @type {(insertedIds: string[]) => void} */
export function releaseAfter(insertedIds) {
  const released = allItems().filter((item) => followsADispute(item) && insertedIds.includes(item.body.follows ?? ""));
  if (released.length > 0) sendAgain(released);
}

/** A link that had expired works again if its night is reopened. @type {() => void} */
export function retryShutOut() {
  sendAgain(allItems().filter((item) => item.shutOut));
}

// A refusal holds up the rest of its own table's items, since they follow from it.
function nextToSend() {
  const items = allItems();
  const heldUp = items.filter((item) => item.refusal).map((item) => tableOf(item.key));
  return items.find((item) => !heldUp.includes(tableOf(item.key)));
}

/** @type {(item: OutboxItem, answer: Answer<PadTable>) => boolean} */
function becameAConflict({ body }, answer) {
  const conflicts = answer.data.conflicts ?? [];
  return conflicts.some(({ deal, cleared }) => deal === body.deal && areEqual(cleared, body.cleared));
}

/** @type {(item: OutboxItem, answer: Answer<PadTable>) => void} */
function recordAnswer(item, answer) {
  if (!answer.ok) {
    // While it was on its way, it may have been given a new key, or been discarded. The refusal then no longer applies.
    if (!allItems().some((each) => each.id === item.id && each.key === item.key)) return;
    const refusal = answer.data.detail ?? UNREADABLE;
    store({ ...item, refusal, refusalByLanguage: answer.data.detail_by_language, shutOut: answer.status === 401 });
    return;
  }
  discard(item);
  const isDisputed = becameAConflict(item, answer);
  if (isDisputed) dropUndoneRounds(tableOf(item.key));
  const [following] = waiting(tableOf(item.key));
  if (following?.path !== "rounds/") return;
  // If two phones are a deal out of step, sending the rest unasked would count a round twice.
  const refusal = isDisputed ? AFTER_A_DISPUTE : following.refusal;
  store({ ...following, body: { ...following.body, follows: item.id }, refusal });
}

// Remove each unsent round that was undone, with its undo. After a dispute the waiting rounds may be inserted before
// saved ones, where the site would refuse the undo, since only a game's latest round can be undone.
/** @type {(table: string) => void} */
function dropUndoneRounds(table) {
  /** @type {OutboxItem[]} */
  const rounds = [];
  for (const item of waiting(table)) {
    if (item.path === "rounds/") {
      rounds.push(item);
    } else if (last(rounds)?.body.deal === item.body.deal) {
      discard(last(rounds));
      rounds.pop();
      discard(item);
    }
  }
}

/** @type {() => Promise<void>} */
export async function send() {
  if (isSending) return;
  isSending = true;
  try {
    for (let item = nextToSend(); item; item = nextToSend()) {
      /** @type {Answer<PadTable> | null} */
      const answer = await callApi(item.key, item.path, { ...item.body, key: item.id });
      const mustWait = !answer || answer.status === 503;
      if (!mustWait) recordAnswer(item, answer);
      for (const listener of listeners) listener(item, answer);
      if (mustWait) return;
    }
  } finally {
    isSending = false;
  }
}

/** @type {() => void} */
export function keepSending() {
  send();
  if (!resendTimer) resendTimer = setInterval(send, RESEND_MS);
  addEventListener("online", send);
}

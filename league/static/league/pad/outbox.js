// What a pad has to send. Each item waits in storage until the site has answered it.
// Its id lets the site ignore a second sending.
import { ask, isFriendly } from "./api.js";
import { last } from "./forecast.js";
import * as storage from "../lib/storage.js";

const PREFIX = "outbox ";
const RESEND_MS = 2000;
const AFTER_A_DISPUTE = "It follows a disputed round. Send it only if it is not among the saved rounds.";

const listeners = [];
let isSending = false;
let resendTimer = null;
// The table's id. A revoked link's items belong to the same table as its replacement's.
export function tableOf(key) {
  const [first, second] = key.split("-");
  return isFriendly(key) ? `${first}-${second}` : first;
}

// The listener is called with an item and the site's answer to it, or null if there was none.
export function onAnswer(listener) {
  listeners.push(listener);
}

function store(item) {
  storage.write(PREFIX + item.id, item);
}

export function discard(item) {
  storage.remove(PREFIX + item.id);
}

export function allItems() {
  const names = storage.names().filter((name) => name.startsWith(PREFIX));
  // Another tab may have sent an item since the names were listed.
  const items = names.map(storage.read).filter(Boolean);
  return items.sort((one, other) => one.order - other.order);
}

// One table's items, oldest first.
export function waiting(table) {
  return allItems().filter((item) => tableOf(item.key) === table);
}

// `crypto.randomUUID` is missing on plain HTTP.
function newId() {
  const numbers = crypto.getRandomValues(new Uint32Array(4));
  return Array.from(numbers, (number) => number.toString(36)).join("");
}

// `words` say who cleared, by the names that were tapped. Other people may have those seats by the time it is sent.
export function add(key, path, body, words) {
  const order = Math.max(0, ...allItems().map((item) => item.order)) + 1;
  store({ id: newId(), key, path, body, words, order });
  send();
}

// Take in items from the site's former address. They keep their ids, so the site ignores any that it has had.
export function adopt(items) {
  const first = Math.max(0, ...allItems().map((item) => item.order)) + 1;
  items.forEach((item, index) => store({ ...item, order: first + index }));
}

function sendAgain(items, key) {
  for (const item of items) store({ ...item, key: key ?? item.key, refusal: undefined, shutOut: false });
  send();
}

// Send all of a table's items again, with this key.
export function retry(key) {
  sendAgain(waiting(tableOf(key)), key);
}

export function followsADispute(item) {
  return item.refusal === AFTER_A_DISPUTE;
}

// Whether the site has refused a round that was scored before the table's seats changed.
export function isStranded(table, item) {
  const seatsThen = item.body.known?.seats ?? [];
  return Boolean(item.refusal) && !followsADispute(item) && seatsThen.some((id, index) => table.seats[index] !== id);
}

// Sending again without being asked to must not release an item that a person has to check.
export function retryUndisputed(key) {
  sendAgain(waiting(tableOf(key)).filter((item) => !followsADispute(item)), key);
}

// Once somebody says that a disputed round was played as well as the saved one, so were the rounds that follow it.
export function releaseAfter(insertedIds) {
  const released = allItems().filter((item) => followsADispute(item) && insertedIds.includes(item.body.follows));
  if (released.length > 0) sendAgain(released);
}

// A link that had expired works again if its night is reopened.
export function retryShutOut() {
  sendAgain(allItems().filter((item) => item.shutOut));
}

// A refusal holds up the rest of its own table's items, since they follow from it.
function nextToSend() {
  const items = allItems();
  const heldUp = items.filter((item) => item.refusal).map((item) => tableOf(item.key));
  return items.find((item) => !heldUp.includes(tableOf(item.key)));
}

function becameAConflict(item, answer) {
  const conflicts = answer.data.conflicts ?? [];
  return conflicts.some(({ deal, cleared }) => deal === item.body.deal && String(cleared) === String(item.body.cleared));
}

function noteAnswer(item, answer) {
  if (!answer.ok) {
    const refusal = answer.data.detail ?? "The site could not read it.";
    store({ ...item, refusal, shutOut: answer.status === 401 });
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

// Only a game's latest round can be undone, and these may be put in before others. None of them has been sent yet.
function dropUndoneRounds(table) {
  const rounds = [];
  for (const item of waiting(table)) {
    if (item.path === "rounds/") {
      rounds.push(item);
    } else if (last(rounds)?.body.deal === item.body.deal) {
      discard(rounds.pop());
      discard(item);
    }
  }
}

export async function send() {
  if (isSending) return;
  isSending = true;
  try {
    for (let item = nextToSend(); item; item = nextToSend()) {
      const answer = await ask(item.key, item.path, { ...item.body, key: item.id });
      const mustWait = !answer || answer.status === 503;
      if (!mustWait) noteAnswer(item, answer);
      for (const listener of listeners) listener(item, answer);
      if (mustWait) return;
    }
  } finally {
    isSending = false;
  }
}

export function keepSending() {
  send();
  resendTimer ??= setInterval(send, RESEND_MS);
  addEventListener("online", send);
}

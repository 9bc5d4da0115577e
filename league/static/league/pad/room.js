// A room key opens a list of tonight's tables on one shared tablet, and the pad of whichever is tapped.
// The page is never loaded again, so that it goes on working with no wifi.

import { button, byId, make, updateChildren } from "../lib/dom.js";
import { gettext, listed, ngettext, pgettext } from "../lib/language.js";
import * as storage from "../lib/storage.js";
import { callApi } from "./api.js";
import * as pad from "./controller.js";
import { forecast } from "./forecast.js";
import { onLanguageChange } from "./languages.js";
import { gameTitle, headingOf, reasonOf } from "./messages.js";
import * as outbox from "./outbox.js";
import { forgetTable, readTable, storeTable } from "./stored-table.js";

const POLL_MS = 3000;
// The next person to walk up must find the list, and not the last table's pad.
const IDLE_MS = 20000;
// The second tap of a double tap would land on whichever name has just appeared under the finger.
const DOUBLE_TAP_MS = 500;

let roomKey = "";
/** @type {Room | null} */
let room = null;
/** @type {Refusal | null} */
let shutOut = null;
let isOffline = false;
let hasOpenedPad = false;
let idleTimer = 0;

/** @type {(game: RoomGame) => HTMLElement} */
function tagFor({ key }) {
  const table = readTable(outbox.tableOf(key));
  const waiting = outbox.waiting(outbox.tableOf(key));
  if (table?.conflicts.length || waiting.some((item) => item.refusal))
    return make("span", "tag bad", gettext("Needs a look"));
  if (waiting.length > 0)
    return make("span", "tag open", ngettext("%(count)s waiting", "%(count)s waiting", waiting.length));
  if (!table) return make("span", "");
  const { next } = forecast(table, []);
  if (!next) return make("span", "tag", pgettext("a game's status", "Over"));
  return make("span", "tag playing", gettext("Round %(round)s", { round: next.round }));
}

/** @type {(game: RoomGame) => HTMLElement} */
function gameButton(game) {
  const table = gettext("Table %(number)s", { number: game.number });
  const heading = make("span", "title", make("strong", "", table), tagFor(game));
  const names = make("span", "", listed([...new Set(game.names)]));
  const label = make("span", "grow", heading, names, make("small", "", gameTitle(game)));
  const each = button(label, () => showPad(game.key), "key");
  // This makes `updateChildren` tell a game from an earlier one that reads the same.
  each.dataset.table = outbox.tableOf(game.key);
  return each;
}

/** A game that has left the list still has a button while it has rounds to send. @type {() => HTMLElement[]} */
function strandedRounds() {
  const listed = shutOut ? [] : (room?.games ?? []).map((game) => game.key);
  const items = outbox.allItems().filter((item) => item.key.includes("-room-") && !listed.includes(item.key));
  return [...new Set(items.map((item) => item.key))].map((key) => {
    const table = outbox.tableOf(key);
    const stored = readTable(table);
    const game = stored ? headingOf(stored) : gettext("An earlier game");
    const words = ngettext(
      "%(game)s: this tablet has yet to save %(count)s round.",
      "%(game)s: this tablet has yet to save %(count)s rounds.",
      outbox.waiting(table).length,
      { game },
    );
    return make(
      "div",
      "note",
      make("p", "", words),
      button(gettext("Look at it"), () => showPad(key)),
    );
  });
}

function notice() {
  if (shutOut) return make("p", "note error", reasonOf(shutOut));
  if (isOffline && room)
    return make("p", "note", gettext("No connection. You can keep scoring, and the rounds wait here."));
  if (isOffline)
    return make("p", "note error", gettext("There is no connection. The tables appear as soon as there is."));
  if (room?.games.length === 0)
    return make("p", "panel", gettext("Nobody is seated yet. The tables will appear here."));
  return make("p", "", gettext("Tap your table."));
}

function drawList() {
  const games = shutOut ? [] : (room?.games ?? []);
  updateChildren(byId("room"), [notice(), ...strandedRounds(), make("div", "keys", ...games.map(gameButton))]);
}

/** @type {(isList: boolean) => void} */
function show(isList) {
  byId("room").hidden = !isList;
  byId("room-title").hidden = !isList;
  for (const id of ["pad", "pad-title", "room-back"]) byId(id).hidden = isList;
  const main = document.querySelector("main");
  main.classList.toggle("narrow", !isList);
  main.style.pointerEvents = "none";
  setTimeout(() => main.style.removeProperty("pointer-events"), DOUBLE_TAP_MS);
  scrollTo(0, 0);
  waitForIdleness();
}

function showList() {
  drawList();
  show(true);
}

/** @type {(key: string) => void} */
function showPad(key) {
  if (hasOpenedPad) pad.switchGame(key);
  else pad.openPad(key, { isShared: true });
  hasOpenedPad = true;
  // This gives the browser's Back button somewhere to go, other than off the page.
  if (history.state !== "pad") history.pushState("pad", "");
  show(false);
}

function waitForIdleness() {
  clearTimeout(idleTimer);
  const hasOtherTables = room?.games.length > 1;
  if (byId("room").hidden && hasOtherTables) idleTimer = setTimeout(showList, IDLE_MS);
}

/** @type {(key: string, answer: Answer<PadTable> | null) => void} */
function keepState(key, answer) {
  const table = outbox.tableOf(key);
  if (answer?.ok && answer.data.revision >= (readTable(table)?.revision ?? 0)) storeTable(table, answer.data);
}

// Every table's state is kept fresh, so that any of them can be opened after the wifi has gone.
/** @type {(games: RoomGame[]) => Promise<void>} */
async function refreshTables(games) {
  for (const { key, revision, names } of games) {
    const stored = readTable(outbox.tableOf(key));
    const isFresh = stored?.revision === revision && String(stored.names) === String(names);
    if (!isFresh) keepState(key, await callApi(key, "table/"));
  }
}

/** The children's names do not stay on the tablet. @type {() => void} */
function forgetRoom() {
  const tables = (room?.games ?? []).map((game) => outbox.tableOf(game.key));
  for (const table of tables.filter((each) => outbox.waiting(each).length === 0)) forgetTable(table);
  room = null;
  storage.remove(roomKey);
}

async function keepAsking() {
  /** @type {Answer<Room> | null} */
  const answer = await callApi(roomKey, "room/");
  isOffline = !answer || answer.status === 503;
  if (answer?.status === 401) {
    shutOut = answer.data;
    forgetRoom();
  } else if (answer?.ok) {
    // Rounds that were turned away while the night was closed, or under a key since replaced, can go now.
    if (shutOut || !room) for (const game of answer.data.games) outbox.retryUndisputed(game.key);
    if (shutOut) outbox.retryShutOut();
    shutOut = null;
    room = answer.data;
    storage.write(roomKey, room);
    await refreshTables(room.games);
  }
  drawList();
  setTimeout(keepAsking, POLL_MS);
}

/** @type {(key: string) => void} */
export function openRoom(key) {
  roomKey = key;
  room = storage.read(key);
  byId("room-back").onclick = showList;
  addEventListener("popstate", showList);
  for (const type of ["pointerdown", "keydown", "wheel"]) addEventListener(type, waitForIdleness, { passive: true });
  outbox.onAnswer((item, answer) => {
    keepState(item.key, answer);
    drawList();
  });
  onLanguageChange(drawList);
  outbox.retryShutOut();
  outbox.keepSending();
  showList();
  keepAsking();
}

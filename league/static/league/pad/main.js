// This is the entry point of the page that a scanned code opens. A table's link names its game. A table card's link
// names a table, and the site is asked which game is at it. Either way the pad gets a key for one game, so its rounds
// cannot reach another.
import { followClub } from "../lib/club-access.js";
import { button, byId, link, make, updateChildren } from "../lib/dom.js";
import { listed } from "../lib/language.js";
import * as storage from "../lib/storage.js";
import { callApi } from "./api.js";
import { importFromLink } from "./change-address.js";
import * as pad from "./controller.js";
import { pluralise } from "./messages.js";
import * as outbox from "./outbox.js";
import { openRoom } from "./room.js";

const CARD_POLL_MS = 5000;
importFromLink();
const code = location.hash.slice(1);
const lastOpened = `last game of ${code}`;
const justChosen = `chosen game of ${code}`;
/** @type {string | null} */
let openKey = null;
/** @type {ClubAccess} */
let following = { isOffline: true };
let isUnconfirmed = false; // This is true while the open game is only this phone's guess.

async function follow() {
  if (following.isOffline) following = await followClub(code);
}

/** @type {(key: string) => void} */
function open(key) {
  openKey = key;
  pad.openPad(key);
}

// A pad keeps to one game for as long as its page is open, so a change of game reloads the page.
/** @type {(game: CardGame) => void} */
function switchTo(game) {
  storage.write(lastOpened, game.key);
  if (openKey === null) {
    open(game.key);
    showNotes([]);
    return;
  }
  storage.write(justChosen, game.key);
  location.reload();
}

function earlierRounds() {
  const items = outbox.allItems().filter((item) => item.key.endsWith(code) && item.key !== openKey);
  if (items.length === 0) return [];
  const words = `This phone has yet to save ${pluralise(items.length, "round")} of an earlier game. `;
  return [make("p", "note", words, link(`#${items[0].key}`, "", "Open that game"))];
}

/** @type {(notes: HTMLElement[]) => void} */
function showNotes(notes) {
  byId("pad-fallback").hidden = true;
  updateChildren(byId("card-notes"), [...notes, ...earlierRounds()]);
}

/** @type {(game: CardGame) => HTMLElement} */
function gameButton(game) {
  const names = make("small", "", listed([...new Set(game.names)]));
  const label = make("span", "", make("strong", "", game.title), names);
  return button(label, () => switchTo(game), "key");
}

/** @type {(words: string, games: CardGame[]) => HTMLElement} */
function offer(words, games) {
  return make("div", "note", make("p", "", make("strong", "", words)), make("div", "keys", ...games.map(gameButton)));
}

/** @type {(number: number) => HTMLElement[]} */
function noGame(number) {
  /** @type {HTMLElement[]} */
  const notes = [make("p", "panel", `There is no game at table ${number} just now. It will open here by itself.`)];
  notes.push(make("p", "hint", "A final, or any other bracket, is scored with the code on its own sheet."));
  if (following.club) notes.push(link(`/clubs/${following.club}/`, "button primary", "See the club"));
  return notes;
}

/** @type {(card: TableCard) => void} */
function openOrOfferGames({ number, games }) {
  byId("pad-title").textContent = `Table ${number}`;
  const chosen = games.find((game) => game.key === storage.read(justChosen));
  storage.remove(justChosen);
  if (chosen || games.length === 1) switchTo(chosen ?? games[0]);
  else showNotes(games.length === 0 ? noGame(number) : [offer("Which game are you playing?", games)]);
}

function handleNoConnection() {
  if (openKey === null && storage.read(lastOpened)) {
    isUnconfirmed = true;
    open(storage.read(lastOpened));
  }
  const guess = "There is no connection, so this is the last game that this phone had open here. Check the names.";
  if (isUnconfirmed) showNotes([make("p", "note", guess)]);
  else if (openKey === null)
    showNotes([make("p", "note error", "There is no connection. The pad opens as soon as there is.")]);
}

async function checkCard() {
  /** @type {Answer<TableCard> | null} */
  const answer = await callApi(code, "card/");
  if (!answer || answer.status === 503) {
    handleNoConnection();
    return;
  }
  isUnconfirmed = false;
  // Its seating was taken back, its night has closed, or the card was revoked. After a reload the card says which.
  const isStillOffered = answer.ok && answer.data.games.some((game) => game.key === openKey);
  if (openKey !== null && pad.isClosed() && !isStillOffered) {
    storage.remove(lastOpened);
    location.reload();
    return;
  }
  if (!answer.ok) {
    // An open pad says so itself.
    showNotes(openKey === null ? [make("p", "note error", answer.data.detail)] : []);
    return;
  }
  await follow();
  if (openKey === null) {
    openOrOfferGames(answer.data);
    return;
  }
  const newer = answer.data.games.filter((game) => Number(outbox.tableOf(game.key)) > pad.currentTable());
  showNotes(newer.length > 0 ? [offer("A new game has started at this table.", newer)] : []);
}

// While a game is being played there is nothing to ask, and a room of pads would be many requests.
async function pollCard() {
  const mayHaveChanged = openKey === null || isUnconfirmed || following.isOffline || pad.mayBeOver();
  if (mayHaveChanged && !document.hidden) await checkCard();
  setTimeout(pollCard, CARD_POLL_MS);
}

addEventListener("hashchange", () => location.reload());
if (code.startsWith("card-")) {
  outbox.keepSending();
  pollCard();
  // Scanning the card again may only bring this tab to the front.
  document.addEventListener("visibilitychange", () => document.hidden || checkCard());
} else if (code.startsWith("room-")) {
  openRoom(code);
} else if (/^\d/.test(code)) {
  open(code);
  follow();
  addEventListener("online", follow);
} else {
  // This is a friendly's link or a damaged one, so there is no club to lead on to.
  document.querySelector("main").append(make("p", "actions minor", link("/", "", "Garbage League")));
  open(code);
}

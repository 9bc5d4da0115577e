// This is the entry point of the page that a scanned code opens. A table's link names its game. A table card's link
// names a table, and the site is asked which game is at it. Either way the pad gets a key for one game, so its rounds
// cannot reach another.

import { followClub } from "../lib/club-access.js";
import { all, button, byId, link, make, updateChildren } from "../lib/dom.js";
import { gettext, listed, ngettext } from "../lib/language.js";
import * as storage from "../lib/storage.js";
import { callApi } from "./api.js";
import { importFromLink } from "./change-address.js";
import * as pad from "./controller.js";
import { drawFixedWords } from "./fixed-words.js";
import { offerLanguages, onLanguageChange } from "./languages.js";
import { gameTitle, reasonOf } from "./messages.js";
import * as outbox from "./outbox.js";
import { openRoom } from "./room.js";

const CARD_POLL_MS = 5000;
offerLanguages();
importFromLink();
const code = location.hash.slice(1);
const lastOpened = `last game of ${code}`;
const justChosen = `chosen game of ${code}`;
/** @type {string | null} */
let openKey = null;
/** @type {ClubAccess} */
let following = { isOffline: true };
let isUnconfirmed = false; // This is true while the open game is only this phone's guess.
/** @type {number | null} */
let cardNumber = null;
/** It makes a table card's notes, and is kept so that they can change language. @type {(() => HTMLElement[]) | null} */
let cardNotes = null;

// An open pad then draws itself, and puts its own heading in place of this one.
function drawPage() {
  document.title = `${gettext("Score pad")} · Garbage League`;
  all(".languages")[0].setAttribute("aria-label", gettext("Language"));
  drawFixedWords();
  drawHeading();
  if (cardNotes) showNotes(cardNotes);
}

function drawHeading() {
  byId("pad-title").textContent = cardNumber
    ? gettext("Table %(number)s", { number: cardNumber })
    : gettext("Score pad");
}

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
    showNotes(() => []);
    return;
  }
  storage.write(justChosen, game.key);
  location.reload();
}

function earlierRounds() {
  const items = outbox.allItems().filter((item) => item.key.endsWith(code) && item.key !== openKey);
  if (items.length === 0) return [];
  const words = ngettext(
    "This phone has yet to save %(count)s round of an earlier game.",
    "This phone has yet to save %(count)s rounds of an earlier game.",
    items.length,
  );
  return [make("p", "note", words, " ", link(`#${items[0].key}`, "", gettext("Open that game")))];
}

/** @type {(notes: () => HTMLElement[]) => void} */
function showNotes(notes) {
  cardNotes = notes;
  byId("pad-fallback").hidden = true;
  updateChildren(byId("card-notes"), [...notes(), ...earlierRounds()]);
}

/** @type {(game: CardGame) => HTMLElement} */
function gameButton(game) {
  const names = make("small", "", listed([...new Set(game.names)]));
  const label = make("span", "", make("strong", "", gameTitle(game)), names);
  return button(label, () => switchTo(game), "key");
}

/** @type {(words: string, games: CardGame[]) => HTMLElement} */
function offer(words, games) {
  return make("div", "note", make("p", "", make("strong", "", words)), make("div", "keys", ...games.map(gameButton)));
}

/** @type {(number: number) => HTMLElement[]} */
function noGame(number) {
  const words = gettext("There is no game at table %(number)s just now. It will open here by itself.", { number });
  /** @type {HTMLElement[]} */
  const notes = [make("p", "panel", words)];
  notes.push(make("p", "hint", gettext("A final, or any other bracket, is scored with the code on its own sheet.")));
  if (following.club) notes.push(link(`/clubs/${following.club}/`, "button primary", gettext("See the club")));
  return notes;
}

/** @type {(card: TableCard) => void} */
function openOrOfferGames({ number, games }) {
  cardNumber = number;
  drawHeading();
  const chosen = games.find((game) => game.key === storage.read(justChosen));
  storage.remove(justChosen);
  if (chosen || games.length === 1) switchTo(chosen ?? games[0]);
  else showNotes(() => (games.length === 0 ? noGame(number) : [offer(gettext("Which game are you playing?"), games)]));
}

function handleNoConnection() {
  if (openKey === null && storage.read(lastOpened)) {
    isUnconfirmed = true;
    open(storage.read(lastOpened));
  }
  if (isUnconfirmed) showNotes(unconfirmedGame);
  else if (openKey === null)
    showNotes(() => [make("p", "note error", gettext("There is no connection. The pad opens as soon as there is."))]);
}

function unconfirmedGame() {
  const guess = gettext(
    "There is no connection, so this is the last game that this phone had open here. Check the names.",
  );
  return [make("p", "note", guess)];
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
    showNotes(() => (openKey === null ? [make("p", "note error", reasonOf(answer.data))] : []));
    return;
  }
  await follow();
  if (openKey === null) {
    openOrOfferGames(answer.data);
    return;
  }
  const newer = answer.data.games.filter((game) => Number(outbox.tableOf(game.key)) > pad.currentTable());
  showNotes(() => (newer.length > 0 ? [offer(gettext("A new game has started at this table."), newer)] : []));
}

// While a game is being played there is nothing to ask, and a room of pads would be many requests.
async function pollCard() {
  const mayHaveChanged = openKey === null || isUnconfirmed || following.isOffline || pad.mayBeOver();
  if (mayHaveChanged && !document.hidden) await checkCard();
  setTimeout(pollCard, CARD_POLL_MS);
}

drawPage();
onLanguageChange(drawPage);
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

// What a scanned code opens. A table's link names its game. A table card's names a table, and the site is asked
// which game is at it. Either way the pad gets a key for one game, so its rounds cannot reach another.
import { button, link, listed, make, refill } from "../lib/dom.js";
import { followClub } from "../lib/club-access.js";
import * as outbox from "./outbox.js";
import { ask, isFriendly } from "./api.js";
import { arrive } from "./change-address.js";
import { counted } from "./messages.js";
import * as storage from "../lib/storage.js";

const CARD_POLL_MS = 5000;
arrive();
const code = location.hash.slice(1);
const lastOpened = `last game of ${code}`;
const justChosen = `chosen game of ${code}`;
let openKey = null;
let pad = null;
let following = { isOffline: true };
let isUnconfirmed = false; // whether the open game is only this phone's guess

async function follow() {
  if (following.isOffline) following = await followClub(code);
}

async function open(key) {
  openKey = key;
  document.getElementById("pad").dataset.scannedKey = key;
  pad = await import("./controller.js");
}

// pad.js keeps to one game for as long as its page is open.
function switchTo(game) {
  storage.write(lastOpened, game.key);
  if (openKey === null) {
    open(game.key);
    say([]);
    return;
  }
  storage.write(justChosen, game.key);
  location.reload();
}

function earlierRounds() {
  const items = outbox.allItems().filter((item) => item.key.endsWith(code) && item.key !== openKey);
  if (items.length === 0) return [];
  const words = `This phone has yet to save ${counted(items.length, "round")} of an earlier game. `;
  return [make("p", "note", words, link(`#${items[0].key}`, "", "Open that game"))];
}

function say(notes) {
  document.getElementById("pad-fallback").hidden = true;
  refill(document.getElementById("card-notes"), [...notes, ...earlierRounds()]);
}

function gameKey(game) {
  const label = make("span", "", make("strong", "", game.title), make("small", "", listed([...new Set(game.names)])));
  return button(label, () => switchTo(game), "key");
}

function offer(words, games) {
  return make("div", "note", make("p", "", make("strong", "", words)), make("div", "keys", ...games.map(gameKey)));
}

function noGame(number) {
  const notes = [make("p", "panel", `There is no game at table ${number} just now. It will open here by itself.`)];
  notes.push(make("p", "hint", "A final, or any other bracket, is scored with the code on its own sheet."));
  if (following.club) notes.push(link(`/clubs/${following.club}/`, "button primary", "See the club"));
  return notes;
}

function openTheRightGame({ number, games }) {
  document.getElementById("pad-title").textContent = `Table ${number}`;
  const chosen = games.find((game) => game.key === storage.read(justChosen));
  storage.remove(justChosen);
  if (chosen || games.length === 1) switchTo(chosen ?? games[0]);
  else say(games.length === 0 ? noGame(number) : [offer("Which game are you playing?", games)]);
}

function hearNothing() {
  if (openKey === null && storage.read(lastOpened)) {
    isUnconfirmed = true;
    open(storage.read(lastOpened));
  }
  const guess = "There is no connection, so this is the last game that this phone had open here. Check the names.";
  if (isUnconfirmed) say([make("p", "note", guess)]);
  else if (openKey === null) say([make("p", "note error", "There is no connection. The pad opens as soon as there is.")]);
}

async function askTheCard() {
  const answer = await ask(code, "card/");
  if (!answer || answer.status === 503) {
    hearNothing();
    return;
  }
  isUnconfirmed = false;
  // Its seating was taken back, its night has closed, or the card was revoked. The card now has the right words.
  const isStillOffered = answer.ok && answer.data.games.some((game) => game.key === openKey);
  if (pad?.isFinishedWith() && !isStillOffered) {
    storage.remove(lastOpened);
    location.reload();
    return;
  }
  if (!answer.ok) {
    // An open pad says so itself.
    say(openKey === null ? [make("p", "note error", answer.data.detail)] : []);
    return;
  }
  await follow();
  if (openKey === null) {
    openTheRightGame(answer.data);
    return;
  }
  const newer = answer.data.games.filter((game) => Number(outbox.tableOf(game.key)) > (pad?.currentTable() ?? Infinity));
  say(newer.length > 0 ? [offer("A new game has started at this table.", newer)] : []);
}

// While a game is being played there is nothing to ask, and a room of pads would be many requests.
async function watchTheCard() {
  const mayHaveChanged = !pad || isUnconfirmed || following.isOffline || pad.mayBeOver();
  if (mayHaveChanged && !document.hidden) await askTheCard();
  setTimeout(watchTheCard, CARD_POLL_MS);
}

addEventListener("hashchange", () => location.reload());
if (code.startsWith("card-")) {
  outbox.keepSending();
  watchTheCard();
  // Scanning the card again may only bring this tab to the front.
  document.addEventListener("visibilitychange", () => document.hidden || askTheCard());
} else if (isFriendly(code)) {
  document.querySelector("main").append(make("p", "actions minor", link("/play/pad/", "", "Score another game")));
  open(code);
} else {
  open(code);
  follow();
  addEventListener("online", follow);
}

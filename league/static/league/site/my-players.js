// This script runs the "This is me" buttons, highlights those players' rows, and shows where they are to sit.
import { all, byId, link, make, updateChildren } from "../lib/dom.js";
import { gettext, listed } from "../lib/language.js";
import { markedPlayers, toggleMarked } from "../lib/marked-players.js";
import * as storage from "../lib/storage.js";
import { subscribe } from "../lib/subscribe.js";

const POLL_MS = 10000;
const strip = byId("mine");
const { club, seatingUrl } = strip.dataset;
/** @type {Seating | null} */
let seating = null;
let etag = "";
let isSubscribed = false;

function highlightRows() {
  const mine = markedPlayers(club);
  for (const row of all("[data-player]")) {
    const players = row.dataset.player.split(" ").map(Number);
    row.classList.toggle(
      "mine",
      players.some((player) => mine.includes(player)),
    );
  }
  for (const button of all("[data-me]")) {
    button.setAttribute("aria-pressed", String(mine.includes(Number(button.dataset.me))));
    button.hidden = !storage.isPersistent;
  }
  for (const prompt of all("[data-until-marked]")) prompt.hidden = mine.length > 0;
}

/** @type {(player: number) => string} */
function nameOf(player) {
  return seating.names[player] ?? gettext("another player");
}

/** @type {(table: Seating["tables"][number], player: number) => string} */
function describeSeat({ number, players, partners }, player) {
  const partner = partners[player];
  const others = players.filter((each) => each !== player && each !== partner).map(nameOf);
  const values = { name: nameOf(player), number, others: listed(others) };
  if (partner) {
    return gettext(
      "<strong>%(name)s</strong>: <strong>table %(number)s</strong>, partnering %(partner)s against %(others)s",
      { ...values, partner: nameOf(partner) },
    );
  }
  if (others.length === 0) return gettext("<strong>%(name)s</strong>: <strong>table %(number)s</strong>", values);
  return gettext("<strong>%(name)s</strong>: <strong>table %(number)s</strong>, with %(others)s", values);
}

/** The words are split at their <strong> tags, and never read as HTML. @type {(words: string) => Child[]} */
function withEmphasis(words) {
  return words.split(/<\/?strong>/).map((part, index) => (index % 2 ? make("strong", "", part) : part));
}

/** The result is null if the player is not playing just now. @type {(player: number) => HTMLElement | null} */
function whereIs(player) {
  const seated = seating.tables.find((table) => table.players.includes(player));
  if (seated) return link(`/tables/${seated.table}/`, "", ...withEmphasis(describeSeat(seated, player)));
  if (!seating.sittingOut.includes(player)) return null;
  const words = gettext("<strong>%(name)s</strong>: sitting this game out", { name: nameOf(player) });
  return link(`/players/${player}/`, "", ...withEmphasis(words));
}

function drawStrip() {
  // A player who has been erased, or merged into another, has no name any more.
  const players = markedPlayers(club).filter((player) => seating?.names[player]);
  const lines = players.filter(whereIs).map((player) => make("li", "", whereIs(player)));
  const unseated = players.filter((player) => !whereIs(player));
  const others = unseated.map((player) => link(`/players/${player}/`, "", nameOf(player)));
  const label = seating?.tables.length > 0 ? gettext("Not at a table:") : gettext("Your pages:");
  if (others.length > 0) lines.push(make("li", "unseated", label, ...others));
  updateChildren(strip.firstElementChild, lines);
  strip.hidden = players.length === 0;
}

/** @type {(newEtag: string, newSeating: Seating) => void} */
function showSeating(newEtag, newSeating) {
  etag = newEtag;
  seating = newSeating;
  drawStrip();
}

async function poll() {
  try {
    const headers = { "If-None-Match": etag };
    const response = await fetch(seatingUrl, { headers, cache: "no-store" });
    if (response.status === 200) showSeating(response.headers.get("ETag").replace("W/", ""), await response.json());
  } catch {
    // There is no connection. The next poll tries again.
  }
}

function draw() {
  highlightRows();
  drawStrip();
  if (isSubscribed || markedPlayers(club).length === 0) return;
  isSubscribed = true;
  poll();
  subscribe({
    url: seatingUrl,
    headers: () => ({ "Last-Event-ID": etag }),
    onEvent: (/** @type {JsonEvent<Seating>} */ event) => showSeating(event.etag, event.json),
    poll,
    pollMs: () => POLL_MS,
  });
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-me]");
  if (!button) return;
  toggleMarked(club, Number(button.getAttribute("data-me")));
  draw();
});
document.addEventListener("live-updated", highlightRows);
// The Back button can bring a page back as it was before a player was marked on another.
addEventListener("pageshow", draw);
draw();

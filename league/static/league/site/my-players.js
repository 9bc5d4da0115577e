// "This is me" on a club's pages: the buttons, the highlighted rows, and the strip that says where to sit.
import { link, listed, make, refill } from "../lib/dom.js";
import { marked, toggle } from "../lib/marked-players.js";
import * as storage from "../lib/storage.js";
import { follow } from "../lib/subscribe.js";

const POLL_MS = 10000;
const strip = document.getElementById("mine");
const { club, seatingUrl } = strip.dataset;
let seating = null;
let etag = "";
let isFollowing = false;

function markThePage() {
  const mine = marked(club);
  for (const row of document.querySelectorAll("[data-player]")) {
    const players = row.dataset.player.split(" ").map(Number);
    row.classList.toggle("mine", players.some((player) => mine.includes(player)));
  }
  for (const button of document.querySelectorAll("[data-me]")) {
    button.setAttribute("aria-pressed", mine.includes(Number(button.dataset.me)));
    button.hidden = !storage.outlivesThePage;
  }
  for (const prompt of document.querySelectorAll("[data-until-marked]")) prompt.hidden = mine.length > 0;
}

function nameOf(player) {
  return seating.names[player] ?? "another player";
}

function company({ players, partners }, player) {
  const partner = partners[player];
  const others = players.filter((each) => each !== player && each !== partner).map(nameOf);
  if (partner) return `, partnering ${nameOf(partner)} against ${listed(others)}`;
  return others.length > 0 ? `, with ${listed(others)}` : "";
}

// Null if they are not playing just now.
function whereIs(player) {
  const name = make("strong", "", nameOf(player));
  const seated = seating.tables.find((table) => table.players.includes(player));
  if (seated) return link(`/tables/${seated.table}/`, "", name, ": ", make("strong", "", `table ${seated.number}`), company(seated, player));
  return seating.sittingOut.includes(player) ? link(`/players/${player}/`, "", name, ": sitting this game out") : null;
}

function drawTheStrip() {
  // A player who has been erased, or merged into another, has no name any more.
  const players = marked(club).filter((player) => seating?.names[player]);
  const lines = players.map(whereIs).filter(Boolean).map((where) => make("li", "", where));
  const others = players.filter((player) => !whereIs(player)).map((player) => link(`/players/${player}/`, "", nameOf(player)));
  const label = seating?.tables.length > 0 ? "Not at a table:" : "Your pages:";
  if (others.length > 0) lines.push(make("li", "unseated", label, ...others));
  refill(strip.firstElementChild, lines);
  strip.hidden = players.length === 0;
}

function take(newEtag, newSeating) {
  etag = newEtag;
  seating = newSeating;
  drawTheStrip();
}

async function poll() {
  try {
    const response = await fetch(seatingUrl, { headers: { "HX-Request": "true", "If-None-Match": etag }, cache: "no-store" });
    if (response.status === 200) take(response.headers.get("ETag").replace("W/", ""), await response.json());
  } catch {
    // There is no connection. The next poll tries again.
  }
}

function draw() {
  markThePage();
  drawTheStrip();
  if (isFollowing || marked(club).length === 0) return;
  isFollowing = true;
  poll();
  follow({
    url: seatingUrl,
    headers: () => ({ "Last-Event-ID": etag }),
    onEvent: (event) => take(event.etag, event.json),
    poll,
    pollMs: () => POLL_MS,
  });
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-me]");
  if (!button) return;
  toggle(club, Number(button.dataset.me));
  draw();
});
document.addEventListener("live-updated", markThePage);
// The Back button can bring a page back as it was before a player was marked on another.
addEventListener("pageshow", draw);
draw();

// The replay viewer. It needs nothing but the game's record.
import { face, framesOf } from "./replay-frames.js";

const byId = (id) => document.getElementById(id);
const root = byId("replay");
const record = await (await fetch(root.dataset.record)).json();
const frames = framesOf(record);
const sides = record.deals[0].layouts.length;
const copies = record.players.length / sides;
const largest = Math.max(record.rules.first_layout, record.rules.last_layout);
const still = matchMedia("(prefers-reduced-motion: reduce)");
let at = 0;
let timer = null;
let places = {};

function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

// `name` is a card's name, "down" or "empty".
function card(place, name, position) {
  const shown = { down: { look: "down", label: "face down" }, empty: { look: "empty", label: "no card" } }[name] ?? face(name);
  const element = (places[place] = make("span", `card ${shown.look}`));
  if (shown.rank) Object.assign(element.dataset, { rank: shown.rank, suit: shown.suit });
  if (position) element.dataset.position = position;
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", position ? `Position ${position}: ${shown.label}` : shown.label);
  return element;
}

function drawSide(frame, side) {
  const cards = frame.layouts[side];
  const size = cards.length / copies;
  const names = new Set(record.players.filter((_, seat) => seat % sides === side));
  const cleared = cards.every(Boolean);
  const header = make("header", "", make("strong", "", [...names].join(" & ")), make("span", "", `${cleared ? "✓ " : ""}${frame.points[side]} pts`));
  const layouts = Array.from({ length: copies }, (_, copy) =>
    // Unused positions keep their room, so that the table does not jump about between rounds.
    make("div", "layout", ...Array.from({ length: largest }, (_, index) => {
      const cell = copy * size + index;
      return index < size ? card(`cell ${side} ${cell}`, cards[cell] ?? "down", index + 1) : make("span", "card unused");
    })),
  );
  return make("section", `side${frame.seat % sides === side ? " acting" : ""}${cleared ? " cleared" : ""}`, header, ...layouts);
}

function drawPiles(frame) {
  const pile = (place, name, label) => make("div", "pile", card(place, name ?? "empty"), make("small", "", label));
  const holders = record.rules.speed ? [...record.players.keys()] : [frame.seat];
  return make(
    "div", "piles",
    pile("stock", frame.stock ? "down" : null, `Stock ${frame.stock}`),
    pile("discard", frame.discards.at(-1), "Discard"),
    ...holders.map((seat) => pile(`hand ${seat}`, frame.hands[seat], record.rules.speed ? `Hand ${seat + 1}` : "In hand")),
  );
}

function fly([from, to, turnsOver]) {
  const [start, end] = [from, to].map((place) => places[place].getBoundingClientRect());
  const away = `translate(${start.x - end.x}px, ${start.y - end.y}px)`;
  const turn = turnsOver ? [{ transform: `${away} rotateY(90deg)` }, { transform: `${away} rotateY(0deg)`, offset: 0.4 }] : [{ transform: away }];
  places[to].style.zIndex = 1;
  places[to].animate([...turn, { transform: "none" }], { duration: pause() * 0.7, easing: "ease-in-out" });
}

const pause = () => 900 / byId("speed").value;

function show(index) {
  const stepped = index === at + 1;
  at = Math.max(0, Math.min(frames.length - 1, index));
  const frame = frames[at];
  places = {};
  byId("felt").replaceChildren(drawPiles(frame), ...frame.layouts.map((_, side) => drawSide(frame, side)));
  for (const flight of frame.flights ?? []) {
    if (flight[1].startsWith("cell")) places[flight[1]].classList.add("fresh");
    if (stepped && at === index && !still.matches) fly(flight);
  }
  byId("caption").textContent = frame.words;
  byId("moment").value = at;
  byId("deal").value = frame.deal;
  byId("link").href = `#deal=${frame.deal}&move=${frame.move}`;
}

function setPlaying(playing) {
  clearTimeout(timer);
  timer = playing ? setTimeout(() => (show(at + 1), setPlaying(at < frames.length - 1)), pause() * (frames[at].endsDeal ? 3 : 1)) : null;
  byId("play").textContent = playing ? "Pause" : "Play";
  // A screen reader cannot keep up with play, and browsers limit how often the address may change.
  byId("caption").ariaLive = playing ? "off" : "polite";
  if (!playing) remember();
}

let remembering;
function remember() {
  clearTimeout(remembering);
  remembering = setTimeout(() => history.replaceState(null, "", byId("link").hash), 200);
}

function go(index) {
  show(index);
  setPlaying(false);
}

function toggle() {
  if (!timer && at === frames.length - 1) show(0);
  setPlaying(!timer);
}

function find(deal, move = 0) {
  return frames.findLastIndex((frame) => frame.deal < deal || (frame.deal === deal && frame.move <= move));
}

function followLink() {
  const link = new URLSearchParams(location.hash.slice(1));
  if (link.has("deal")) go(find(Number(link.get("deal")), Number(link.get("move"))));
}

const KEYS = {
  " ": toggle,
  ArrowLeft: () => go(at - 1),
  ArrowRight: () => go(at + 1),
  p: () => go(find(frames[at].deal - (frames[at].move ? 0 : 1))),
  n: () => go(find(frames[at].deal + 1)),
  Home: () => go(0),
  End: () => go(frames.length - 1),
};
document.addEventListener("keydown", (event) => {
  const ownKey = event.target.matches("select") || (event.key === " " && event.target.matches("button"));
  if (ownKey || event.ctrlKey || event.metaKey || event.altKey || !KEYS[event.key]) return;
  event.preventDefault();
  KEYS[event.key]();
});
byId("play").addEventListener("click", toggle);
byId("back").addEventListener("click", KEYS.ArrowLeft);
byId("forward").addEventListener("click", KEYS.ArrowRight);
byId("moment").addEventListener("input", ({ target }) => go(Number(target.value)));
byId("deal").addEventListener("change", ({ target }) => go(find(Number(target.value))));
byId("link").addEventListener("click", ({ target }) => navigator.clipboard?.writeText(target.href));
addEventListener("hashchange", followLink);

byId("moment").max = frames.length - 1;
byId("deal").append(...record.deals.map((deal, index) => new Option(`Round ${deal.round}${deal.cleared.length ? "" : " (blocked)"}`, index + 1)));
root.classList.toggle("crowded", record.players.length > 2);
root.hidden = false;
show(0);
followLink();

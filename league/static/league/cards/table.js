// Draws a frame of table-frames.js as a card table. Replays and online games both use it.
import { make } from "../lib/dom.js";
import { YOU, cellPlace, face, handPlace, isCleared } from "./frames.js";

const FLIGHT_SHARE_OF_FRAME = 0.7;
const TURN_SHARE_OF_FLIGHT = 0.4;
const FACE_DOWN = { look: "down", label: "face down" };
const NO_CARD = { look: "empty", label: "no card" };

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

// The card elements now on the page, by the place names that flights use.
let cardsByPlace = {};
let wildRank = "";

export function cardAt(place) {
  return cardsByPlace[place];
}

// `game` has the `players`, by name, and the `rules`. It may have `remarks`, by seat.
// Cards fly only if `frameMs` is given. `ownSeat`, from 0, is drawn large and nearest.
export function drawTable(felt, game, frame, { frameMs = 0, ownSeat = null }) {
  cardsByPlace = {};
  wildRank = game.rules.wild;
  const piles = drawPiles(game, frame);
  const sides = frame.layouts.map((_, side) => drawSide(game, frame, side));
  felt.classList.toggle("crowded", game.players.length > 2);
  felt.classList.toggle("seated", ownSeat !== null);
  felt.classList.toggle("pairs", game.rules.teams);
  if (ownSeat === null) felt.replaceChildren(piles, ...sides);
  else felt.replaceChildren(...seenFrom(ownSeat % sides.length, sides, piles));
  for (const flight of frame.flights) {
    const landsInLayout = flight.to.startsWith("cell");
    if (landsInLayout) cardsByPlace[flight.to].classList.add("fresh");
    if (frameMs > 0 && !reducedMotion.matches) animateFlight(flight, frameMs * FLIGHT_SHARE_OF_FRAME);
  }
}

// The rivals are across the table, in the order in which they follow.
function seenFrom(ownSide, sides, piles) {
  const rivals = make("div", "rivals", ...sides.slice(ownSide + 1), ...sides.slice(0, ownSide));
  rivals.dataset.count = sides.length - 1;
  sides[ownSide].classList.add("own");
  return [rivals, piles, sides[ownSide]];
}

// `appearance` is FACE_DOWN, NO_CARD or a result of `face`. A screen reader says `where` before it.
function drawCard(place, appearance, where) {
  const element = make("span", `card ${appearance.look}`);
  if (appearance.rank) {
    element.dataset.rank = appearance.rank;
    element.dataset.suit = appearance.suit;
  }
  const isWild = appearance.rank === wildRank || appearance.look === "joker";
  element.classList.toggle("wild", isWild);
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", `${where}: ${appearance.label}${isWild ? ", wild" : ""}`);
  cardsByPlace[place] = element;
  return element;
}

function drawLayout(rules, cards, side, copy) {
  const size = rules.teams ? cards.length / 2 : cards.length;
  const layout = make("div", "layout");
  for (let index = 0; index < Math.max(rules.first_layout, rules.last_layout); index += 1) {
    if (index < size) {
      const cell = copy * size + index;
      const card = drawCard(cellPlace(side, cell), cards[cell] ? face(cards[cell]) : FACE_DOWN, `Position ${index + 1}`);
      card.dataset.position = index + 1;
      layout.append(card);
    } else {
      // Unused positions keep their room, so that the table does not jump about between rounds.
      layout.append(make("span", "card unused"));
    }
  }
  return layout;
}

function drawSide({ players, rules, remarks = [] }, frame, side) {
  const cards = frame.layouts[side];
  const sideCount = frame.layouts.length;
  const names = [...new Set(players.filter((_, seat) => seat % sideCount === side))].join(" & ");
  const points = make("span", "", isCleared(cards) ? "✓ " : "", frame.points[side], make("span", "unit", " pts"));
  const header = make("header", "", make("strong", "", names), points);
  const section = make("section", "side", header, drawLayout(rules, cards, side, 0));
  section.setAttribute("role", "group");
  section.ariaLabel = names;
  if (rules.teams) section.append(drawLayout(rules, cards, side, 1));
  const remark = remarks.find((each, seat) => each && seat % sideCount === side);
  if (remark || cards.length === 0) section.append(make("small", "", remark ?? "not in this round"));
  section.classList.toggle("acting", frame.seat % sideCount === side);
  section.classList.toggle("cleared", isCleared(cards));
  section.classList.toggle("out", cards.length === 0);
  return section;
}

function drawPile(place, appearance, label) {
  const caption = make("small", "", label);
  caption.ariaHidden = "true";
  return make("div", "pile", drawCard(place, appearance, label), caption);
}

function faceOrNoCard(name) {
  return name ? face(name) : NO_CARD;
}

function drawHand(frame, seat, label) {
  const hand = drawPile(handPlace(seat), faceOrNoCard(frame.hands[seat]), label);
  hand.classList.add("hand");
  return hand;
}

function drawPiles({ players, rules }, frame) {
  const stock = drawPile("stock", frame.stock > 0 ? FACE_DOWN : NO_CARD, `Stock ${frame.stock}`);
  const discards = drawPile("discard", faceOrNoCard(frame.discards[frame.discards.length - 1]), "Discard");
  const piles = make("div", "piles", stock, discards);
  if (rules.speed) {
    // In a speed game every player can hold a card at the same time.
    piles.classList.add("many");
    const hands = players.map((name, seat) => drawHand(frame, seat, name === YOU ? "Yours" : name));
    piles.append(make("div", "hands", ...hands));
  } else {
    piles.append(drawHand(frame, frame.seat, "In hand"));
  }
  return piles;
}

// The card is already drawn where it lands, so the animation starts it at its origin and slides it back.
function animateFlight({ from, to, turnsOver }, duration) {
  const card = cardsByPlace[to];
  const start = cardsByPlace[from].getBoundingClientRect();
  const end = card.getBoundingClientRect();
  const across = start.x + start.width / 2 - (end.x + end.width / 2);
  const down = start.y + start.height / 2 - (end.y + end.height / 2);
  const atOrigin = `translate(${across}px, ${down}px) scale(${start.width / end.width})`;
  const keyframes = [];
  if (turnsOver) {
    keyframes.push({ transform: `${atOrigin} rotateY(90deg)` });
    keyframes.push({ transform: `${atOrigin} rotateY(0deg)`, offset: TURN_SHARE_OF_FLIGHT });
  } else {
    keyframes.push({ transform: atOrigin });
  }
  keyframes.push({ transform: "none" });
  card.style.zIndex = 1;
  card.animate(keyframes, { duration, easing: "ease-in-out" });
}

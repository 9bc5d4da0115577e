// This module draws a frame as a card table. Replays and online games both use it.

import { make } from "../lib/dom.js";
import { gettext, pgettext } from "../lib/language.js";
import { last } from "../lib/lists.js";
import { seatLabel } from "./captions.js";
import { face, faceDown, noCard } from "./faces.js";
import { cellPlace, handPlace, isCleared } from "./frames.js";

const FLIGHT_SHARE_OF_FRAME = 0.7;
const TURN_SHARE_OF_FLIGHT = 0.4;

/** @type {MediaQueryList} */
export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** The keys are the place names that flights use. @type {Record<string, HTMLElement>} */
let cardsByPlace = {};
let wildRank = "";

/** @type {(place: string) => HTMLElement} */
export function cardAt(place) {
  return cardsByPlace[place];
}

// Cards fly only if `frameMs` is given. The game's `ownSeat` is drawn large and nearest.
/** @type {(felt: HTMLElement, game: Game, frame: Frame, view: { frameMs?: number }) => void} */
export function drawTable(felt, game, frame, { frameMs = 0 }) {
  const { ownSeat = null } = game;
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
/** @type {(ownSide: number, sides: HTMLElement[], piles: HTMLElement) => HTMLElement[]} */
function seenFrom(ownSide, sides, piles) {
  const rivals = make("div", "rivals", ...sides.slice(ownSide + 1), ...sides.slice(0, ownSide));
  rivals.dataset.count = String(sides.length - 1);
  sides[ownSide].classList.add("own");
  return [rivals, piles, sides[ownSide]];
}

// A screen reader says `where` before the card's name.
/** @type {(place: string, appearance: CardFace, where: string) => HTMLElement} */
function drawCard(place, appearance, where) {
  const element = make("span", `card ${appearance.look}`);
  if (appearance.letter) {
    element.dataset.rank = appearance.letter;
    element.dataset.suit = appearance.suit;
  }
  const isWild = appearance.rank === wildRank || appearance.look === "joker";
  element.classList.toggle("wild", isWild);
  element.setAttribute("role", "img");
  const values = { where, card: appearance.label };
  const label = isWild ? gettext("%(where)s: %(card)s, wild", values) : gettext("%(where)s: %(card)s", values);
  element.setAttribute("aria-label", label);
  cardsByPlace[place] = element;
  return element;
}

/** @type {(rules: Rules, cards: Layout, side: number, copy: number) => HTMLElement} */
function drawLayout(rules, cards, side, copy) {
  const size = rules.teams ? cards.length / 2 : cards.length;
  const layout = make("div", "layout");
  for (let index = 0; index < Math.max(rules.first_layout, rules.last_layout); index += 1) {
    if (index < size) {
      const cell = copy * size + index;
      const appearance = cards[cell] ? face(cards[cell]) : faceDown();
      const where = gettext("Position %(number)s", { number: index + 1 });
      const card = drawCard(cellPlace(side, cell), appearance, where);
      card.dataset.position = String(index + 1);
      layout.append(card);
    } else {
      // Unused positions keep their room, so that the table does not jump about between rounds.
      layout.append(make("span", "card unused"));
    }
  }
  return layout;
}

/** @type {(name: string, isConnected: boolean) => HTMLElement} */
function drawLight(name, isConnected) {
  const light = make("i", isConnected ? "light on" : "light");
  light.setAttribute("role", "img");
  light.title = isConnected ? gettext("%(name)s: connected", { name }) : gettext("%(name)s: not connected", { name });
  light.ariaLabel = light.title;
  return light;
}

/** @type {(game: Game, frame: Frame, side: number) => HTMLElement} */
function drawSide(game, frame, side) {
  const { players, rules, remarks = [], connections = [] } = game;
  const cards = frame.layouts[side];
  const sideCount = frame.layouts.length;
  const seats = [...players.keys()].filter((seat) => seat % sideCount === side);
  // A pair's names may be cut short, so a person's comes before a bot's.
  seats.sort((one, other) => Number(connections[one] === null) - Number(connections[other] === null));
  const names = [...new Set(seats.map((seat) => seatLabel(game, seat)))].join(" & ");
  const points = make(
    "span",
    "",
    isCleared(cards) ? "✓ " : "",
    String(frame.points[side]),
    make("span", "unit", " ", pgettext("after a number of points", "pts")),
  );
  const lights = connections.flatMap((isConnected, seat) =>
    seat % sideCount === side && isConnected !== null ? [drawLight(seatLabel(game, seat), isConnected)] : [],
  );
  const header = make("header", "", make("strong", "", ...lights, names), points);
  const section = make("section", "side", header, drawLayout(rules, cards, side, 0));
  section.setAttribute("role", "group");
  section.ariaLabel = names;
  if (rules.teams) section.append(drawLayout(rules, cards, side, 1));
  const remark = remarks.find((each, seat) => each && seat % sideCount === side);
  if (remark || cards.length === 0) section.append(make("small", "", remark ?? gettext("not in this round")));
  section.classList.toggle("acting", frame.seat % sideCount === side);
  section.classList.toggle("cleared", isCleared(cards));
  section.classList.toggle("out", cards.length === 0);
  return section;
}

/** @type {(place: string, appearance: CardFace, label: string) => HTMLElement} */
function drawPile(place, appearance, label) {
  const caption = make("small", "", label);
  caption.ariaHidden = "true";
  return make("div", "pile", drawCard(place, appearance, label), caption);
}

/** @type {(name: string | null) => CardFace} */
function faceOrNoCard(name) {
  return name ? face(name) : noCard();
}

/** @type {(frame: Frame, seat: number, label: string) => HTMLElement} */
function drawHand(frame, seat, label) {
  const hand = drawPile(handPlace(seat), faceOrNoCard(frame.hands[seat]), label);
  hand.classList.add("hand");
  return hand;
}

/** @type {(game: Game, frame: Frame) => HTMLElement} */
function drawPiles({ players, rules, ownSeat }, frame) {
  const stockLabel = gettext("Stock %(cards)s", { cards: frame.stock });
  const stock = drawPile("stock", frame.stock > 0 ? faceDown() : noCard(), stockLabel);
  const discards = drawPile("discard", faceOrNoCard(last(frame.discards)), pgettext("under a pile", "Discard"));
  const piles = make("div", "piles", stock, discards);
  if (rules.speed) {
    // In a speed game every player can hold a card at the same time.
    piles.classList.add("many");
    const ownLabel = pgettext("under a card in hand", "Yours");
    const hands = players.map((name, seat) => drawHand(frame, seat, seat === ownSeat ? ownLabel : name));
    piles.append(make("div", "hands", ...hands));
  } else {
    piles.append(drawHand(frame, frame.seat, pgettext("under a card in hand", "In hand")));
  }
  return piles;
}

// The card is already drawn where it lands, so the animation starts it at its origin and slides it back.
/** @type {(flight: Flight, duration: number) => void} */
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
  card.style.zIndex = "1";
  card.animate(keyframes, { duration, easing: "ease-in-out" });
}

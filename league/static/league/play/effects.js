// These are an online game's animations and banners. Nothing moves if the browser asks for reduced motion.

import { seatLabel } from "../cards/captions.js";
import { cellPlace } from "../cards/frames.js";
import { cardAt, reducedMotion } from "../cards/table.js";
import { make } from "../lib/dom.js";
import { gettext, listed, ngettext } from "../lib/language.js";

const CONFETTI_PIECES = 48;
const CONFETTI = Object.entries({ "♥": "#e5484d", "★": "#e9b949", "♦": "#f08c2e", "♣": "#3fb27f", "♠": "#4c8dff" });

/** @type {(frame: Frame, side: number) => HTMLElement[]} */
function cardsOf(frame, side) {
  return frame.layouts[side].map((_, cell) => cardAt(cellPlace(side, cell)));
}

/** @type {(frame: Frame, ms: number) => void} */
export function dealOut(frame, ms) {
  if (reducedMotion.matches) return;
  const stock = cardAt("stock").getBoundingClientRect();
  for (const side of frame.layouts.keys()) {
    for (const [index, card] of cardsOf(frame, side).entries()) {
      const { x, y } = card.getBoundingClientRect();
      const onStock = { translate: `${stock.x - x}px ${stock.y - y}px`, opacity: 0, offset: 0 };
      const delay = (index / frame.layouts[side].length) * (ms / 2);
      card.animate([onStock], { duration: ms / 2, delay, fill: "backwards", easing: "ease-out" });
    }
  }
}

/** @type {(frame: Frame, side: number) => void} */
export function wave(frame, side) {
  if (reducedMotion.matches) return;
  for (const [index, card] of cardsOf(frame, side).entries()) {
    card.animate([{ translate: "0 -18%", rotate: "6deg", offset: 0.5 }], { duration: 400, delay: 300 + index * 40 });
  }
}

/** @type {(card: HTMLElement) => void} */
export function shake(card) {
  if (!reducedMotion.matches) card.animate({ rotate: ["0deg", "-8deg", "8deg", "-5deg", "0deg"] }, 350);
}

/** @type {() => void} */
export function throwConfetti() {
  if (reducedMotion.matches) return;
  const overlay = make("div", "confetti");
  overlay.ariaHidden = "true";
  document.body.append(overlay);
  const falls = Array.from({ length: CONFETTI_PIECES }, (_, index) => {
    const [symbol, colour] = CONFETTI[index % CONFETTI.length];
    const piece = make("span", "");
    piece.dataset.symbol = `${symbol}\ufe0e`;
    Object.assign(piece.style, { left: `${Math.random() * 100}%`, color: colour });
    overlay.append(piece);
    const landed = { translate: `${Math.random() * 30 - 15}vw 110vh`, rotate: `${Math.random() * 720 - 360}deg` };
    const timing = { duration: 1400 + Math.random() * 900, delay: Math.random() * 500, easing: "ease-in" };
    return piece.animate([landed], timing).finished;
  });
  Promise.allSettled(falls).then(() => overlay.remove());
}

/** The person at this phone comes first. @type {(game: Game, frame: Frame, sides: number[]) => string[]} */
function labelsOf(game, frame, sides) {
  const seats = [...game.players.keys()].filter((seat) => sides.includes(seat % frame.layouts.length));
  seats.sort((one, other) => Number(other === game.ownSeat) - Number(one === game.ownSeat));
  return seats.map((seat) => seatLabel(game, seat));
}

/** @type {(...more: Child[]) => HTMLElement} */
function ownBanner(...more) {
  return make("p", "own", `★ ${gettext("You cleared!")} ★`, ...more);
}

/** @type {(game: Game, frame: Frame, ownSide: number | null) => HTMLElement} */
function endOfDealBanner(game, frame, ownSide) {
  const { cleared, gained } = frame.outcome;
  const sides = cleared.map((seat) => (seat - 1) % frame.layouts.length);
  if (sides.length === 0) {
    return make("p", "", gettext("No card fits anyone"), make("small", "", gettext("The round is dealt again")));
  }
  const gains = sides.map((side) => make("small", "", `${listed(labelsOf(game, frame, [side]))} +${gained[side]}`));
  if (sides.includes(ownSide)) return ownBanner(...gains);
  return make("p", "", gettext("Round %(number)s is over", { number: frame.round }), ...gains);
}

// A banner is shown over the table when a side clears and when a deal ends.
/** @type {(game: Game, frame: Frame, ownSide: number | null) => HTMLElement[]} */
export function bannerFor(game, frame, ownSide) {
  if (frame.outcome) return [endOfDealBanner(game, frame, ownSide)];
  if (!frame.justCleared?.length) return [];
  if (frame.justCleared.includes(ownSide)) return [ownBanner()];
  const names = labelsOf(game, frame, frame.justCleared);
  return [make("p", "", ngettext("%(names)s cleared", "%(names)s cleared", names.length, { names: listed(names) }))];
}

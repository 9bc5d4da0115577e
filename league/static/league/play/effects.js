// These are an online game's animations and banners. Nothing moves if the browser asks for reduced motion.
import { cellPlace, YOU, youFirst } from "../cards/frames.js";
import { cardAt, reducedMotion } from "../cards/table.js";
import { make } from "../lib/dom.js";
import { listed } from "../lib/language.js";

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

// A banner is shown over the table when a side clears and when a deal ends.
/** @type {(game: Game, frame: Frame, ownSide: number | null) => HTMLElement[]} */
export function bannerFor(game, frame, ownSide) {
  const sideCount = frame.layouts.length;
  /** @type {(sides: number[]) => string} */
  const namesOf = (sides) => listed(youFirst(game.players.filter((_, seat) => sides.includes(seat % sideCount))));
  if (frame.outcome) {
    const sides = frame.outcome.cleared.map((seat) => (seat - 1) % sideCount);
    if (sides.length === 0)
      return [make("p", "", "No card fits anyone", make("small", "", "The round is dealt again"))];
    const gains = sides.map((side) => make("small", "", `${namesOf([side])} +${frame.outcome.gained[side]}`));
    const isOwn = sides.includes(ownSide);
    return [make("p", isOwn ? "own" : "", isOwn ? `★ ${YOU} cleared! ★` : `Round ${frame.round} is over`, ...gains)];
  }
  if (frame.justCleared?.includes(ownSide)) return [make("p", "own", `★ ${YOU} cleared! ★`)];
  if (frame.justCleared?.length > 0) return [make("p", "", `${namesOf(frame.justCleared)} cleared`)];
  return [];
}

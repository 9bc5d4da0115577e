// The dealing, the cheers and the shake of a card that cannot be taken. None moves if reduced motion is asked for.
import { cardAt, reducedMotion } from "../cards/table.js";
import { listed, make } from "../lib/dom.js";
import { YOU, cellPlace, youFirst } from "../cards/frames.js";

const CONFETTI_PIECES = 48;
const CONFETTI = [["♥", "#e5484d"], ["★", "#e9b949"], ["♦", "#f08c2e"], ["♣", "#3fb27f"], ["♠", "#4c8dff"]];

function cardsOf(frame, side) {
  return frame.layouts[side].map((_, cell) => cardAt(cellPlace(side, cell)));
}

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

export function wave(frame, side) {
  if (reducedMotion.matches) return;
  for (const [index, card] of cardsOf(frame, side).entries()) {
    card.animate([{ translate: "0 -18%", rotate: "6deg", offset: 0.5 }], { duration: 400, delay: 300 + index * 40 });
  }
}

export function shake(card) {
  if (!reducedMotion.matches) card.animate({ rotate: ["0deg", "-8deg", "8deg", "-5deg", "0deg"] }, 350);
}

export function throwConfetti() {
  if (reducedMotion.matches) return;
  const sky = make("div", "confetti");
  sky.ariaHidden = "true";
  document.body.append(sky);
  const falls = Array.from({ length: CONFETTI_PIECES }, (_, index) => {
    const [symbol, colour] = CONFETTI[index % CONFETTI.length];
    const piece = make("span", "");
    piece.dataset.symbol = `${symbol}\ufe0e`;
    Object.assign(piece.style, { left: `${Math.random() * 100}%`, color: colour });
    sky.append(piece);
    const landed = { translate: `${Math.random() * 30 - 15}vw 110vh`, rotate: `${Math.random() * 720 - 360}deg` };
    return piece.animate([landed], { duration: 1400 + Math.random() * 900, delay: Math.random() * 500, easing: "ease-in" }).finished;
  });
  Promise.allSettled(falls).then(() => sky.remove());
}

// What to hold up over the table at a frame, if anything.
export function bannerFor(game, frame, ownSide) {
  const sideCount = frame.layouts.length;
  const namesOf = (sides) => listed(youFirst(game.players.filter((_, seat) => sides.includes(seat % sideCount))));
  if (frame.outcome) {
    const sides = frame.outcome.cleared.map((seat) => (seat - 1) % sideCount);
    if (sides.length === 0) return [make("p", "", "No card fits anyone", make("small", "", "The round is dealt again"))];
    const gains = sides.map((side) => make("small", "", `${namesOf([side])} +${frame.outcome.gained[side]}`));
    const isOwn = sides.includes(ownSide);
    return [make("p", isOwn ? "own" : "", isOwn ? `★ ${YOU} cleared! ★` : `Round ${frame.round} is over`, ...gains)];
  }
  if (frame.justCleared?.includes(ownSide)) return [make("p", "own", `★ ${YOU} cleared! ★`)];
  if (frame.justCleared?.length > 0) return [make("p", "", `${namesOf(frame.justCleared)} cleared`)];
  return [];
}

// A player's moves are offered on the cards themselves, in words, and by keyboard.

import { face } from "../cards/faces.js";
import { cellPlace, isCleared } from "../cards/frames.js";
import { cardAt } from "../cards/table.js";
import { all, make } from "../lib/dom.js";
import { gettext } from "../lib/language.js";
import { last } from "../lib/lists.js";

/** @type {Record<string, Move>} */
const MOVES_BY_KEY = { s: "stock", d: "discard", 0: 10 };
/** @type {Record<string, number>} */
const STEPS_BY_ARROW = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** @type {(frame: Frame) => CardFace} */
function topDiscard(frame) {
  return face(last(frame.discards));
}

// A pair has each position twice, and the first copy that is face down is filled.
/** @type {(move: Move, state: PlayState, frame: Frame) => string} */
export function placeOf(move, state, frame) {
  if (typeof move !== "number") return move;
  const side = (state.seat - 1) % frame.layouts.length;
  const layout = frame.layouts[side];
  const secondCopy = state.options.teams && layout[move - 1] ? layout.length / 2 : 0;
  return cellPlace(side, secondCopy + move - 1);
}

/** @type {(move: Move, frame: Frame) => string} */
function labelOf(move, frame) {
  if (move === "stock") return gettext("Draw from the stock");
  if (move === "discard") return gettext("Take the %(card)s from the discard pile", { card: topDiscard(frame).label });
  return gettext("Put the wild in position %(position)s", { position: move });
}

// Turn the card of each move into a button. The table is drawn afresh for each frame, which takes them away again.
/** @type {(state: PlayState, frame: Frame, offer: { hint: Move | null, onMove: (move: Move) => void }) => void} */
export function offerMoves(state, frame, { hint, onMove }) {
  for (const move of state.moves) {
    const card = cardAt(placeOf(move, state, frame));
    const button = make("button", move === hint ? "move hinted" : "move");
    button.dataset.move = String(move);
    const label = labelOf(move, frame);
    button.ariaLabel = move === hint ? gettext("%(move)s (hint)", { move: label }) : label;
    button.onclick = () => onMove(move);
    card.replaceWith(button);
    button.append(card);
  }
}

/** @type {() => HTMLElement[]} */
export function offeredButtons() {
  return all("#felt .move");
}

/** @type {(state: PlayState, frame: Frame, hint: Move | null) => string} */
export function promptFor(state, frame, hint) {
  const { moves } = state;
  if (typeof moves[0] === "number") {
    const wild = face(frame.hands[state.seat - 1]).short;
    const prompt = gettext("Wild! Put %(card)s on any glowing card.", { card: wild });
    if (!hint) return prompt;
    return `${prompt} ${gettext("Try the star: %(position)s.", { position: hint })} ${state.turn.hint_reason}`;
  }
  const opening = frame.layouts.some(isCleared) ? gettext("Last turn!") : gettext("Your turn!");
  if (moves.length === 1) return `${opening} ${gettext("Tap the glowing pile.")}`;
  const card = topDiscard(frame).short;
  // The hint is always to take a discard that fits.
  if (hint) return `${opening} ${gettext("Take %(card)s.", { card })} ${state.turn.hint_reason}`;
  return `${opening} ${gettext("Take %(card)s, or draw a new card.", { card })}`;
}

/** @type {() => void} */
export function listenToKeys() {
  document.addEventListener("keydown", (event) => {
    const buttons = offeredButtons();
    const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
    if (buttons.length === 0 || hasModifier || event.target instanceof HTMLSelectElement) return;
    const focused = buttons.indexOf(/** @type {HTMLElement} */ (event.target));
    // A key that is held down would play turn after turn.
    if (event.repeat && focused >= 0) {
      event.preventDefault();
      return;
    }
    const move = String(MOVES_BY_KEY[event.key.toLowerCase()] ?? event.key);
    // A discard that cannot be taken is no button, but a tap on it is answered.
    const target = buttons.find((button) => button.dataset.move === move) ?? cardAt(move);
    if (!event.repeat) target?.click();
    if (event.key in STEPS_BY_ARROW && focused >= 0) {
      event.preventDefault();
      buttons.at((focused + STEPS_BY_ARROW[event.key]) % buttons.length).focus();
    }
  });
}

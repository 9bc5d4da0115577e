// A frame is the whole card table after one move, with a caption for that move.
//
// A record numbers seats, positions and copies from 1. A frame numbers seats, sides and cells from 0.
// A side is one player, or one pair in a team game. A pair has two copies of the layout, held in one list of cells.
// A frame's `flights` are the cards that moved, each from one named place to another.
import { gettext } from "../lib/language.js";
import { discardCaption, drawCaption, placeCaption } from "./captions.js";

/** @type {(seat: number) => string} */
export function handPlace(seat) {
  return `hand ${seat}`;
}

/** @type {(side: number, cell: number) => string} */
export function cellPlace(side, cell) {
  return `cell ${side} ${cell}`;
}

/** A side that is sitting a round out has no cards. @type {(layout: Layout) => boolean} */
export function isCleared(layout) {
  return layout.length > 0 && layout.every(Boolean);
}

/** @type {(game: Game, previousFrame: Frame, move: Step) => Frame} */
export function frameAfterMove(game, previousFrame, move) {
  const frame = structuredClone(previousFrame);
  frame.move = move.move;
  frame.seat = move.seat - 1;
  if (move.action === "draw") applyDraw(frame, move, game);
  else if (move.action === "place") applyPlace(frame, move, game);
  else if (move.action === "discard") applyDiscard(frame, move, game);
  else applyReshuffle(frame);
  return frame;
}

/** @type {(frame: Frame, move: DrawStep, game: Game) => void} */
function applyDraw(frame, move, game) {
  const isFromStock = move.pile === "stock";
  if (isFromStock) frame.stock -= 1;
  else frame.discards.pop();
  frame.hands[frame.seat] = move.card;
  frame.flights = [{ from: move.pile, to: handPlace(frame.seat), turnsOver: isFromStock }];
  frame.caption = drawCaption(game, move);
}

/** @type {(frame: Frame, move: PlaceStep, game: Game) => void} */
function applyPlace(frame, move, game) {
  const side = frame.seat % frame.layouts.length;
  const layout = frame.layouts[side];
  const copies = game.rules.teams ? 2 : 1;
  const cellsPerCopy = layout.length / copies;
  const firstCellOfCopy = (move.copy - 1) * cellsPerCopy;
  const cell = firstCellOfCopy + move.position - 1;
  const wasFaceDown = !layout[cell];
  layout[cell] = move.card;
  frame.hands[frame.seat] = move.took;
  frame.flights = [
    { from: handPlace(frame.seat), to: cellPlace(side, cell), turnsOver: false },
    { from: cellPlace(side, cell), to: handPlace(frame.seat), turnsOver: wasFaceDown },
  ];
  frame.caption = placeCaption(game, move, wasFaceDown);
}

/** @type {(frame: Frame, move: DiscardStep, game: Game) => void} */
function applyDiscard(frame, move, game) {
  frame.hands[frame.seat] = null;
  frame.discards.push(move.card);
  frame.flights = [{ from: handPlace(frame.seat), to: "discard", turnsOver: false }];
  frame.caption = discardCaption(game, move);
}

/** @type {(frame: Frame) => void} */
function applyReshuffle(frame) {
  frame.stock = frame.discards.length;
  frame.discards = [];
  frame.flights = [{ from: "discard", to: "stock", turnsOver: true }];
  frame.caption = gettext("The discards are shuffled into a new stock.");
}

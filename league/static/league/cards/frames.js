// A frame is the whole card table after one move, with a caption for that move.
//
// A record numbers seats, positions and copies from 1. A frame numbers seats, sides and cells from 0.
// A side is one player, or one pair in a team game. A pair has two copies of the layout, held in one list of cells.
// A frame's `flights` are the cards that moved, each from one named place to another.

/** @type {Record<string, { symbol: string, name: string }>} */
const SUITS = {
  S: { symbol: "♠", name: "spades" },
  H: { symbol: "♥", name: "hearts" },
  D: { symbol: "♦", name: "diamonds" },
  C: { symbol: "♣", name: "clubs" },
};
// After a suit's symbol, this character keeps phones from drawing it as an emoji.
const TEXT_PRESENTATION = "\ufe0e";

/** Describe how to show a card such as "10H". @type {(name: string) => CardFace} */
export function face(name) {
  if (name === "Joker") return { look: "joker", rank: "JOKER", suit: "★", label: "joker", short: "a joker" };
  const rank = name.slice(0, -1);
  const suit = SUITS[name.slice(-1)];
  const symbol = suit.symbol + TEXT_PRESENTATION;
  return { look: suit.name, rank, suit: symbol, label: `${rank} of ${suit.name}`, short: rank + symbol };
}

/** @type {(seat: number) => string} */
export function handPlace(seat) {
  return `hand ${seat}`;
}

/** @type {(side: number, cell: number) => string} */
export function cellPlace(side, cell) {
  return `cell ${side} ${cell}`;
}

/** Captions give this name to the person at this phone. @type {string} */
export const YOU = "You";

/** @type {(player: string, verb: string) => string} */
function verbFor(player, verb) {
  return player === YOU ? verb : `${verb}s`;
}

/** @type {(player: string, verb: string) => string} */
export function withVerb(player, verb) {
  return `${player} ${verbFor(player, verb)}`;
}

/** @type {(players: string[]) => string[]} */
export function youFirst(players) {
  return [...players.filter((name) => name === YOU), ...players.filter((name) => name !== YOU)];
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
  const player = game.players[frame.seat];
  if (move.action === "draw") applyDraw(frame, move, player);
  else if (move.action === "place") applyPlace(frame, move, player, game.rules);
  else if (move.action === "discard") applyDiscard(frame, move, player);
  else applyReshuffle(frame);
  return frame;
}

/** @type {(frame: Frame, move: DrawStep, player: string) => void} */
function applyDraw(frame, move, player) {
  const card = face(move.card).short;
  const isFromStock = move.pile === "stock";
  if (isFromStock) {
    frame.stock -= 1;
    frame.caption = `${withVerb(player, "draw")} ${card}.`;
  } else {
    frame.discards.pop();
    frame.caption = `${withVerb(player, "take")} ${card} from the discard pile.`;
  }
  frame.hands[frame.seat] = move.card;
  frame.flights = [{ from: move.pile, to: handPlace(frame.seat), turnsOver: isFromStock }];
}

/** @type {(frame: Frame, move: PlaceStep, player: string, rules: Rules) => void} */
function applyPlace(frame, move, player, rules) {
  const side = frame.seat % frame.layouts.length;
  const layout = frame.layouts[side];
  const copies = rules.teams ? 2 : 1;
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
  const placed = face(move.card).short;
  const taken = face(move.took).short;
  const lifts = wasFaceDown ? `${verbFor(player, "turn")} over` : `${verbFor(player, "pick")} up`;
  frame.caption = `${withVerb(player, "put")} ${placed} in position ${move.position}, and ${lifts} ${taken}.`;
}

/** @type {(frame: Frame, move: DiscardStep, player: string) => void} */
function applyDiscard(frame, move, player) {
  frame.hands[frame.seat] = null;
  frame.discards.push(move.card);
  frame.flights = [{ from: handPlace(frame.seat), to: "discard", turnsOver: false }];
  frame.caption = `${withVerb(player, "discard")} ${face(move.card).short}.`;
}

/** @type {(frame: Frame) => void} */
function applyReshuffle(frame) {
  frame.stock = frame.discards.length;
  frame.discards = [];
  frame.flights = [{ from: "discard", to: "stock", turnsOver: true }];
  frame.caption = "The discards are shuffled into a new stock.";
}

/** @type {(game: Game, deal: { round: number, cleared: number[] }) => string} */
export function dealResult({ players }, deal) {
  if (deal.cleared.length === 0) return "No card left fits anyone, so the deal is blocked.";
  const names = deal.cleared.map((seat) => (players[seat - 1] === YOU ? "you" : players[seat - 1]));
  return `Round ${deal.round} is cleared by ${names.join(", then ")}.`;
}

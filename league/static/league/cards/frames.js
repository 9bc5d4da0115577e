// A frame is the whole card table after one move, with a caption for that move.
//
// A record numbers seats, positions and copies from 1. A frame numbers seats, sides and cells from 0.
// A side is one player, or one pair in a team game. A pair has two copies of the layout, held in one list of cells.
// A frame's `flights` are the cards that moved. Each goes `from` one named place `to` another, and `turnsOver` if
// it is turned on the way.
const SUITS = {
  S: { symbol: "♠", name: "spades" },
  H: { symbol: "♥", name: "hearts" },
  D: { symbol: "♦", name: "diamonds" },
  C: { symbol: "♣", name: "clubs" },
};
// After a suit's symbol, this character keeps phones from drawing it as an emoji.
const TEXT_PRESENTATION = "\ufe0e";

// How to show a card such as "10H". `look` is its CSS class, `label` is for screen readers, and `short` is for captions.
export function face(name) {
  if (name === "Joker") return { look: "joker", rank: "JOKER", suit: "★", label: "joker", short: "a joker" };
  const rank = name.slice(0, -1);
  const suit = SUITS[name.slice(-1)];
  const symbol = suit.symbol + TEXT_PRESENTATION;
  return { look: suit.name, rank, suit: symbol, label: `${rank} of ${suit.name}`, short: rank + symbol };
}

export function handPlace(seat) {
  return `hand ${seat}`;
}

export function cellPlace(side, cell) {
  return `cell ${side} ${cell}`;
}

// The name that captions give the person at this phone.
export const YOU = "You";

function verbFor(player, verb) {
  return player === YOU ? verb : `${verb}s`;
}

export function does(player, verb) {
  return `${player} ${verbFor(player, verb)}`;
}

export function youFirst(players) {
  return [...players.filter((name) => name === YOU), ...players.filter((name) => name !== YOU)];
}

// A side that is sitting a round out has no cards.
export function isCleared(layout) {
  return layout.length > 0 && layout.every(Boolean);
}

// `game` has the `players`, by name, and the `rules`.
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

function applyDraw(frame, move, player) {
  const card = face(move.card).short;
  const isFromStock = move.pile === "stock";
  if (isFromStock) {
    frame.stock -= 1;
    frame.caption = `${does(player, "draw")} ${card}.`;
  } else {
    frame.discards.pop();
    frame.caption = `${does(player, "take")} ${card} from the discard pile.`;
  }
  frame.hands[frame.seat] = move.card;
  frame.flights = [{ from: move.pile, to: handPlace(frame.seat), turnsOver: isFromStock }];
}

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
  frame.caption = `${does(player, "put")} ${placed} in position ${move.position}, and ${lifts} ${taken}.`;
}

function applyDiscard(frame, move, player) {
  frame.hands[frame.seat] = null;
  frame.discards.push(move.card);
  frame.flights = [{ from: handPlace(frame.seat), to: "discard", turnsOver: false }];
  frame.caption = `${does(player, "discard")} ${face(move.card).short}.`;
}

function applyReshuffle(frame) {
  frame.stock = frame.discards.length;
  frame.discards = [];
  frame.flights = [{ from: "discard", to: "stock", turnsOver: true }];
  frame.caption = "The discards are shuffled into a new stock.";
}

export function dealResult({ players }, deal) {
  if (deal.cleared.length === 0) return "No card left fits anyone, so the deal is blocked.";
  const names = deal.cleared.map((seat) => (players[seat - 1] === YOU ? "you" : players[seat - 1]));
  return `Round ${deal.round} is cleared by ${names.join(", then ")}.`;
}

// Turns a game's record into frames: the whole table after each move, and words for what happened.
const SUITS = { S: ["♠", "spades"], H: ["♥", "hearts"], D: ["♦", "diamonds"], C: ["♣", "clubs"] };

export function face(name) {
  if (name === "Joker") return { look: "joker", rank: "JOKER", suit: "★", label: "joker", short: "a joker" };
  const rank = name.slice(0, -1);
  const [symbol, look] = SUITS[name.at(-1)];
  // U+FE0E keeps phones from drawing the suit as an emoji.
  const suit = `${symbol}\ufe0e`;
  return { look, rank, suit, label: `${rank} of ${look}`, short: rank + suit };
}

export function framesOf(record) {
  const { players, deals, rules } = record;
  const sides = deals[0].layouts.length;
  const frames = [];
  deals.forEach((deal, index) => {
    let table = {
      deal: index + 1,
      move: 0,
      layouts: deal.layouts.map((cards) => cards.map(() => null)),
      hands: players.map(() => null),
      stock: deal.stock.length,
      discards: deal.discard ? [deal.discard] : [],
      points: deals[index - 1]?.points ?? players.map(() => 0),
      words: `Round ${deal.round} is dealt.${rules.speed ? "" : ` ${players[deal.starter - 1]} starts.`}`,
    };
    frames.push(table);
    for (const move of deal.moves) {
      if (move.action === "beat") continue;
      table = { ...structuredClone(table), move: move.move, seat: move.seat - 1, flights: [] };
      apply(table, move, players[table.seat], table.seat % sides, rules.teams ? 2 : 1);
      frames.push(table);
    }
    table.points = deal.points;
    table.endsDeal = true;
    table.words += deal.cleared.length
      ? ` Round ${deal.round} is cleared by ${deal.cleared.map((seat) => players[seat - 1]).join(", then ")}.`
      : " No card left fits anyone, so the deal is blocked.";
  });
  const winners = new Set(players.filter((_, seat) => record.result.places[seat] === 1));
  frames.at(-1).words += ` ${[...winners].join(" and ")} ${winners.size > 1 ? "win" : "wins"} the game.`;
  return frames;
}

// A flight is a card's journey from one named place to another, and whether it turns over on the way.
function apply(table, move, who, side, copies) {
  const hand = `hand ${table.seat}`;
  const card = move.card && face(move.card).short;
  if (move.action === "draw") {
    const fromStock = move.pile === "stock";
    if (fromStock) table.stock -= 1;
    else table.discards.pop();
    table.hands[table.seat] = move.card;
    table.flights.push([move.pile, hand, fromStock]);
    table.words = fromStock ? `${who} draws ${card}.` : `${who} takes ${card} from the discard pile.`;
  } else if (move.action === "place") {
    const layout = table.layouts[side];
    const cell = move.position - 1 + ((move.copy - 1) * layout.length) / copies;
    const wasDown = !layout[cell];
    layout[cell] = move.card;
    table.hands[table.seat] = move.took;
    table.flights.push([hand, `cell ${side} ${cell}`, false], [`cell ${side} ${cell}`, hand, wasDown]);
    table.words = `${who} puts ${card} in position ${move.position}, and ${wasDown ? "turns over" : "picks up"} ${face(move.took).short}.`;
  } else if (move.action === "discard") {
    table.hands[table.seat] = null;
    table.discards.push(move.card);
    table.flights.push([hand, "discard", false]);
    table.words = `${who} discards ${card}.`;
  } else {
    Object.assign(table, { stock: move.stock.length, discards: [], words: "The discards are shuffled into a new stock." });
    table.flights.push(["discard", "stock", true]);
  }
}

// The view that a Garbage bot is given, for your editor. Save this beside your bot, and write above choose:
//   /** @param {import("./garbage_view").View} view */
// A rank is a number: ace 1, two to ten 2-10, jack 11, queen 12, king 13, joker 14. 0 is a face-down card, or none.

export interface Seat {
  /** Its number, from 1. */
  seat: number;
  /** The number of positions in its layout. */
  size: number;
  /** layout[position - 1] is the rank showing there. A pair lists all first copies, then all second copies. */
  layout: number[];
  /** The card that it has turned up and not yet played, or 0. */
  hand: number;
  points: number;
  layouts_cleared: number;
}

export interface Rules {
  first_layout: number;
  last_layout: number;
  rounds: number | null;
  advance: "clearers" | "everyone";
  next_starter: "rotate" | "winner";
  two_decks_from: number;
  starter_discard: boolean;
  final_turn: boolean;
  wild: "J" | "K";
  movable_wilds: boolean;
  jokers: boolean;
  removed: string;
  teams: boolean;
  speed: boolean;
}

interface Table {
  version: number;
  /** The top discard, or the wild that you hold. */
  card: number;
  you: Seat;
  /** Clockwise from you: the first plays next, and the last plays before you. */
  rivals: Seat[];
  partner: Seat | null;
  /** The top card is last. */
  discards: number[];
  /** unseen[rank] is how many cards of that rank are face down or in the stock. */
  unseen: number[];
  stock_size: number;
  /** The stock's ranks in rising order, once it has been made from the discards. Until then it is empty. */
  stock_seen: number[];
  round: number;
  /** The seat that opened this round. */
  starter: number;
  /** The seats that have cleared in this round. If there are any, this is your final turn. */
  cleared: number[];
  rules: Rules;
}

interface Draw extends Table {
  choice: "draw";
  moves: ["stock", "discard"];
}

interface Wild extends Table {
  choice: "wild";
  /** The open positions, in rising order. */
  moves: number[];
}

export type View = Draw | Wild;

/** Each cell holds a card's name, or null if the card is face down. */
type Layout = (string | null)[];

interface Game {
  players: string[];
  /** The person at this phone has this seat, from 0. A watcher and a replay have none. */
  ownSeat?: number | null;
  rules: Rules;
  remarks?: string[];
  /** By seat, whether its player is connected. It is null for a bot, or where nobody needs to know. */
  connections?: (boolean | null)[];
}

interface CardTable {
  deal: number;
  round?: number;
  /** There is one layout for each side. */
  layouts: Layout[];
  hands: (string | null)[];
  stock: number;
  discards: string[];
  points: number[];
}

/** The whole card table after one move. */
interface Frame extends CardTable {
  caption: string;
  flights: Flight[];
  /** This seat made the move. It counts from 0. */
  seat?: number;
  /** A replay's frames have the move's number within its deal, and mark the deal's last move. */
  move?: number;
  endsDeal?: boolean;
  /** The remaining fields are set only in an online game. */
  action?: Step["action"];
  isDealt?: boolean;
  justCleared?: number[];
  outcome?: { cleared: number[]; gained: number[] };
}

interface Flight {
  from: string;
  to: string;
  turnsOver: boolean;
}

interface CardFace {
  /** These are the card's CSS classes. */
  look: string;
  /** A screen reader says this. */
  label: string;
  /** A caption uses this. */
  short?: string;
  /** The rules use this, which is the same in every language. */
  rank?: string;
  /** This is printed in the card's corner. */
  letter?: string;
  suit?: string;
}

/** One event of a game, as games/showing.py and a record give it. Seats, positions and copies count from 1. */
type Step = { move?: number; seat?: number; outcome?: { cleared: number[]; points: number[] } } & (
  | DrawStep
  | PlaceStep
  | DiscardStep
  | { action: "deal"; table: CardTable }
  | { action: "reshuffle" | "beat" }
);
type DrawStep = { action: "draw"; pile: "stock" | "discard"; card: string };
type PlaceStep = { action: "place"; card: string; position: number; copy: number; took: string };
type DiscardStep = { action: "discard"; card: string };

interface GameRecord extends Game {
  deals: {
    round: number;
    starter: number;
    layouts: string[][];
    stock: string[];
    discard: string | null;
    moves: Step[];
    cleared: number[];
    points: number[];
  }[];
}

/** A table as the API's `PadSerializer` gives it. Seats count from 1, and each list of players is in seat order. */
interface PadTable {
  /** This is null for a friendly, and missing from a state that an earlier release stored. */
  table?: number | null;
  revision: number;
  heading: string;
  /** These three are missing from a state that an earlier release stored. A friendly has no numbers. */
  number?: number | null;
  sitting_number?: number | null;
  is_at_a_night?: boolean;
  names: string[];
  /** These are the seats' ids, which outlast a move. */
  seats: number[];
  places: (number | null)[];
  winners: number[];
  first_rounds: number[];
  left_after: (number | null)[];
  remarks: string[];
  coded_remarks?: { seat: number; code: string; values: MessageValues }[];
  typed_totals: (number | null)[];
  /** For each deal, this many phones have sent the saved result. */
  reports: number[];
  is_void: boolean;
  stopped_early: boolean;
  needs_play_off: boolean;
  last_call: boolean;
  planned_rounds: number | null;
  options: Rules;
  sheet: { rounds: Round[]; next: Deal | null };
  conflicts: Conflict[];
  /** These outbox items were put in before saved rounds. */
  inserted: string[];
  club: number | null;
  people: Person[];
  links: Record<string, string | null>;
}

interface Deal {
  /** Deals count from 1, and include blocked ones. */
  deal: number;
  round: number;
  starter: number;
  layouts: number[];
}

interface Round extends Deal {
  cleared: number[];
  points: number[];
  /** The round is still in the outbox. */
  waiting?: boolean;
}

interface Conflict {
  id: number;
  deal: number;
  cleared: number[];
  agreeing_deals?: number;
}

interface Person {
  player: number;
  name: string;
  next_table: string | null;
  next_table_number?: number | null;
  sits_out?: boolean;
}

interface TableCard {
  number: number;
  games: CardGame[];
}

interface Room {
  games: RoomGame[];
}

interface RoomGame extends CardGame {
  number: number;
  revision: number;
}

interface CardGame {
  key: string;
  title: string;
  /** This is missing from a room that an earlier release stored. */
  sitting_number?: number;
  names: string[];
}

/** The table as the pad showed it when a round was played. */
interface KnownTable {
  seats: number[];
  last_call: boolean;
  planned_rounds: number | null;
  saved_deals?: number;
}

/** Phones keep these across upgrades, so a new field must be optional and no field may be renamed. */
interface OutboxItem {
  id: string;
  key: string;
  path: "rounds/" | "undo/";
  body: { deal: number; cleared: number[]; blocked?: boolean; known?: KnownTable; follows?: string; reports?: number };
  order: number;
  /** These say who cleared, in order. */
  names?: string[];
  /** Earlier releases stored the names as these English words. */
  words?: string;
  /** This says why the item is held back. */
  refusal?: string;
  refusalByLanguage?: Record<string, string>;
  /** The site refused the item's key. */
  shutOut?: boolean;
}

/** The answer is null if the site could not be reached. */
type OutboxListener = (item: OutboxItem, answer: Answer<PadTable> | null) => void;

interface Forecast {
  rounds: Round[];
  /** This is null once the game is over. */
  next: Deal | null;
  /** The sheet has no free line for these waiting rounds. */
  unplaced: OutboxItem[];
  points: number[];
}

interface PadState {
  /** This is the site's latest state of the table. */
  table: PadTable | null;
  etag: string | null;
  /** The pad is part of an organiser's page. */
  isEmbedded: boolean;
  /** The pad is on a tablet that every table shares. */
  isShared: boolean;
  isOffline: boolean;
  hasStorage: boolean;
  /** A service worker has a copy of the page. */
  reopensOffline: boolean;
  /** This reports what another phone did, until the next tap. */
  notice: { words: () => string; ownResult?: { deal: number; cleared: number[] } } | null;
  /** This says why the link does not work, if it does not. */
  shutOut: Refusal | null;
  /** This says why the site cannot save just now, or is blank. */
  fault: string;
  /** These seats have been tapped, in the order of clearing. */
  taps: number[];
  /** This deal was on show when the taps began. */
  tappedDeal: number | null;
}

interface PadActions {
  tap: (seat: number) => void;
  settle: (conflict: Conflict, keepSaved: boolean) => void;
  keepBoth: (conflict: Conflict, withAgreeing: boolean) => void;
  dispute: () => void;
  discard: (item: OutboxItem) => void;
  discardAll: () => void;
  discardAndContinue: (item: OutboxItem) => void;
  retry: () => void;
  redraw: () => void;
}

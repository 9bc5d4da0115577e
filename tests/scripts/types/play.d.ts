/** A move is a pile to draw from, or a position for a wild. */
type Move = "stock" | "discard" | number;

/** An online game as the API's `PlaySerializer` gives it. Seats count from 1. */
interface PlayState {
  step: number;
  revision: string;
  over: boolean;
  paused: "organiser" | "deserted" | null;
  /** This is null for a watcher. */
  seat: number | null;
  is_sitting_out: boolean;
  moves: Move[];
  turn: { seat: number; moves: Move[]; hint: Move | null; hint_reason: string | null } | null;
  move_seconds: number | null;
  seconds_left: number | null;
  clock_starts_in: number | null;
  table: CardTable | null;
  recent: { after: number; steps: Step[] };
  players: OnlinePlayer[];
  title: string;
  preset: string;
  options: Rules;
  planned_rounds: number | null;
  is_redealt: boolean;
  is_friendly: boolean;
  is_void: boolean;
  last_call: boolean;
  needs_play_off: boolean;
  has_record: boolean;
  results: string | null;
  expects_more_games: boolean;
  next_game_in: number | null;
  may_rejoin: boolean;
  next_table: string | null;
  next_key: string | null;
  watch_key: string | null;
}

/** A stream's first event has the whole state, and the later ones only what has changed. */
interface PlayEvent {
  json?: PlayState;
  changes?: Partial<PlayState>;
}

interface OnlinePlayer {
  name: string;
  is_bot: boolean;
  is_connected: boolean;
  has_moved: boolean;
  has_gone: boolean;
  stand_in: string | null;
  stand_in_name: string | null;
  ran_out_of_time: boolean;
  remark: string;
  fault: string | null;
  place: number | null;
  points: number;
  won: boolean;
}

interface Review {
  ready: boolean;
  is_held_up: boolean;
  points: { round: number; deal: number; move: number; words: string }[];
}

interface Problems {
  isOffline?: boolean;
  /** This says why the link does not work. */
  shutOut?: string;
  /** This says why the site refused the player's latest request. */
  refusal?: string;
}

/** A connection needs a seat's or a watcher's `key`, or else a `watchUrl` that works without one. */
interface ConnectionOptions {
  key: string | null;
  watchUrl?: string;
  onState: (state: PlayState) => void;
  /** This is called whenever `isOffline` or `shutOut` may have changed. */
  onProblems: (problems: Problems) => void;
}

interface Connection {
  poll: () => Promise<void>;
  send: <T extends object>(path: string, body?: object, method?: string) => Promise<Answer<T> | null>;
}

interface Pacing {
  state: PlayState;
  pace: number;
  hintsAreOn: boolean;
  deadline: number | null;
  /** This many steps are still to be shown. */
  backlog: number;
}

interface EndingOptions {
  replayPath: string;
  playAgain: () => void;
  rejoin: () => void;
  hasRejoined: boolean;
  askForReview: () => void;
}

interface NoteOptions {
  /** The table has stood still for this long. */
  waitedMs: number;
  playOnWithout: () => void;
  takeSeatBack: () => void;
}

interface Presence {
  /** Tell the site that the page is open, if it is time to. */
  check: () => void;
  /** A move tells the site as much. */
  noteMove: () => void;
}

// The files in this folder name the shapes that the scripts' JSDoc comments use. They are global, so that no script
// needs an import for them. A shape that comes from the API lists only the fields that a script reads.

type Tag = keyof HTMLElementTagNameMap;
type Child = Node | string;

declare function SwaggerUIBundle(options: { url: string; domNode: Element; validatorUrl: null }): void;

interface RequestOptions {
  body?: object;
  headers: Record<string, string>;
  method?: string;
}

interface Refusal {
  detail?: string;
  /** Only the pad's API gives this. */
  detail_by_language?: Record<string, string>;
}

/** The site's answer to a request. A refused one has only a `Refusal` as its data, and a 304 has no data. */
interface Answer<T> {
  status: number;
  ok: boolean;
  etag: string | null;
  data: T & Refusal;
}

interface Subscription<T> {
  url: string;
  /** This is called for each new stream. */
  headers: () => Record<string, string>;
  onEvent: (data: T) => void;
  /** This is called whenever the stream brings anything, even if nothing has changed. */
  onContact?: () => void;
  /** This is called every `pollMs()` while no stream is open. */
  poll: () => unknown;
  pollMs: () => number;
  /** A hidden tab has no stream, and polls only while this is true. */
  pollsWhileHidden?: () => boolean;
}

interface JsonEvent<T> {
  etag: string;
  json: T;
}

interface ClubAccess {
  /** This is null if the club is private. */
  club?: number | null;
  /** The phone has just been let in. */
  isNew?: boolean;
  isRefused?: boolean;
  isOffline?: boolean;
}

/** Where a club's players are sitting. Players are given by id. */
interface Seating {
  names: Record<number, string>;
  tables: { table: number; number: number; players: number[]; partners: Record<number, number> }[];
  sittingOut: number[];
}

/** The game's options, which games/rules.py declares. */
interface Rules {
  first_layout: number;
  last_layout: number;
  advance: "clearers" | "everyone";
  next_starter: "rotate" | "winner";
  final_turn: boolean;
  wild: string;
  teams: boolean;
  speed: boolean;
}

/** A friendly is played online, or with real cards and a pad. */
type FriendlyKind = "online" | "pad";

type MessageValues = Record<string, string | number>;
interface Catalogue {
  messages: Record<string, string | string[]>;
  pluralIndex: (count: number) => number;
}
declare var catalogues: Record<string, Catalogue> | undefined;

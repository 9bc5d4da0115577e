// A connection receives each new state of one online game, and sends what the player does.
import { authorisation, request } from "../lib/requests.js";
import { subscribe } from "../lib/subscribe.js";
import { keepSayingHere } from "./presence.js";
import { hasCompany, withChanges } from "./steps.js";

const API = "/api/v1/play/";
const POLL_MS = 1000;
const BETWEEN_GAMES_POLL_MS = 3000;
const SHUT_OUT_POLL_MS = 15000;

/** This is true if a request can only be tried again later. @type {(answer: Answer<object> | null) => boolean} */
export function mustWait(answer) {
  return !answer || answer.status === 503 || answer.status === 429;
}

/** @type {(options: ConnectionOptions) => Connection} */
export function connect({ key, watchUrl, onState, onProblems }) {
  const url = `${watchUrl ?? API}?recent=true`;
  const ownHeaders = key ? authorisation(key) : {};
  /** @type {PlayState | null} */
  let latest = null;
  /** This is the state as the stream has it, to which its next changes apply. @type {PlayState | null} */
  let streamed = null;
  let etag = "";
  let shutOut = "";
  let retryTimer = 0;
  const presence = keepSayingHere(`${API}connected/`, ownHeaders, () => (shutOut ? null : latest));

  /** @type {(state: PlayState) => void} */
  function applyState(state) {
    // Answers can overtake each other on the way.
    if (latest && state.step < latest.step) return;
    const isFirst = latest === null;
    latest = state;
    onState(state);
    presence.check();
    if (isFirst) listen();
  }

  /** @type {<T extends object>(address: string, options: RequestOptions) => Promise<Answer<T> | null>} */
  async function ask(address, options) {
    const revisionBefore = latest?.revision;
    const answer = await request(address, options);
    const heardMeanwhile = latest?.revision === revisionBefore ? null : latest;
    if (answer?.status === 401) shutOut = answer.data.detail;
    else if (answer?.ok) shutOut = "";
    onProblems({ isOffline: !answer || answer.status === 503, shutOut });
    if (answer?.ok && isState(answer.data)) {
      etag = answer.etag ?? "";
      applyState(answer.data);
      // A pause or a hand-over takes no step, so of two states at one step only the site can say which is newer.
      if (heardMeanwhile?.step === answer.data.step && heardMeanwhile.revision !== answer.data.revision) poll();
    }
    // An open stream does no polling, and may send nothing more.
    if (mustWait(answer)) {
      clearTimeout(retryTimer);
      retryTimer = setTimeout(poll, POLL_MS);
    }
    return /** @type {never} */ (answer);
  }

  async function poll() {
    const known = etag && !shutOut ? { "If-None-Match": etag } : {};
    const answer = await ask(url, { headers: { ...ownHeaders, ...known } });
    presence.check();
    // The table may have gone offline, or out of this visitor's sight. The page itself says which.
    if (!answer && watchUrl && (await isGone(watchUrl))) location.reload();
  }

  // Every seat listens with the table's one watch key, so that the site renders each change once.
  /** @type {(event: PlayEvent) => void} */
  function onEvent({ json, changes }) {
    streamed = json ?? withChanges(streamed, changes);
    const state = streamed;
    onProblems({ isOffline: false, shutOut });
    // The end of a competition changes what follows a game, but not that game's revision.
    if (state.revision === latest.revision && !state.over) return;
    const { seat, is_sitting_out } = latest;
    const needsOwnAnswer = isPlayer(latest) && (state.over || namesOf(state) !== namesOf(latest));
    if (needsOwnAnswer) poll();
    else applyState({ ...state, seat, is_sitting_out, moves: state.turn?.seat === seat ? state.turn.moves : [] });
  }

  function pollMs() {
    if (shutOut) return SHUT_OUT_POLL_MS;
    return latest.over ? BETWEEN_GAMES_POLL_MS : POLL_MS;
  }

  // A player's hidden tab has to learn that it is their turn, or that their next game is ready.
  function pollsWhileHidden() {
    if (shutOut || !isPlayer(latest)) return false;
    return latest.over ? latest.expects_more_games && !latest.next_table : hasCompany(latest) || !latest.moves.length;
  }

  function listen() {
    subscribe({
      url: `${url}&changes=true`,
      headers: () => (key ? authorisation(latest.watch_key) : {}),
      onEvent,
      poll,
      pollMs,
      pollsWhileHidden,
    });
  }

  poll();
  return {
    poll,
    send(path, body, method = "POST") {
      const isMove = path === "";
      if (isMove) presence.noteMove();
      return ask(`${API}${path}?recent=true`, { body, method, headers: ownHeaders });
    },
  };
}

/** This is false for someone who only watches. @type {(state: PlayState) => boolean} */
export function isPlayer(state) {
  return state.seat !== null || state.is_sitting_out;
}

/** @type {(data: object) => data is PlayState} */
function isState(data) {
  return "step" in data;
}

/** @type {(state: PlayState) => string} */
function namesOf({ players }) {
  return JSON.stringify(players.map((player) => player.name));
}

/** @type {(url: string) => Promise<boolean>} */
async function isGone(url) {
  const response = await fetch(url, { method: "HEAD", cache: "no-store" }).catch(() => Response.error());
  return response.status === 404;
}

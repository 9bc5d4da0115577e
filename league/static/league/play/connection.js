// A connection receives each new state of one online game, and sends what the player does.
import { authorisation, request } from "../lib/requests.js";
import { subscribe } from "../lib/subscribe.js";

const API = "/api/v1/play/";
const POLL_MS = 1000;
const SHUT_OUT_POLL_MS = 15000;

/** This is true if a request can only be tried again later. @type {(answer: Answer<object> | null) => boolean} */
export function mustWait(answer) {
  return !answer || answer.status === 503 || answer.status === 429;
}

/** @type {(options: ConnectionOptions) => Connection} */
export function connect({ key, watchUrl, onState, onProblems }) {
  const url = watchUrl ?? `${API}?recent=true`;
  const ownHeaders = key ? authorisation(key) : {};
  /** @type {PlayState | null} */
  let latest = null;
  let etag = "";
  let shutOut = "";
  let retryTimer = 0;

  /** @type {(state: PlayState) => void} */
  function applyState(state) {
    // Answers can overtake each other on the way.
    if (latest && state.step < latest.step) return;
    const isFirst = latest === null;
    latest = state;
    onState(state);
    if (isFirst) listen();
  }

  /** @type {<T extends object>(answer: Answer<T> | null) => Answer<T> | null} */
  function handleAnswer(answer) {
    if (answer?.status === 401) shutOut = answer.data.detail;
    else if (answer?.ok) shutOut = "";
    onProblems({ isOffline: !answer || answer.status === 503, shutOut });
    if (answer?.ok && isState(answer.data)) applyState(answer.data);
    // An open stream does no polling, and may send nothing more.
    if (mustWait(answer)) {
      clearTimeout(retryTimer);
      retryTimer = setTimeout(poll, POLL_MS);
    }
    return answer;
  }

  async function poll() {
    const known = etag && !shutOut ? { "If-None-Match": etag } : {};
    const answer = handleAnswer(await request(url, { headers: { ...ownHeaders, ...known } }));
    if (answer?.ok) etag = answer.etag;
    // The table may have gone offline, or out of this visitor's sight. The page itself says which.
    if (!answer && watchUrl && (await isGone(watchUrl))) location.reload();
  }

  // Every seat listens with the table's one watch key, so that the site renders each change once.
  /** @type {(event: JsonEvent<PlayState>) => void} */
  function onEvent({ json: state }) {
    onProblems({ isOffline: false, shutOut });
    if (state.revision === latest.revision) return;
    const seat = latest.seat;
    const needsOwnAnswer = seat !== null && (state.over || namesOf(state) !== namesOf(latest));
    if (needsOwnAnswer) poll();
    else applyState({ ...state, seat, moves: state.turn?.seat === seat ? state.turn.moves : [] });
  }

  function listen() {
    subscribe({
      url,
      headers: () => (key ? authorisation(latest.watch_key) : {}),
      onEvent,
      poll,
      pollMs: () => (shutOut ? SHUT_OUT_POLL_MS : POLL_MS),
    });
  }

  poll();
  return {
    poll,
    send: async (path, body, method = "POST") =>
      handleAnswer(await request(`${API}${path}?recent=true`, { body, method, headers: ownHeaders })),
  };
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

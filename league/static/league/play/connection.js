// The line to the site for one online game. It hears each new state, and sends what the player does.
import { authorisation, request } from "../lib/requests.js";
import { follow } from "../lib/subscribe.js";

const API = "/api/v1/play/";
const POLL_MS = 1000;
const SHUT_OUT_POLL_MS = 15000;

// Whether a request can only be tried again later.
export function mustWait(answer) {
  return !answer || answer.status === 503 || answer.status === 429;
}

// A line has a seat's or a watcher's `key`, or else a `watchUrl` that needs none.
// `onState` gets each state. `onTrouble` gets `{ isOffline, shutOut }` whenever either may have changed.
export function openLine({ key, watchUrl, onState, onTrouble }) {
  const url = watchUrl ?? `${API}?recent=true`;
  const ownHeaders = key ? authorisation(key) : {};
  let latest = null;
  let etag = null;
  let shutOut = "";
  let retryTimer;

  function take(state) {
    // Answers can overtake each other on the way.
    if (latest && state.step < latest.step) return;
    const isFirst = latest === null;
    latest = state;
    onState(state);
    if (isFirst) listen();
  }

  function hear(answer) {
    if (answer?.status === 401) shutOut = answer.data.detail;
    else if (answer?.ok) shutOut = "";
    onTrouble({ isOffline: !answer || answer.status === 503, shutOut });
    if (answer?.ok && "step" in answer.data) take(answer.data);
    // An open stream does no polling, and may have nothing more to say.
    if (mustWait(answer)) {
      clearTimeout(retryTimer);
      retryTimer = setTimeout(poll, POLL_MS);
    }
    return answer;
  }

  async function poll() {
    const known = etag && !shutOut ? { "If-None-Match": etag } : {};
    const answer = hear(await request(url, { headers: { ...ownHeaders, ...known } }));
    if (answer?.ok) etag = answer.etag;
    // The table may have gone offline, or out of this visitor's sight. The page itself says which.
    if (!answer && watchUrl && (await isGone(watchUrl))) location.reload();
  }

  // Every seat listens with the table's one watch key, so that the site renders each change once.
  function onEvent({ json: state }) {
    onTrouble({ isOffline: false, shutOut });
    if (state.revision === latest.revision) return;
    const seat = latest.seat;
    const namesOf = ({ players }) => JSON.stringify(players.map((player) => player.name));
    const needsOwnAnswer = seat !== null && (state.over || namesOf(state) !== namesOf(latest));
    if (needsOwnAnswer) poll();
    else take({ ...state, seat, moves: state.turn?.seat === seat ? state.turn.moves : [] });
  }

  function listen() {
    follow({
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
      hear(await request(`${API}${path}?recent=true`, { body, method, headers: ownHeaders })),
  };
}

async function isGone(url) {
  const response = await fetch(url, { method: "HEAD", cache: "no-store" }).catch(() => null);
  return response?.status === 404;
}

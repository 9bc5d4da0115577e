// A player's page tells the site that it is still open, so that the others can see who is connected.
// The site cannot tell from a stream, since a laptop that is shut leaves its connections open.
import { hasCompany } from "./steps.js";

const SAY_EVERY_MS = 15000;
const CHECK_MS = 2000;

/** @type {(url: string, headers: Record<string, string>, latest: () => PlayState | null) => Presence} */
export function keepSayingHere(url, headers, latest) {
  let saidAt = 0;
  let isClosing = false;

  function ownPlayer() {
    const state = latest();
    const isAtTheTable = state && state.seat !== null && !state.over && hasCompany(state);
    return isAtTheTable ? state.players[state.seat - 1] : null;
  }

  // A failure needs no answer. The site soon takes the player to have gone, and a later check puts that right.
  /** @type {(method: string) => void} */
  function say(method) {
    saidAt = Date.now();
    fetch(url, { method, headers, keepalive: method === "DELETE" }).catch(() => {});
  }

  function check() {
    const own = ownPlayer();
    if (!own || isClosing) return;
    if (Date.now() - saidAt > (own.is_connected ? SAY_EVERY_MS : CHECK_MS)) say("POST");
  }

  addEventListener("pagehide", () => {
    isClosing = true;
    if (ownPlayer()) say("DELETE");
  });
  addEventListener("pageshow", () => {
    isClosing = false;
  });
  setInterval(check, CHECK_MS);
  return {
    check,
    noteMove() {
      saidAt = Date.now();
    },
  };
}

// This module takes a player to their next game, and back again if its seating is taken back.
import * as storage from "../lib/storage.js";

const STORED = "game before";
let isWaitingToBeMoved = false;

// A page moves on by itself only if it has been counting down, so that an old link can still show its result.
/** @type {(key: string, state: PlayState) => void} */
export function followNextGame(key, state) {
  const hasComeBack = new URLSearchParams(location.search).has("waiting");
  isWaitingToBeMoved ||= state.next_game_in !== null || (hasComeBack && !state.next_key);
  if (!state.next_key || state.is_friendly) return;
  storage.write(STORED, { from: key, to: state.next_key });
  if (isWaitingToBeMoved) location.assign(`${location.pathname}#${state.next_key}`);
}

// The earlier game's link still works, and says what the player is to do next.
/** @type {(key: string) => void} */
export function goBackIfAny(key) {
  /** @type {{ from: string, to: string } | null} */
  const moved = storage.read(STORED);
  if (moved?.to === key) location.replace(`${location.pathname}?waiting=true#${moved.from}`);
}

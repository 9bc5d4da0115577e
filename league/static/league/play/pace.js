// This module decides how long each frame of an online game stays on show.
const OWN_STEP_MS = 620;
const OTHERS_STEP_MS = 380;
// With more players than this, the others' steps are shown faster, so that the wait for a turn grows less.
const USUAL_PLAYERS = 3;
const BEAT_MS = 480;
const DEAL_MS = 800;
const CLEARING_MS = 1500;
const END_OF_DEAL_MS = 2200;
const SHORTEST_MS = 40;
const SLOWER_WITH_HINTS = 1.5;
// A phone that has more steps than this to show goes twice as fast.
const LONG_BACKLOG = 60;

/** @type {(frame: Frame, state: PlayState) => number} */
function usualMs(frame, state) {
  if (frame.isDealt) return DEAL_MS;
  if (frame.flights.length === 0) return SHORTEST_MS;
  if (state.options.speed) return BEAT_MS;
  if (frame.seat + 1 === state.seat) return OWN_STEP_MS;
  return OTHERS_STEP_MS * Math.min(1, USUAL_PLAYERS / state.players.length);
}

// `frameMs` is the time that the frame's cards take to move, and `holdMs` is the time until the next frame.
/** @type {(frame: Frame, pacing: Pacing) => { frameMs: number, holdMs: number }} */
export function pauseAfter(frame, { state, pace, hintsAreOn, deadline, backlog }) {
  let speed = hintsAreOn ? pace / SLOWER_WITH_HINTS : pace;
  if (backlog > LONG_BACKLOG && !state.options.speed) speed *= 2;
  const frameMs = usualMs(frame, state) / speed;
  let holdMs = frameMs;
  if (frame.justCleared.length > 0) holdMs = CLEARING_MS / Math.sqrt(speed);
  if (frame.outcome) holdMs = END_OF_DEAL_MS / Math.sqrt(speed);
  // Watching the others' moves must not use up a player's own time.
  if (deadline !== null && state.moves.length > 0) {
    const spareMs = deadline - Date.now() - 1000 * state.move_seconds;
    const keptForTheRest = Math.min((backlog * OTHERS_STEP_MS) / 2, (spareMs * backlog) / (backlog + 1));
    holdMs = Math.min(holdMs, Math.max(SHORTEST_MS, spareMs - keptForTheRest));
  }
  return { frameMs: Math.min(frameMs, holdMs), holdMs };
}

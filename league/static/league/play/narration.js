// This module tells a screen reader what happens at the table.
import { byId, make } from "../lib/dom.js";

const MOST_LINES = 30;

/** @type {(words: string) => void} */
export function say(words) {
  const log = byId("game-log");
  if (log.lastChild?.textContent === words) return;
  log.append(make("p", "", words));
  if (log.children.length > MOST_LINES) log.firstChild.remove();
}

// A screen reader cannot keep up with every step, so of the others' turns it hears only how each ends.
/** @type {(frame: Frame, state: PlayState) => void} */
export function narrate(frame, state) {
  const isOwn = frame.seat + 1 === state.seat;
  if (frame.isDealt || frame.outcome || (isOwn && !state.options.speed)) {
    say(frame.caption);
  } else if (frame.action === "discard" && !state.options.speed) {
    const toGo = frame.layouts[frame.seat % frame.layouts.length].filter((card) => !card).length;
    say(`${frame.caption} ${toGo} to go.`);
  }
}

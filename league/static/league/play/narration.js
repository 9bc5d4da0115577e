// This module tells a screen reader what happens at the table.

import { spoken } from "../cards/faces.js";
import { byId, make } from "../lib/dom.js";
import { ngettext } from "../lib/language.js";

const MOST_LINES = 30;

/** @type {(caption: string) => void} */
export function say(caption) {
  const words = spoken(caption);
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
    // Translators: This many of a player's cards are still face down.
    const progress = ngettext("%(count)s to go.", "%(count)s to go.", toGo);
    say(`${frame.caption} ${progress}`);
  }
}

// This module shows an online game's countdowns: to the end of a move's time, of the grace period, and of a break.

import { byId } from "../lib/dom.js";
import { minutesAndSeconds } from "../lib/durations.js";
import { gettext } from "../lib/language.js";

const URGENT_SECONDS = 5;

export class Clocks {
  /** The current move must be made by this time. @type {number | null} */
  moveBy = null;
  /** @type {number | null} */
  #graceEndsAt = null;
  /** @type {number | null} */
  #nextGameAt = null;

  /** @type {(state: PlayState) => void} */
  set(state) {
    this.moveBy = timeAfter(state.seconds_left);
    this.#graceEndsAt = timeAfter(state.clock_starts_in);
    this.#nextGameAt = timeAfter(state.next_game_in);
  }

  // The clock is left blank while the table on show is not the one that it is counting for.
  /** @type {(isCurrent: boolean) => void} */
  show(isCurrent) {
    const clock = byId("game-clock");
    const isRunning = isCurrent && this.moveBy !== null;
    const isInGrace = isCurrent && this.#graceEndsAt !== null;
    clock.textContent = "";
    if (isRunning) clock.textContent = gettext("%(seconds)s s", { seconds: secondsUntil(this.moveBy) });
    if (isInGrace) {
      const time = minutesAndSeconds(secondsUntil(this.#graceEndsAt));
      clock.textContent = gettext("Clock starts in %(time)s", { time });
    }
    clock.classList.toggle("urgent", isRunning && secondsUntil(this.moveBy) <= URGENT_SECONDS);
    clock.classList.toggle("grace", isInGrace);

    const countdown = byId("game-countdown");
    countdown.hidden = this.#nextGameAt === null;
    const seconds = secondsUntil(this.#nextGameAt);
    countdown.textContent =
      seconds > 0
        ? gettext("The next game starts in %(seconds)s s.", { seconds })
        : gettext("The next game is being seated…");
  }
}

/** @type {(seconds: number | null) => number | null} */
function timeAfter(seconds) {
  return seconds === null ? null : Date.now() + 1000 * seconds;
}

/** @type {(time: number | null) => number} */
function secondsUntil(time) {
  return time === null ? 0 : Math.max(0, Math.ceil((time - Date.now()) / 1000));
}

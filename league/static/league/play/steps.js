// The site sends a game's recent steps. This module turns them into frames, which are shown one after another.

import { dealCaption, dealResult } from "../cards/captions.js";
import { frameAfterMove, isCleared } from "../cards/frames.js";
import { gettext, pgettext } from "../lib/language.js";

const MOST_RECENT_STEPS = 600;

/** @type {(state: PlayState) => Game} */
export function gameOf(state) {
  /** @type {(player: OnlinePlayer) => boolean} */
  const showsConnection = (player) => hasCompany(state) && !state.over && !player.is_bot && !player.has_gone;
  return {
    players: state.players.map((player) => player.name),
    ownSeat: state.seat === null ? null : state.seat - 1,
    remarks: state.players.map((player) => (showsConnection(player) ? absenceOf(player) : "") || player.remark),
    connections: state.players.map((player) => (showsConnection(player) ? player.is_connected : null)),
    rules: state.options,
  };
}

/** This is false for one person alone with bots in a friendly. @type {(state: PlayState) => boolean} */
export function hasCompany({ is_friendly, players }) {
  return !is_friendly || players.filter((player) => !player.is_bot).length > 1;
}

/** @type {(player: OnlinePlayer) => string} */
function absenceOf({ stand_in_name: bot, has_moved, is_connected }) {
  if (bot && has_moved) return gettext("%(bot)s is playing for them", { bot });
  if (bot) return gettext("has not come: %(bot)s plays", { bot });
  if (is_connected) return "";
  return has_moved ? pgettext("a player", "not connected") : gettext("not here yet");
}

// The steps that an event brings are added to those before, unless some are missing in between.
/** @type {(earlier: PlayState, changes: Partial<PlayState>) => PlayState} */
export function withChanges(earlier, changes) {
  const state = { ...earlier, ...changes };
  if (changes.recent.after !== earlier.step) return state;
  const steps = [...earlier.recent.steps, ...changes.recent.steps].slice(-MOST_RECENT_STEPS);
  return { ...state, recent: { after: state.step - steps.length, steps } };
}

/** @type {(table: CardTable, caption?: string) => Frame} */
export function frameOf(table, caption = "") {
  return { ...table, flights: [], caption };
}

export class Playback {
  /** This is the frame on show. @type {Frame | null} */
  frame = null;
  /** This many steps are included in that frame. */
  step = 0;
  /** @type {Step[]} */
  #waiting = [];

  /** @returns {number} */
  get backlog() {
    return this.#waiting.length;
  }

  // Queue the steps that are new. If some have been missed, or the seats have changed, jump to the current table
  // and return false. A phone that has seen none of the game (`isFirstVisit`) is shown it from its first deal.
  /** @type {(state: PlayState, isFirstVisit: boolean) => boolean} */
  enqueue(state, isFirstVisit) {
    const { after, steps } = state.recent;
    const known = this.step + this.backlog;
    const hasSameSeats = this.frame?.hands.length === state.players.length;
    const canFollow = this.frame ? after <= known && hasSameSeats : isFirstVisit && after === 0;
    if (canFollow) {
      this.#waiting.push(...steps.slice(known - after));
    } else {
      this.#waiting = [];
      this.step = state.step;
      this.frame = state.table && frameOf(state.table);
    }
    return canFollow;
  }

  // A tap may skip another player's step, unless it ends a deal. In Speed, everyone steps together.
  /** @type {(state: PlayState) => boolean} */
  canSkipNext({ seat, options }) {
    const next = this.#waiting.slice(0, this.#stepsInNextFrame(options));
    return next.length > 0 && next.every((step) => !step.outcome && (options.speed || step.seat !== seat));
  }

  /** Move on by one step, or in Speed by one beat. @type {(game: Game) => Frame} */
  advance(game) {
    const before = this.frame;
    const steps = this.#waiting.splice(0, this.#stepsInNextFrame(game.rules));
    const frames = steps.map((step) => this.#apply(game, step));
    const frame = this.frame;
    frame.flights = frames.flatMap((each) => each.flights);
    const sides = frame.isDealt ? [] : [...frame.layouts.keys()];
    frame.justCleared = sides.filter((side) => isCleared(frame.layouts[side]) && !isCleared(before.layouts[side]));
    return frame;
  }

  /** @type {(rules: Rules) => number} */
  #stepsInNextFrame(rules) {
    if (!rules.speed || this.#waiting[0]?.action === "deal") return 1;
    const nextBeat = this.#waiting.findIndex((step, index) => index > 0 && ["beat", "deal"].includes(step.action));
    return nextBeat < 0 ? this.backlog : nextBeat;
  }

  /** @type {(game: Game, step: Step) => Frame} */
  #apply(game, step) {
    this.step += 1;
    if (step.action === "deal") {
      this.frame = { ...frameOf(step.table, dealCaption(step.table.round)), isDealt: true };
    } else {
      /** @type {Frame} */
      const before = { ...this.frame, flights: [], isDealt: false };
      this.frame = step.action === "beat" ? before : frameAfterMove(game, before, step);
    }
    this.frame.action = step.action;
    if (step.outcome) {
      const { cleared, points } = step.outcome;
      this.frame.outcome = { cleared, gained: points.map((total, seat) => total - this.frame.points[seat]) };
      this.frame.points = points;
      this.frame.caption = dealResult(game, { round: this.frame.round, cleared });
    }
    return this.frame;
  }
}

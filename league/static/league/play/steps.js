// The site sends a game's recent steps. This module turns them into frames, which are shown one after another.
import { dealResult, frameAfterMove, isCleared, YOU } from "../cards/frames.js";

/** @type {(state: PlayState) => Game} */
export function gameOf(state) {
  return {
    players: state.players.map((player, index) => (index + 1 === state.seat ? YOU : player.name)),
    remarks: state.players.map(({ stand_in: bot, remark }) =>
      bot && !state.over ? `${bot} is playing for them` : remark,
    ),
    rules: state.options,
  };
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

  /** Move on by one step, or in Speed by one beat. @type {(game: Game) => Frame} */
  advance(game) {
    const before = this.frame;
    const frames = this.#nextSteps(game.rules).map((step) => this.#apply(game, step));
    const frame = this.frame;
    frame.flights = frames.flatMap((each) => each.flights);
    const sides = frame.isDealt ? [] : [...frame.layouts.keys()];
    frame.justCleared = sides.filter((side) => isCleared(frame.layouts[side]) && !isCleared(before.layouts[side]));
    return frame;
  }

  /** @type {(rules: Rules) => Step[]} */
  #nextSteps(rules) {
    const steps = [this.#waiting.shift()];
    const beatContinues = () => this.backlog > 0 && !["beat", "deal"].includes(this.#waiting[0].action);
    while (rules.speed && steps[0].action !== "deal" && beatContinues()) steps.push(this.#waiting.shift());
    return steps;
  }

  /** @type {(game: Game, step: Step) => Frame} */
  #apply(game, step) {
    this.step += 1;
    if (step.action === "deal") {
      this.frame = { ...frameOf(step.table, `Round ${step.table.round} is dealt.`), isDealt: true };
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

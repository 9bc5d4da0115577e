// The site says where a game has got to. This turns that into frames, to be shown one after another.
import { YOU, dealResult, frameAfterMove, isCleared } from "../cards/frames.js";

// What card-table.js and table-frames.js need to know of a game.
export function gameOf(state) {
  const remarkOn = (player) => (player.stand_in && !state.over ? `${player.stand_in} is playing for them` : player.remark);
  return {
    players: state.players.map((player, index) => (index + 1 === state.seat ? YOU : player.name)),
    remarks: state.players.map(remarkOn),
    rules: state.options,
  };
}

export function frameOf(table, caption = "") {
  return { ...table, flights: [], caption };
}

export class Playback {
  frame = null; // the one on show
  step = 0; // how many steps that frame includes
  #waiting = [];

  get backlog() {
    return this.#waiting.length;
  }

  // Queue the steps that are new. If some have been missed, or the seats have changed, go straight to the present.
  // `isFirstSight` says that this phone has seen none of the game, so it can be shown from its first deal.
  take(state, isFirstSight) {
    const { after, steps } = state.recent;
    const known = this.step + this.backlog;
    const canFollow = this.frame ? after <= known && this.frame.hands.length === state.players.length : isFirstSight && after === 0;
    if (canFollow) {
      this.#waiting.push(...steps.slice(known - after));
    } else {
      this.#waiting = [];
      this.step = state.step;
      this.frame = state.table && frameOf(state.table);
    }
    return canFollow;
  }

  // Move on by one step, or in Speed by one beat. Besides a frame's usual fields, the new one may have `isDealt`,
  // `justCleared` (the sides that have) and `outcome` (if it ends its deal).
  advance(game) {
    const before = this.frame;
    const frames = this.#nextSteps(game.rules).map((step) => this.#apply(game, step));
    const frame = this.frame;
    frame.flights = frames.flatMap((each) => each.flights);
    const hasJustCleared = (side) => isCleared(frame.layouts[side]) && !isCleared(before.layouts[side]);
    frame.justCleared = frame.isDealt ? [] : [...frame.layouts.keys()].filter(hasJustCleared);
    return frame;
  }

  #nextSteps(rules) {
    const steps = [this.#waiting.shift()];
    const isSameBeat = (next) => next && next.action !== "beat" && next.action !== "deal";
    while (rules.speed && steps[0].action !== "deal" && isSameBeat(this.#waiting[0])) steps.push(this.#waiting.shift());
    return steps;
  }

  #apply(game, step) {
    this.step += 1;
    if (step.action === "deal") {
      this.frame = { ...frameOf(step.table, `Round ${step.table.round} is dealt.`), isDealt: true };
    } else {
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

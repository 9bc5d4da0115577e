// The forecast is what the sheet will be once the waiting items are saved, so that a pad with no wifi can still say
// how many cards to deal. It is only ever shown: the site's scorer works out everything that is stored.
import { last } from "../lib/lists.js";

/** A side is one player, or one pair in a team game. @type {(table: PadTable) => number} */
export function sideCount({ names, options }) {
  return options.teams ? names.length / 2 : names.length;
}

/** @type {(table: PadTable, seat: number, otherSeat: number) => boolean} */
export function areOneSide(table, seat, otherSeat) {
  return (seat - otherSeat) % sideCount(table) === 0;
}

/** @type {(table: PadTable, earlierSeats: number[]) => boolean} */
export function haveSeatsChanged(table, earlierSeats) {
  return earlierSeats.some((id, index) => table.seats[index] !== id);
}

/** @type {(table: PadTable, items: OutboxItem[]) => Forecast} */
export function forecast(table, items) {
  const rounds = [...table.sheet.rounds];
  let { next } = table.sheet;
  const unplaced = [];
  for (const item of items) {
    const { path, body, refusal } = item;
    if (path === "undo/") {
      // The round is still saved, so the later items do not apply.
      if (refusal) break;
      if (last(rounds)?.deal === body.deal) next = rounds.pop() ?? null;
    } else if (body.deal === next?.deal) {
      const played = play(table, next, body.cleared, pointsAfter(table, rounds));
      rounds.push(played);
      next = dealAfter(table, played, body.known);
    } else {
      unplaced.push(item);
    }
  }
  return { rounds, next, unplaced, points: pointsAfter(table, rounds) };
}

/** @type {(table: PadTable, rounds: Round[]) => number[]} */
function pointsAfter(table, rounds) {
  return last(rounds)?.points ?? table.names.map(() => 0);
}

/** @type {(table: PadTable, cleared: number[], index: number) => boolean} */
function hasCleared(table, cleared, index) {
  return cleared.some((seat) => areOneSide(table, seat, index + 1));
}

/** @type {(table: PadTable, deal: Deal, cleared: number[], pointsBefore: number[]) => Round} */
function play(table, deal, cleared, pointsBefore) {
  const points = pointsBefore.map(
    (total, index) => total + (hasCleared(table, cleared, index) ? deal.layouts[index] : 0),
  );
  return { ...deal, cleared, points, waiting: true };
}

/** @type {(table: PadTable, played: Round, known?: KnownTable) => Deal | null} */
function dealAfter(table, { deal, round, starter, layouts, cleared }, known) {
  const isBlocked = cleared.length === 0;
  if (isBlocked) return { deal: deal + 1, round, starter, layouts };
  if (known?.last_call || round === known?.planned_rounds) return null;

  const { options } = table;
  const movesOn = layouts.map(
    (size, index) => size > 0 && (options.advance === "everyone" || hasCleared(table, cleared, index)),
  );
  if (layouts.some((size, index) => movesOn[index] && size === options.last_layout)) return null;
  const step = Math.sign(options.last_layout - options.first_layout);
  const movedOn = layouts.map((size, index) => (movesOn[index] ? size + step : size));
  const nextLayouts = afterJoinsAndLeaves(table, movedOn, round);
  const sidesPlaying = nextLayouts.slice(0, sideCount(table)).filter((size) => size > 0);
  if (sidesPlaying.length < 2) return null;
  const due = options.next_starter === "winner" ? cleared[0] : seatAfter(table, starter);
  return { deal: deal + 1, round: round + 1, starter: firstPlaying(table, nextLayouts, due), layouts: nextLayouts };
}

// Give a layout to each player who joins after this round, and take it from each who leaves.
/** @type {(table: PadTable, layouts: number[], round: number) => number[]} */
function afterJoinsAndLeaves(table, layouts, round) {
  return layouts.map((size, index) => {
    const leaves = table.left_after.some((after, other) => after === round && areOneSide(table, index, other));
    if (leaves) return 0;
    return table.first_rounds[index] === round + 1 ? table.options.first_layout : size;
  });
}

/** @type {(table: PadTable, seat: number) => number} */
function seatAfter(table, seat) {
  return (seat % table.names.length) + 1;
}

/** @type {(table: PadTable, layouts: number[], from: number) => number} */
function firstPlaying(table, layouts, from) {
  let seat = from;
  while (layouts[seat - 1] === 0) seat = seatAfter(table, seat);
  return seat;
}

// Final turns go clockwise, so only the first tap's order matters, except for pairs and in Speed.
/** @type {(table: PadTable, taps: number[]) => number[]} */
export function inOrder({ options, names }, taps) {
  if (options.teams || options.speed) return taps;
  const distance = (/** @type {number} */ seat) => (seat - taps[0] + names.length) % names.length;
  return [...taps].sort((one, other) => distance(one) - distance(other));
}

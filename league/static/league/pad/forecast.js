// What the table will look like once the waiting items are saved, so that a pad with no wifi can still say
// how many cards to deal. It is only ever shown: the site's scorer works out everything that is stored.

// Safari before 15.4 has no `Array.prototype.at`.
export function last(items) {
  return items[items.length - 1];
}

// How many players, or pairs, are at the table.
export function sideCount({ names, options }) {
  return options.teams ? names.length / 2 : names.length;
}

export function areOneSide(table, seat, otherSeat) {
  return (seat - otherSeat) % sideCount(table) === 0;
}

// `table` is what the site last said. `next` is null once the game is over.
// `unplaced` are the waiting rounds for which the sheet has no free line.
export function forecast(table, items) {
  const rounds = [...table.sheet.rounds];
  let { next } = table.sheet;
  const unplaced = [];
  for (const item of items) {
    const { path, body, refusal } = item;
    if (path === "undo/") {
      // The round is still saved, so what follows cannot be laid on top of it.
      if (refusal) break;
      if (last(rounds)?.deal === body.deal) next = rounds.pop();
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

function pointsAfter(table, rounds) {
  return last(rounds)?.points ?? table.names.map(() => 0);
}

function hasCleared(table, cleared, index) {
  return cleared.some((seat) => areOneSide(table, seat, index + 1));
}

function play(table, deal, cleared, pointsBefore) {
  const points = pointsBefore.map((total, index) => (hasCleared(table, cleared, index) ? total + deal.layouts[index] : total));
  return { ...deal, cleared, points, waiting: true };
}

function dealAfter(table, { deal, round, starter, layouts, cleared }, known) {
  const isBlocked = cleared.length === 0;
  if (isBlocked) return { deal: deal + 1, round, starter, layouts };
  if (known.last_call || round === known.planned_rounds) return null;

  const { options } = table;
  const movesOn = layouts.map((size, index) => size > 0 && (options.advance === "everyone" || hasCleared(table, cleared, index)));
  if (layouts.some((size, index) => movesOn[index] && size === options.last_layout)) return null;
  const step = Math.sign(options.last_layout - options.first_layout);
  const movedOn = layouts.map((size, index) => (movesOn[index] ? size + step : size));
  const nextLayouts = afterComingAndGoing(table, movedOn, round);
  const sidesPlaying = nextLayouts.slice(0, sideCount(table)).filter((size) => size > 0);
  if (sidesPlaying.length < 2) return null;
  const due = options.next_starter === "winner" ? cleared[0] : seatAfter(table, starter);
  return { deal: deal + 1, round: round + 1, starter: firstPlaying(table, nextLayouts, due), layouts: nextLayouts };
}

// The layouts once those who are due to join or leave after this round have done so.
function afterComingAndGoing(table, layouts, round) {
  return layouts.map((size, index) => {
    // A state that an earlier release left on this phone has neither list.
    const leavers = table.left_after ?? [];
    const leaves = leavers.some((after, other) => after === round && areOneSide(table, index, other));
    if (leaves) return 0;
    return table.first_rounds?.[index] === round + 1 ? table.options.first_layout : size;
  });
}

function seatAfter(table, seat) {
  return (seat % table.names.length) + 1;
}

function firstPlaying(table, layouts, from) {
  let seat = from;
  while (layouts[seat - 1] === 0) seat = seatAfter(table, seat);
  return seat;
}

// Final turns go clockwise, so only the first tap's order matters, except for pairs and in Speed.
export function inOrder({ options, names }, taps) {
  if (options.teams || options.speed) return taps;
  const distance = (seat) => (seat - taps[0] + names.length) % names.length;
  return [...taps].sort((one, other) => distance(one) - distance(other));
}

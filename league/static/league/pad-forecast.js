// What the table will look like once the waiting items are saved, so that a pad with no wifi can still say
// how many cards to deal. It is only ever shown: the site's scorer works out everything that is stored.
export function forecast(saved, items) {
  const rounds = saved.sheet.rounds.map((round) => ({ ...round }));
  let { next } = saved.sheet;
  for (const { path, body } of items) {
    if (path === "undo/") {
      if (rounds.at(-1)?.deal === body.deal) next = rounds.pop();
    } else if (body.deal === next?.deal) {
      const points = [...(rounds.at(-1)?.points ?? next.layouts.map(() => 0))];
      rounds.push({ ...next, cleared: body.cleared, points, waiting: true });
      next = after(saved, rounds.at(-1), body.known);
    }
  }
  return { rounds, next, points: rounds.at(-1)?.points ?? saved.names.map(() => 0) };
}

function after({ options }, { deal, round, starter, layouts, cleared, points }, known) {
  if (!cleared.length) return { deal: deal + 1, round, starter, layouts };
  const sides = layouts.length / (options.teams ? 2 : 1);
  let over = known.last_call || round === known.planned_rounds;
  const sizes = layouts.map((size, seat) => {
    const hasCleared = cleared.some((number) => (number - 1) % sides === seat % sides);
    if (hasCleared) points[seat] += size;
    if (!size || !(hasCleared || options.advance === "everyone")) return size;
    over ||= size === options.last_layout;
    return size + Math.sign(options.last_layout - options.first_layout);
  });
  let opener = options.next_starter === "winner" ? cleared[0] : (starter % sizes.length) + 1;
  while (!layouts[opener - 1]) opener = (opener % sizes.length) + 1;
  return over ? null : { deal: deal + 1, round: round + 1, starter: opener, layouts: sizes };
}

// Final turns go clockwise, so only the first tap's order matters, except for pairs and in Speed.
export function inOrder({ options, names }, taps) {
  if (options.teams || options.speed) return taps;
  const distance = (seat) => (seat - taps[0] + names.length) % names.length;
  return [...taps].sort((one, other) => distance(one) - distance(other));
}

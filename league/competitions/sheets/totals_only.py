"""The sheet of a table that kept only each player's total."""

from collections.abc import Sequence

from games.rules import Rules
from games.scoring import Sheet, shared_places


class TotalsSheet(Sheet):
    """It has no rounds, so places go by points. In a race more layouts cleared always means more points."""

    def __init__(self, rules: Rules, names: Sequence[str], totals: Sequence[int | None]) -> None:
        super().__init__(rules, len(names), names=names)
        self.totals = [totals[seat % self.sides] for seat in range(self.players)]
        self.points = [total or 0 for total in self.totals]
        self.over = True

    def places(self) -> list[int]:
        return shared_places(self.points[: self.sides]) * (self.players // self.sides)


def possible_totals(rules: Rules) -> set[int]:
    step = 1 if rules.last_layout > rules.first_layout else -1
    layouts = range(rules.first_layout, rules.last_layout + step, step)[: rules.rounds]
    if rules.advance == "clearers":
        return {sum(layouts[:cleared]) for cleared in range(len(layouts) + 1)}
    totals = {0}
    for layout in layouts:
        totals |= {total + layout for total in totals}
    return totals

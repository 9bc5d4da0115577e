"""The sheet of a table that kept only each player's total."""

from collections.abc import Sequence

from games.rules import Rules
from games.scoring import Sheet, shared_places
from league.competitions.models import Seat, Table


class TotalsSheet(Sheet):
    """It has no rounds, so places go by points. In a race more layouts cleared always means more points."""

    def __init__(self, table: Table, seats: Sequence[Seat], names: Sequence[str]) -> None:
        super().__init__(table.rules, len(names), names=names)
        self.totals = [table.typed_totals[seat % self.sides] for seat in range(self.players)]
        self.points = [total or 0 for total in self.totals]
        self.over = True
        self._finished_first = table.finished_first
        gone = {(seat.number - 1) % self.sides for seat in seats if self._has_gone(table, seat)}
        for seat in range(self.players):
            if seat % self.sides in gone:
                self.layouts[seat] = 0

    def _has_gone(self, table: Table, seat: Seat) -> bool:
        """Someone who leaves after the game's last round has stayed to its end."""
        if seat.left_after is None:
            return False
        was_in_the_last_round = table.planned_rounds is not None and seat.left_after >= table.planned_rounds
        ended_the_game = self.points[seat.number - 1] == sum(layouts_in_order(self.rules))
        return not was_in_the_last_round and not ended_the_game

    def places(self) -> list[int]:
        keys = [(self.points[side], side + 1 == self._finished_first) for side in range(self.sides)]
        return shared_places(keys) * (self.players // self.sides)


def layouts_in_order(rules: Rules) -> range:
    """Return the size of each layout, from the first to the last."""
    step = 1 if rules.last_layout > rules.first_layout else -1
    return range(rules.first_layout, rules.last_layout + step, step)

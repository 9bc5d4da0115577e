"""From a table's saved facts to its score sheet."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Prefetch

from games.changes import Changes
from games.rules import Rules
from games.scoring import Row, Sheet, shared_places
from league.clubs.audit import Action, audit
from league.competitions.models import Seat, Table

#: For each deal, the seat numbers that cleared, in order. A blocked deal has none.
Rounds = Sequence[Sequence[int]]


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


def named_seats(path: str = "seats") -> Prefetch:
    """Prefetch seats with what their entries' names need."""
    return Prefetch(
        path, Seat.objects.select_related("entry__player", "entry__partner", "entry__version__bot")
    )


def seats_of(table: Table) -> list[Seat]:
    seats = Seat.objects.filter(table=table).select_related("entry__player", "entry__partner")
    # With this many columns, Django takes as long to compile an ORDER BY as all the rest of the query.
    return sorted(seats.order_by(), key=lambda seat: seat.number)


def names_of(seats: Sequence[Seat]) -> list[str]:
    """Who is in each chair. In a bracket a pair is one entry with one seat, and its partners sit opposite."""
    if seats[0].entry.partner_id:
        return [str(seat.entry.player) for seat in seats] + [str(seat.entry.partner) for seat in seats]
    return [seat.entry.name for seat in seats]


def audit_table(actor: object, table: Table, action: Action, **details: Any) -> None:
    """Record an action that names seats by number, with who sat in them, since that can change."""
    seated = list(Seat.objects.filter(table=table).values_list("entry", flat=True))
    audit(actor, table.club, action, table=table.pk, seated=seated, **details)


def rounds_of(table: Table) -> list[list[int]]:
    return [each.cleared for each in table.rounds.all()]


def sheet_of(table: Table, seats: Sequence[Seat], rounds: Rounds | None = None) -> Sheet:
    """The table's rounds, or others, put through the scorer. Any that come after the game's end are left out."""
    names = names_of(seats)
    if table.typed_totals:
        return TotalsSheet(table, seats, names)
    if rounds is None:
        rounds = rounds_of(table)
    changes = changes_of(table, seats)
    sheet = Sheet(table.rules, len(names), late=changes.late_seats, names=names)
    changes.apply(sheet)
    for cleared in rounds:
        if sheet.over:
            break
        add_deal(sheet, changes, cleared)
    if table.stopped_early or table.is_void:
        sheet.stop()
    return sheet


def changes_of(table: Table, seats: Sequence[Seat]) -> Changes:
    return Changes(
        [seat.first_round for seat in seats], [seat.left_after for seat in seats], table.last_round
    )


def add_deal(sheet: Sheet, changes: Changes, cleared: Sequence[int]) -> None:
    if cleared:
        sheet.add_round([number - 1 for number in cleared])
        changes.apply(sheet)
    else:
        sheet.add_blocked()


def clearing_order(sheet: Sheet, row: Row) -> dict[int, int]:
    """For each side that cleared in a deal, whether it was first, second and so on."""
    return {seat % sheet.sides: position for position, seat in enumerate(row.cleared, 1)}

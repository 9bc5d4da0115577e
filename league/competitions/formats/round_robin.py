"""A round robin: every sitting is drawn at the start, so that everyone meets."""

from math import ceil

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy

from games.seeds import derive
from league.competitions.formats.points_bracket import PointsBracket
from league.competitions.models import Competition, Table
from league.competitions.seating.fillers import filled
from league.competitions.seating.loading import renumbered, room_of_entries, seeds_of
from league.competitions.seating.searching import search
from league.competitions.seating.tables import add_sitting, tables_in_play
from league.planning import seating


class RoundRobin(PointsBracket):
    description = gettext_lazy("Round robin: everyone meets, by a plan made at the start")

    def usual_sitting_count(self, bracket: Competition, entries: int) -> int:
        """An estimate, since the plan may need a few more."""
        # An odd field needs as long as if one more had entered.
        opponents = entries if entries % 2 else entries - 1
        return ceil(opponents / (bracket.entries_at_a_table - 1))

    def start(self, bracket: Competition) -> None:
        # The plan is of seeding numbers. A final's entries are made at its start, so their ids are new in every try.
        entry_of = dict(enumerate(seeds_of(bracket), 1))
        room = room_of_entries(bracket, known_by="seeding")
        seed = derive(bracket.seed, "seating")
        if bracket.planned_sittings:
            plan = search(seating.plan_ahead, list(entry_of), room, bracket.planned_sittings, seed)
        else:
            plan = search(seating.round_robin, list(entry_of), room, seed)
        for number, planned in enumerate(plan, 1):
            add_sitting(bracket, number, filled(bracket, renumbered(planned, entry_of)))
        super().start(bracket)

    def seat_next(self, bracket: Competition, changed: Table | None) -> bool:
        return not tables_in_play(bracket).exists()

    def simultaneous_tables(self, table: Table) -> QuerySet[Table]:
        """Every sitting's tables are open from the start, so that they can be played in any order."""
        return super().simultaneous_tables(table).filter(sitting=table.sitting)

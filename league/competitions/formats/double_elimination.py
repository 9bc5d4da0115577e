"""A double elimination: tables of two, and nobody is out until their second loss."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from league.competitions.formats.elimination import EliminationFormat, Section, on_sides
from league.competitions.models import Competition, Table
from league.core.errors import RefusedError
from league.planning import elimination
from league.planning.elimination import Fixture, Side


class DoubleElimination(EliminationFormat):
    description = gettext_lazy("Double elimination: out after two losses, at tables of two")
    is_head_to_head = True

    def check_settings(self, competition: Competition) -> None:
        if competition.entries_at_a_table != 2:
            raise RefusedError(_("Double elimination needs tables of two players, or of two pairs."))

    def fixtures(self, bracket: Competition, entries: int) -> list[Fixture]:
        return elimination.double_elimination(entries)

    def sections(self, bracket: Competition, fixtures: Sequence[Fixture]) -> list[Section]:
        sections = [
            Section(pgettext("part of a bracket", "Unbeaten"), on_sides(fixtures, Side.MAIN), is_tree=True),
            Section(
                pgettext("part of a bracket", "One loss"), on_sides(fixtures, Side.LOSERS), is_tree=False
            ),
            Section(
                pgettext("stage of a bracket", "Final"),
                on_sides(fixtures, Side.FINAL, Side.DECIDER),
                is_tree=False,
            ),
        ]
        return [section for section in sections if section.fixtures]

    def prize_at(self, table: Table) -> str:
        """The final is not the last table if it leads to a decider."""
        is_the_last = table.sitting == table.competition.sittings.last()
        return super().prize_at(table) if is_the_last else pgettext("to the next stage", "Through")

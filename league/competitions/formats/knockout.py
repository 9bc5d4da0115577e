"""A knock-out: the best at each table advance, and the rest are out."""

from collections.abc import Sequence

from league.competitions.formats.elimination import EliminationFormat, Section
from league.competitions.models import Competition
from league.core.errors import RefusedError
from league.planning import elimination
from league.planning.elimination import Fixture


class Knockout(EliminationFormat):
    description = "Knock-out: the best at each table advance"
    own_settings = ["advancing"]

    def check_settings(self, competition: Competition) -> None:
        size = competition.entries_at_a_table
        if competition.advancing >= size:
            raise RefusedError(
                f"From a table of {size}, at most {size - 1} can advance, not {competition.advancing}."
            )

    def fixtures(self, bracket: Competition, entries: int) -> list[Fixture]:
        return elimination.knockout(entries, bracket.entries_at_a_table, bracket.advancing)

    def sections(self, bracket: Competition, fixtures: Sequence[Fixture]) -> list[Section]:
        if bracket.advancing > 1:
            # Each table feeds several others, which a tree cannot show.
            return [Section("", fixtures, is_tree=False)]
        is_in_twos = bracket.entries_at_a_table == 2
        last_steps = ["Final", "Semi-finals", "Quarter-finals"] if is_in_twos else ["Final"]
        return [Section("", fixtures, is_tree=True, last_steps=last_steps)]

    def summary(self, competition: Competition) -> str:
        if competition.advancing > 1:
            return f"Knock-out, top {competition.advancing} advance"
        return super().summary(competition)

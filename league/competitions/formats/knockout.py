"""A knock-out: the best at each table advance, and the rest are out."""

from collections.abc import Sequence

from league.competitions.formats.elimination import EliminationFormat, Section, on_sides
from league.competitions.models import Competition
from league.core.errors import RefusedError
from league.planning import elimination
from league.planning.elimination import Fixture, Side
from league.planning.extra_games import with_extra_games


class Knockout(EliminationFormat):
    description = "Knock-out: the best at each table advance"
    own_settings = ["advancing", "third_place", "plate"]

    def check_settings(self, competition: Competition) -> None:
        size = competition.entries_at_a_table
        if competition.advancing >= size:
            raise RefusedError(
                f"From a table of {size}, at most {size - 1} can advance, not {competition.advancing}."
            )
        if competition.has_bots and (competition.third_place or competition.plate):
            raise RefusedError("Only people play for third place, or for a plate.")

    def fixtures(self, bracket: Competition, entries: int) -> list[Fixture]:
        size, advancing = bracket.entries_at_a_table, bracket.advancing
        main = elimination.knockout(entries, size, advancing)
        return with_extra_games(main, size, advancing, third_place=bracket.third_place, plate=bracket.plate)

    def sections(self, bracket: Competition, fixtures: Sequence[Fixture]) -> list[Section]:
        extras = [
            Section("Third place", on_sides(fixtures, Side.THIRD_PLACE), is_tree=False),
            Section("The plate", on_sides(fixtures, Side.PLATE, Side.PLATE_FINAL), is_tree=False),
        ]
        main = self._main_section(bracket, on_sides(fixtures, Side.MAIN, Side.FINAL))
        return [main, *(section for section in extras if section.fixtures)]

    def _main_section(self, bracket: Competition, fixtures: Sequence[Fixture]) -> Section:
        if bracket.advancing > 1:
            # Each table feeds several others, which a tree cannot show.
            return Section("", fixtures, is_tree=False)
        is_in_twos = bracket.entries_at_a_table == 2
        last_steps = ["Final", "Semi-finals", "Quarter-finals"] if is_in_twos else ["Final"]
        return Section("", fixtures, is_tree=True, last_steps=last_steps)

    def small_print(self, competition: Competition) -> list[str]:
        lines = super().small_print(competition)
        if competition.is_open or not (competition.third_place or competition.plate):
            return lines
        sides = {fixture.side for fixture in self.own_fixtures(competition)}
        if competition.third_place and Side.THIRD_PLACE not in sides:
            lines.append(
                "There is no game for third place, because it takes two semi-finals and a final of two."
            )
        if Side.PLATE_FINAL in sides:
            lines.append("The plate is for those who went out first, and changes nobody's rank.")
        elif competition.plate:
            lines.append("There is no plate, because the field is too small for one.")
        return lines

    def summary(self, competition: Competition) -> str:
        if competition.advancing > 1:
            return f"Knock-out, top {competition.advancing} advance"
        return super().summary(competition)

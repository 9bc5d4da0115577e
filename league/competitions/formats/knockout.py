"""A knock-out: the best at each table advance, and the rest are out."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext

from league.competitions.formats.elimination import EliminationFormat, Section, on_sides
from league.competitions.models import Competition
from league.core.errors import RefusedError
from league.planning import elimination
from league.planning.elimination import Fixture, Side
from league.planning.extra_games import with_extra_games


class Knockout(EliminationFormat):
    description = gettext_lazy("Knock-out: the best at each table advance")
    own_settings = ["advancing", "third_place", "plate"]

    def check_settings(self, competition: Competition) -> None:
        size = competition.entries_at_a_table
        if competition.advancing >= size:
            raise RefusedError(
                _("From a table of %(size)s, at most %(most)s can advance, not %(advancing)s.")
                % {"size": size, "most": size - 1, "advancing": competition.advancing}
            )
        if competition.has_bots and (competition.third_place or competition.plate):
            raise RefusedError(_("Only people play for third place, or for a plate."))

    def fixtures(self, bracket: Competition, entries: int) -> list[Fixture]:
        size, advancing = bracket.entries_at_a_table, bracket.advancing
        main = elimination.knockout(entries, size, advancing)
        return with_extra_games(main, size, advancing, third_place=bracket.third_place, plate=bracket.plate)

    def sections(self, bracket: Competition, fixtures: Sequence[Fixture]) -> list[Section]:
        extras = [
            Section(_("Third place"), on_sides(fixtures, Side.THIRD_PLACE), is_tree=False),
            Section(_("The plate"), on_sides(fixtures, Side.PLATE, Side.PLATE_FINAL), is_tree=False),
        ]
        main = self._main_section(bracket, on_sides(fixtures, Side.MAIN, Side.FINAL))
        return [main, *(section for section in extras if section.fixtures)]

    def _main_section(self, bracket: Competition, fixtures: Sequence[Fixture]) -> Section:
        if bracket.advancing > 1:
            # Each table feeds several others, which a tree cannot show.
            return Section("", fixtures, is_tree=False)
        last_steps = [pgettext("stage of a bracket", "Final")]
        if bracket.entries_at_a_table == 2:
            last_steps += [_("Semi-finals"), _("Quarter-finals")]
        return Section("", fixtures, is_tree=True, last_steps=last_steps)

    def small_print(self, competition: Competition) -> list[str]:
        lines = super().small_print(competition)
        if competition.is_open or not (competition.third_place or competition.plate):
            return lines
        sides = {fixture.side for fixture in self.own_fixtures(competition)}
        if competition.third_place and Side.THIRD_PLACE not in sides:
            lines.append(
                _("There is no game for third place, because it takes two semi-finals and a final of two.")
            )
        if Side.PLATE_FINAL in sides:
            lines.append(_("The plate is for those who went out first, and changes nobody's rank."))
        elif competition.plate:
            lines.append(_("There is no plate, because the field is too small for one."))
        return lines

    def summary(self, competition: Competition) -> str:
        if competition.advancing > 1:
            return ngettext(
                "Knock-out, top %(count)s advances", "Knock-out, top %(count)s advance", competition.advancing
            ) % {"count": competition.advancing}
        return super().summary(competition)

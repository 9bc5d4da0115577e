"""What a round robin and a Swiss share: everyone plays every sitting, and points add up."""

from abc import abstractmethod
from collections.abc import Sequence
from math import ceil

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from league.competitions.formats.base import Layout
from league.competitions.formats.bracket import BracketFormat
from league.competitions.models import Competition, Entry, Sitting, Table
from league.competitions.ranking.explanations import how_games_score, how_ties_are_broken
from league.competitions.ranking.houses import has_houses
from league.competitions.ranking.points import PointsStandings
from league.competitions.ranking.rows import Standing
from league.competitions.seating.fillers import about_fillers
from league.competitions.seating.loading import seeds_of
from league.competitions.seating.tables import PLAYED, tables_of
from league.competitions.sheets.saving import mark_changed


class PointsBracket(BracketFormat):
    layout = Layout.SITTINGS
    own_settings = ["planned_sittings"]
    #: Whether each sitting is drawn only when the one before has finished.
    draws_as_it_goes = False

    @abstractmethod
    def usual_sitting_count(self, bracket: Competition, entries: int) -> int:
        """How many sittings it takes if the organiser plans no other number."""

    def sitting_count(self, bracket: Competition, entries: int) -> int:
        return bracket.planned_sittings or self.usual_sitting_count(bracket, entries)

    def table_count(self, bracket: Competition, entries: int) -> int:
        in_a_sitting = min(entries // 2, ceil(entries / bracket.entries_at_a_table))
        return self.sitting_count(bracket, entries) * in_a_sitting

    def advance(self, bracket: Competition, changed: Table | None = None) -> None:
        super().advance(bracket, changed)
        if bracket.is_finished and has_houses(bracket):
            bracket.entries.fix_groupings("house")

    def title_of(self, table: Table) -> str:
        competition = table.competition
        is_the_only_one = not self.has_sittings_to_draw(competition) and tables_of(competition).count() == 1
        return _("The final") if competition.is_fed and is_the_only_one else super().title_of(table)

    def standings(self, competition: Competition) -> Sequence[Standing]:
        return PointsStandings(competition, level_by="seeding")

    def small_print(self, competition: Competition) -> list[str]:
        if competition.has_bots:
            return [
                *how_ties_are_broken(competition),
                _("A forced sit-out scores that entry's own average."),
                *about_fillers(competition),
            ]
        return [
            *how_games_score(competition),
            *how_ties_are_broken(competition),
            _("Those who withdraw keep their score, but rank last."),
            _("Leavers are placed behind those who stayed, and an absence scores nothing."),
            _(
                "A walkover is a win, worth 100 league points and the mean winning score in tournament points."
            ),
            _("Sitting out scores the player's own average game."),
        ]

    def sittings_not_reached(self, entry: Entry) -> QuerySet[Sitting]:
        tables = tables_of(entry.competition)
        in_play = entry.competition.sittings.filter(tables__status=Table.Status.PLAYING)
        return in_play.exclude(tables__in=tables.filter(PLAYED))

    def has_sittings_to_draw(self, competition: Competition) -> bool:
        planned = self.sitting_count(competition, len(seeds_of(competition)))
        return self.draws_as_it_goes and competition.sittings.count() < planned

    def before_withdrawal(self, entry: Entry) -> None:
        for sitting in entry.sit_outs.filter(number__gte=entry.withdrew_in):
            sitting.sitting_out.remove(entry)
            sitting.unticked.append(entry.pk)
            sitting.save(update_fields=["unticked"])
            mark_changed(sitting.pk)

    def after_reinstating(self, entry: Entry) -> None:
        """A turn to sit out is given back if its sitting is not yet over. Any other without a seat was missed."""
        since = entry.competition.sittings.filter(number__gte=entry.withdrew_in)
        for sitting in since.exclude(tables__seats__entry=entry):
            had_the_turn = entry.pk in sitting.unticked or not self.draws_as_it_goes
            if had_the_turn and not _is_over(sitting):
                sitting.sitting_out.add(entry)
            else:
                entry.missed_sittings.add(sitting)
            mark_changed(sitting.pk)


def _is_over(sitting: Sitting) -> bool:
    """A sitting that absences alone have decided is not over for someone who comes back."""
    in_play = sitting.tables.filter(status__in=[Table.Status.PLAYING, Table.Status.WAITING])
    return not in_play.exists() and sitting.tables.filter(PLAYED).exists()

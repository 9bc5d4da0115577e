"""What a round robin and a Swiss share: everyone plays every sitting, and points add up."""

from abc import abstractmethod
from collections.abc import Sequence
from math import ceil

from league.competitions.formats.base import Layout
from league.competitions.formats.bracket import BracketFormat
from league.competitions.models import Competition
from league.competitions.ranking.points import PointsStandings
from league.competitions.ranking.rows import Standing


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

    def standings(self, competition: Competition) -> Sequence[Standing]:
        return PointsStandings(competition, level_by="seeding")

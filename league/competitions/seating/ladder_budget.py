"""How much of its day's budget a ladder has left, and who may spend it."""

from collections import Counter
from enum import Enum, auto
from math import isclose

from games.series.plan import CHUNK_GAMES
from league.competitions.limits import MAX_DAILY_HOURS
from league.competitions.models import Ladder
from league.planning.ladder import PROVISIONAL_GAMES

#: The form suggests this many games a day for each bot, so a budget says how large a class to expect.
_GAMES_FOR_EACH_BOT = 2000
_LARGEST_CLASS_EXPECTED = 40
_PART_FOR_UPLOADS = 0.2
_LARGEST_PART_FOR_FIRST_PLACES = 0.5
# A table of three or six plays 198 games, so settling can take six tables.
_FEWEST_KEPT_TABLES_EACH = 6
_MOST_KEPT_TABLES_EACH = 12
_FEWEST_OWNERS_SERVED = 4


class Need(Enum):
    """Why a table might be drawn for a bot."""

    FIRST_PLACE = auto()  # its entry has no settled rating
    NEW_VERSION = auto()  # it is the successor of a settled version
    PRECISION = auto()


class Budget:
    """A ladder's budget for today, in three parts.

    The first is for any bot. The second is for versions that have not settled. The last is for entries that have no
    settled place at all, including those that are still expected.
    """

    def __init__(self, ladder: Ladder) -> None:
        self._ladder = ladder
        self._competition = ladder.competition
        self._used = self._part_used()
        entries = self._competition.entries.exclude(pk__in=ladder.added_entries)
        rows = list(entries.values_list("version__bot__owner", "contestant__games"))
        self._entries_by_owner: Counter[int | None] = Counter(owner for owner, _ in rows)
        self._settled = len([games for _, games in rows if games and games >= PROVISIONAL_GAMES])
        self._for_first_places = self._part_for_first_places()

    def _part_used(self) -> float:
        """Return the part of today's games, or of today's hours if that is more."""
        if self._ladder.day != self._competition.club.today():
            return 0
        of_games = self._ladder.games_that_day / self._competition.daily_games
        return max(of_games, self._ladder.seconds_that_day / (3600 * MAX_DAILY_HOURS))

    def _part_for_first_places(self) -> float:
        competition = self._competition
        field = self._entries_by_owner.total()
        if competition.takes_registrations:
            joined = set(competition.entrants.values_list("user", flat=True))
            field += len(joined.difference(self._entries_by_owner))
            field = max(field, min(competition.daily_games // _GAMES_FOR_EACH_BOT, _LARGEST_CLASS_EXPECTED))
        games = (field - self._settled) * PROVISIONAL_GAMES
        return min(games / competition.daily_games, _LARGEST_PART_FOR_FIRST_PLACES)

    @property
    def is_spent(self) -> bool:
        has_no_room_for_a_table = self._ladder.games_that_day + CHUNK_GAMES > self._competition.daily_games
        return self._used >= 1 or (self._used > 0 and has_no_room_for_a_table)

    @property
    def is_saving_for_newcomers(self) -> bool:
        return self._is_down_to(_PART_FOR_UPLOADS + self._for_first_places)

    def _is_down_to(self, part: float) -> bool:
        return self._used + part >= 1 or isclose(self._used + part, 1)

    def allows(self, need: Need, owner: int | None) -> bool:
        """Say whether a table may be drawn for one of this owner's bots."""
        if self.is_spent:
            return False
        if not self.is_saving_for_newcomers:
            return True
        if need == Need.PRECISION or (need == Need.NEW_VERSION and self._is_down_to(self._for_first_places)):
            return False
        tables_had: int = self._ladder.kept_tables_that_day.get(str(owner), 0)
        return tables_had < self._kept_tables_for(owner)

    def _kept_tables_for(self, owner: int | None) -> float:
        """No owner can take all of what is kept, but each entry can have enough to settle."""
        tables = _PART_FOR_UPLOADS * self._competition.daily_games / CHUNK_GAMES / _FEWEST_OWNERS_SERVED
        for_each_entry = min(max(tables, _FEWEST_KEPT_TABLES_EACH), _MOST_KEPT_TABLES_EACH)
        return for_each_entry * self._entries_by_owner[owner]

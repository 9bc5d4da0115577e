"""How much of its day's budget a ladder has left."""

from games.series.plan import CHUNK_GAMES
from league.competitions.limits import MAX_DAILY_HOURS
from league.competitions.models import Ladder
from league.planning.ladder import PROVISIONAL_GAMES

#: The rest of a day's budget is kept for new uploads, so that each soon has a place.
_PART_FOR_EVERYONE = 0.8
_MOST_KEPT_TABLES_EACH = 10
_FEWEST_OWNERS_SERVED = 4


def _used(ladder: Ladder) -> float:
    """The part of today's games, or of today's hours if that is more."""
    competition = ladder.competition
    if ladder.day != competition.club.today():
        return 0
    of_games = ladder.games_that_day / competition.daily_games
    return max(of_games, ladder.seconds_that_day / (3600 * MAX_DAILY_HOURS))


def is_saving_for_newcomers(ladder: Ladder) -> bool:
    return _used(ladder) >= _PART_FOR_EVERYONE


def has_spent_its_budget(ladder: Ladder) -> bool:
    has_no_room_for_a_table = ladder.games_that_day + CHUNK_GAMES > ladder.competition.daily_games
    return _used(ladder) >= 1 or (_used(ladder) > 0 and has_no_room_for_a_table)


def can_afford_a_table(ladder: Ladder, owner: int | None, games: int) -> bool:
    """For a bot that has played this many games. No owner can take all of what is kept for new uploads."""
    if has_spent_its_budget(ladder):
        return False
    if not is_saving_for_newcomers(ladder):
        return True
    kept_tables = round((1 - _PART_FOR_EVERYONE) * ladder.competition.daily_games / CHUNK_GAMES)
    allowed = min(_MOST_KEPT_TABLES_EACH, kept_tables / _FEWEST_OWNERS_SERVED)
    return games < PROVISIONAL_GAMES and ladder.kept_tables_that_day.get(str(owner), 0) < allowed

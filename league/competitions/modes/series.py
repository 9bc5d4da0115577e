"""Bots play many games for one result. The workers in `league.arena` find such tables and play them."""

from collections.abc import Callable
from functools import lru_cache
from hashlib import sha256
from statistics import fmean

from django.utils.translation import gettext as _

from games.bots.house import greedy
from games.rules import PRESETS, Rules
from games.simulation import simulate
from league.celery import wake_workers
from league.clubs.accounts import lock_account
from league.competitions.limits import MAX_GAMES_QUEUED, MAX_HOURS_QUEUED
from league.competitions.models import Competition, Table
from league.competitions.models.start_refusals import TOO_MANY_GAMES, TOO_MANY_HOURS
from league.competitions.modes.base import Mode
from league.core.errors import RefusedError

# A two-player classic game between house bots, from docs/figures.md.
# A trial's time includes this much for the engine and the house opponent.
_HOUSE_SECONDS = 0.001
_SAMPLE_GAMES = 12


class SeriesMode(Mode):
    name = Table.Mode.SERIES
    has_sheet = False
    is_scored_by_hand = False
    defaults = {"preset": "classic", "table_size": 4, "tie_breaks": ["head_to_head"]}

    def check_settings(self, competition: Competition) -> None:
        if not competition.ranks_on_league_points:
            raise RefusedError(
                _("A series has places but no tournament points, so bots rank on league points.")
            )

    def check_start(self, bracket: Competition, count_tables: Callable[[Competition], int]) -> None:
        """Limit the games, and the hours of work, that are queued in all the clubs of one owner."""
        owner = lock_account(bracket.club.organisers.get(is_owner=True).user)
        clubs = owner.roles.filter(is_owner=True).values("club")
        running = Competition.objects.filter(club__in=clubs, has_bots=True, status=Competition.Status.RUNNING)
        queued = sum(count_tables(other) * other.series_games for other in running)
        games = count_tables(bracket) * bracket.series_games
        if queued + games > MAX_GAMES_QUEUED:
            raise RefusedError(TOO_MANY_GAMES(most=MAX_GAMES_QUEUED, games=games, queued=queued))

        hours = worker_seconds(bracket, count_tables(bracket)) / 3600
        hours_queued = (
            sum(worker_seconds(other, _tables_left(other, count_tables)) for other in running) / 3600
        )
        if hours and hours + hours_queued > MAX_HOURS_QUEUED:
            raise RefusedError(
                TOO_MANY_HOURS(most=MAX_HOURS_QUEUED, hours=round(hours), queued=round(hours_queued))
            )

    def tables_seated(self) -> None:
        wake_workers()

    def seed_hash(self, table: Table) -> str:
        return sha256(table.series_seed.encode()).hexdigest()


def _tables_left(bracket: Competition, count_tables: Callable[[Competition], int]) -> int:
    finished = Table.objects.filter(sitting__competition=bracket, status=Table.Status.FINISHED)
    return count_tables(bracket) - finished.count()


def worker_seconds(competition: Competition, tables: int) -> float:
    """Estimate the time that this many series take at their longest, from the pace of each version's trial."""
    paces = competition.entries.values_list("version__trial__seconds_per_game", flat=True)
    trial_seconds = fmean([pace or _HOUSE_SECONDS for pace in paces] or [_HOUSE_SECONDS])
    # In a trial a bot makes half of the moves; here bots make them all.
    classic_seconds = max(_HOUSE_SECONDS, 2 * trial_seconds - _HOUSE_SECONDS)
    return tables * competition.series_games * _length(competition) * classic_seconds


@lru_cache(maxsize=512)
def _turns(rules: Rules, players: int) -> float:
    """Estimate the turns in a game. It plays only a few, since the caller holds a lock."""
    return simulate(rules, [greedy] * players, _SAMPLE_GAMES, "forecast").turns_per_game


def _length(competition: Competition) -> float:
    """Return the length of a competition's game, as a multiple of a trial's."""
    return _turns(competition.rules, competition.table_size) / _turns(PRESETS["classic"], 2)

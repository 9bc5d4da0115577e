"""How long a competition of bots may take."""

from functools import lru_cache
from statistics import fmean

from games.bots.house import greedy
from games.rules import PRESETS, Rules
from games.simulation import simulate
from league.competitions.models import Competition

# A two-player classic game between house bots, from docs/figures.md.
# A trial's time includes this much for the engine and the house opponent.
_HOUSE_SECONDS = 0.001
_SAMPLE_GAMES = 12


def worker_seconds(competition: Competition, tables: int) -> float:
    """The work if this many series run to their cap, from the pace of each version's trial."""
    paces = competition.entries.values_list("version__trial__seconds_per_game", flat=True)
    trial_seconds = fmean([pace or _HOUSE_SECONDS for pace in paces] or [_HOUSE_SECONDS])
    # In a trial a bot makes half of the moves; here bots make them all.
    classic_seconds = max(_HOUSE_SECONDS, 2 * trial_seconds - _HOUSE_SECONDS)
    return tables * competition.series_games * _length(competition) * classic_seconds


@lru_cache(maxsize=512)
def _turns(rules: Rules, players: int) -> float:
    """A few games are enough, and this is asked under a lock."""
    return simulate(rules, [greedy] * players, _SAMPLE_GAMES, "forecast").turns_per_game


def _length(competition: Competition) -> float:
    """A game's length, as a multiple of a trial's."""
    return _turns(competition.rules, competition.table_size) / _turns(PRESETS["classic"], 2)

"""How long a competition of bots may take."""

from collections.abc import Sequence
from statistics import fmean

from games.advice import estimate
from games.rules import PRESETS
from league.competitions.models import Competition, Entry

# A two-player classic game between house bots, from docs/figures.md. A trial's time includes one.
_HOUSE_SECONDS = 0.001


def worker_seconds(competition: Competition, entries: Sequence[Entry], tables: int) -> float:
    """The work if every series runs to its cap, from the pace of each version's trial."""
    trials = [getattr(entry.version, "trial", None) for entry in entries]
    pace = fmean((trial and trial.seconds_per_game) or _HOUSE_SECONDS for trial in trials)
    length = estimate(competition.rules, competition.table_size).turns / estimate(PRESETS["classic"], 2).turns
    # In a trial a bot makes half of the moves; here bots make them all.
    return tables * competition.series_games * length * max(_HOUSE_SECONDS, 2 * pace - _HOUSE_SECONDS)

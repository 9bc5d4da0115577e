"""How long a competition of bots may take."""

from collections.abc import Sequence
from statistics import fmean

from games.advice import estimate
from games.rules import PRESETS
from league.competitions.models import Competition, Entry

# A two-player classic game between house bots, from docs/figures.md.
# A trial's time includes this much for the engine and the house opponent.
_HOUSE_SECONDS = 0.001


def worker_seconds(competition: Competition, entries: Sequence[Entry], tables: int) -> float:
    """The work if every series runs to its cap, from the pace of each version's trial."""
    trial_seconds = fmean(_seconds_per_game(entry) for entry in entries)
    # In a trial a bot makes half of the moves; here bots make them all.
    classic_seconds = max(_HOUSE_SECONDS, 2 * trial_seconds - _HOUSE_SECONDS)
    turns = estimate(competition.rules, competition.table_size).turns
    classic_turns = estimate(PRESETS["classic"], 2).turns
    return tables * competition.series_games * (turns / classic_turns) * classic_seconds


def _seconds_per_game(entry: Entry) -> float:
    trial = getattr(entry.version, "trial", None)
    if trial is None or not trial.seconds_per_game:
        return _HOUSE_SECONDS
    return float(trial.seconds_per_game)

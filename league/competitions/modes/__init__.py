"""How a table is played: with real cards, online, or as a series of bots' games. Each mode has one module."""

from collections.abc import Mapping

from league.competitions.models import Competition, Table
from league.competitions.modes.base import Mode
from league.competitions.modes.cards import CardsMode
from league.competitions.modes.online import OnlineMode
from league.competitions.modes.series import SeriesMode

MODES: Mapping[str, Mode] = {mode.name: mode for mode in (CardsMode(), OnlineMode(), SeriesMode())}


def mode_of(table: Table) -> Mode:
    return MODES[table.mode]


def mode_for(*, has_bots: bool) -> Mode:
    """The mode of a competition's new tables, which follows from who enters it."""
    return MODES[Table.Mode.SERIES if has_bots else Table.Mode.CARDS]


def usual_mode(competition: Competition) -> Mode:
    return mode_for(has_bots=competition.has_bots)

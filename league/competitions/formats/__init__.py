"""How a competition seats and ranks. Each format has one module, and `format_of` finds it."""

from collections.abc import Mapping

from league.competitions.formats.base import Format
from league.competitions.formats.bracket import BracketFormat
from league.competitions.formats.double_elimination import DoubleElimination
from league.competitions.formats.knockout import Knockout
from league.competitions.formats.ladder import LadderFormat
from league.competitions.formats.round_robin import RoundRobin
from league.competitions.formats.season import Season
from league.competitions.formats.swiss import Swiss
from league.competitions.models import Competition

FORMATS: Mapping[str, Format] = {
    Competition.Format.SEASON: Season(),
    Competition.Format.LADDER: LadderFormat(),
    Competition.Format.KNOCKOUT: Knockout(),
    Competition.Format.DOUBLE_ELIMINATION: DoubleElimination(),
    Competition.Format.ROUND_ROBIN: RoundRobin(),
    Competition.Format.SWISS: Swiss(),
}
BRACKET_FORMATS = {name: each for name, each in FORMATS.items() if isinstance(each, BracketFormat)}


def format_of(competition: Competition) -> Format:
    return FORMATS[competition.format]


def bracket_format_of(bracket: Competition) -> BracketFormat:
    """The same, for a competition that is known to be a bracket."""
    return BRACKET_FORMATS[bracket.format]

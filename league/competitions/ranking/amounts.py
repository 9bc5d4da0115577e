"""Amounts such as "55 points". They are put into words when they are read, so that caches need hold none."""

from dataclasses import dataclass
from enum import Enum, auto

from django.utils.translation import ngettext

from league.core.words import figure, plural_count


class Unit(Enum):
    POINTS = auto()
    LEAGUE_POINTS = auto()
    TOURNAMENT_POINTS = auto()
    WINS = auto()
    NIGHTS = auto()
    GAMES = auto()
    ROUNDS = auto()


@dataclass(frozen=True)
class Amount:
    value: float
    unit: Unit

    def __str__(self) -> str:
        count = plural_count(round(self.value, 1))
        return _wording(self.unit, count) % {"count": figure(self.value)}


def _wording(unit: Unit, count: int) -> str:
    match unit:
        case Unit.POINTS:
            return ngettext("%(count)s point", "%(count)s points", count)
        case Unit.LEAGUE_POINTS:
            return ngettext("%(count)s league point", "%(count)s league points", count)
        case Unit.TOURNAMENT_POINTS:
            return ngettext("%(count)s tournament point", "%(count)s tournament points", count)
        case Unit.WINS:
            return ngettext("%(count)s win", "%(count)s wins", count)
        case Unit.NIGHTS:
            return ngettext("%(count)s night", "%(count)s nights", count)
        case Unit.GAMES:
            return ngettext("%(count)s game", "%(count)s games", count)
        case Unit.ROUNDS:
            return ngettext("%(count)s round", "%(count)s rounds", count)

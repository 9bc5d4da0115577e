"""What an honour is for. A title is compared, cached and stored as a value, and put into words when it is read."""

from dataclasses import dataclass
from enum import StrEnum, auto

from django.utils.translation import pgettext_lazy


class Kind(StrEnum):
    LEADER = auto()
    CHAMPION = auto()
    JOINT_CHAMPIONS = auto()
    DIVISION_CHAMPION = auto()
    WINNING_HOUSE = auto()
    PLATE = auto()
    BEST_NIGHT = auto()
    BEST_NIGHT_IN_LEAGUE_POINTS = auto()
    BEST_NIGHT_IN_TOURNAMENT_POINTS = auto()
    BEST_GAME = auto()
    LONGEST_RUN = auto()
    BEST_ATTENDANCE = auto()
    MOST_WINS = auto()
    MOST_GAMES = auto()
    MOST_POINTS = auto()


_WORDS = {
    Kind.LEADER: pgettext_lazy("honour", "Leader"),
    Kind.CHAMPION: pgettext_lazy("honour", "Champion"),
    Kind.JOINT_CHAMPIONS: pgettext_lazy("honour", "Joint champions"),
    Kind.DIVISION_CHAMPION: pgettext_lazy("honour", "%(division)s champion"),
    Kind.WINNING_HOUSE: pgettext_lazy("honour", "Winning house"),
    Kind.PLATE: pgettext_lazy("honour", "Winner of the plate"),
    Kind.BEST_NIGHT: pgettext_lazy("honour", "Best night"),
    Kind.BEST_NIGHT_IN_LEAGUE_POINTS: pgettext_lazy("honour", "Best night in league points"),
    Kind.BEST_NIGHT_IN_TOURNAMENT_POINTS: pgettext_lazy("honour", "Best night in tournament points"),
    Kind.BEST_GAME: pgettext_lazy("honour", "Best game"),
    Kind.LONGEST_RUN: pgettext_lazy("honour", "Longest run of clears"),
    Kind.BEST_ATTENDANCE: pgettext_lazy("honour", "Best attendance"),
    Kind.MOST_WINS: pgettext_lazy("honour", "Most wins"),
    Kind.MOST_GAMES: pgettext_lazy("honour", "Most games"),
    Kind.MOST_POINTS: pgettext_lazy("honour", "Most points"),
}


@dataclass(frozen=True)
class Title:
    kind: Kind
    #: Of a division's champion, the division's name.
    division: str = ""

    def __str__(self) -> str:
        return _WORDS[self.kind] % {"division": self.division}

    @property
    def code(self) -> str:
        """The form in which it is stored."""
        return f"{self.kind}:{self.division}" if self.division else str(self.kind)

    @classmethod
    def from_code(cls, code: str) -> "Title":
        kind, _, division = code.partition(":")
        return cls(Kind(kind), division)

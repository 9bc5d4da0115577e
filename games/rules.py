"""The options of the game, and the presets that name sets of them."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from typing import Any, Literal, Self

from games.cards import JOKER, RANK_NAMES, RANKS
from games.errors import RulesError

MAX_ROUNDS = 1000
TABLE_SIZES = range(2, 7)

_RANGES = {
    "first_layout": (1, 10),
    "last_layout": (1, 10),
    "two_decks_from": (2, 5),
    "rounds": (1, MAX_ROUNDS),
}
_CHOICES = {"advance": ("clearers", "everyone"), "next_starter": ("rotate", "winner"), "wild": ("J", "K")}
_SWITCHES = ("starter_discard", "final_turn", "movable_wilds", "jokers", "teams", "speed")


@dataclass(frozen=True, kw_only=True)
class Rules:
    """One value for each option. The defaults are the `classic` preset."""

    first_layout: int = 10
    last_layout: int = 1
    rounds: int | None = None
    advance: Literal["clearers", "everyone"] = "clearers"
    next_starter: Literal["rotate", "winner"] = "rotate"
    two_decks_from: int = 5
    starter_discard: bool = True
    final_turn: bool = True
    wild: Literal["J", "K"] = "J"
    movable_wilds: bool = False
    jokers: bool = False
    removed: str = ""
    teams: bool = False
    speed: bool = False

    def __post_init__(self) -> None:
        for option, (low, high) in _RANGES.items():
            value = getattr(self, option)
            if option == "rounds" and value is None:
                continue
            if type(value) is not int or not low <= value <= high:
                raise RulesError(f"{option} must be a whole number from {low} to {high}, not {value!r}.")
        for option, choices in _CHOICES.items():
            if (value := getattr(self, option)) not in choices:
                raise RulesError(f"{option} must be {' or '.join(choices)}, not {value!r}.")
        for option in _SWITCHES:
            if type(value := getattr(self, option)) is not bool:
                raise RulesError(f"{option} must be true or false, not {value!r}.")
        if not isinstance(self.removed, str) or not set(self.removed) <= set("JQK"):
            raise RulesError(f"removed may hold only the letters J, Q and K, not {self.removed!r}.")
        if self.advance == "everyone" and self.rounds is None:
            raise RulesError(
                "advance=everyone needs a number of rounds: if everyone moves on, nobody can lead a race."
            )
        # "KQ" and "QK" are the same rules, so they must compare equal.
        object.__setattr__(self, "removed", "".join(rank for rank in "JQK" if rank in self.removed))

    @classmethod
    def preset(cls, name: str) -> "Rules":
        if name not in PRESETS:
            raise RulesError(f"There is no preset called {name!r}. The presets are {', '.join(PRESETS)}.")
        return PRESETS[name]

    def with_options(self, options: Mapping[str, Any]) -> Self:
        """These rules with some options changed."""
        for option in options:
            if option not in OPTIONS:
                raise RulesError(
                    f"There is no option called {option!r}. The options are {', '.join(OPTIONS)}."
                )
        return replace(self, **options)

    def changes_from(self, other: "Rules") -> dict[str, Any]:
        """The options that would turn the other rules into these."""
        return {option: value for option, value in self.as_dict().items() if value != getattr(other, option)}

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)

    @property
    def largest_layout(self) -> int:
        return max(self.first_layout, self.last_layout)

    @property
    def has_wilds(self) -> bool:
        return self.jokers or self.wild not in self.removed

    def sides(self, players: int) -> int:
        """How many layouts a table of this size has: one a player, or one a pair."""
        if players not in TABLE_SIZES:
            raise RulesError(f"A table has 2 to 6 players, not {players}.")
        if self.teams and players not in (4, 6):
            raise RulesError(f"Teams need a table of four or six players, not {players}.")
        return players // 2 if self.teams else players

    def deck(self) -> list[int]:
        """One deck, in order."""
        cards = [card for card in range(1, JOKER) if RANK_NAMES[RANKS[card]] not in self.removed]
        return cards + [JOKER] * 2 * self.jokers

    def decks(self, players: int) -> int:
        """How many decks a table of this size shuffles together."""
        needed = players * (self.largest_layout + 2)
        return max(2 if players >= self.two_decks_from else 1, -(-needed // len(self.deck())))


OPTIONS = tuple(field.name for field in fields(Rules))

_TRASH = Rules(rounds=1, two_decks_from=4, starter_discard=False, final_turn=False, movable_wilds=True)
PRESETS: Mapping[str, Rules] = {
    "classic": Rules(),
    "tournament": Rules(rounds=10),
    "trash": _TRASH,
    "jokers": replace(_TRASH, jokers=True),
    "easy": replace(_TRASH, removed="QK"),
    "reverse": Rules(first_layout=1, last_layout=10),
    "kings-wild": Rules(wild="K"),
    "kids": Rules(first_layout=6, removed="J"),
    "team": Rules(teams=True, two_decks_from=4),
    "speed": Rules(speed=True),
}

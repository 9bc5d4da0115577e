"""The options of the game, and the presets that name sets of them."""

import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any, Literal, Self, TypeVar

from games.cards import JOKER, RANK_NAMES, RANKS
from games.errors import RulesError
from games.options import (
    CHECKING_ORDER,
    PICTURE_RANKS,
    Choice,
    Limit,
    Option,
    PictureRanks,
    RankChoice,
    Switch,
    WholeNumber,
)

MAX_ROUNDS = 1000
MAX_LAYOUT = 10
TABLE_SIZES = range(2, 7)
MAX_COLUMNS = max(TABLE_SIZES) + 1

_TEAM_TABLE_SIZES = (4, 6)
_JOKERS_PER_DECK = 2
_SPARE_CARDS_PER_PLAYER = 2
_LAYOUT_WORDS = {1: "1 card"} | {size: f"{size} cards" for size in range(2, MAX_LAYOUT + 1)}

_T = TypeVar("_T")


def _declare(option: Option, *, default: _T) -> _T:
    """A dataclass field that carries its option's declaration, for `DECLARATIONS` to collect."""
    return field(default=default, metadata={"option": option})


@dataclass(frozen=True, kw_only=True)
class Rules:
    """One value for each option. The defaults are the `classic` preset."""

    first_layout: int = _declare(
        WholeNumber(label="First layout", lowest=1, highest=MAX_LAYOUT, words=_LAYOUT_WORDS),
        default=10,
    )
    last_layout: int = _declare(
        WholeNumber(label="Last layout", lowest=1, highest=MAX_LAYOUT, words=_LAYOUT_WORDS),
        default=1,
    )
    rounds: int | None = _declare(
        Limit(
            label="Rounds",
            lowest=1,
            highest=MAX_ROUNDS,
            words={None: "No limit: a race", **{count: str(count) for count in range(1, 31)}},
        ),
        default=None,
    )
    advance: Literal["clearers", "everyone"] = _declare(
        Choice(
            label="Who moves on to the next layout",
            words={"clearers": "Those who cleared", "everyone": "Everyone"},
        ),
        default="clearers",
    )
    next_starter: Literal["rotate", "winner"] = _declare(
        Choice(
            label="Who starts the next round",
            words={"rotate": "The next seat", "winner": "The first to clear"},
        ),
        default="rotate",
    )
    two_decks_from: int = _declare(
        WholeNumber(
            label="Two decks from",
            lowest=2,
            highest=5,
            words={size: f"{size} players" for size in range(2, 6)},
        ),
        default=5,
    )
    starter_discard: bool = _declare(Switch(label="Turn up a first discard"), default=True)
    final_turn: bool = _declare(Switch(label="A final turn after someone clears"), default=True)
    wild: Literal["J", "K"] = _declare(
        RankChoice(label="Wild cards", words={"J": "Jacks", "K": "Kings"}),
        default="J",
    )
    movable_wilds: bool = _declare(Switch(label="A wild gives way to the real card"), default=False)
    jokers: bool = _declare(Switch(label="Jokers are extra wilds"), default=False)
    removed: str = _declare(
        PictureRanks(
            label="Picture cards taken out",
            words={
                "": "None",
                "J": "Jacks",
                "Q": "Queens",
                "K": "Kings",
                "JQ": "Jacks and queens",
                "JK": "Jacks and kings",
                "QK": "Queens and kings",
                "JQK": "All three",
            },
        ),
        default="",
    )
    teams: bool = _declare(Switch(label="Play in pairs"), default=False)
    speed: bool = _declare(Switch(label="Everyone plays at once"), default=False)

    def __post_init__(self) -> None:
        for name in _OPTIONS_IN_CHECKING_ORDER:
            DECLARATIONS[name].check(name, getattr(self, name))
        if self.advance == "everyone" and self.rounds is None:
            raise RulesError(
                "advance=everyone needs a number of rounds: if everyone moves on, nobody can lead a race."
            )
        # "KQ" and "QK" are the same rules, so they must compare equal.
        removed_in_order = "".join(rank for rank in PICTURE_RANKS if rank in self.removed)
        object.__setattr__(self, "removed", removed_in_order)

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
        if self.teams and players not in _TEAM_TABLE_SIZES:
            raise RulesError(f"Teams need a table of four or six players, not {players}.")
        return players // 2 if self.teams else players

    def columns(self, players: int) -> int:
        """Count the sides on a score sheet, which has room for one latecomer who follows a leaver at a full table."""
        if players == MAX_COLUMNS and not self.teams:
            return players
        return self.sides(players)

    def deck(self) -> list[int]:
        """One deck, in order."""
        cards = [card for card in range(1, JOKER) if RANK_NAMES[RANKS[card]] not in self.removed]
        if self.jokers:
            cards += [JOKER] * _JOKERS_PER_DECK
        return cards

    def decks(self, players: int) -> int:
        """How many decks a table of this size shuffles together."""
        usual_decks = 2 if players >= self.two_decks_from else 1
        cards_needed = players * (self.largest_layout + _SPARE_CARDS_PER_PLAYER)
        decks_needed = math.ceil(cards_needed / len(self.deck()))
        return max(usual_decks, decks_needed)


#: Each option's declaration, by name. The API, the rules form and the commands are all built from these.
DECLARATIONS: Mapping[str, Option] = {each.name: each.metadata["option"] for each in fields(Rules)}
OPTIONS = tuple(DECLARATIONS)
_OPTIONS_IN_CHECKING_ORDER = sorted(OPTIONS, key=lambda name: CHECKING_ORDER.index(type(DECLARATIONS[name])))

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

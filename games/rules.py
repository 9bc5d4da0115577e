"""The options of the game, and the presets that name sets of them."""

import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any, Literal, Self, TypeVar

from games.cards import JOKER, RANK_NAMES, RANKS
from games.errors import RulesError
from games.messages import Wording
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

_CARDS = Wording("cards_in_a_layout", "%(count)s card", "%(count)s cards")
_PLAYERS = Wording("players_at_a_table", "%(count)s player", "%(count)s players")
_JACKS = Wording("jacks", "Jacks")
_KINGS = Wording("kings", "Kings")
_LAYOUT_WORDS = {size: _CARDS(count=size) for size in range(1, MAX_LAYOUT + 1)}
_ENDLESS_RACE = Wording(
    "endless_race", "advance=everyone needs a number of rounds: if everyone moves on, nobody can lead a race."
)
_NO_SUCH_PRESET = Wording(
    "no_such_preset", "There is no preset called %(name)s. The presets are %(presets)s."
)
_NO_SUCH_OPTION = Wording(
    "no_such_option", "There is no option called %(name)s. The options are %(options)s."
)
_WRONG_TABLE_SIZE = Wording("wrong_table_size", "A table has 2 to 6 players, not %(players)s.")
_WRONG_SIZE_FOR_TEAMS = Wording(
    "wrong_size_for_teams", "Teams need a table of four or six players, not %(players)s."
)

_T = TypeVar("_T")


def _declare(option: Option, *, default: _T) -> _T:
    """A dataclass field that carries its option's declaration, for `DECLARATIONS` to collect."""
    return field(default=default, metadata={"option": option})


@dataclass(frozen=True, kw_only=True)
class Rules:
    """One value for each option. The defaults are the `classic` preset."""

    first_layout: int = _declare(
        WholeNumber(
            label=Wording("option_first_layout", "First layout")(),
            lowest=1,
            highest=MAX_LAYOUT,
            words=_LAYOUT_WORDS,
        ),
        default=10,
    )
    last_layout: int = _declare(
        WholeNumber(
            label=Wording("option_last_layout", "Last layout")(),
            lowest=1,
            highest=MAX_LAYOUT,
            words=_LAYOUT_WORDS,
        ),
        default=1,
    )
    rounds: int | None = _declare(
        Limit(
            label=Wording("option_rounds", "Rounds")(),
            lowest=1,
            highest=MAX_ROUNDS,
            words={
                None: Wording("no_limit_on_rounds", "No limit: a race")(),
                **{count: str(count) for count in range(1, 31)},
            },
        ),
        default=None,
    )
    advance: Literal["clearers", "everyone"] = _declare(
        Choice(
            label=Wording("option_advance", "Who moves on to the next layout")(),
            words={
                "clearers": Wording("clearers_advance", "Those who cleared")(),
                "everyone": Wording("everyone_advances", "Everyone")(),
            },
        ),
        default="clearers",
    )
    next_starter: Literal["rotate", "winner"] = _declare(
        Choice(
            label=Wording("option_next_starter", "Who starts the next round")(),
            words={
                "rotate": Wording("next_seat_starts", "The next seat")(),
                "winner": Wording("winner_starts", "The first to clear")(),
            },
        ),
        default="rotate",
    )
    two_decks_from: int = _declare(
        WholeNumber(
            label=Wording("option_two_decks_from", "Two decks from")(),
            lowest=2,
            highest=5,
            words={size: _PLAYERS(count=size) for size in range(2, 6)},
        ),
        default=5,
    )
    starter_discard: bool = _declare(
        Switch(label=Wording("option_starter_discard", "Turn up a first discard")()), default=True
    )
    final_turn: bool = _declare(
        Switch(label=Wording("option_final_turn", "A final turn after someone clears")()), default=True
    )
    wild: Literal["J", "K"] = _declare(
        RankChoice(label=Wording("option_wild", "Wild cards")(), words={"J": _JACKS(), "K": _KINGS()}),
        default="J",
    )
    movable_wilds: bool = _declare(
        Switch(label=Wording("option_movable_wilds", "A wild gives way to the real card")()), default=False
    )
    jokers: bool = _declare(Switch(label=Wording("option_jokers", "Jokers are extra wilds")()), default=False)
    removed: str = _declare(
        PictureRanks(
            label=Wording("option_removed", "Picture cards taken out")(),
            words={
                "": Wording("no_pictures", "None")(),
                "J": _JACKS(),
                "Q": Wording("queens", "Queens")(),
                "K": _KINGS(),
                "JQ": Wording("jacks_and_queens", "Jacks and queens")(),
                "JK": Wording("jacks_and_kings", "Jacks and kings")(),
                "QK": Wording("queens_and_kings", "Queens and kings")(),
                "JQK": Wording("all_pictures", "All three")(),
            },
        ),
        default="",
    )
    teams: bool = _declare(Switch(label=Wording("option_teams", "Play in pairs")()), default=False)
    speed: bool = _declare(Switch(label=Wording("option_speed", "Everyone plays at once")()), default=False)

    def __post_init__(self) -> None:
        for name in _OPTIONS_IN_CHECKING_ORDER:
            DECLARATIONS[name].check(name, getattr(self, name))
        if self.advance == "everyone" and self.rounds is None:
            raise RulesError(_ENDLESS_RACE())
        # "KQ" and "QK" are the same rules, so they must compare equal.
        removed_in_order = "".join(rank for rank in PICTURE_RANKS if rank in self.removed)
        object.__setattr__(self, "removed", removed_in_order)

    @classmethod
    def preset(cls, name: str) -> "Rules":
        if name not in PRESETS:
            raise RulesError(_NO_SUCH_PRESET(name=repr(name), presets=", ".join(PRESETS)))
        return PRESETS[name]

    def with_options(self, options: Mapping[str, Any]) -> Self:
        """These rules with some options changed."""
        for option in options:
            if option not in OPTIONS:
                raise RulesError(_NO_SUCH_OPTION(name=repr(option), options=", ".join(OPTIONS)))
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
            raise RulesError(_WRONG_TABLE_SIZE(players=players))
        if self.teams and players not in _TEAM_TABLE_SIZES:
            raise RulesError(_WRONG_SIZE_FOR_TEAMS(players=players))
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

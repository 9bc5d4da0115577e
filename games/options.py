"""The kinds of rule option: the values that each allows, and how those are typed and shown.

The options themselves are declared on `games.rules.Rules`.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from games.errors import RulesError
from games.messages import Message, Wording

PICTURE_RANKS = "JQK"
_TYPED_CONSTANTS = {"true": True, "false": False, "none": None}

_YES = Wording("option_is_on", "Yes")
_NO = Wording("option_is_off", "No")
_NOT_IN_RANGE = Wording(
    "option_not_in_range", "%(option)s must be a whole number from %(lowest)s to %(highest)s, not %(value)s."
)
_NOT_A_CHOICE = Wording("option_not_a_choice", "%(option)s must be %(one)s or %(other)s, not %(value)s.")
_NOT_A_SWITCH = Wording("option_not_a_switch", "%(option)s must be true or false, not %(value)s.")
_NOT_PICTURES = Wording(
    "option_not_pictures", "%(option)s may hold only the letters J, Q and K, not %(value)s."
)


@dataclass(frozen=True, kw_only=True)
class Option(ABC):
    label: Message
    #: The values that a form offers, in order, with the words for each.
    words: Mapping[Any, Message | str]

    @abstractmethod
    def check(self, name: str, value: object) -> None:
        """Raise a `RulesError` unless the value is allowed."""

    def parse(self, text: str) -> object:
        """The value that a command line's text stands for. It has not been checked."""
        return parse_plain_value(text)

    def words_for(self, value: object) -> str:
        return str(self.words.get(value, value))


@dataclass(frozen=True, kw_only=True)
class WholeNumber(Option):
    lowest: int
    highest: int

    def check(self, name: str, value: object) -> None:
        # `isinstance` would accept True and False.
        if type(value) is not int or not self.lowest <= value <= self.highest:
            raise RulesError(
                _NOT_IN_RANGE(
                    option=name, lowest=str(self.lowest), highest=str(self.highest), value=repr(value)
                )
            )


class Limit(WholeNumber):
    """A whole number, or None for no limit. `words` need list only the usual numbers."""

    def check(self, name: str, value: object) -> None:
        if value is not None:
            super().check(name, value)


class Choice(Option):
    """One of the keys of `words`."""

    @property
    def choices(self) -> list[str]:
        return list(self.words)

    def check(self, name: str, value: object) -> None:
        if value not in self.choices:
            *others, last = self.choices
            raise RulesError(_NOT_A_CHOICE(option=name, one=", ".join(others), other=last, value=repr(value)))


class RankChoice(Choice):
    """A choice of rank, which may be typed in either case."""

    def parse(self, text: str) -> str:
        return text.upper()


@dataclass(frozen=True, kw_only=True)
class Switch(Option):
    words: Mapping[Any, Message | str] = field(default_factory=lambda: {True: _YES(), False: _NO()})

    def check(self, name: str, value: object) -> None:
        if type(value) is not bool:
            raise RulesError(_NOT_A_SWITCH(option=name, value=repr(value)))


class PictureRanks(Option):
    """Any number of the picture ranks, as a string such as "QK"."""

    def check(self, name: str, value: object) -> None:
        if not isinstance(value, str) or not set(value).issubset(PICTURE_RANKS):
            raise RulesError(_NOT_PICTURES(option=name, value=repr(value)))

    def parse(self, text: str) -> str:
        if text.lower() == "none":
            return ""
        return text.upper().replace(",", "")


#: When several options have bad values, the one reported is the one whose kind comes first here.
CHECKING_ORDER = (WholeNumber, Limit, Choice, RankChoice, Switch, PictureRanks)


def parse_plain_value(text: str) -> object:
    """A whole number, True, False or None if the text spells one, and otherwise the text itself."""
    if text.isascii() and text.isdigit():
        return int(text)
    return _TYPED_CONSTANTS.get(text.lower(), text)

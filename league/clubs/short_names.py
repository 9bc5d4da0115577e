"""Shortening a name for the public, and noticing one that seems to be in the other order. It needs no database."""

import re
from enum import Enum, auto
from typing import NamedTuple

from django.utils.translation import gettext_lazy

from league.clubs import names
from league.clubs.first_names import CLEARLY_FIRST_NAMES, POSSIBLY_FIRST_NAMES
from league.clubs.names import Name, NameStyle, Order, sort_key

# A given name such as "Min-jun" is Korean or Taiwanese, and usually follows the family name.
_HYPHENATED_GIVEN_NAME = re.compile(r"[A-Z][a-z]{1,5}-[a-z]{1,6}")


class Doubt(Enum):
    """Why an organiser should check what the public sees."""

    UNANSWERED = auto()
    ORDER = auto()
    FAMILY_NAME_LAST = auto()
    SECOND_WORD = auto()
    ONE_WORD = auto()
    NO_FIRST_NAME = auto()

    @property
    def words(self) -> str:
        return str(_DOUBTS[self])


_DOUBTS = {
    Doubt.UNANSWERED: gettext_lazy("Nobody has said yet which part of a name is the first name."),
    Doubt.ORDER: gettext_lazy("The family name may come first."),
    Doubt.FAMILY_NAME_LAST: gettext_lazy("The family name may come last."),
    Doubt.SECOND_WORD: gettext_lazy("The second word may be a family name too."),
    Doubt.ONE_WORD: gettext_lazy("A name of one word is shown whole."),
    Doubt.NO_FIRST_NAME: gettext_lazy("There is no first name."),
}


class ShortName(NamedTuple):
    text: str
    doubt: Doubt | None = None


def shortened(name: Name, style: NameStyle) -> ShortName:
    """Shorten "Ada Okafor" to "Ada O.". Where the order is in doubt, show only the initials."""
    if name.has_parts:
        shown = _from_known_parts(name, style)
        return shown._replace(doubt=shown.doubt or _doubt_about_second_word(name, style))
    words = names.words_in(name.full)
    if not words:
        return ShortName("?")
    if names.is_east_asian(words):
        likely = names.in_order(name.full, Order.FAMILY_NAME_FIRST, style)
        return ShortName(_from_known_parts(likely, style).text, Doubt.ORDER)
    if len(words) == 1:
        return ShortName(words[0], Doubt.ONE_WORD)
    if not names.needs_an_order(name):
        return _from_known_parts(names.as_written(name.full), style)

    initials = f"{_initial(words[0])} {_initial(words[-1])}"
    if style.order is None:
        return ShortName(initials, Doubt.UNANSWERED)
    likely_order = apparent_order(name.full) or style.order
    if likely_order == style.order:
        parts = names.in_order(name.full, style.order, style)
        return ShortName(_from_known_parts(parts, style).text, _doubt_about(parts, style))
    if names.starts_in_capitals(words):
        likely = names.in_order(name.full, Order.FAMILY_NAME_FIRST, style)
        return ShortName(_from_known_parts(likely, style).text, Doubt.ORDER)
    return ShortName(
        initials, Doubt.ORDER if likely_order == Order.FAMILY_NAME_FIRST else Doubt.FAMILY_NAME_LAST
    )


def apparent_order(whole_name: str) -> Order | None:
    """Return the order that a name of several words seems to be in, or None if nothing in it suggests one."""
    words = names.words_in(whole_name)
    first, last = words[0], words[-1]
    if (
        names.starts_in_capitals(words)
        or names.is_vietnamese(words)
        or _HYPHENATED_GIVEN_NAME.fullmatch(last)
    ):
        return Order.FAMILY_NAME_FIRST
    if names.is_in_capitals(first) != names.is_in_capitals(last):
        return Order.FAMILY_NAME_FIRST if names.is_in_capitals(first) else Order.FIRST_NAME_FIRST
    if sort_key(first) in CLEARLY_FIRST_NAMES and sort_key(last) not in POSSIBLY_FIRST_NAMES:
        return Order.FIRST_NAME_FIRST
    if sort_key(last) in CLEARLY_FIRST_NAMES and sort_key(first) not in POSSIBLY_FIRST_NAMES:
        return Order.FAMILY_NAME_FIRST
    return None


def _doubt_about(parts: Name, style: NameStyle) -> Doubt | None:
    """Return any doubt about a name that was taken apart in the club's order."""
    # "Sam T" is what people type, but "Smith J" is what some registers print.
    ends_in_an_initial = style.order == Order.FIRST_NAME_FIRST and len(parts.family) == 1
    if ends_in_an_initial and sort_key(parts.first) not in POSSIBLY_FIRST_NAMES:
        return Doubt.ORDER
    return _doubt_about_second_word(parts, style)


def _doubt_about_second_word(parts: Name, style: NameStyle) -> Doubt | None:
    """In "Baker Smith Tom", written family name first, the second word may not be the first name."""
    first_names = parts.first.split()
    if len(first_names) < 2 or style.has_two_family_names or parts.full != f"{parts.family} {parts.first}":
        return None
    return None if sort_key(first_names[0]) in CLEARLY_FIRST_NAMES else Doubt.SECOND_WORD


def _from_known_parts(name: Name, style: NameStyle) -> ShortName:
    first = names.words_in(name.first)
    family = names.words_in(name.family)
    # The first character of an East Asian family name is often all of it.
    if not family or names.is_east_asian(family):
        return ShortName(first[0]) if first else ShortName("?", Doubt.NO_FIRST_NAME)
    # Of two family names, people go by the first.
    main_family_name = names.with_particles(family)[-style.family_name_count :][0]
    initial = _initial(main_family_name[-1])
    return ShortName(f"{first[0]} {initial}") if first else ShortName(initial, Doubt.NO_FIRST_NAME)


def _initial(word: str) -> str:
    return next(character for character in word if character.isalnum()) + "."

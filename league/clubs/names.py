"""People's names: taking them apart, shortening them for the public, and comparing them. It needs no Django."""

import re
import unicodedata
from difflib import SequenceMatcher
from enum import StrEnum
from itertools import takewhile
from typing import NamedTuple

from league.core.errors import RefusedError

MAX_NAME = 80
MAX_SORT_KEY = 200
_QUOTED_NAME_LENGTH = 30
_MUCH_THE_SAME = 0.6  # of the letters in common
# These are Unicode's categories for control characters and for lone surrogates.
_FORBIDDEN_CATEGORIES = ("Cc", "Cs")
_SUFFIXES = ("jr", "jnr", "junior", "sr", "snr", "senior", "ii", "iii")

_NOT_PART_OF_NAME = re.compile(
    r"""
    [(\[<] .*? ([)\]>]|$)        # a note in brackets, which may be left open
    | @\S*                       # an email's domain
    | [,;/] [^,;/]* \d [^,;/]*   # a tail with a digit in it, such as ", Year 4"
    """,
    re.VERBOSE,
)
_PART_SEPARATOR = re.compile(r"[,;/\u3001\uff0c]")
_WORD_SEPARATOR = re.compile(r"[\s._・·]+")
_APOSTROPHE = re.compile(r"[’`\u2018\u02bc\xb4]")
# Chinese, Japanese and Korean names have the family name first, often with no space after it.
_EAST_ASIAN = re.compile(r"[\u3005\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+")
_HAN_OR_HANGUL = re.compile(r"[\u3005\u3400-\u9fff\uac00-\ud7af]")
# These letters are Vietnamese, whose names have the family name first.
_VIETNAMESE = re.compile(r"[\u1ea0-\u1ef9ơư]", re.IGNORECASE)
# A given name such as "Min-jun" is Korean or Taiwanese, and usually follows the family name.
_HYPHENATED_GIVEN_NAME = re.compile(r"[A-Z][a-z]{1,5}-[a-z]{1,6}")
# Unicode does not decompose these letters into a plain one and an accent.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "\u0131": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)


class Order(StrEnum):
    FIRST_NAME_FIRST = "first_name_first"
    FAMILY_NAME_FIRST = "family_name_first"


class Name(NamedTuple):
    """`first` and `family` are filled only if the source, or an organiser, has told them apart."""

    full: str
    first: str = ""
    family: str = ""


class Doubt(StrEnum):
    """Why an organiser should check what the public sees."""

    ORDER = "The family name may come first."
    ONE_WORD = "A name of one word is shown whole."
    NO_FIRST_NAME = "There is no first name."


class ShortName(NamedTuple):
    text: str
    doubt: Doubt | None = None


def tidy(name: str) -> str:
    """Normalise a name's spaces and accents. Refuses a name that cannot be stored."""
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if any(unicodedata.category(letter) in _FORBIDDEN_CATEGORIES for letter in name):
        raise RefusedError("A name cannot hold a null or other control character.")
    if len(name) > MAX_NAME:
        beginning = name[:_QUOTED_NAME_LENGTH]
        raise RefusedError(f"A name can have {MAX_NAME} characters, and “{beginning}…” has {len(name):,}.")
    return name


def from_parts(first: str, family: str) -> Name:
    return Name(f"{first} {family}".strip(), first, family)


def as_written(text: str, order: Order | None = None) -> Name:
    """A whole name. "Okafor, Ada" has its family name first, whatever the order of the names around it."""
    if len(_parts(text)) > 1:
        return in_order(text, Order.FAMILY_NAME_FIRST)
    return in_order(text, order) if order else Name(text)


def in_order(text: str, order: Order) -> Name:
    """Take a whole name apart, knowing which part comes first."""
    parts = _parts(text)
    if not parts:
        return Name(text)
    if order == Order.FIRST_NAME_FIRST:
        first, family = parts[:2] if len(parts) > 1 else (parts[0][:1], parts[0][1:])
    else:
        family, first = parts[:2] if len(parts) > 1 else _family_then_first(parts[0])
    return Name(text, " ".join(first), " ".join(family))


def _family_then_first(words: list[str]) -> tuple[list[str], list[str]]:
    if _starts_in_capitals(words):
        cut = 1 + max(index for index, word in enumerate(words) if _is_in_capitals(word))
        return words[:cut], words[cut:]
    if len(words) == 1 and _is_east_asian(words):
        # Two characters are kept at most, since a longer name may have a family name of two.
        cut = max(1, len(words[0]) - 2)
        return [words[0][:cut]], [words[0][cut:]]
    # The words in the middle could belong to either part, so they go in neither. "van" and "de" join the next word.
    particles = list(takewhile(str.islower, words[:-2]))
    family, rest = words[: len(particles) + 1], words[len(particles) + 1 :]
    not_initials = [word for word in rest if len(word) > 1]
    return family, (not_initials or rest)[-1:]


def renamed(old: Name, text: str) -> Name:
    """A corrected name. One that was written family name first still is, if it looks much as it did."""

    def likeness(first: str, second: str = "") -> float:
        return SequenceMatcher(None, text.casefold(), f"{first} {second}".strip().casefold()).ratio()

    if len(_all_words(text)) == 1:
        starts_with_family = likeness(old.family) > max(likeness(old.first), _MUCH_THE_SAME)
    else:
        was_family_first = bool(old.family) and old.full.startswith(old.family)
        in_the_other_order = likeness(old.first, old.family)
        starts_with_family = was_family_first and likeness(old.full) > max(in_the_other_order, _MUCH_THE_SAME)
    return as_written(text, Order.FAMILY_NAME_FIRST if starts_with_family else None)


def shortened(name: Name) -> ShortName:
    """Shorten "Ada Okafor" to "Ada O.". Where the order is in doubt, this shows less."""
    if name.first or name.family:
        return _from_known_parts(name)
    words = _all_words(name.full)
    if not words:
        return ShortName("Player")
    if len(_parts(name.full)) > 1:
        return shortened(as_written(name.full))
    if _is_east_asian(words) or _starts_in_capitals(words):
        likely = shortened(in_order(name.full, Order.FAMILY_NAME_FIRST))
        return ShortName(likely.text, Doubt.ORDER)
    first, last = words[0], words[-1]
    if len(words) == 1:
        return ShortName(first, Doubt.ONE_WORD)
    if _could_be_in_either_order(words):
        return ShortName(f"{_initial(first)} {_initial(last)}", Doubt.ORDER)
    # "Sam T" is what people type, but "Smith J" is what some registers print.
    ends_in_an_initial = len(last) == 1
    return ShortName(f"{first} {_initial(last)}", Doubt.ORDER if ends_in_an_initial else None)


def _from_known_parts(name: Name) -> ShortName:
    first = _all_words(name.first)
    family = _all_words(name.family)
    if not first:
        has_initial = bool(family) and not _is_east_asian(family)
        return ShortName(_initial(family[-1]) if has_initial else "Player", Doubt.NO_FIRST_NAME)
    # The first character of an East Asian family name is often all of it.
    if not family or _is_east_asian(family):
        return ShortName(first[0])
    return ShortName(f"{first[0]} {_initial(family[-1])}")


def _initial(word: str) -> str:
    return next(character for character in word if character.isalnum()) + "."


def _is_east_asian(words: list[str]) -> bool:
    text = "".join(words)
    return _EAST_ASIAN.fullmatch(text) is not None and _HAN_OR_HANGUL.match(text) is not None


def _is_in_capitals(word: str) -> bool:
    """Only the last two letters are looked at, so that "McDONALD" is. An initial is not."""
    letters = "".join(filter(str.isalpha, word))
    return len(letters) > 1 and all(letter.isupper() for letter in letters[-2:])


def _starts_in_capitals(words: list[str]) -> bool:
    """As "WHITFIELD Oscar" and "de SOUZA Ana" do. Two capitals could be either part: "LI Wei" or "AJ Smith"."""
    *earlier, last = words
    ends_in_small_letters = any(letter.islower() for letter in last.replace("ß", "")) and not _is_in_capitals(
        last
    )
    return ends_in_small_letters and any(_is_in_capitals(word) and len(word) > 2 for word in earlier)


def _could_be_in_either_order(words: list[str]) -> bool:
    is_vietnamese = _VIETNAMESE.search("".join(words)) is not None
    ends_in_a_given_name = _HYPHENATED_GIVEN_NAME.fullmatch(words[-1]) is not None
    return _is_in_capitals(words[0]) or is_vietnamese or ends_in_a_given_name


def _parts(name: str) -> list[list[str]]:
    """The words of a name, in the groups that its commas make."""
    text = _NOT_PART_OF_NAME.sub(" ", name)
    return [words for part in _PART_SEPARATOR.split(text) if (words := _words(part))]


def _all_words(name: str) -> list[str]:
    return [word for part in _parts(name) for word in part]


def _words(text: str) -> list[str]:
    """The words that have a letter in them, without a final suffix such as "Jr" or class such as "4B"."""
    words = [word for word in _WORD_SEPARATOR.split(text) if any(map(str.isalpha, word))]
    if words and words[-1].lower() in _SUFFIXES:
        return words[:-1]
    return words[:-1] if len(words) > 2 and words[-1][0].isdigit() else words


def same_name_key(name: str) -> str:
    """Names with one key differ only in case, or in how an apostrophe was typed."""
    return _APOSTROPHE.sub("'", name).casefold()


def lookalike_key(name: str) -> str:
    """Names with one key differ only in case, accents, punctuation or the order of their words."""
    return " ".join(sorted(_plain_words(name)))


def sort_key(name: str) -> str:
    """Text that sorts as people expect on both databases.

    Words are joined by a zero, because PostgreSQL's usual collations ignore spaces and SQLite's does not.
    """
    return "0".join(_plain_words(name))[:MAX_SORT_KEY]


def _plain_words(name: str) -> list[str]:
    """In lower case, without accents or punctuation."""
    text = unicodedata.normalize("NFKD", same_name_key(name)).casefold().translate(_PLAIN_LETTERS)
    kept = []
    for character in text.replace("'", ""):
        is_part_of_a_word = unicodedata.category(character).startswith(("L", "M", "N"))
        if not unicodedata.combining(character):
            kept.append(character if is_part_of_a_word else " ")
    return "".join(kept).split()

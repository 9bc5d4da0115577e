"""People's names: taking them apart, and comparing them. It needs no database."""

import re
import unicodedata
from difflib import SequenceMatcher
from enum import StrEnum
from typing import NamedTuple

from django.utils.translation import gettext as _

from league.core.errors import RefusedError
from league.core.words import number

#: It stands where an erased name was, and needs no translating.
REMOVED = "[…]"
MAX_NAME = 80
MAX_GROUPING_NAME = 40  # of a division or a house
MAX_SORT_KEY = 200
_QUOTED_NAME_LENGTH = 30
_MUCH_THE_SAME = 0.6  # of the letters in common
# These are Unicode's categories for control characters and for lone surrogates.
_FORBIDDEN_CATEGORIES = ("Cc", "Cs")
_TITLES = ("mr", "mrs", "ms", "miss", "master", "mx", "dr")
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
_PARTICLE = re.compile(
    r"v[ao]n|de[lnr]?|della|d[iu]|d[ao]s?|l[ao]s?|le|te[nr]|y|[ae]l|bin(ti)?|ibn|st", re.IGNORECASE
)
# Where this follows a family name, it is a second one such as "López", and not the first name.
_SECOND_FAMILY_NAME = re.compile(
    r"\w{3,}ez|garc[ií]a|ruiz|d[ií]az|silva|santos|torres|moreno|mu[nñ]oz", re.IGNORECASE
)
# Unicode does not decompose these letters into a plain one and an accent.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "\u0131": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)


class Order(StrEnum):
    FIRST_NAME_FIRST = "first_name_first"
    FAMILY_NAME_FIRST = "family_name_first"


class NameStyle(NamedTuple):
    """How a club writes whole names."""

    #: It is None until the club has said.
    order: Order | None = None
    has_two_family_names: bool = False

    @property
    def family_name_count(self) -> int:
        return 2 if self.has_two_family_names else 1


_USUAL_STYLE = NameStyle()


class Name(NamedTuple):
    """`first` and `family` are filled only if the source, or an organiser, has told them apart."""

    full: str
    first: str = ""
    family: str = ""

    @property
    def has_parts(self) -> bool:
        return bool(self.first or self.family)


def tidy(name: str) -> str:
    """Normalise a name's spaces and accents. Refuses a name that cannot be stored."""
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if any(unicodedata.category(letter) in _FORBIDDEN_CATEGORIES for letter in name):
        raise RefusedError(_("A name cannot hold a null or other control character."))
    if len(name) > MAX_NAME:
        raise RefusedError(
            _("A name can have %(most)s characters, and “%(beginning)s…” has %(length)s.")
            % {"most": MAX_NAME, "beginning": name[:_QUOTED_NAME_LENGTH], "length": number(len(name))}
        )
    return name


def from_parts(first: str, family: str) -> Name:
    return Name(f"{first} {family}".strip(), first, family)


def needs_an_order(name: Name) -> bool:
    """Say whether nothing in a name itself tells which part of it is the first name."""
    parts = _parts(name.full)
    return not name.has_parts and len(parts) == 1 and len(parts[0]) > 1 and not is_east_asian(parts[0])


def as_written(text: str, order: Order | None = None, style: NameStyle = _USUAL_STYLE) -> Name:
    """Make a name of some text. "Okafor, Ada" and "王小明" have the family name first, whatever the order of others."""
    if len(_parts(text)) > 1:
        return in_order(text, Order.FAMILY_NAME_FIRST)
    if order and is_east_asian(words_in(text)):
        return in_order(text, Order.FAMILY_NAME_FIRST)
    return in_order(text, order, style) if order else Name(text)


def in_order(text: str, order: Order, style: NameStyle = _USUAL_STYLE) -> Name:
    """Take a whole name apart, knowing which part comes first. The style gives only the number of family names."""
    parts = _parts(text)
    if not parts:
        return Name(text)
    if order == Order.FIRST_NAME_FIRST:
        first, family = parts[:2] if len(parts) > 1 else (parts[0][:1], parts[0][1:])
    else:
        family, first = parts[:2] if len(parts) > 1 else _family_then_first(parts[0], style)
    return Name(text, " ".join(first), " ".join(family))


def _family_then_first(words: list[str], style: NameStyle) -> tuple[list[str], list[str]]:
    if starts_in_capitals(words):
        cut = 1 + max(index for index, word in enumerate(words) if is_in_capitals(word))
        return words[:cut], words[cut:]
    if len(words) == 1 and is_east_asian(words):
        # Two characters are kept at most, since a longer name may have a family name of two.
        cut = max(1, len(words[0]) - 2)
        return [words[0][:cut]], [words[0][cut:]]
    if len(words) == 1:
        return words, []
    if is_vietnamese(words):
        # The middle name comes before the given name.
        return words[:1], words[-1:]
    # The last word is held back, so that there is always a first name.
    groups = with_particles(words[:-1])
    count = style.family_name_count
    family = [word for group in groups[:count] for word in group]
    rest = [word for group in groups[count:] for word in group if not _SECOND_FAMILY_NAME.fullmatch(word)]
    rest.append(words[-1])
    not_initials = [word for word in rest if len(word) > 1]
    return family, not_initials or rest


def with_particles(words: list[str]) -> list[list[str]]:
    """Group the words into names. A word such as "van" or "de" goes with the one after it."""
    groups: list[list[str]] = []
    for word in words:
        if groups and _PARTICLE.fullmatch(groups[-1][-1]):
            groups[-1].append(word)
        else:
            groups.append([word])
    return groups


def renamed(old: Name, text: str, style: NameStyle) -> Name:
    """Return a corrected name. If it looks much as it did, what was known of its parts still holds."""
    if not old.has_parts and style.order and needs_an_order(old):
        old = in_order(old.full, style.order, style)
    if not old.has_parts:
        return as_written(text)

    def likeness(first: str, second: str = "") -> float:
        return SequenceMatcher(None, text.casefold(), f"{first} {second}".strip().casefold()).ratio()

    if len(words_in(text)) == 1:
        is_family_name = likeness(old.family) > max(likeness(old.first), _MUCH_THE_SAME)
        return as_written(text, Order.FAMILY_NAME_FIRST if is_family_name else None)
    likenesses = {
        Order.FIRST_NAME_FIRST: likeness(old.first, old.family),
        Order.FAMILY_NAME_FIRST: likeness(old.family, old.first),
    }
    order = max(likenesses, key=lambda each: likenesses[each])
    # A name in the club's own order is left whole, so that it follows the club's setting.
    is_worth_keeping = likenesses[order] > _MUCH_THE_SAME and order != style.order
    return as_written(text, order if is_worth_keeping else None, style)


def is_east_asian(words: list[str]) -> bool:
    text = "".join(words)
    return _EAST_ASIAN.fullmatch(text) is not None and _HAN_OR_HANGUL.match(text) is not None


def is_vietnamese(words: list[str]) -> bool:
    # Typed without its accents, such a name still has a usual middle name.
    has_usual_middle_name = len(words) > 2 and (words[1] == "Thi" or words[:2] == ["Nguyen", "Van"])
    return has_usual_middle_name or _VIETNAMESE.search("".join(words)) is not None


def is_in_capitals(word: str) -> bool:
    """Only the last two letters are looked at, so that "McDONALD" is in capitals. An initial is not."""
    letters = "".join(filter(str.isalpha, word.replace("ß", "")))
    return len(letters) > 1 and all(letter.isupper() for letter in letters[-2:])


def starts_in_capitals(words: list[str]) -> bool:
    """Say whether a name is like "WHITFIELD Oscar". Two capitals could be either part: "LI Wei" or "AJ Smith"."""
    *earlier, last = words
    ends_in_small_letters = any(letter.islower() for letter in last) and not is_in_capitals(last)
    return ends_in_small_letters and any(is_in_capitals(word) and len(word) > 2 for word in earlier)


def _parts(name: str) -> list[list[str]]:
    """The words of a name, in the groups that its commas make."""
    text = _NOT_PART_OF_NAME.sub(" ", name)
    return [words for part in _PART_SEPARATOR.split(text) if (words := _words(part))]


def words_in(name: str) -> list[str]:
    return [word for part in _parts(name) for word in part]


def _words(text: str) -> list[str]:
    """Return the words that have a letter in them, without a title, a suffix such as "Jr" or a class such as "4B"."""
    words = [word for word in _WORD_SEPARATOR.split(text) if any(map(str.isalpha, word))]
    if len(words) > 2 and words[0].lower() in _TITLES:
        words = words[1:]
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

"""Players' names: tidying them, and what the public sees of them."""

import re
import unicodedata
from collections import Counter
from typing import cast

from league.clubs.models import Club, Player
from league.core.errors import RefusedError
from league.revisions import new_revision

MAX_NAME = cast(int, Player._meta.get_field("name").max_length)
_QUOTED_NAME_LENGTH = 30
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
_PART_SEPARATOR = re.compile(r"[,;/]")
_WORD_SEPARATOR = re.compile(r"[\s._]+")
_CHINESE_OR_KOREAN_NAME = re.compile(r"[\u4e00-\u9fff\uac00-\ud7af]{2,5}")


def tidy(name: str) -> str:
    """Normalise a name's spaces and accents. Refuses a name that cannot be stored."""
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if any(unicodedata.category(letter) in _FORBIDDEN_CATEGORIES for letter in name):
        raise RefusedError("A name cannot hold a null or other control character.")
    if len(name) > MAX_NAME:
        beginning = name[:_QUOTED_NAME_LENGTH]
        raise RefusedError(f"A name can have {MAX_NAME} characters, and “{beginning}…” has {len(name):,}.")
    return name


def first_name_and_initial(name: str) -> str:
    """Shorten "Ada Okafor" to "Ada O.". Where a name is written oddly, this errs towards showing less."""
    words = _words_with_first_name_first(name)
    if not words:
        return "Player"
    first_name = words[0]
    if len(words) > 1:
        surname = words[-1]
        initial = next(character for character in surname if character.isalnum())
        return f"{first_name} {initial}."
    if _CHINESE_OR_KOREAN_NAME.fullmatch(first_name):
        # These names are written without spaces, and their first character is the surname.
        return first_name[1:]
    return first_name


def _words_with_first_name_first(name: str) -> list[str]:
    text = _NOT_PART_OF_NAME.sub(" ", name)
    parts = []
    for part in _PART_SEPARATOR.split(text):
        words = _words(part)
        if words:
            parts.append(words)
    if not parts:
        return []
    if len(parts) == 1:
        return parts[0]
    # A name in several parts, such as "Okafor, Ada", has its surname first.
    surnames = parts[0]
    given_names = parts[1]
    return [given_names[0], *surnames]


def _words(text: str) -> list[str]:
    """The words that have a letter in them, without a final suffix such as "Jr"."""
    words = [word for word in _WORD_SEPARATOR.split(text) if any(map(str.isalpha, word))]
    if words and words[-1].lower() in _SUFFIXES:
        return words[:-1]
    return words


def refresh_public_names(club: Club) -> None:
    """Work out every public name again. Those that would read the same are numbered, oldest first."""
    # The update also takes the club's lock, so two changes cannot hand out the same number.
    Club.objects.filter(pk=club.pk).update(revision=new_revision())
    club.refresh_from_db(fields=["revision", "full_names"])
    times_used: Counter[str] = Counter()
    for player in Player.objects.filter(club=club).order_by("pk"):
        name = _unnumbered_public_name(club, player)
        times_used[name] += 1
        if times_used[name] > 1:
            name = f"{name} ({times_used[name]})"
        if name != player.public_name:
            Player.objects.filter(pk=player.pk).update(public_name=name)


def _unnumbered_public_name(club: Club, player: Player) -> str:
    if player.alias:
        return player.alias
    # An erased player's name is only a placeholder, so there is nothing in it to hide.
    if club.full_names or player.is_erased:
        return player.name
    return first_name_and_initial(player.name)

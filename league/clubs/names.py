"""Players' names: tidying them, and what the public sees of them."""

import re
import unicodedata
from collections import Counter

from league.clubs.models import Club, Player
from league.core.errors import RefusedError
from league.revisions import new_revision

MAX_NAME = 80
_SUFFIXES = ("jr", "jnr", "junior", "sr", "snr", "senior", "ii", "iii")


def tidy(name: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise RefusedError("A name cannot hold a null or other control character.")
    if len(name) > MAX_NAME:
        raise RefusedError(f"A name can have {MAX_NAME} characters, and “{name[:30]}…” has {len(name):,}.")
    return name


def first_name_and_initial(name: str) -> str:
    """Where a name is written oddly, this errs towards showing less."""
    # Notes in brackets, an email's domain and a tail such as ", Year 4" are no part of the name.
    text = re.sub(r"[(\[<].*?([)\]>]|$)|@\S*|[,;/][^,;/]*\d[^,;/]*", " ", name)
    parts = [words for part in re.split(r"[,;/]", text) if (words := _words(part))]
    if not parts:
        return "Player"
    # "Okafor, Ada" has its surname first.
    words = [parts[1][0], *parts[0]] if len(parts) > 1 else parts[0]
    if len(words) > 1:
        return f"{words[0]} {next(filter(str.isalnum, words[-1]))}."
    # Chinese and Korean names run together, and begin with the surname.
    return words[0][1:] if re.fullmatch(r"[\u4e00-\u9fff\uac00-\ud7af]{2,5}", words[0]) else words[0]


def _words(text: str) -> list[str]:
    words = [word for word in re.split(r"[\s._]+", text) if any(map(str.isalpha, word))]
    return words[:-1] if words and words[-1].lower() in _SUFFIXES else words


def refresh_public_names(club: Club) -> None:
    """Work out every public name again. Those that would read the same are numbered, oldest first."""
    # The update also takes the club's lock, so two changes cannot hand out the same number.
    Club.objects.filter(pk=club.pk).update(revision=new_revision())
    club.refresh_from_db(fields=["revision", "full_names"])
    used: Counter[str] = Counter()
    for player in Player.objects.filter(club=club).order_by("pk"):
        whole = club.full_names or player.is_erased
        name = player.alias or (player.name if whole else first_name_and_initial(player.name))
        used[name] += 1
        name += f" ({used[name]})" * (used[name] > 1)
        if name != player.public_name:
            Player.objects.filter(pk=player.pk).update(public_name=name)

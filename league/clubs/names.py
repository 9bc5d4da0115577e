"""Players' names: tidying them, and what the public sees of them."""

import unicodedata
from collections import Counter

from league.clubs.models import Club, Player
from league.errors import RefusedError
from league.revisions import new_revision

MAX_NAME = 80


def tidy(name: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise RefusedError("A name cannot hold a null or other control character.")
    if len(name) > MAX_NAME:
        raise RefusedError(f"A name can have {MAX_NAME} characters, and “{name[:30]}…” has {len(name):,}.")
    return name


def first_name_and_initial(name: str) -> str:
    surname, comma, given = name.partition(",")
    # "Okafor, Ada" has its surname first, but "Ada Okafor, Jr" does not.
    surname_first = comma and given.strip(" .").lower() not in ("", "jr", "jnr", "sr", "snr", "ii", "iii")
    words = [*given.split()[:1], *surname.split()] if surname_first else surname.split()
    words = [word for word in words if any(map(str.isalnum, word))] or [name[:1]]
    if len(words) == 1:
        return words[0]
    return f"{words[0]} {next(filter(str.isalnum, words[-1]))}."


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

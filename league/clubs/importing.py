"""Adding a roster that has been read from a file to the one that a club already has."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction

from league.clubs.access import Actor, require_organiser
from league.clubs.models import Club, Player
from league.clubs.rosters.reading import Person
from league.clubs.services import add_players
from league.revisions import new_revision


class Match(NamedTuple):
    person: Person
    player: Player | None  # None for somebody new
    has_namesake: bool


def match_roster(actor: Actor, club: Club, people: Sequence[Person]) -> list[Match]:
    """Pair each row with at most one player of the same name, unless their emails differ.

    An email alone proves nothing, since children in one family share a parent's.
    """
    require_organiser(actor, club)
    by_email: dict[str, dict[str, list[Player]]] = defaultdict(lambda: defaultdict(list))
    for player in club.players.filter(is_erased=False).order_by("-pk"):
        by_email[player.name.casefold()][player.email.casefold()].append(player)
    taken = set(by_email)
    found: list[Player | None] = [None] * len(people)
    for exactly in (True, False):
        for index, person in enumerate(people):
            free, email = by_email[person.name.casefold()], person.email.casefold()
            for key in [email] if exactly else [""] if email else list(free):
                if found[index] is None and free[key]:
                    found[index] = free[key].pop()
    matches = []
    for person, player_found in zip(people, found, strict=True):
        matches.append(Match(person, player_found, not player_found and person.name.casefold() in taken))
        taken.add(person.name.casefold())
    return matches


@transaction.atomic
def import_roster(actor: Actor, club: Club, people: Sequence[Person]) -> list[Player]:
    """Add those who are new, and fill in emails that were missing. Returns the new players."""
    # Locked first, so that a double tap on the button adds them once.
    Club.objects.filter(pk=club.pk).update(revision=new_revision())
    matches = match_roster(actor, club, people)
    for person, player, _ in matches:
        if player and person.email and not player.email:
            Player.objects.filter(pk=player.pk).update(email=person.email)
    new = [match.person for match in matches if match.player is None]
    return add_players(actor, club, [each.name for each in new], [each.email for each in new]) if new else []

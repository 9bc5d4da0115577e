"""Adding a roster that has been read from a file to the one that a club already has."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction

from league.clubs.access import Actor, require_organiser
from league.clubs.models import Club, Player
from league.clubs.rosters.roster import Person
from league.clubs.services import add_players
from league.revisions import new_revision


class Match(NamedTuple):
    """One row of an imported roster, and the player that it stands for."""

    person: Person
    #: None if the person is new to the club.
    player: Player | None
    #: Whether a new person has the same name as an existing player or an earlier row.
    has_namesake: bool


def match_roster(actor: Actor, club: Club, people: Sequence[Person]) -> list[Match]:
    """Pair each row with at most one player of the same name, unless their emails differ.

    An email alone proves nothing, since children in one family share a parent's.
    """
    require_organiser(actor, club)
    players = list(club.players.filter(is_erased=False).order_by("pk"))
    paired_players = _pair_with_players(people, players)
    names_in_use = {player.name.casefold() for player in players}
    matches = []
    for person, player in zip(people, paired_players, strict=True):
        name = person.name.casefold()
        has_namesake = player is None and name in names_in_use
        matches.append(Match(person, player, has_namesake))
        names_in_use.add(name)
    return matches


def _pair_with_players(people: Sequence[Person], players: Sequence[Player]) -> list[Player | None]:
    """For each person, the player that they stand for, or None. `players` has the oldest first."""
    unpaired = _UnpairedPlayers(players)
    # Exact matches are all made first, so that a looser match cannot take a player whom a later row fits exactly.
    paired = [unpaired.take(person.name, person.email) for person in people]
    for index, person in enumerate(people):
        if paired[index] is not None:
            continue
        if person.email:
            paired[index] = unpaired.take(person.name, email="")
        else:
            paired[index] = unpaired.take_with_any_email(person.name)
    return paired


class _UnpairedPlayers:
    """The players whom no row has been paired with yet. Names and emails are compared without case."""

    def __init__(self, players: Sequence[Player]) -> None:
        self._by_name_and_email: dict[str, dict[str, list[Player]]] = defaultdict(lambda: defaultdict(list))
        # Each list is built newest first, so that `pop` gives the oldest player.
        for player in reversed(players):
            self._by_name_and_email[player.name.casefold()][player.email.casefold()].append(player)

    def take(self, name: str, email: str) -> Player | None:
        """Remove and return the oldest player with this name and this email, if there is one."""
        players = self._by_name_and_email[name.casefold()][email.casefold()]
        return players.pop() if players else None

    def take_with_any_email(self, name: str) -> Player | None:
        for players in self._by_name_and_email[name.casefold()].values():
            if players:
                return players.pop()
        return None


@transaction.atomic
def import_roster(actor: Actor, club: Club, people: Sequence[Person]) -> list[Player]:
    """Add those who are new, and fill in emails that were missing. Returns the new players."""
    # This update takes the club's lock before matching, so that a double tap on the button adds people once.
    Club.objects.filter(pk=club.pk).update(revision=new_revision())
    matches = match_roster(actor, club, people)
    for person, player, _ in matches:
        if player and person.email and not player.email:
            Player.objects.filter(pk=player.pk).update(email=person.email)
    new_people = [match.person for match in matches if match.player is None]
    if not new_people:
        return []
    names = [person.name for person in new_people]
    emails = [person.email for person in new_people]
    return add_players(actor, club, names, emails)

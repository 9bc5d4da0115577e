"""Adding a roster that has been read from a file to the one that a club already has."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from django.db import transaction

from league.clubs.access import Actor, require_organiser
from league.clubs.audit import Action, audit
from league.clubs.models import Club, MergedName, Player
from league.clubs.names import ShortName, lookalike_key, same_name_key, shortened
from league.clubs.rosters.reading import Person
from league.clubs.services import lock_club, new_player, save_new_players
from league.core.errors import ConflictError
from league.core.saving import save_many
from league.revisions import new_revision


class Likeness(StrEnum):
    """How a row compares with the club's roster."""

    NEW = "new"
    NAMESAKE = "namesake"  # like an earlier row, or like a player whom another row stands for
    OTHER_EMAIL = "other_email"  # the same name as a player, but another email
    LOOKALIKE = "lookalike"  # like a player's name, but for accents, punctuation or order
    FORMER = "former"  # a player who no longer plays here
    HERE = "already_here"


_ADDED_UNLESS_TOLD = (Likeness.NEW, Likeness.NAMESAKE, Likeness.OTHER_EMAIL)


class Match(NamedTuple):
    """One row of an imported roster, and the player that it stands for or looks like."""

    person: Person
    likeness: Likeness
    player: Player | None = None

    @property
    def is_added_unless_told(self) -> bool:
        return self.likeness in _ADDED_UNLESS_TOLD

    @property
    def is_on_the_roster(self) -> bool:
        return self.likeness in (Likeness.HERE, Likeness.FORMER)

    def public_name(self, club: Club) -> ShortName:
        if self.player and self.is_on_the_roster:
            return ShortName(self.player.public_name)
        return ShortName(self.person.name) if club.full_names else shortened(self.person.name_parts)


class _Known(NamedTuple):
    """A name by which the club knows a player: their own, or a merged duplicate's."""

    name: str
    email: str
    player: Player


class _Unpaired:
    """The known names that no row has been paired with yet."""

    def __init__(self, known: Sequence[_Known]) -> None:
        self._by_name_and_email: dict[str, dict[str, list[_Known]]] = defaultdict(lambda: defaultdict(list))
        # Each list is built newest first, so that `pop` gives the oldest player.
        for each in reversed(known):
            self._by_name_and_email[same_name_key(each.name)][each.email.casefold()].append(each)

    def take(self, name: str, email: str | None) -> Player | None:
        """Remove and return a player with this name and this email, or with any email if it is None."""
        by_email = self._by_name_and_email[same_name_key(name)]
        for known in by_email.values() if email is None else [by_email.get(email.casefold())]:
            if known:
                return known.pop().player
        return None


def match_roster(actor: Actor, club: Club, people: Sequence[Person]) -> list[Match]:
    """Pair each row with at most one player of the same name, unless their emails differ.

    An email alone proves nothing, since children in one family share a parent's.
    """
    require_organiser(actor, club)
    known = _known_names(club)
    paired = _pair(people, known)
    spoken_for = set(paired)
    lookalikes = {lookalike_key(each.name): each for each in reversed(known) if each.player not in spoken_for}
    seen = {lookalike_key(each.name) for each in known}
    matches = []
    for person, player in zip(people, paired, strict=True):
        key = lookalike_key(person.name)
        if player:
            matches.append(Match(person, Likeness.HERE if player.is_active else Likeness.FORMER, player))
        elif like := lookalikes.pop(key, None):
            emails_differ = (
                bool(person.email and like.email) and person.email.casefold() != like.email.casefold()
            )
            is_same_name = same_name_key(like.name) == same_name_key(person.name)
            likeness = Likeness.OTHER_EMAIL if is_same_name and emails_differ else Likeness.LOOKALIKE
            matches.append(Match(person, likeness, like.player))
        else:
            matches.append(Match(person, Likeness.NAMESAKE if key in seen else Likeness.NEW))
        seen.add(key)
    return matches


def _known_names(club: Club) -> list[_Known]:
    """Current players first, and the oldest first among them."""
    players = club.players.filter(is_erased=False).order_by("-is_active", "pk").in_bulk()
    merged = MergedName.objects.filter(player__club=club).order_by("pk")
    return [
        *(_Known(player.name, player.email, player) for player in players.values()),
        *(
            _Known(each.name, each.email, players[each.player_id])
            for each in merged
            if each.player_id in players
        ),
    ]


def _pair(people: Sequence[Person], known: Sequence[_Known]) -> list[Player | None]:
    """For each person, the player that they stand for, or None."""
    unpaired = _Unpaired(known)
    # Exact matches are all made first, so that a looser match cannot take a player whom a later row fits exactly.
    exact = [unpaired.take(person.name, person.email) for person in people]
    return [
        player or unpaired.take(person.name, email="" if person.email else None)
        for person, player in zip(people, exact, strict=True)
    ]


class Imported(NamedTuple):
    added: list[Player]
    returned: list[Player]  # former players who play here again


@transaction.atomic
def import_roster(
    actor: Actor,
    club: Club,
    people: Sequence[Person],
    *,
    ticks: Mapping[int, bool] | None = None,
    revision: int | None = None,
) -> Imported:
    """Add those who are new, and fill in emails that were missing.

    `ticks` says, by row, whether to add a person or bring a former player back, where the usual answer is not wanted.
    `revision` is the club's, as it was when the organiser saw the preview.
    """
    require_organiser(actor, club)
    if revision is not None and not Club.objects.filter(pk=club.pk, revision=revision).update(
        revision=new_revision()
    ):
        raise ConflictError(
            "The club's roster has just changed, so nobody was added this time. Check the list again."
        )
    # The lock comes before the matching, so that a double tap on the button adds people once.
    lock_club(club)
    ticks = ticks or {}
    newcomers = []
    returned = []
    changed = []
    for match in match_roster(actor, club, people):
        person, likeness, player = match
        is_ticked = ticks.get(person.row, match.is_added_unless_told)
        if is_ticked and likeness != Likeness.FORMER:
            newcomers.append(new_player(club, person.name_parts, person.email))
        elif player and match.is_on_the_roster:
            if is_ticked:
                player.is_active = True
                returned.append(player)
            if is_ticked or (person.email and not player.email):
                player.email = player.email or person.email
                changed.append(player)
    # Two rows can stand for one player, through a merged name.
    save_many(Player, list(set(changed)), ["email", "is_active"])
    if returned:
        audit(actor, club, Action.PLAYERS_RETURNED, players=sorted(player.pk for player in returned))
    return Imported(save_new_players(actor, club, newcomers) if newcomers else [], returned)

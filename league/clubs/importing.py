"""Adding a roster that has been read from a file to the one that a club already has."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from league.clubs import groupings
from league.clubs.access import Actor, require_organiser
from league.clubs.audit import Action, audit
from league.clubs.models import Club, FormerName, Player
from league.clubs.names import NameStyle, lookalike_key, same_name_key
from league.clubs.rosters.reading import Person
from league.clubs.services import lock_with_hosts, new_player, save_new_players, update_club
from league.clubs.short_names import ShortName, shortened
from league.core.errors import ConflictError
from league.core.saving import save_many, save_valid
from league.revisions import new_revision


class Likeness(StrEnum):
    """How a row compares with the club's roster."""

    NEW = "new"
    NAMESAKE = "namesake"  # like an earlier row, or like a player whom another row stands for
    OTHER_EMAIL = "other_email"  # a player, whose email has changed
    LOOKALIKE = "lookalike"  # like a player's name, but for accents, punctuation or order
    FORMER = "former"  # a player who no longer plays here
    HERE = "already_here"


_ADDED_UNLESS_TOLD = (Likeness.NEW, Likeness.NAMESAKE)


class Match(NamedTuple):
    """One row of an imported roster, and the player that it stands for or looks like."""

    person: Person
    likeness: Likeness
    player: Player | None = None

    @property
    def is_added_unless_told(self) -> bool:
        return self.likeness in _ADDED_UNLESS_TOLD and not self.person.is_outside

    @property
    def is_on_the_roster(self) -> bool:
        return self.likeness in (Likeness.HERE, Likeness.OTHER_EMAIL, Likeness.FORMER)

    def public_name(self, club: Club, style: NameStyle) -> ShortName:
        if self.player and self.is_on_the_roster:
            return ShortName(self.player.public_name)
        return ShortName(self.person.name) if club.full_names else shortened(self.person.name_parts, style)


class _Known(NamedTuple):
    """A name by which the club knows a player: their own, or a former one."""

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

    def take(self, name: str, email: str | None) -> _Known | None:
        """Remove and return an entry with this name and this email, or with any email if it is None."""
        by_email = self._by_name_and_email[same_name_key(name)]
        for known in by_email.values() if email is None else [by_email.get(email.casefold())]:
            if known:
                return known.pop()
        return None


def match_roster(actor: Actor, club: Club, people: Sequence[Person]) -> list[Match]:
    """Pair each row with at most one player of the same name.

    An email proves nothing, since children in one family share a parent's, and parents change theirs.
    """
    require_organiser(actor, club)
    known = _known_names(club)
    paired = _pair(people, known)
    spoken_for = {found.player for found in paired if found}
    lookalikes = {lookalike_key(each.name): each for each in reversed(known) if each.player not in spoken_for}
    seen = {lookalike_key(each.name) for each in known}
    matches = []
    for person, found in zip(people, paired, strict=True):
        key = lookalike_key(person.name)
        if found:
            matches.append(Match(person, _likeness_to(found, person), found.player))
        elif like := lookalikes.pop(key, None):
            matches.append(Match(person, Likeness.LOOKALIKE, like.player))
        else:
            matches.append(Match(person, Likeness.NAMESAKE if key in seen else Likeness.NEW))
        seen.add(key)
    return matches


def _likeness_to(known: _Known, person: Person) -> Likeness:
    if not known.player.is_active:
        return Likeness.FORMER
    emails = {email.casefold() for email in (known.email, known.player.email) if email}
    has_changed = bool(person.email and emails) and person.email.casefold() not in emails
    return Likeness.OTHER_EMAIL if has_changed else Likeness.HERE


def _known_names(club: Club) -> list[_Known]:
    """Current players first, and the oldest first among them."""
    players = club.members.order_by("-is_active", "pk").in_bulk()
    former = FormerName.objects.filter(player__club=club).order_by("pk")
    return [
        *(_Known(player.name, player.email, player) for player in players.values()),
        *(
            _Known(each.name, each.email, players[each.player_id])
            for each in former
            if each.player_id in players
        ),
    ]


def _pair(people: Sequence[Person], known: Sequence[_Known]) -> list[_Known | None]:
    """Return, for each person, the known name that they stand for, or None."""
    unpaired = _Unpaired(known)
    # Each kind of match is made for every row first, so that a looser one cannot take a player whom a later row fits.
    ways: list[Callable[[Person], _Known | None]] = [
        lambda person: unpaired.take(person.name, person.email),
        lambda person: unpaired.take(person.name, email=""),
        lambda person: unpaired.take(person.name, email=None),
        lambda person: unpaired.take(person.legal_name, email=None),
    ]
    found: dict[int, _Known | None] = {}
    # Rows outside the list get only the players whom no row inside it stands for.
    inside = [person for person in people if not person.is_outside]
    outside = [person for person in people if person.is_outside]
    for group in (inside, outside):
        for way in ways:
            for person in group:
                found[person.row] = found.get(person.row) or way(person)
    return [found[person.row] for person in people]


class Imported(NamedTuple):
    added: list[Player]
    returned: list[Player]  # former players who play here again
    by_row: dict[int, Player]  # those who were added, and those who were on the roster already


def require_unchanged(club: Club, revision: int | None) -> None:
    """Refuse if the club has changed since a preview showed it at this revision. Call it before taking any lock."""
    if revision is not None and not Club.objects.filter(pk=club.pk, revision=revision).update(
        revision=new_revision()
    ):
        raise ConflictError(
            _("The club's roster has just changed, so nobody was added this time. Check the list again.")
        )


@transaction.atomic
def import_roster(
    actor: Actor,
    club: Club,
    people: Sequence[Person],
    *,
    ticks: Mapping[int, bool] | None = None,
    revision: int | None = None,
    style: NameStyle | None = None,
) -> Imported:
    """Add those who are new, fill in emails that were missing, and put people in the houses and divisions given.

    `ticks` says, by row, whether to add a person or bring a former player back, where the usual answer is not wanted.
    `revision` is the club's, as it was when the organiser saw the preview.
    `style` becomes the club's way of writing names.
    """
    require_organiser(actor, club)
    require_unchanged(club, revision)
    # The lock comes before the matching, so that a double tap on the button adds people once.
    lock_with_hosts(club)
    if style and style != club.name_style:
        update_club(actor, club, name_order=style.order, two_family_names=style.has_two_family_names)
    ticks = ticks or {}
    matches = match_roster(actor, club, people)
    _note_that_list_was_checked(club, matches, ticks)
    newcomers = []
    legal_names = []
    returned = []
    changed = []
    listed = []
    for match in matches:
        person, likeness, player = match
        is_ticked = ticks.get(person.row, match.is_added_unless_told)
        if is_ticked and likeness != Likeness.FORMER:
            newcomers.append(new_player(club, person.name_parts, person.email))
            listed.append((newcomers[-1], person))
            if person.legal_name:
                legal_names.append(FormerName(player=newcomers[-1], name=person.legal_name))
        elif player and match.is_on_the_roster and (is_ticked or not person.is_outside):
            listed.append((player, person))
            if is_ticked:
                player.is_active = True
                returned.append(player)
            if is_ticked or (person.email and not player.email):
                player.email = player.email or person.email
                changed.append(player)
    # Two rows can stand for one player, through a former name.
    save_many(Player, list(set(changed)), ["email", "is_active"])
    if returned:
        audit(actor, club, Action.PLAYERS_RETURNED, players=sorted(player.pk for player in returned))
    added = save_new_players(actor, club, newcomers) if newcomers else []
    FormerName.objects.bulk_create(legal_names)
    for kind in groupings.KINDS:
        names = {player.pk: name for player, person in listed if (name := getattr(person, kind.WORD))}
        groupings.add_to_groupings(actor, club, kind, names)
    return Imported(added, returned, {person.row: player for player, person in listed})


def _note_that_list_was_checked(club: Club, matches: Sequence[Match], ticks: Mapping[int, bool]) -> None:
    """Stop asking about erased players, once the list that had them has been imported and seems to have lost them."""
    if not club.has_erased_since_import:
        return
    # A new name that was left out may be the erased player's, and so still be on the list.
    if any(match.is_added_unless_told and not ticks.get(match.person.row, True) for match in matches):
        return
    # A few late names, or another class's list, say nothing about the list that the erased player was on.
    listed = {match.player.pk for match in matches if match.player}
    if all(classmates & listed for classmates in _classmates_of_the_erased(club)):
        save_valid(club, has_erased_since_import=False)


def _classmates_of_the_erased(club: Club) -> list[set[int]]:
    """Return the ids of those who still play, in each group that was added together with someone since erased."""
    entries = club.audit_entries.values_list("details", flat=True)
    gone = {
        each["player"] for each in entries.filter(action__in=[Action.PLAYER_ERASED, Action.PLAYER_REMOVED])
    }
    groups = [set(each["players"]) for each in entries.filter(action=Action.PLAYERS_ADDED)]
    playing = set(club.roster.values_list("pk", flat=True))
    return [group & playing for group in groups if group & gone and group & playing]

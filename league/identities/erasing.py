"""Removing a player who has no results, and erasing one who has."""

from typing import NamedTuple

from django.db import transaction
from django.db.models import Model, Q, QuerySet, TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.clubs.access import Actor, TheSite, require_organiser, require_owner
from league.clubs.audit import Action, audit
from league.clubs.models import Grouping, Player, PlayerLink
from league.clubs.names import REMOVED, Name, same_name_key, sort_key
from league.clubs.public_names import give_public_names
from league.clubs.services import lock_with_hosts, rename_visitors, reread_player
from league.competitions.limits import MAX_REASON
from league.competitions.locking import lock_all
from league.competitions.models import Adjustment, Competition, Entry, Seat, SignUp, Wish
from league.competitions.seating.searching import atomic_but_for_searches
from league.competitions.setup.withdrawals import drop_out, has_more_to_play
from league.core.database import scrub_after_commit
from league.core.errors import RefusedError
from league.core.saving import max_length, reread, save_valid
from league.identities.mentions import KnownNames


class Place(TextChoices):
    """Where an organiser may have typed a name."""

    CLUB_NAME = "club_name", gettext_lazy("the club's name")
    DESCRIPTION = "description", gettext_lazy("the club's description")
    VENUE = "venue", gettext_lazy("the club's venue")
    NOTICE = "notice", gettext_lazy("the notice")
    COMPETITION = "competition", gettext_lazy("the name of a competition")
    DIVISION = "division", gettext_lazy("the name of a division")
    HOUSE = "house", gettext_lazy("the name of a house")
    EVENT = "event", gettext_lazy("the name of an event")
    OTHER_NAME = "other_name", gettext_lazy("another player's name")
    OTHER_ALIAS = "other_alias", gettext_lazy("another player's alias")


class Mention(NamedTuple):
    """Text that had an erased name in it, or still has a part of one."""

    #: The club, competition, event, division, house or player that the text belongs to.
    row: Model
    field: str
    place: Place
    #: As it now stands.
    text: str


class Erasure(NamedTuple):
    #: The texts that the name was taken out of.
    changed: list[Mention]
    #: Those that still have a part of it. Only an organiser can tell whether that is about the same person.
    leftovers: list[Mention]


def has_results(player: Player) -> bool:
    """Whether other people's results depend on the player, who then can be erased but not removed."""
    entries = Entry.objects.filter(Q(player=player) | Q(partner=player))
    in_results = ~Q(pk__in=entries.without_results()) | Q(partner__isnull=False)
    # A bracket's later tables are worked out from its number of entries.
    in_a_started_bracket = Q(seeding__isnull=False) & ~Q(competition__status=Competition.Status.OPEN)
    return entries.filter(in_results | in_a_started_bracket).exists() or player.visitors.exists()


@transaction.atomic
def remove_player(actor: Actor, player: Player) -> Erasure:
    require_organiser(actor, player.club)
    lock_all(player.club)
    reread(player)
    if has_results(player):
        refusal = _(
            "%(player)s is part of other people's results. "
            "Mark them as no longer playing, or have the owner erase them."
        )
        raise RefusedError(refusal % {"player": player})
    audit(actor, player.club, Action.PLAYER_REMOVED, player=player.pk)
    erasure = _forget_name(player)
    player.delete()
    scrub_after_commit()
    return erasure


@atomic_but_for_searches
def erase_player(actor: Actor, player: Player) -> Erasure:
    """Remove who a player was, and take them out of all games to come. What they have scored stays."""
    require_owner(actor, player.club)
    lock_with_hosts(player.club, lock_all)
    # The club may have been handed over while we waited.
    require_owner(actor, player.club)
    return _erase(actor, player)


def erase_visitors(players: QuerySet[Player]) -> None:
    """Erase these players from other clubs' finals. The caller holds those clubs' locks."""
    for visitor in Player.objects.filter(home__in=players).select_related("club").order_by("pk"):
        _erase(TheSite(), visitor)


def _erase(actor: Actor, player: Player) -> Erasure:
    club = player.club
    reread_player(player)
    if not player.is_erased:
        audit(actor, club, Action.PLAYER_ERASED, player=player.pk)
    has_name = player.name != Player.ERASED or not player.is_erased
    erasure = _forget_name(player) if has_name else Erasure([], [])
    player.nights.remove(*player.nights.filter(is_closed=False))
    Wish.objects.filter(Q(player=player) | Q(other=player)).delete()
    player.former_names.all().delete()
    player.answers.all().delete()
    player.sign_ups.all().delete()
    PlayerLink.objects.filter(player=player).delete()
    player.name_parts = Name(Player.ERASED)
    if player.house:
        # Their house keeps the points that they scored for it.
        player.entries.exclude(competition__status=Competition.Status.FINISHED).fix_groupings("house")
    player.division = None
    player.house = None
    player.alias = ""
    player.email = ""
    player.is_active = False
    player.is_erased = True
    player.visiting_from = ""
    player.home = None
    give_public_names(club, [player])
    player.save()
    _leave_brackets(actor, player)
    erase_visitors(Player.objects.filter(pk=player.pk))
    rename_visitors(club)
    scrub_after_commit()
    return erasure


def entries_to_give_up(player: Player) -> list[Entry]:
    """Return the player's entries in brackets that have not started, or that still expect them at a table."""
    entries = Entry.objects.filter(Q(player=player) | Q(partner=player)).select_related("competition")
    in_brackets = entries.exclude(competition__format=Competition.Format.SEASON)
    unfinished = in_brackets.exclude(competition__status=Competition.Status.FINISHED)
    return [
        entry
        for entry in unfinished.order_by("competition_id")
        if entry.competition.is_open or has_more_to_play(entry)
    ]


def _leave_brackets(actor: Actor, player: Player) -> None:
    for entry in entries_to_give_up(player):
        if entry.competition.is_open:
            entry.delete()
        else:
            drop_out(actor, entry)


def _forget_name(player: Player) -> Erasure:
    """Take a player's name out of all that organisers have typed."""
    names = KnownNames(player)
    _remove_from_reasons(player, names)
    _remove_sign_ups(player)
    club = player.club
    if not player.is_visitor:
        save_valid(club, has_erased_since_import=True)
    texts: list[tuple[Model, str, Place]] = [
        (club, "name", Place.CLUB_NAME),
        (club, "description", Place.DESCRIPTION),
        (club, "venue", Place.VENUE),
        (club, "notice", Place.NOTICE),
        *((competition, "name", Place.COMPETITION) for competition in club.competitions.all()),
        *((division, "name", Place.DIVISION) for division in club.divisions.all()),
        *((house, "name", Place.HOUSE) for house in club.houses.all()),
        *((event, "name", Place.EVENT) for event in club.events.all()),
    ]
    erasure = Erasure([], [])
    for row, field, place in texts:
        before = getattr(row, field)
        _remove_from_field(row, field, names)
        mention = Mention(row, field, place, getattr(row, field))
        if mention.text != before:
            erasure.changed.append(mention)
        if names.has_part_in(mention.text):
            erasure.leftovers.append(mention)
    save_valid(club, sort_key=sort_key(club.name))
    # Another player's name is not ours to change. It may be a namesake's, or a duplicate's of this very person.
    for other in club.members.exclude(pk=player.pk):
        if names.is_in(other.name):
            erasure.leftovers.append(Mention(other, "name", Place.OTHER_NAME, other.name))
        if other.alias and names.has_part_in(other.alias):
            erasure.leftovers.append(Mention(other, "alias", Place.OTHER_ALIAS, other.alias))
    return erasure


def _remove_sign_ups(player: Player) -> None:
    """Delete any request in one of a player's names that still awaits an answer."""
    own = {same_name_key(name) for name in (player.name, *player.former_names.values_list("name", flat=True))}
    for request in SignUp.objects.filter(link__club=player.club_id, player=None):
        if same_name_key(request.name_parts.full) in own:
            request.delete()


def _remove_from_field(row: Model, field: str, names: KnownNames) -> None:
    old = getattr(row, field)
    new = names.without_whole_names(old)[: max_length(type(row), field)]
    if new == old:
        return
    # No two of a club's divisions, or of its houses, may have one name.
    if isinstance(row, Grouping) and row.of(row.club).filter(name=new).exists():
        new = f"{REMOVED} {row.pk}"
    save_valid(row, **{field: new})


def _remove_from_reasons(player: Player, names: KnownNames) -> None:
    """Nobody can edit a reason afterwards, so every part of the name goes. So do the kinds of the player's wishes."""
    entries = player.club.audit_entries
    seats = Seat.objects.filter(Q(entry__player=player) | Q(entry__partner=player))
    own_tables = set(seats.values_list("table", flat=True))
    for entry in entries.filter(details__has_key="reason"):
        old = entry.details["reason"]
        # A reason about one of their own games goes whole, since it could call them by a nickname.
        new = REMOVED if entry.details["table"] in own_tables else names.without_any_part(old)
        if new != old:
            entry.details["reason"] = new
            entry.save(update_fields=["details"])
    for adjustment in Adjustment.objects.filter(entry__competition__club=player.club).select_related("entry"):
        is_own = adjustment.entry.player_id == player.pk
        reason = REMOVED if is_own else names.without_any_part(adjustment.reason)
        if reason != adjustment.reason:
            save_valid(adjustment, reason=reason[:MAX_REASON])
    for entry in entries.filter(details__has_key="kind"):
        if player.pk in entry.details["players"]:
            del entry.details["kind"], entry.details["players"]
            entry.save(update_fields=["details"])

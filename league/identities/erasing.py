"""Removing a player who has no results, and erasing one who has."""

import re

from django.db import transaction
from django.db.models import Q

from league.clubs.access import Actor, require_organiser
from league.clubs.audit import Action, audit
from league.clubs.models import Club, Player
from league.clubs.names import Name, as_written, shortened, sort_key
from league.clubs.public_names import give_public_names
from league.clubs.services import lock_as_owner
from league.competitions.limits import MAX_REASON
from league.competitions.locking import lock_all
from league.competitions.models import Adjustment, Competition, Entry, Seat, Wish
from league.competitions.seating.searching import atomic_but_for_searches
from league.competitions.setup.withdrawals import drop_out, has_more_to_play
from league.core.database import scrub_after_commit
from league.core.errors import RefusedError
from league.core.fields import max_length
from league.core.saving import reread, save_valid

ERASED_NAME = "Erased player"
_REMOVED = "(Removed when a player was erased.)"
_NAME_REMOVED = "(name removed)"
_WORD = re.compile(r"[\w'’]+")


def has_results(player: Player) -> bool:
    """Whether other people's results depend on the player, who then can be erased but not removed."""
    entries = Entry.objects.filter(Q(player=player) | Q(partner=player))
    in_results = Q(seats__isnull=False) | Q(sit_outs__isnull=False) | Q(partner__isnull=False)
    in_results |= Q(adjustments__isnull=False)
    # A bracket's later tables are worked out from its number of entries.
    in_a_started_bracket = Q(seeding__isnull=False) & ~Q(competition__status=Competition.Status.OPEN)
    return entries.filter(in_results | in_a_started_bracket).exists()


@transaction.atomic
def remove_player(actor: Actor, player: Player) -> None:
    require_organiser(actor, player.club)
    lock_all(player.club)
    reread(player)
    if has_results(player):
        raise RefusedError(
            f"{player} is part of other people's results. Mark them as no longer playing, or have the owner erase them."
        )
    audit(actor, player.club, Action.PLAYER_REMOVED, player=player.pk)
    _remove_from_typed_text(player)
    player.delete()
    scrub_after_commit()


@atomic_but_for_searches
def erase_player(actor: Actor, player: Player) -> None:
    """Remove who a player was, and take them out of all games to come. What they have scored stays."""
    club = player.club
    lock_as_owner(actor, club)
    lock_all(club)
    reread(player)
    if not player.is_erased:
        audit(actor, club, Action.PLAYER_ERASED, player=player.pk)
    if player.name != ERASED_NAME or not player.is_erased:
        _remove_from_typed_text(player)
    player.nights.remove(*player.nights.filter(is_closed=False))
    Wish.objects.filter(Q(player=player) | Q(other=player)).delete()
    player.merged_names.all().delete()
    player.name_parts = Name(ERASED_NAME)
    player.division = None
    player.alias = ""
    player.email = ""
    player.is_active = False
    player.is_erased = True
    give_public_names(club, [player])
    player.save()
    _leave_brackets(actor, player)
    scrub_after_commit()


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


def _remove_from_typed_text(player: Player) -> None:
    """Names are stored nowhere else but in what organisers type. The audit trail also has the kinds of wishes."""
    entries = player.club.audit_entries
    seats = Seat.objects.filter(Q(entry__player=player) | Q(entry__partner=player))
    own_tables = set(seats.values_list("table", flat=True))
    names = [
        player.name_parts,
        Name(player.alias),
        *(as_written(each.name) for each in player.merged_names.all()),
    ]
    emails = [player.email, *player.merged_names.values_list("email", flat=True)]
    for entry in entries.filter(details__has_key="reason"):
        old = entry.details["reason"]
        # A reason about one of their own games goes whole, since it could call them by a nickname.
        new = _REMOVED if entry.details["table"] in own_tables else _without(names, emails, old)
        if new != old:
            entry.details["reason"] = new
            entry.save(update_fields=["details"])
    for adjustment in Adjustment.objects.filter(entry__competition__club=player.club).select_related("entry"):
        is_own = adjustment.entry.player_id == player.pk
        reason = _REMOVED if is_own else _without(names, emails, adjustment.reason)
        if reason != adjustment.reason:
            save_valid(adjustment, reason=reason[:MAX_REASON])
    club = player.club
    # Only whole names go from the club's own words, or removing May Hall would spoil "the hall, from May".
    for field in ("description", "venue", "notice"):
        text = _without_whole_names(names, emails, getattr(club, field))
        Club.objects.filter(pk=club.pk).update(**{field: text[: max_length(Club, field)]})
    for entry in entries.filter(details__has_key="kind"):
        if player.pk in entry.details["players"]:
            del entry.details["kind"], entry.details["players"]
            entry.save(update_fields=["details"])


def _without_whole_names(names: list[Name], emails: list[str], text: str) -> str:
    # Some scripts have no spaces, so a whole name is looked for inside other words too.
    unspaced = [
        shortened(name).text for name in names if not any(map(str.isascii, name.full.replace(" ", "")))
    ]
    wholes = [name.full for name in names if " " in name.full or not name.full.isascii()]
    for phrase in filter(None, [*emails, *wholes, *unspaced]):
        text = re.sub(re.escape(phrase), _NAME_REMOVED, text, flags=re.IGNORECASE)
    return text


def _without(names: list[Name], emails: list[str], reason: str) -> str:
    """A first name by itself goes only if it has a capital, so that erasing Will leaves "will" alone."""
    first_names = set()
    other_names = set()
    for name in names:
        first, *_ = _WORD.findall(name.first or name.full) or [""]
        first_names.add(sort_key(first))
        other_names |= {
            sort_key(word) for word in _WORD.findall(name.full) if word != first and len(word) > 1
        }

    def kept(found: re.Match[str]) -> str:
        word = found[0]
        key = sort_key(re.sub("['’]s$", "", word))
        is_name = key in other_names or (key in first_names and not word.islower())
        return _NAME_REMOVED if key and is_name else word

    return _WORD.sub(kept, _without_whole_names(names, emails, reason))

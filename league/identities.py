"""Merging and erasing players, which reach into every competition of their club."""

import re

from django.db import transaction
from django.db.models import Q

from league.clubs.access import Actor, require_organiser, require_owner
from league.clubs.audit import Action, audit
from league.clubs.models import Player
from league.clubs.names import refresh_public_names
from league.competitions.formats import format_of
from league.competitions.locking import lock
from league.competitions.models import Competition, Draft, Entry, Seat, Table, Wish
from league.core.errors import RefusedError
from league.revisions import new_revision

ERASED_NAME = "Erased player"


@transaction.atomic
def merge_players(actor: Actor, keep: Player, duplicate: Player) -> None:
    """Give a duplicate's history to the player who is kept, and remove the duplicate."""
    require_organiser(actor, keep.club)
    if duplicate.club_id != keep.club_id or duplicate == keep or keep.is_erased or duplicate.is_erased:
        raise RefusedError("Choose two different players on this club's roster.")
    for competition in keep.club.competitions.filter(has_bots=False).order_by("pk"):
        lock(competition)
    for player, other in ((keep, duplicate), (duplicate, keep)):
        other_is_entered = Q(entries__player=other) | Q(entries__partner=other)
        if both := Competition.objects.filter(entries__partner=player).filter(other_is_entered).first():
            raise RefusedError(f"{keep} and {duplicate} both played in {both}, so they are two people.")
    duplicate.partner_entries.update(partner=keep)
    Wish.objects.filter(player__in=[keep, duplicate], other__in=[keep, duplicate]).delete()
    duplicate.wishes.update(player=keep)
    duplicate.wishes_of_others.update(other=keep)
    for entry in duplicate.entries.select_related("competition"):
        if kept := keep.entries.filter(competition=entry.competition).first():
            _merge_entries(kept, entry)
        else:
            Entry.objects.filter(pk=entry.pk).update(player=keep)
    keep.nights.add(*duplicate.nights.all())
    for draft in Draft.objects.filter(night__competition__club=keep.club):
        if duplicate.pk in draft.players:
            draft.replace(duplicate.pk, None if keep.pk in draft.players else keep.pk)
            draft.save()
    # An alias protects someone, so it must not be lost.
    keep.alias = keep.alias or duplicate.alias
    keep.email = keep.email or duplicate.email
    keep.is_active = keep.is_active or duplicate.is_active
    keep.save()
    audit(actor, keep.club, Action.PLAYERS_MERGED, player=keep.pk, duplicate=duplicate.pk)
    duplicate.delete()
    refresh_public_names(keep.club)


def _merge_entries(kept: Entry, entry: Entry) -> None:
    competition = kept.competition
    together = kept.seats.filter(table__sitting__in=entry.seats.values("table__sitting")).exists()
    if together or not format_of(competition).has_nights:
        raise RefusedError(
            f"{kept} and {entry} played at the same time in {competition}, so they are two people."
        )
    in_play = Q(table__status=Table.Status.PLAYING, outcome=Seat.Outcome.PLAYING)
    nights = entry.seats.filter(in_play).values("table__sitting__night")
    if kept.seats.filter(in_play, table__sitting__night__in=nights).exists():
        raise RefusedError(
            f"{kept} and {entry} are both playing now in {competition}, so they are two people."
        )
    entry.seats.update(entry=kept)
    kept.sit_outs.add(*entry.sit_outs.all())
    kept.sit_outs.remove(*kept.seats.values_list("table__sitting", flat=True))
    for final in competition.finals.all():
        final.absent = sorted({kept.pk if pk == entry.pk else pk for pk in final.absent})
        final.save(update_fields=["absent"])
    entry.delete()
    competition.sittings.update(revision=new_revision())


@transaction.atomic
def erase_player(actor: Actor, player: Player) -> None:
    """Remove who a player was, and keep what they scored, so that nobody else's results change."""
    require_owner(actor, player.club)
    if player.is_erased:
        return
    _remove_reasons_about(player)
    player.nights.remove(*player.nights.filter(is_closed=False))
    Wish.objects.filter(Q(player=player) | Q(other=player)).delete()
    Player.objects.filter(pk=player.pk).update(
        name=ERASED_NAME, alias="", email="", is_active=False, is_erased=True
    )
    refresh_public_names(player.club)
    audit(actor, player.club, Action.PLAYER_ERASED, player=player.pk)


def _remove_reasons_about(player: Player) -> None:
    """The audit trail holds only ids, except for the reasons that organisers type."""
    words = [word for word in (player.email, player.alias, *re.findall(r"\w{2,}", player.name)) if word]
    whole_words = [re.compile(rf"(?<!\w){re.escape(word)}(?!\w)", re.IGNORECASE) for word in words]
    seats = Seat.objects.filter(Q(entry__player=player) | Q(entry__partner=player))
    own_tables = set(seats.values_list("table", flat=True))
    for entry in player.club.audit_entries.filter(details__has_key="reason"):
        names_them = any(word.search(entry.details["reason"]) for word in whole_words)
        # A reason about one of their games goes too, since it could call them by a nickname.
        if names_them or entry.details["table"] in own_tables:
            entry.details["reason"] = "(Removed when a player was erased.)"
            entry.save(update_fields=["details"])

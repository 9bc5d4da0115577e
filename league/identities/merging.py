"""Merging two players who are really one."""

from typing import Literal

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from games.errors import GarbageError
from league.clubs.access import Actor, require_organiser
from league.clubs.audit import Action, audit
from league.clubs.models import Player, PlayerLink
from league.clubs.public_names import give_public_names, unnumbered_public_name
from league.clubs.services import lock_with_hosts, rename_visitors, reread_player
from league.competitions.formats import format_of
from league.competitions.locking import lock_all
from league.competitions.models import (
    Adjustment,
    Competition,
    Draft,
    Entry,
    Event,
    Seat,
    Sitting,
    Table,
    Wish,
)
from league.core.errors import QuestionError, RefusedError
from league.core.saving import save_valid
from league.revisions import new_revision

#: Whose seating wishes stand, where the two players' contradict each other.
WhoseWishes = Literal["kept", "duplicate"]


@transaction.atomic
def merge_players(actor: Actor, keep: Player, duplicate: Player, wishes: WhoseWishes | None = None) -> None:
    """Give a duplicate's history to the player who is kept, and remove the duplicate."""
    club = keep.club
    require_organiser(actor, club)
    lock_with_hosts(club, lock_all)
    reread_player(keep)
    reread_player(duplicate)
    if club.members.filter(pk__in=[keep.pk, duplicate.pk]).count() != 2:
        raise RefusedError(_("Choose two different players on this club's roster."))
    _require_not_playing_online(duplicate)
    # What is cached about these sittings has the duplicate's id in it.
    Sitting.objects.filter(tables__seats__entry__player=duplicate).update(revision=new_revision())
    _merge_pairs(keep, duplicate)
    _merge_tiers(keep, duplicate)
    merged_entries = []
    for entry in duplicate.entries.select_related("competition"):
        if kept := keep.entries.filter(competition=entry.competition).first():
            merged_entries.append([entry.pk, kept.pk])
            _merge_entries(kept, entry)
        else:
            Entry.objects.filter(pk=entry.pk).update(player=keep)
    _merge_wishes(keep, duplicate, wishes)
    keep.nights.add(*duplicate.nights.all())
    for draft in Draft.objects.filter(night__competition__club=club):
        if duplicate.pk in draft.players:
            draft.replace(duplicate.pk, None if keep.pk in draft.players else keep.pk)
            draft.save()

    _merge_what_they_sent(keep, duplicate)
    duplicate.visitors.update(home=keep)
    duplicate.former_names.update(player=keep)
    keep.former_names.create(name=duplicate.name, email=duplicate.email)
    if keep.alias and duplicate.alias:
        keep.former_names.create(name=duplicate.alias)
    # An alias protects someone, so it must not be lost.
    keep.alias = keep.alias or duplicate.alias
    keep.email = keep.email or duplicate.email
    keep.division = keep.division or duplicate.division
    keep.house = keep.house or duplicate.house
    keep.is_active = keep.is_active or duplicate.is_active
    audit(
        actor,
        club,
        Action.PLAYERS_MERGED,
        player=keep.pk,
        duplicate=duplicate.pk,
        merged_entries=merged_entries,
    )
    if unnumbered_public_name(club, keep) == duplicate.public_name:
        # Nobody else has had this name, so the number is no longer needed.
        keep.public_name = duplicate.public_name
    duplicate.delete()
    give_public_names(club, [keep])
    keep.save()
    rename_visitors(club)


def _merge_what_they_sent(keep: Player, duplicate: Player) -> None:
    """Where both have a link, an answer or a sign-up, that of the player who is kept stands."""
    if not PlayerLink.objects.filter(player=keep).exists():
        PlayerLink.objects.filter(player=duplicate).update(player=keep)
    duplicate.answers.exclude(night__in=keep.answers.values("night")).update(player=keep)
    duplicate.sign_ups.exclude(link__in=keep.sign_ups.values("link")).update(player=keep)
    duplicate.reports.update(reporter=keep)
    duplicate.objections.update(objector=keep)


def _require_not_playing_online(player: Player) -> None:
    """A seat's link is for one player, and would stop working in the middle of their game."""
    seats = Seat.objects.filter(table__mode=Table.Mode.ONLINE, table__status=Table.Status.PLAYING)
    if seats.filter(Q(entry__player=player) | Q(entry__partner=player)).exists():
        refusal = _("%(player)s has a seat at an online table. Merge them once that game is over.")
        raise RefusedError(refusal % {"player": player})


def _merge_pairs(keep: Player, duplicate: Player) -> None:
    for player, other in ((keep, duplicate), (duplicate, keep)):
        other_is_entered = Q(entries__player=other) | Q(entries__partner=other)
        if both := Competition.objects.filter(entries__partner=player).filter(other_is_entered).first():
            raise _both_entered(keep, duplicate, both)
    duplicate.partner_entries.update(partner=keep)


def _merge_tiers(keep: Player, duplicate: Player) -> None:
    """A player is in one tier. If the two are in different ones, whichever has no results there gives it up."""
    in_tiers = duplicate.entries.filter(competition__event__kind=Event.Kind.TIERS).select_related(
        "competition"
    )
    for entry in in_tiers:
        elsewhere = keep.entries.filter(competition__event=entry.competition.event_id)
        kept = elsewhere.exclude(competition=entry.competition).first()
        if kept is None:
            continue
        idle = Entry.objects.filter(pk__in=[entry.pk, kept.pk]).without_results().order_by("-pk").first()
        if idle is None:
            refusal = _("%(one)s and %(other)s have results in different tiers of %(event)s.")
            raise RefusedError(refusal % {"one": keep, "other": duplicate, "event": entry.competition.event})
        for player in (keep, duplicate):
            player.nights.remove(*idle.competition.nights.filter(is_closed=False))
        idle.delete()


def _both_entered(one: Player | None, other: Player | None, bracket: Competition) -> RefusedError:
    if bracket.is_open:
        refusal = _(
            "%(one)s and %(other)s are both in pairs for %(bracket)s. Withdraw one pair on its page first."
        )
    else:
        refusal = _("%(one)s and %(other)s each had a place in %(bracket)s, so they are two people.")
    return RefusedError(refusal % {"one": one, "other": other, "bracket": bracket})


def _merge_entries(kept: Entry, entry: Entry) -> None:
    competition = kept.competition
    if format_of(competition).has_nights:
        _merge_seats(kept, entry)
    elif not competition.is_open or entry.partner_id:
        raise _both_entered(kept.player, entry.player, competition)
    for feed in competition.outgoing_feeds.all():
        save_valid(feed, absent=sorted({kept.pk if pk == entry.pk else pk for pk in feed.absent}))
    entry.delete()


def _merge_seats(kept: Entry, entry: Entry) -> None:
    """A no-show can be the same person as someone who played at the same time."""
    season = kept.competition
    names = {"one": kept, "other": entry, "season": season}
    kept_came = kept.seats.exclude(outcome=Seat.Outcome.ABSENT)
    entry_came = entry.seats.exclude(outcome=Seat.Outcome.ABSENT)
    if kept_came.filter(table__sitting__in=entry_came.values("table__sitting")).exists():
        raise RefusedError(
            _("%(one)s and %(other)s played at the same time in %(season)s, so they are two people.") % names
        )
    in_play = Q(table__status=Table.Status.PLAYING, outcome=Seat.Outcome.PLAYING)
    nights = entry.seats.filter(in_play).values("table__sitting__night")
    if kept.seats.filter(in_play, table__sitting__night__in=nights).exists():
        raise RefusedError(
            _("%(one)s and %(other)s are both playing now in %(season)s, so they are two people.") % names
        )
    if kept.imported_scores.filter(sitting__in=entry.imported_scores.values("sitting")).exists():
        raise RefusedError(
            _("%(one)s and %(other)s each have a score for one night in %(season)s, so they are two people.")
            % names
        )
    entry.imported_scores.update(entry=kept)
    entry.seats.update(entry=kept)
    _merge_adjustments(kept, entry)
    kept.sit_outs.add(*entry.sit_outs.all())
    kept.sit_outs.remove(*kept_came.values_list("table__sitting", flat=True))
    kept.has_withdrawn = kept.has_withdrawn and entry.has_withdrawn
    kept.division = kept.division or entry.division
    kept.house = kept.house or entry.house
    kept.groupings_are_fixed = kept.groupings_are_fixed or entry.groupings_are_fixed
    kept.save(update_fields=["has_withdrawn", "division", "house", "groupings_are_fixed"])
    season.sittings.update(revision=new_revision())


def _merge_adjustments(kept: Entry, entry: Entry) -> None:
    """A player has one row of points brought forward, so two are added together."""
    entry.adjustments.update(entry=kept)
    rows = list(kept.adjustments.filter(kind=Adjustment.Kind.BROUGHT_FORWARD))
    if len(rows) > 1:
        first, second = rows
        save_valid(first, points=first.points + second.points, nights=first.nights + second.nights)
        second.delete()


def _merge_wishes(keep: Player, duplicate: Player, answer: WhoseWishes | None) -> None:
    """One player's wishes all stand. The other's are added one by one, unless they contradict those."""
    both = [keep, duplicate]
    Wish.objects.filter(player__in=both, other__in=both).delete()
    yielding = keep if answer == "duplicate" else duplicate
    theirs = Wish.objects.filter(Q(player=yielding) | Q(other=yielding))
    to_add = list(theirs.select_related("competition", "player", "other"))
    theirs.delete()
    duplicate.wishes.update(player=keep)
    duplicate.wishes_of_others.update(other=keep)
    for wish in to_add:
        words = wish.words
        wish.player = keep if wish.player == duplicate else wish.player
        wish.other = keep if wish.other == duplicate else wish.other
        if not _add_if_possible(wish) and answer is None and not wish.competition.is_finished:
            raise _whose_wishes(keep, duplicate, wish.competition, words)


def _whose_wishes(keep: Player, duplicate: Player, competition: Competition, wish: str) -> QuestionError:
    question = _("In %(competition)s, the wish “%(wish)s” contradicts another. Whose wishes should stand?")
    answers = {
        "kept": _("Those of %(name)s (%(public_name)s), who is kept")
        % {"name": keep.name, "public_name": keep},
        "duplicate": _("Those of %(name)s (%(public_name)s), the duplicate")
        % {"name": duplicate.name, "public_name": duplicate},
    }
    return QuestionError(question % {"competition": competition, "wish": wish}, answers, "wishes")


def _add_if_possible(wish: Wish) -> bool:
    competition = wish.competition
    try:
        with transaction.atomic():
            competition.wishes.get_or_create(
                kind=wish.kind, player=wish.player, other=wish.other, table=wish.table, group=wish.group
            )
            format_of(competition).check_wishes(competition)
    except GarbageError:
        return False
    return True

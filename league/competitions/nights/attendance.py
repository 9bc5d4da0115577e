"""Who is at a night, and how that changes their sit-outs. Only somebody who is in the room scores for sitting out."""

from collections.abc import Collection
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from league.clubs.access import Actor, require_organiser
from league.clubs.audit import Action, audit
from league.clubs.models import Player
from league.clubs.names import same_name_key, tidy
from league.clubs.services import add_players, lock_club
from league.competitions.guards import begin_night_change, require_can_play
from league.competitions.models import Competition, Entry, Night, Seat, Sitting
from league.competitions.nights.tiers import fix_field, nights_by_player
from league.competitions.scoring.seats import save_seat_change
from league.competitions.seating.tables import mark_earlier_tables_changed
from league.competitions.sheets.saving import mark_changed
from league.core.errors import QuestionError


def players_here(night: Night) -> set[int]:
    """Return the ids of those who can be seated. A night that was closed when someone was erased still lists them."""
    return set(night.attendance.filter(is_erased=False).values_list("pk", flat=True))


def players_in_the_room(night: Night) -> set[int]:
    """Do the same for all the tiers that share a night."""
    return set[int]().union(*(players_here(each) for each in night.in_the_room))


@transaction.atomic
def set_attendance(actor: Actor, night: Night, player_ids: Collection[int]) -> None:
    """Say who is here now. It decides the next sitting, and who is sitting out the latest one.

    Anyone from another tier is ticked off in their own, and nobody there is unticked.
    """
    begin_night_change(actor, night)
    change_attendance(actor, night, arrived=player_ids, gone=players_here(night).difference(player_ids))


def _save_attendance(actor: Actor, night: Night, player_ids: Collection[int]) -> None:
    before = set(night.attendance.values_list("pk", flat=True))
    arrived = set(player_ids) - before
    gone = players_here(night) - set(player_ids)
    require_can_play(night.competition, arrived)
    night.attendance.set(player_ids)
    if latest := night.sittings.last():
        untick_sitters(latest, gone)
        restore_sitters(latest, arrived)
    audit(actor, night.club, Action.ATTENDANCE_SET, night=night.pk, players=sorted(set(player_ids)))


@transaction.atomic
def change_attendance(
    actor: Actor, night: Night, *, arrived: Collection[int] = (), gone: Collection[int] = ()
) -> None:
    """Apply one organiser's ticks, and keep whatever else has changed while their form was open."""
    begin_night_change(actor, night)
    if arrived:
        fix_field(night.competition)
    night_of = nights_by_player(night, {*arrived, *gone})
    for each in dict.fromkeys([*night_of.values()] or [night]):
        begin_night_change(actor, each)
        own_arrivals = [player for player in arrived if night_of[player] == each]
        _save_attendance(actor, each, players_here(each).union(own_arrivals).difference(gone))


class WalkIn(NamedTuple):
    player: Player
    was_here: bool
    is_new: bool


@transaction.atomic
def add_walk_in(actor: Actor, night: Night, name: str, namesake: str = "") -> WalkIn:
    """Tick off whoever has this name, adding them to the roster if they are new.

    A name that is already ticked is taken for that person, so that a second tap adds nobody. If it is the name of
    a member who is not ticked, `namesake` must say who has come: that member's id, or "new".
    """
    require_organiser(actor, night.club)
    lock_club(night.club)
    begin_night_change(actor, night)
    key = same_name_key(tidy(name))
    members = night.club.members.order_by("pk")
    namesakes = {str(member.pk): member for member in members if same_name_key(member.name) == key}
    here = players_in_the_room(night)
    for member in namesakes.values():
        if member.pk in here:
            return WalkIn(member, was_here=True, is_new=False)

    if namesake in namesakes:
        player = namesakes[namesake]
    elif namesakes and namesake != "new":
        answers = {
            pk: _("Yes, it is %(name)s") % {"name": member.public_name} for pk, member in namesakes.items()
        }
        answers["new"] = _("No, add somebody else of that name")
        raise QuestionError(
            _("%(name)s is already on the roster. Is it the same person?") % {"name": tidy(name)},
            answers,
            "namesake",
        )
    else:
        [player] = add_players(actor, night.club, [name])
    change_attendance(actor, night, arrived=[player.pk])
    return WalkIn(player, was_here=False, is_new=namesake not in namesakes)


def entries_for(season: Competition, players: Collection[int]) -> dict[int, int]:
    """Return each player's entry id, by their own id. Anyone who is new to the season is entered."""
    fix_field(season)
    entered = set(season.entries.values_list("player", flat=True))
    newcomers = sorted(set(players) - entered)
    if season.is_tier:
        require_can_play(season, newcomers)
        # Until now they had no tier, so they may be ticked off in another.
        ticks = Night.attendance.through.objects.filter(night__competition__event=season.event_id)
        ticks.filter(player__in=newcomers, night__is_closed=False).exclude(night__competition=season).delete()
    Entry.objects.bulk_create(Entry(competition=season, player_id=pk) for pk in newcomers)
    return dict(season.entries.values_list("player", "pk"))


def end_sit_out(sitting: Sitting, entry: int) -> None:
    """Stop an entry from sitting out, whether it has no seat or has a seat with nobody to play."""
    sitting.sitting_out.remove(entry)
    mark_changed(sitting.pk)
    mark_earlier_tables_changed(sitting)
    unopposed = Seat.objects.filter(table__sitting=sitting, entry=entry, outcome=Seat.Outcome.SAT_OUT).first()
    if unopposed:
        mark_absent(unopposed)


def mark_absent(seat: Seat) -> None:
    Seat.objects.filter(pk=seat.pk).update(left_after=seat.first_round - 1)
    save_seat_change(seat.table)


def untick_sitters(sitting: Sitting, players: Collection[int]) -> None:
    unopposed = Q(seats__table__sitting=sitting, seats__outcome=Seat.Outcome.SAT_OUT)
    sitters = Entry.objects.filter(Q(sit_outs=sitting) | unopposed, player__in=players).distinct()
    for entry in sitters.values_list("pk", flat=True):
        end_sit_out(sitting, entry)
        sitting.unticked.append(entry)
    sitting.save(update_fields=["unticked"])


def restore_sitters(sitting: Sitting, players: Collection[int]) -> None:
    """Give back the sit-outs of any of these players who were unticked during this sitting."""
    for entry in Entry.objects.filter(pk__in=sitting.unticked, player__in=players):
        sitting.unticked.remove(entry.pk)
        if not entry.seats.filter(table__sitting=sitting).exclude(outcome=Seat.Outcome.ABSENT).exists():
            sitting.sitting_out.add(entry)
            mark_changed(sitting.pk)
            mark_earlier_tables_changed(sitting)
    sitting.save(update_fields=["unticked"])

"""Ticking off who is here."""

from collections.abc import Collection
from typing import NamedTuple

from django.db import transaction

from league.clubs.access import Actor, require_organiser
from league.clubs.audit import Action, audit
from league.clubs.models import Player
from league.clubs.names import same_name_key, tidy
from league.clubs.services import add_players, lock_club
from league.competitions.guards import begin_night_change, require_can_play
from league.competitions.models import Competition, Entry, Night
from league.competitions.nights.sit_outs import restore_sitters, untick_sitters
from league.core.errors import QuestionError


def players_here(night: Night) -> set[int]:
    """A night that was closed when someone was erased still lists them, but they cannot be seated."""
    return set(night.attendance.filter(is_erased=False).values_list("pk", flat=True))


@transaction.atomic
def set_attendance(actor: Actor, night: Night, player_ids: Collection[int]) -> None:
    """Say who is here now. It decides the next sitting, and who is sitting out the latest one."""
    begin_night_change(actor, night)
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
    set_attendance(actor, night, players_here(night).union(arrived).difference(gone))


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
    members = night.club.players.filter(is_erased=False).order_by("pk")
    namesakes = {str(member.pk): member for member in members if same_name_key(member.name) == key}
    here = players_here(night)
    for member in namesakes.values():
        if member.pk in here:
            return WalkIn(member, was_here=True, is_new=False)

    if namesake in namesakes:
        player = namesakes[namesake]
    elif namesakes and namesake != "new":
        answers = {pk: f"Yes, it is {member.public_name}" for pk, member in namesakes.items()}
        answers["new"] = "No, add somebody else of that name"
        raise QuestionError(
            f"{tidy(name)} is already on the roster. Is it the same person?", answers, "namesake"
        )
    else:
        [player] = add_players(actor, night.club, [name])
    change_attendance(actor, night, arrived=[player.pk])
    return WalkIn(player, was_here=False, is_new=namesake not in namesakes)


def entries_for(season: Competition, players: Collection[int]) -> dict[int, int]:
    """Each player's entry, by their id. Anyone new to the season is entered."""
    entered = set(season.entries.values_list("player", flat=True))
    newcomers = sorted(set(players) - entered)
    Entry.objects.bulk_create(Entry(competition=season, player_id=pk) for pk in newcomers)
    return dict(season.entries.values_list("player", "pk"))

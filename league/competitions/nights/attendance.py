"""Ticking off who is here."""

from collections.abc import Collection

from django.db import transaction

from league.clubs.access import Actor
from league.clubs.audit import Action, audit
from league.competitions.guards import begin_night_change, require_on_roster
from league.competitions.models import Competition, Entry, Night


def players_here(night: Night) -> set[int]:
    return set(night.attendance.values_list("pk", flat=True))


@transaction.atomic
def set_attendance(actor: Actor, night: Night, player_ids: Collection[int]) -> None:
    """Say who is here now. It decides the next sitting, and changes none that is published."""
    begin_night_change(actor, night)
    require_on_roster(night, player_ids)
    night.attendance.set(player_ids)
    audit(actor, night.club, Action.ATTENDANCE_SET, night=night.pk, players=sorted(set(player_ids)))


@transaction.atomic
def change_attendance(
    actor: Actor, night: Night, *, arrived: Collection[int] = (), gone: Collection[int] = ()
) -> None:
    """Apply one organiser's ticks, and keep whatever else has changed while their form was open."""
    begin_night_change(actor, night)
    set_attendance(actor, night, players_here(night).union(arrived).difference(gone))


def entries_for(season: Competition, players: Collection[int]) -> dict[int, int]:
    """Each player's entry, by their id. Anyone new to the season is entered."""
    entered = set(season.entries.values_list("player", flat=True))
    newcomers = sorted(set(players) - entered)
    Entry.objects.bulk_create(Entry(competition=season, player_id=pk) for pk in newcomers)
    return dict(season.entries.values_list("player", "pk"))

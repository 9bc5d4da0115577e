"""Scheduling nights, ticking off who came, and seating them."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection
from typing import Any

from django.db import transaction

from games.seeds import derive
from league.clubs.access import Actor, audit
from league.competitions.changes import begin_change, reread
from league.competitions.models import Competition, Entry, Night, Round, Seat, Sitting, Table
from league.competitions.services import require_season
from league.errors import RefusedError
from league.planning.seating import Seating, seat_next
from league.saving import save_valid


@transaction.atomic
def schedule_night(actor: Actor, competition: Competition, date: dt.date, time: dt.time) -> Night:
    begin_change(actor, competition)
    require_season(competition)
    night = save_valid(Night(competition=competition, date=date, time=time))
    audit(actor, competition.club, "night scheduled", night=night.pk)
    return night


@transaction.atomic
def move_night(actor: Actor, night: Night, **changes: Any) -> Night:
    begin_change(actor, night.competition)
    audit(actor, night.club, "night moved", night=night.pk)
    return save_valid(reread(night), **changes)


@transaction.atomic
def cancel_night(actor: Actor, night: Night) -> None:
    begin_change(actor, night.competition)
    if night.sittings.exists():
        raise RefusedError("People have been seated at this night, so it cannot be cancelled.")
    audit(actor, night.club, "night cancelled", night=night.pk)
    night.delete()


@transaction.atomic
def set_attendance(actor: Actor, night: Night, player_ids: Collection[int]) -> None:
    """Say who is here now. It decides the next sitting, and changes none that is already seated."""
    begin_change(actor, night.competition)
    if strangers := set(player_ids) - set(night.club.players.values_list("pk", flat=True)):
        raise RefusedError(f"Player {min(strangers)} is not on this club's roster.")
    reread(night).attendance.set(player_ids)
    audit(actor, night.club, "attendance set", night=night.pk, players=sorted(set(player_ids)))


@transaction.atomic
def seat_sitting(actor: Actor, night: Night) -> Sitting:
    """Seat everyone who is here, with new opponents where possible."""
    season = night.competition
    begin_change(actor, season)
    reread(night)
    if playing := Table.objects.filter(sitting__night=night, status=Table.Status.PLAYING):
        names = ", ".join(str(table.number) for table in playing)
        raise RefusedError(f"Finish or end the games in play first. Still playing: table {names}.")

    here = night.attendance.order_by("pk")
    newcomers = here.exclude(entries__competition=season)
    Entry.objects.bulk_create(Entry(competition=season, player=player) for player in newcomers)
    entries = list(season.entries.filter(player__in=here).values_list("pk", flat=True))
    history = _history(season)
    seed = derive(season.seed, "seating", len(history))
    seating = seat_next(entries, season.table_size, history, seed, pairs=season.rules.teams)

    sitting = Sitting.objects.create(competition=season, night=night, number=night.sittings.count() + 1)
    sitting.sitting_out.set(seating.sitting_out)
    tables = Table.objects.bulk_create(
        Table(sitting=sitting, number=number + 1, preset=season.preset, options=season.options)
        for number in range(len(seating.tables))
    )
    Seat.objects.bulk_create(
        Seat(table=table, number=number, entry_id=entry)
        for table, seats in zip(tables, seating.tables, strict=True)
        for number, entry in enumerate(seats, 1)
    )
    audit(actor, season.club, "sitting seated", night=night.pk, sitting=sitting.pk)
    return sitting


@transaction.atomic
def unseat_sitting(actor: Actor, sitting: Sitting) -> None:
    """Take back a night's latest seating, before any round is scored."""
    begin_change(actor, sitting.competition)
    require_season(sitting.competition)
    if Sitting.objects.filter(night=sitting.night, number__gt=sitting.number).exists():
        raise RefusedError("Only a night's latest sitting can be taken back.")
    if Round.objects.filter(table__sitting=sitting).exists():
        raise RefusedError("Rounds have been scored in this sitting. Undo them first.")
    audit(actor, sitting.club, "sitting unseated", sitting=sitting.pk)
    sitting.delete()


def _history(season: Competition) -> list[Seating]:
    tables: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    seats = Seat.objects.filter(table__sitting__competition=season).order_by("table", "number")
    for sitting, table, entry in seats.values_list("table__sitting", "table", "entry"):
        tables[sitting][table].append(entry)
    sat_out = defaultdict(list)
    for sitting, entry in season.sittings.filter(sitting_out__isnull=False).values_list("pk", "sitting_out"):
        sat_out[sitting].append(entry)
    return [Seating(list(seated.values()), sat_out[sitting]) for sitting, seated in tables.items()]

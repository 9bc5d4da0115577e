"""Seating somebody who arrives after the tables were published."""

from django.db import transaction
from django.db.models import Count

from league.clubs.access import Actor
from league.clubs.audit import Action, audit
from league.clubs.models import Player
from league.competitions.guards import begin_night_change
from league.competitions.limits import MAX_DEALS, MAX_SEATS
from league.competitions.models import Night, Seat, Table
from league.competitions.nights.seat_changes import arrive, require_not_begun, save_seat_change
from league.competitions.scoring.changes import open_for_correction
from league.competitions.seating.tables import open_tables
from league.core.errors import RefusedError


@transaction.atomic
def seat_latecomer(
    actor: Actor, night: Night, player: Player, table: Table | None = None, first_round: int | None = None
) -> Table:
    """Give a player the next seat at a table: by default the smallest, from its next round.

    Somebody who has a seat at a table that has not begun is moved.
    """
    begin_night_change(actor, night)
    table = table or _smallest_table(night)
    seats = open_for_correction(actor, table)
    if table.sitting.night_id != night.pk:
        raise RefusedError(f"{table} is not at this night.")
    if not table.is_playing and not first_round:
        raise RefusedError("This game is over. Say for which round they joined it.")
    entry, elsewhere = arrive(table, seats, player)
    if table.rules.teams:
        raise RefusedError(
            "Pairs share a layout, so nobody can join alone. They can be someone's substitute."
        )
    if len(seats) == MAX_SEATS:
        raise RefusedError(f"{table} has no free seat.")
    if elsewhere:
        require_not_begun(elsewhere)
        _remove(elsewhere)
    first_round = min(first_round or table.rounds_played + 1, MAX_DEALS)
    Seat.objects.create(table=table, number=len(seats) + 1, entry_id=entry, first_round=first_round)
    save_seat_change(table)
    audit(
        actor, table.club, Action.LATECOMER_SEATED, table=table.pk, player=player.pk, first_round=first_round
    )
    return table


def _smallest_table(night: Night) -> Table:
    with_room = open_tables(night).annotate(size=Count("seats")).filter(size__lt=MAX_SEATS)
    table = with_room.order_by("size", "rounds_played", "pk").first()
    if table is None:
        raise RefusedError("No table in play has a free seat. They can join the next sitting.")
    return table


def _remove(seat: Seat) -> None:
    table = seat.table
    if table.seats.count() == 2:
        raise RefusedError(f"Table {table.number} could not play without {seat.entry}.")
    seat.delete()
    # They move up one at a time and in order, since each number must be unique at every moment.
    for later in table.seats.filter(number__gt=seat.number):
        Seat.objects.filter(pk=later.pk).update(number=later.number - 1)
    save_seat_change(table)

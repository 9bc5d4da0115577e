"""Seating somebody who arrives after the tables were published."""

from typing import NamedTuple

from django.db import transaction
from django.db.models import Count

from league.clubs.access import Actor
from league.clubs.audit import Action, audit
from league.clubs.models import Player
from league.competitions.guards import begin_night_change, require_can_play
from league.competitions.limits import MAX_SEATS
from league.competitions.models import Night, Seat, Table
from league.competitions.modes import mode_of
from league.competitions.nights.arrivals import arrive, require_not_begun
from league.competitions.nights.seat_changes import set_rounds
from league.competitions.scoring.changes import open_for_correction
from league.competitions.scoring.seats import require_joined_in_time, require_round, save_seat_change
from league.competitions.seating.tables import open_tables
from league.core.errors import NoFreeSeatError, RefusedError


class Seated(NamedTuple):
    table: Table
    moved_from: Table | None  # its later seats have moved up, so a printed sheet is out of date


@transaction.atomic
def seat_latecomer(
    actor: Actor, night: Night, player: Player, table: Table | None = None, first_round: int | None = None
) -> Seated:
    """Give a player the next seat at a table: by default the smallest, from its next round.

    Somebody who has a seat at a table that has not begun is moved, and a no-show gets their own seat back.
    """
    begin_night_change(actor, night)
    table = table or _empty_seat_table(night, player) or _smallest_table(night)
    seats = open_for_correction(actor, table)
    if table.sitting.night_id != night.pk:
        raise RefusedError(f"{table} is not at this night.")
    lacks_opponents = any(seat.outcome == Seat.Outcome.SAT_OUT for seat in seats)
    if not table.is_playing and not first_round and not lacks_opponents:
        raise RefusedError("This game is over. Say for which round they joined it.")
    own = next((seat for seat in seats if seat.entry.player_id == player.pk and seat.is_absent), None)
    if own and table.rounds_played == 0 and not first_round:
        require_can_play(night.competition, [player.pk])
        set_rounds(actor, table, own.number, left_after=None)
        return Seated(table, None)
    entry, elsewhere = arrive(table, seats, player)
    first_round = first_round or mode_of(table).round_to_join(table)
    require_room(table, seats, first_round)
    if elsewhere:
        require_not_begun(elsewhere)
        _remove(elsewhere)
    Seat.objects.create(table=table, number=len(seats) + 1, entry_id=entry, first_round=first_round)
    save_seat_change(table)
    require_joined_in_time(table, first_round)
    audit(
        actor, table.club, Action.LATECOMER_SEATED, table=table.pk, player=player.pk, first_round=first_round
    )
    return Seated(table, elsewhere.table if elsewhere else None)


def require_room(table: Table, seats: list[Seat], first_round: int) -> None:
    if table.rules.teams:
        raise NoFreeSeatError("Pairs share a layout, so nobody can join alone.")
    if len(seats) == MAX_SEATS:
        raise RefusedError(f"{table} has no free seat.")
    require_round(table, first_round)


def _empty_seat_table(night: Night, player: Player) -> Table | None:
    """The table at which a no-show's own seat is still waiting, because it has no round yet."""
    seat = Seat.objects.filter(
        table__sitting=night.sittings.last(),
        table__rounds_played=0,
        table__stopped_early=False,
        table__status__in=[Table.Status.PLAYING, Table.Status.FINISHED],
        entry__player=player,
        outcome=Seat.Outcome.ABSENT,
    ).first()
    return seat.table if seat else None


def _smallest_table(night: Night) -> Table:
    """Someone who has nobody to play is at the smallest of all."""
    with_room = open_tables(night).annotate(size=Count("seats")).filter(size__lt=MAX_SEATS)
    latest = Table.objects.filter(sitting=night.sittings.last(), options__teams=False)
    lacking_an_opponent = latest.filter(seats__outcome=Seat.Outcome.SAT_OUT).first()
    table = lacking_an_opponent or with_room.order_by("size", "rounds_played", "pk").first()
    if table is None:
        raise NoFreeSeatError("No table in play has a free seat.")
    return table


def _remove(seat: Seat) -> None:
    table = seat.table
    if table.rules.teams or table.seats.exclude(pk=seat.pk).filter(first_round=1).count() < 2:
        raise RefusedError(f"Table {table.number} could not play without {seat.entry}.")
    seat.delete()
    # They move up one at a time and in order, since each number must be unique at every moment.
    for later in table.seats.filter(number__gt=seat.number):
        Seat.objects.filter(pk=later.pk).update(number=later.number - 1)
    save_seat_change(table)

"""Comings and goings at published tables. Each touches only the tables that it names."""

from django.db import transaction
from django.db.models import Count

from league.clubs.access import Actor, audit
from league.clubs.models import Player
from league.competitions.changes import begin_night_change
from league.competitions.drafts import entries_for
from league.competitions.models import Night, Seat, Table
from league.competitions.nights import open_tables, require_on_roster
from league.competitions.progress import save_result
from league.competitions.sheets import open_table
from league.competitions.totals import names_of, seats_of
from league.errors import RefusedError


@transaction.atomic
def seat_latecomer(actor: Actor, night: Night, player: Player, table: Table | None = None) -> Table:
    """Give a player the next seat at a table: by default the smallest, and of those the least far on.

    Somebody who has a seat at a table that has not begun is moved.
    """
    begin_night_change(actor, night)
    if table is None:
        free = open_tables(night).annotate(size=Count("seats")).filter(size__lt=6)
        if (table := free.order_by("size", "rounds_played", "pk").first()) is None:
            raise RefusedError("No table in play has a free seat. They can join the next sitting.")
    seats = _open(actor, table)
    if table.sitting.night_id != night.pk:
        raise RefusedError(f"{table} is not at this night.")
    entry, elsewhere = _arrive(table, player)
    deal = table.rounds.count() + 1
    if own := next((seat for seat in seats if seat.entry_id == entry), None):
        if own.left_before != deal:
            raise RefusedError(f"{player} already has a seat at this table.")
        table.seats.filter(number__in=_side(table, seats, own)).update(left_before=None)
    else:
        if table.rules.teams:
            raise RefusedError(
                "Pairs share a layout, so nobody can join alone. They can be someone's substitute."
            )
        if len(seats) == 6:
            raise RefusedError(f"{table} has no free seat.")
        if elsewhere:
            _require_not_begun(elsewhere)
            _remove(elsewhere)
        Seat.objects.create(table=table, number=len(seats) + 1, entry_id=entry, first_deal=deal)
    save_result(table, seats_of(table))
    audit(actor, table.club, "latecomer seated", table=table.pk, player=player.pk, deal=deal)
    return table


@transaction.atomic
def leave(actor: Actor, table: Table, number: int) -> None:
    """A player goes home between rounds, with their points. A pair leaves as one."""
    seats = _open(actor, table)
    seat, deal = _seat(seats, number), table.rounds.count() + 1
    if seat.left_before:
        raise RefusedError(f"{seat.entry} has already left.")
    audit(actor, table.club, "player left", table=table.pk, player=seat.entry.player_id, deal=deal)
    if night := table.sitting.night:
        night.attendance.remove(*Player.objects.filter(entries=seat.entry))
    if (
        night
        and seat.first_deal == deal
        and len(seats) > 2
        and not table.rules.teams
        and (deal == 1 or seat is seats[-1])
    ):
        _remove(seat)  # they never played here
    else:
        table.seats.filter(number__in=_side(table, seats, seat)).update(left_before=deal)
        save_result(table, seats_of(table))


@transaction.atomic
def substitute(actor: Actor, table: Table, number: int, player: Player) -> None:
    """A player takes over a seat, with its layout and points. One who has a seat elsewhere swaps."""
    seats = _open(actor, table)
    seat = _seat(seats, number)
    entry, elsewhere = _arrive(table, player)
    if any(each.entry_id == entry for each in seats):
        raise RefusedError(f"{player} already has a seat at this table.")
    if elsewhere:
        _require_not_begun(elsewhere)
        _require_not_begun(seat)
        Seat.objects.filter(pk=elsewhere.pk).update(entry=seat.entry)
        save_result(elsewhere.table, seats_of(elsewhere.table))
    elif night := table.sitting.night:
        night.attendance.remove(*Player.objects.filter(entries=seat.entry))
    audit(
        actor,
        table.club,
        "player substituted",
        table=table.pk,
        player=player.pk,
        replaced=seat.entry.player_id,
    )
    Seat.objects.filter(pk=seat.pk).update(entry=entry)
    save_result(table, seats_of(table))


def _open(actor: Actor, table: Table) -> list[Seat]:
    seats = open_table(actor, table)
    if not table.is_playing:
        raise RefusedError("This game is over.")
    return seats


def _seat(seats: list[Seat], number: int) -> Seat:
    if not 1 <= number <= len(seats):
        raise RefusedError(f"There is no seat {number} at a table of {len(seats)}.")
    return seats[number - 1]


def _side(table: Table, seats: list[Seat], seat: Seat) -> list[int]:
    """The seat's number, and its partner's."""
    sides = table.rules.sides(len(names_of(seats)))
    return [each.number for each in seats if (each.number - seat.number) % sides == 0]


def _arrive(table: Table, player: Player) -> tuple[int, Seat | None]:
    """Tick a player off. Returns their entry, and their seat at any other table in play."""
    night = table.sitting.night
    if night is None:
        raise RefusedError("Only a night's tables can change their players.")
    require_on_roster(night, [player.pk])
    night.attendance.add(player)
    entry = entries_for(night.competition, [player.pk])[player.pk]
    table.sitting.sitting_out.remove(entry)
    seats = Seat.objects.filter(
        entry=entry, left_before=None, table__in=open_tables(night).exclude(pk=table.pk)
    )
    return entry, seats.first()


def _require_not_begun(seat: Seat) -> None:
    if seat.table.rounds.exists():
        raise RefusedError(
            f"{seat.entry} has begun a game at table {seat.table.number}. They must leave it first."
        )


def _remove(seat: Seat) -> None:
    table = seat.table
    if table.seats.count() == 2 or table.rules.teams:
        raise RefusedError(f"Table {table.number} could not play without {seat.entry}.")
    seat.delete()
    # One at a time and in order, since each number is unique at every moment.
    for later in table.seats.filter(number__gt=seat.number):
        Seat.objects.filter(pk=later.pk).update(number=later.number - 1)
    save_result(table, seats_of(table))

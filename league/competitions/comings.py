"""Comings and goings at published tables. Each touches only the tables that it names.

They can be noted after the event too, for a table that kept to paper or had no wifi.
"""

from django.db import transaction
from django.db.models import Count

from league.clubs.access import Actor, audit
from league.clubs.models import Player
from league.competitions.changes import begin_night_change
from league.competitions.corrections import open_for_correction
from league.competitions.drafts import entries_for
from league.competitions.models import Night, Seat, Table
from league.competitions.nights import open_tables, require_on_roster
from league.competitions.progress import save_result
from league.competitions.sheets import MAX_DEALS
from league.competitions.totals import names_of, seats_of, sheet_of
from league.core.errors import RefusedError


@transaction.atomic
def seat_latecomer(
    actor: Actor, night: Night, player: Player, table: Table | None = None, first_round: int | None = None
) -> Table:
    """Give a player the next seat at a table: by default the smallest, from its next round.

    Somebody who has a seat at a table that has not begun is moved.
    """
    begin_night_change(actor, night)
    if table is None:
        free = open_tables(night).annotate(size=Count("seats")).filter(size__lt=6)
        if (table := free.order_by("size", "rounds_played", "pk").first()) is None:
            raise RefusedError("No table in play has a free seat. They can join the next sitting.")
    seats = open_for_correction(actor, table)
    if table.sitting.night_id != night.pk:
        raise RefusedError(f"{table} is not at this night.")
    if not table.is_playing and not first_round:
        raise RefusedError("This game is over. Say for which round they joined it.")
    entry, elsewhere = _arrive(table, seats, player)
    if table.rules.teams:
        raise RefusedError(
            "Pairs share a layout, so nobody can join alone. They can be someone's substitute."
        )
    if len(seats) == 6:
        raise RefusedError(f"{table} has no free seat.")
    if elsewhere:
        _require_not_begun(elsewhere)
        _remove(elsewhere)
    first_round = min(first_round or table.rounds_played + 1, MAX_DEALS)
    Seat.objects.create(table=table, number=len(seats) + 1, entry_id=entry, first_round=first_round)
    _save(table)
    audit(actor, table.club, "latecomer seated", table=table.pk, player=player.pk, first_round=first_round)
    return table


@transaction.atomic
def leave(actor: Actor, table: Table, number: int, after_round: int | None = None) -> None:
    """A player goes home with their points: by default, after the latest round. A pair leaves as one."""
    seats = open_for_correction(actor, table)
    seat = _seat(seats, number)
    if after_round is None and seat.has_left:
        raise RefusedError(f"{seat.entry} has already left.")
    if after_round is None and not table.is_playing:
        raise RefusedError("This game is over. Say after which round they left it.")
    set_rounds(actor, table, number, left_after=table.rounds_played if after_round is None else after_round)


@transaction.atomic
def set_rounds(
    actor: Actor, table: Table, number: int, left_after: int | None, first_round: int | None = None
) -> None:
    """Say which rounds a seat played. A `left_after` of 0 never came, and one of None stayed to the end."""
    seats = open_for_correction(actor, table)
    seat = _seat(seats, number)
    rounds = {"first_round": first_round or seat.first_round, "left_after": left_after}
    if max(left_after or 0, first_round or 0) > MAX_DEALS:
        raise RefusedError(f"No game has more than {MAX_DEALS} rounds.")
    if left_after is not None and left_after < (first_round or seat.first_round) - 1:
        raise RefusedError(f"{seat.entry} cannot leave before they joined.")
    # What happened in an earlier sitting says nothing of who is here now.
    if (night := table.sitting.night) and table.sitting == night.sittings.last():
        (night.attendance.add if left_after is None else night.attendance.remove)(
            *Player.objects.filter(entries=seat.entry)
        )
    sides = table.rules.sides(len(names_of(seats)))
    table.seats.filter(number__in=range((number - 1) % sides + 1, 7, sides)).update(**rounds)
    _save(table)
    audit(actor, table.club, "coming or going noted", table=table.pk, seat=number, **rounds)


@transaction.atomic
def substitute(actor: Actor, table: Table, number: int, player: Player) -> None:
    """A player takes over a seat, with its layout and points. One who has a seat elsewhere swaps."""
    seats = open_for_correction(actor, table)
    seat = _seat(seats, number)
    entry, elsewhere = _arrive(table, seats, player)
    if elsewhere:
        _require_not_begun(elsewhere)
        _require_not_begun(seat)
        Seat.objects.filter(pk=elsewhere.pk).update(entry=seat.entry)
        _save(elsewhere.table)
    elif table.is_playing and (night := table.sitting.night):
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
    _save(table)


def _save(table: Table) -> None:
    seats = seats_of(table)
    sheet = sheet_of(table, seats)
    if len(sheet.rows) < table.rounds.count():
        raise RefusedError(f"The game would then end after round {sheet.rounds}, but more were played.")
    if table.is_finished and not sheet.over and table.competition.is_season and table.competition.is_finished:
        raise RefusedError("The game would no longer be over. Reopen the season first.")
    table.is_corrected |= table.is_finished and table.rounds_played > 0
    save_result(table, seats, sheet)


def _seat(seats: list[Seat], number: int) -> Seat:
    if not 1 <= number <= len(seats):
        raise RefusedError(f"There is no seat {number} at a table of {len(seats)}.")
    return seats[number - 1]


def _arrive(table: Table, seats: list[Seat], player: Player) -> tuple[int, Seat | None]:
    """Tick a player off. Returns their entry, and their seat at any other table of the sitting or in play."""
    night = table.sitting.night
    if night is None:
        raise RefusedError("Only a night's tables can change their players.")
    require_on_roster(night, [player.pk])
    night.attendance.add(player)
    entry = entries_for(night.competition, [player.pk])[player.pk]
    if any(seat.entry_id == entry for seat in seats):
        raise RefusedError(f"{player} already has a seat at this table.")
    table.sitting.sitting_out.remove(entry)
    others = open_tables(night) if table.is_playing else table.sitting.tables.all()
    return entry, Seat.objects.filter(entry=entry, left_after=None, table__in=others).first()


def _require_not_begun(seat: Seat) -> None:
    if seat.table.rounds.exists():
        raise RefusedError(
            f"{seat.entry} has begun a game at table {seat.table.number}. They must leave it first."
        )


def _remove(seat: Seat) -> None:
    table = seat.table
    if table.seats.count() == 2:
        raise RefusedError(f"Table {table.number} could not play without {seat.entry}.")
    seat.delete()
    # One at a time and in order, since each number is unique at every moment.
    for later in table.seats.filter(number__gt=seat.number):
        Seat.objects.filter(pk=later.pk).update(number=later.number - 1)
    _save(table)

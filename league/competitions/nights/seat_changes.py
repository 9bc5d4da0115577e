"""Leavers and substitutes at published tables. Each change touches only the tables that it names.

They can be noted after the event too, for a table that kept to paper or had no wifi.
"""

from django.db import transaction

from league.clubs.access import Actor
from league.clubs.audit import Action, audit
from league.clubs.models import Player
from league.competitions.guards import is_finished_season, require_on_roster
from league.competitions.limits import MAX_DEALS
from league.competitions.models import Seat, Table
from league.competitions.nights.attendance import entries_for
from league.competitions.scoring.changes import open_for_correction, save_result
from league.competitions.seating.tables import open_tables
from league.competitions.sheets.loading import names_of, seats_of, sheet_of
from league.core.errors import RefusedError


@transaction.atomic
def leave(actor: Actor, table: Table, number: int, after_round: int | None = None) -> None:
    """A player goes home with their points: by default, after the latest round. A pair leaves as one."""
    seats = open_for_correction(actor, table)
    seat = _seat(seats, number)
    if after_round is None:
        if seat.has_left:
            raise RefusedError(f"{seat.entry} has already left.")
        if not table.is_playing:
            raise RefusedError("This game is over. Say after which round they left it.")
        after_round = table.rounds_played
    set_rounds(actor, table, number, left_after=after_round)


@transaction.atomic
def set_rounds(
    actor: Actor, table: Table, number: int, left_after: int | None, first_round: int | None = None
) -> None:
    """Say which rounds a seat played. A `left_after` of 0 never came, and one of None stayed to the end."""
    seats = open_for_correction(actor, table)
    seat = _seat(seats, number)
    first_round = first_round or seat.first_round
    if max(left_after or 0, first_round) > MAX_DEALS:
        raise RefusedError(f"No game has more than {MAX_DEALS} rounds.")
    if left_after is not None and left_after < first_round - 1:
        raise RefusedError(f"{seat.entry} cannot leave before they joined.")
    night = table.sitting.night
    # What happened in an earlier sitting says nothing of who is here now.
    if night and table.sitting == night.sittings.last():
        if left_after is None:
            night.attendance.add(*seat.entry.players)
        else:
            night.attendance.remove(*seat.entry.players)
    sides = table.rules.sides(len(names_of(seats)))
    same_side = [each.pk for each in seats if each.number % sides == number % sides]
    rounds = {"first_round": first_round, "left_after": left_after}
    Seat.objects.filter(pk__in=same_side).update(**rounds)
    save_seat_change(table)
    audit(actor, table.club, Action.COMING_OR_GOING_NOTED, table=table.pk, seat=number, **rounds)


@transaction.atomic
def substitute(actor: Actor, table: Table, number: int, player: Player) -> None:
    """A player takes over a seat, with its layout and points. One who has a seat elsewhere swaps."""
    seats = open_for_correction(actor, table)
    seat = _seat(seats, number)
    entry, elsewhere = arrive(table, seats, player)
    night = table.sitting.night
    if elsewhere:
        require_not_begun(elsewhere)
        require_not_begun(seat)
        Seat.objects.filter(pk=elsewhere.pk).update(entry=seat.entry)
        save_seat_change(elsewhere.table)
    elif night and table.is_playing:
        night.attendance.remove(*seat.entry.players)
    audit(
        actor,
        table.club,
        Action.PLAYER_SUBSTITUTED,
        table=table.pk,
        player=player.pk,
        replaced=seat.entry.player_id,
    )
    Seat.objects.filter(pk=seat.pk).update(entry=entry)
    save_seat_change(table)


def save_seat_change(table: Table) -> None:
    seats = seats_of(table)
    sheet = sheet_of(table, seats)
    if len(sheet.rows) < table.rounds.count():
        raise RefusedError(f"The game would then end after round {sheet.rounds}, but more were played.")
    if table.is_finished and not sheet.over and is_finished_season(table.competition):
        raise RefusedError("The game would no longer be over. Reopen the season first.")
    if table.is_finished and table.rounds_played:
        table.is_corrected = True
    save_result(table, seats, sheet)


def _seat(seats: list[Seat], number: int) -> Seat:
    if not 1 <= number <= len(seats):
        raise RefusedError(f"There is no seat {number} at a table of {len(seats)}.")
    return seats[number - 1]


def arrive(table: Table, seats: list[Seat], player: Player) -> tuple[int, Seat | None]:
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


def require_not_begun(seat: Seat) -> None:
    if seat.table.rounds.exists():
        raise RefusedError(
            f"{seat.entry} has begun a game at table {seat.table.number}. They must leave it first."
        )

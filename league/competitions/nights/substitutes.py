"""Giving a seat at a night's table to someone else, or swapping two people whose games have not begun."""

from django.db import transaction

from league.clubs.access import Actor
from league.clubs.audit import Action, audit
from league.clubs.models import Player
from league.competitions.models import Seat, Table
from league.competitions.nights.arrivals import arrive, require_not_begun
from league.competitions.nights.latecomers import give_seat_back
from league.competitions.nights.seat_changes import save_rounds_of_side
from league.competitions.nights.sit_outs import mark_absent
from league.competitions.scoring.changes import open_for_correction
from league.competitions.scoring.seats import save_seat_change, seat_numbered
from league.core.errors import RefusedError


@transaction.atomic
def substitute(actor: Actor, table: Table, number: int, player: Player) -> None:
    """A player takes over a seat, with its layout and points, whatever became of the player before them."""
    seats = open_for_correction(actor, table)
    seat = seat_numbered(seats, number)
    replaced = seat.entry
    night = table.sitting.night
    if night and seat.has_left and replaced.player_id == player.pk:
        give_seat_back(actor, table, seat)
        return
    entry, elsewhere = arrive(table, seats, player)
    if seat.left_after is not None and seat.left_after < table.rounds_played:
        refusal = (
            f"Round {seat.left_after + 1} was played without this seat, so it is too late to take it over."
        )
        if not table.rules.teams:
            refusal += " Seat them as a latecomer instead."
        raise RefusedError(refusal)

    if elsewhere:
        require_not_begun(elsewhere)
        _give_up(elsewhere, to=seat)
    elif night and table.is_playing and not seat.has_left:
        night.attendance.remove(*replaced.players)
    Seat.objects.filter(pk=seat.pk).update(entry=entry, is_unattended=False)
    save_rounds_of_side(table, seats, seat, seat.first_round, left_after=None)
    save_seat_change(table)
    whose = {"guest": replaced.pk} if replaced.is_guest else {"replaced": replaced.player_id}
    audit(actor, table.club, Action.PLAYER_SUBSTITUTED, table=table.pk, player=player.pk, **whose)


def _give_up(own: Seat, to: Seat) -> None:
    """The substitute's own seat goes to the player whom they replace, unless that player has gone or is a bot."""
    if to.has_left or to.entry.is_guest:
        mark_absent(own)
        return
    require_not_begun(to)
    if own.table.seats.filter(entry=to.entry).exists():
        raise RefusedError(f"{to.entry} has already had a seat at table {own.table.number}.")
    Seat.objects.filter(pk=own.pk).update(entry=to.entry)
    # The other seat is emptied of them first, or they would be at two tables for a moment.
    Seat.objects.filter(pk=to.pk).update(entry=own.entry)
    save_seat_change(own.table)

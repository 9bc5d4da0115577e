"""Seating people once the tables are published: a latecomer in a new seat, or a substitute in somebody else's."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from games.rules import MAX_COLUMNS
from league.clubs.access import Actor
from league.clubs.audit import Action, audit
from league.clubs.models import Player
from league.competitions.guards import begin_night_change, require_can_play
from league.competitions.limits import MAX_SEATS
from league.competitions.models import Night, Seat, Table
from league.competitions.modes import mode_of
from league.competitions.nights.attendance import end_sit_out, entries_for, mark_absent
from league.competitions.nights.seat_changes import save_rounds_of_side, set_rounds
from league.competitions.nights.tiers import nights_by_player
from league.competitions.scoring.changes import open_for_correction
from league.competitions.scoring.seats import (
    require_joined_in_time,
    require_round,
    save_seat_change,
    seat_numbered,
)
from league.competitions.seating.tables import open_tables
from league.core.errors import NoFreeSeatError, RefusedError, TwoTablesError
from league.core.words import with_single_stops


class Seated(NamedTuple):
    table: Table
    seat: Seat
    moved_from: Table | None  # its later seats have moved up, so a printed sheet is out of date
    is_back: bool  # they had left this game, and carry on with their own layout and points
    decks: int
    needs_another_deck: bool


@transaction.atomic
def seat_latecomer(
    actor: Actor, night: Night, player: Player, table: Table | None = None, first_round: int | None = None
) -> Seated:
    """Seat a player at a table: by default the one with the fewest people at it, from its next round.

    Somebody who has a seat at a table that has not begun is moved. A no-show or a leaver gets their own seat back.
    """
    begin_night_change(actor, night)
    if table is None:
        night = own_night(actor, night, player)
    table = table or _table_waiting_for(night, player) or _smallest_table(night, player)
    seats = open_for_correction(actor, table)
    if table.sitting.night_id != night.pk:
        raise RefusedError(_("Table %(table)s is not at this night.") % {"table": table.number})
    own = _seat_given_up(seats, player)
    lacks_opponents = any(seat.outcome == Seat.Outcome.SAT_OUT for seat in seats)
    can_carry_on = table.is_playing or lacks_opponents or (own and _is_waiting_for_its_player(own))
    if not can_carry_on and not first_round:
        if table.is_on_paper:
            raise RefusedError(
                _("This game's sheet has yet to be typed in. Say for which round they joined it.")
            )
        raise RefusedError(_("This game is over. Say for which round they joined it."))

    decks_before = table.rules.decks(people_at(seats))
    moved_from = None
    if own:
        give_seat_back(actor, table, own, first_round)
    else:
        moved_from = _give_new_seat(actor, table, seats, player, first_round)
    decks = table.rules.decks(people_at(table.seats.all()))
    return Seated(
        table=table,
        seat=table.seats.get(entry__player=player, left_after=None),
        moved_from=moved_from,
        is_back=own is not None and not own.is_absent,
        decks=decks,
        needs_another_deck=decks > decks_before,
    )


def own_night(actor: Actor, night: Night, player: Player) -> Night:
    """Lock and return this night in the player's own tier."""
    [own] = nights_by_player(night, [player.pk]).values()
    if own != night:
        begin_night_change(actor, own)
    return own


def people_at(seats: Iterable[Seat]) -> int:
    """Count the people at a table, without its leavers and no-shows."""
    return len([seat for seat in seats if not seat.has_left])


def _seat_given_up(seats: Iterable[Seat], player: Player) -> Seat | None:
    """Return the seat that a player left or never came to, unless they have played at another one since."""
    own = [seat for seat in seats if seat.entry.player_id == player.pk]
    seat = min(own, key=lambda each: each.is_absent, default=None)
    return seat if seat and seat.has_left else None


def give_seat_back(actor: Actor, table: Table, seat: Seat, first_round: int | None = None) -> None:
    """Put a player back in their seat. A no-show joins as a latecomer, and a leaver's missed rounds score nothing."""
    require_can_play(table.competition, [player.pk for player in seat.entry.players])
    if not _can_return_to(seat):
        raise RefusedError(
            _(
                "Table %(table)s has played on online without %(name)s, so they cannot go back to it. "
                "Choose another table, or tick them off for the next game."
            )
            % {"table": table.number, "name": seat.entry}
        )
    if not seat.is_absent:
        first_round = seat.first_round
    elif not first_round:
        first_round = max(seat.first_round, mode_of(table).round_to_join(table))
    set_rounds(actor, table, seat.number, left_after=None, first_round=first_round)


def _give_new_seat(
    actor: Actor, table: Table, seats: list[Seat], player: Player, first_round: int | None
) -> Table | None:
    """Add a seat, or use a no-show's if the sheet is full. Return the table that the player is moved from, if any."""
    entry, elsewhere = arrive(table, seats, player)
    first_round = first_round or mode_of(table).round_to_join(table)
    spare = _spare_seat(table, seats)
    require_room(table, [seat for seat in seats if seat != spare], first_round)
    if elsewhere:
        require_not_begun(elsewhere)
        _remove(elsewhere)
    if spare:
        spare.give_to(entry)
        save_rounds_of_side(table, seats, spare, first_round, left_after=None)
    else:
        Seat.objects.create(table=table, number=len(seats) + 1, entry_id=entry, first_round=first_round)
    save_seat_change(table)
    require_joined_in_time(table, first_round)
    audit(
        actor, table.club, Action.LATECOMER_SEATED, table=table.pk, player=player.pk, first_round=first_round
    )
    return elsewhere.table if elsewhere else None


def require_room(table: Table, seats: list[Seat], first_round: int) -> None:
    if table.rules.teams:
        raise NoFreeSeatError(_("Pairs share a layout, so nobody can join alone."))
    if people_at(seats) >= MAX_SEATS:
        raise RefusedError(_("Table %(table)s has no free seat.") % {"table": table.number})
    if not _has_room(seats):
        raise RefusedError(
            _(
                "Table %(table)s has no column left on its sheet, because those who left keep theirs. "
                "Choose another table, or let a substitute take over a leaver's seat and points."
            )
            % {"table": table.number}
        )
    require_round(table, first_round)


def _has_room(seats: list[Seat]) -> bool:
    """Return whether a table can take one more. With real cards, a latecomer can follow a leaver at a table of six."""
    if len(seats) < MAX_SEATS:
        return True
    return len(seats) < MAX_COLUMNS and people_at(seats) < MAX_SEATS and not seats[0].table.is_online


def _spare_seat(table: Table, seats: list[Seat]) -> Seat | None:
    """Return a no-show's seat that a latecomer can have, if all six are given out."""
    if len(seats) < MAX_SEATS:
        return None
    return next((seat for seat in seats if seat.is_absent and _can_return_to(seat)), None)


def _can_return_to(seat: Seat) -> bool:
    """Return whether a leaver can come back. An online game cannot take them once a round was dealt without them."""
    return not seat.table.is_online or seat.left_after is None or seat.left_after >= seat.table.rounds_played


def _is_waiting_for_its_player(seat: Seat) -> bool:
    """Say whether a leaver's or a no-show's own table is the place for them, even if another is smaller."""
    table = seat.table
    if table.stopped_early or table.is_void or table.is_on_paper:
        return False
    if people_at(table.seats.all()) >= MAX_SEATS:
        return False
    if seat.is_absent:
        return table.rounds_played == 0
    ended_the_game = seat.outcome == Seat.Outcome.LEFT and seat.left_after == table.rounds_played
    return _can_return_to(seat) and (table.is_playing or ended_the_game)


def _table_waiting_for(night: Night, player: Player) -> Table | None:
    own = Seat.objects.filter(table__sitting=night.sittings.last(), entry__player=player)
    given_up = own.exclude(left_after=None).select_related("table").order_by("table")
    return next((seat.table for seat in given_up if _is_waiting_for_its_player(seat)), None)


def _smallest_table(night: Night, player: Player) -> Table:
    """Return the best table for a latecomer: that of somebody with nobody to play, or else the smallest with room."""
    latest = Table.objects.filter(sitting=night.sittings.last(), options__teams=False)
    if lacking_an_opponent := latest.filter(seats__outcome=Seat.Outcome.SAT_OUT).first():
        return lacking_an_opponent
    with_room = [
        table for table in open_tables(night).prefetch_related("seats__entry") if _can_take(table, player)
    ]
    if not with_room:
        raise NoFreeSeatError(_("No table in play has a free seat."))
    return min(with_room, key=lambda table: (people_at(table.seats.all()), table.rounds_played, table.pk))


def _can_take(table: Table, player: Player) -> bool:
    seats = list(table.seats.all())
    if people_at(seats) >= MAX_SEATS:
        return False
    if own := _seat_given_up(seats, player):
        return _can_return_to(own)
    return _has_room(seats) or _spare_seat(table, seats) is not None


def _remove(seat: Seat) -> None:
    table = seat.table
    if table.rules.teams or table.seats.exclude(pk=seat.pk).filter(first_round=1).count() < 2:
        refusal = _("Table %(table)s could not play without %(name)s.")
        raise RefusedError(with_single_stops(refusal % {"table": table.number, "name": seat.entry}))
    seat.delete()
    # They move up one at a time and in order, since each number must be unique at every moment.
    for later in table.seats.filter(number__gt=seat.number):
        Seat.objects.filter(pk=later.pk).update(number=later.number - 1)
    save_seat_change(table)


@transaction.atomic
def substitute(actor: Actor, table: Table, number: int, player: Player) -> None:
    """Give a seat, with its layout and points, to another player, whatever became of the player before them."""
    seats = open_for_correction(actor, table)
    seat = seat_numbered(seats, number)
    replaced = seat.entry
    night = table.sitting.night
    if night and seat.has_left and replaced.player_id == player.pk:
        give_seat_back(actor, table, seat)
        return
    entry, elsewhere = arrive(table, seats, player)
    if seat.left_after is not None and seat.left_after < table.rounds_played:
        too_late = _("Round %(round)s was played without this seat, so it is too late to take it over.")
        sentences = [too_late % {"round": seat.left_after + 1}]
        if not table.rules.teams:
            sentences.append(_("Seat them as a latecomer instead."))
        raise RefusedError(" ".join(sentences))

    if elsewhere:
        require_not_begun(elsewhere)
        _give_up(elsewhere, to=seat)
    elif night and table.is_playing and not seat.has_left:
        night.attendance.remove(*replaced.players)
    seat.give_to(entry)
    save_rounds_of_side(table, seats, seat, seat.first_round, left_after=None)
    save_seat_change(table)
    whose = {"guest": replaced.pk} if replaced.is_guest else {"replaced": replaced.player_id}
    audit(actor, table.club, Action.PLAYER_SUBSTITUTED, table=table.pk, player=player.pk, **whose)


def _give_up(own: Seat, to: Seat) -> None:
    """Give the substitute's own seat to the player whom they replace, unless that player has gone or is a bot."""
    if to.has_left or to.entry.is_guest:
        mark_absent(own)
        return
    require_not_begun(to)
    if own.table.seats.filter(entry=to.entry).exists():
        raise RefusedError(
            _("%(name)s has already had a seat at table %(table)s.")
            % {"name": to.entry, "table": own.table.number}
        )
    Seat.objects.filter(pk=own.pk).update(entry=to.entry)
    # The other seat is emptied of them first, or they would be at two tables for a moment.
    Seat.objects.filter(pk=to.pk).update(entry=own.entry)
    save_seat_change(own.table)


def arrive(table: Table, seats: list[Seat], player: Player) -> tuple[int, Seat | None]:
    """Tick a player off. Returns their entry, and their seat at any other table of the sitting or in play."""
    night = table.sitting.night
    if night is None:
        raise RefusedError(_("Only a night's tables can change their players."))
    require_can_play(night.competition, [player.pk])
    night.attendance.add(player)
    entry = entries_for(night.competition, [player.pk])[player.pk]
    for seat in seats:
        if seat.entry_id == entry and not seat.has_left:
            raise RefusedError(_("%(name)s already has a seat at this table.") % {"name": player})
        if seat.entry_id == entry and not seat.is_absent:
            raise RefusedError(
                _(
                    "%(name)s has played in seat %(seat)s of this game. To bring them back, give them that seat."
                )
                % {"name": player, "seat": seat.number}
            )
    end_sit_out(table.sitting, entry)
    others = open_tables(night) if table.is_playing else table.sitting.tables.all()
    own_seats = Seat.objects.filter(entry=entry, table__in=others).exclude(outcome=Seat.Outcome.SAT_OUT)
    for seat in own_seats:
        if seat.is_due_to_leave and seat.table.is_playing and table.is_playing:
            raise TwoTablesError(
                _(
                    "%(name)s is at table %(table)s until its round %(round)s is saved. "
                    "If that table is on paper, first type in its rounds so far, on its own page."
                )
                % {"name": player, "table": seat.table.number, "round": seat.left_after}
            )
    return entry, own_seats.filter(left_after=None).first()


def require_not_begun(seat: Seat) -> None:
    if seat.table.rounds.exists() or seat.table.typed_totals:
        raise RefusedError(
            _(
                "%(name)s has begun a game at table %(table)s. Mark them as leaving on that table's page first."
            )
            % {"name": seat.entry, "table": seat.table.number}
        )

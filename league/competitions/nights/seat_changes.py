"""Leavers and absences at published tables. Each change touches only the table that it names.

They can be noted after the event too, for a table that kept to paper or had no wifi.
"""

from django.utils.translation import gettext as _

from league.clubs.access import Actor
from league.clubs.audit import Action
from league.competitions.formats.base import IfPlayed
from league.competitions.models import Seat, Table
from league.competitions.modes import mode_of
from league.competitions.scoring.changes import open_for_correction, seat_elsewhere
from league.competitions.scoring.seats import (
    require_joined_in_time,
    require_round,
    save_seat_change,
    seat_numbered,
)
from league.competitions.seating.searching import atomic_but_for_searches
from league.competitions.seating.tables import mark_earlier_tables_changed
from league.competitions.sheets.loading import audit_table, names_of
from league.competitions.sheets.outcomes import same_side
from league.competitions.sheets.possible_totals import doubt_about_totals
from league.core.errors import RefusedError, TwoTablesError


@atomic_but_for_searches
def leave(
    actor: Actor, table: Table, number: int, after_round: int | None = None, played: IfPlayed | None = None
) -> None:
    """A player goes home with their points: by default, after the latest round."""
    seats = open_for_correction(actor, table)
    seat = seat_numbered(seats, number)
    if after_round is None:
        if seat.has_left:
            raise RefusedError(_("%(name)s has already left.") % {"name": seat.entry})
        if not table.is_playing:
            raise RefusedError(_("This game is over. Say after which round they left it."))
        after_round = table.rounds_played
    set_rounds(actor, table, number, left_after=after_round, played=played)


@atomic_but_for_searches
def leave_now(actor: Actor, table: Table, number: int, played: IfPlayed | None = None) -> None:
    """Take a player out of a game in play, without the round that is being played. A second tap changes nothing."""
    seat = seat_numbered(open_for_correction(actor, table), number)
    if seat.has_left and not seat.is_due_to_leave:
        return
    if not table.is_playing:
        raise RefusedError(_("This game is over, so nobody can leave it now."))
    set_rounds(actor, table, number, left_after=table.rounds_played, played=played)


@atomic_but_for_searches
def set_first_round(actor: Actor, table: Table, number: int, first_round: int) -> None:
    """Correct the round for which a latecomer joined."""
    seat = seat_numbered(open_for_correction(actor, table), number)
    set_rounds(actor, table, number, first_round - 1 if seat.is_absent else seat.left_after, first_round)


@atomic_but_for_searches
def set_rounds(
    actor: Actor,
    table: Table,
    number: int,
    left_after: int | None,
    first_round: int | None = None,
    played: IfPlayed | None = None,
) -> None:
    """Say which rounds a seat played. A `left_after` of None means that they stayed.

    One before their first round means that they never came, unless they have made a move online.
    """
    seats = open_for_correction(actor, table)
    seat = seat_numbered(seats, number)
    is_new_first_round = first_round not in (None, seat.first_round)
    first_round = first_round or seat.first_round
    if is_new_first_round:
        require_round(table, first_round)
    if left_after is not None:
        # An absence is stored as leaving just before the first round.
        left_after = max(left_after, first_round - 1)
    if (first_round, left_after) == (seat.first_round, seat.left_after):
        return

    night = table.sitting.night
    # What happened in an earlier sitting says nothing of who is here now.
    if night and table.sitting == night.sittings.last():
        if left_after is None:
            night.tick(seat.entry)
        elif not seat_elsewhere(table, [seat.entry_id]):
            night.attendance.remove(*seat.entry.players)
    if left_after is None and night:
        table.sitting.sitting_out.remove(seat.entry)
    doubt_before = doubt_about_totals(table)
    save_rounds_of_side(table, seats, seat, first_round, left_after)
    save_seat_change(table, played)
    if not doubt_before and (doubt := doubt_about_totals(table)):
        # Translators: The doubt is a whole sentence.
        refusal = _("This does not fit the table's totals. %(doubt)s Correct the totals first.")
        raise RefusedError(refusal % {"doubt": doubt})
    mark_earlier_tables_changed(table.sitting)
    if seat.entry.has_withdrawn and seat.left_after is None and table.is_playing:
        raise RefusedError(
            _("%(name)s has withdrawn. To reinstate them, choose Withdrawals on the competition's page.")
            % {"name": seat.entry}
        )
    if is_new_first_round:
        require_joined_in_time(table, first_round)
    rounds = {"first_round": first_round, "left_after": left_after}
    if seat.walked_out:
        rounds["walked_out"] = True
    audit_table(actor, table, Action.COMING_OR_GOING_NOTED, seat=number, **rounds)


def save_rounds_of_side(
    table: Table, seats: list[Seat], seat: Seat, first_round: int, left_after: int | None
) -> None:
    """A pair joins, leaves and comes back as one, but each partner is absent on their own."""
    sides = table.rules.columns(len(names_of(seats)))
    has_no_round = left_after is not None and left_after < first_round
    walked_out = has_no_round and mode_of(table).has_made_a_move(table, seat)
    is_absent = has_no_round and not walked_out
    if seat.is_absent and not is_absent:
        _require_no_other_seat(table, seat)
    for each in same_side(seat, seats, sides):
        each.first_round = first_round
        if each == seat:
            each.left_after = left_after
            each.walked_out = walked_out
        elif each.is_absent:
            each.left_after = first_round - 1
        elif not each.has_withdrawn:
            each.left_after = None if is_absent else left_after
            each.walked_out = walked_out
        each.has_withdrawn = each.has_withdrawn and each.has_left
        each.save(update_fields=["first_round", "left_after", "walked_out", "has_withdrawn"])


def _require_no_other_seat(table: Table, seat: Seat) -> None:
    # A substitute has already been given the seat in the database, so the entry is read from there.
    own = Seat.objects.filter(entry__seats=seat, table=table).exclude(pk=seat.pk)
    if own.exclude(outcome=Seat.Outcome.ABSENT).exists():
        raise TwoTablesError(_("%(name)s already has another seat at this table.") % {"name": seat.entry})

"""Withdrawing from a competition that is under way, and taking that back."""

from contextlib import suppress

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from league.clubs.access import Actor
from league.clubs.audit import Action, audit
from league.competitions.brackets.finals import give_place_to_reserve
from league.competitions.formats import format_of
from league.competitions.guards import begin_listed_change, is_finished_season, require_unfinished
from league.competitions.models import Entry, Round, Seat, Sitting, Table
from league.competitions.nights.attendance import change_attendance
from league.competitions.nights.seat_changes import save_rounds_of_side
from league.competitions.scoring.endings import decide_again
from league.competitions.scoring.seats import require_round, save_seat_change
from league.competitions.seating.searching import atomic_but_for_searches
from league.competitions.sheets.loading import seats_of
from league.competitions.sheets.saving import mark_table_changed
from league.core.errors import RefusedError, TwoTablesError
from league.core.saving import reread

_UNDECIDED = (Table.Status.PLAYING, Table.Status.WAITING)
_TO_BE_PLAYED = Q(outcome=Seat.Outcome.PLAYING, table__status__in=_UNDECIDED)
_AWAITING_PLAY_OFF = Q(outcome=Seat.Outcome.PLAYED, table__advancing__gt=0, table__through__isnull=True)


@atomic_but_for_searches
def drop_out(actor: Actor, entry: Entry, player: int | None = None, after_round: int | None = None) -> None:
    """Leave the current table, and be absent from all later ones. A final's qualifier may give way to a reserve.

    The reserve takes over the entry, so `player` says who is meant. Then a second tap withdraws nobody else.
    `after_round` is for a table on paper, which has played more rounds than are saved.
    """
    competition = entry.competition
    _begin(actor, entry)
    if entry.has_withdrawn or player not in (None, entry.player_id):
        return
    require_unfinished(competition)
    if entry.version_id or not competition.is_running:
        raise RefusedError(_("Only people can drop out, from a competition that has started."))
    leaving = entry.player_id
    if not after_round and give_place_to_reserve(entry):
        # The entry is now the reserve's, so its id would name the wrong person.
        who = {"player": entry.player_id, "replaced": leaving}
        audit(actor, competition.club, Action.ENTRY_DROPPED_OUT, competition=competition.pk, **who)
        return

    audit(actor, competition.club, Action.ENTRY_DROPPED_OUT, competition=competition.pk, entry=entry.pk)
    entry.has_withdrawn = True
    not_reached = list(format_of(competition).sittings_not_reached(entry))
    entry.withdrew_in = _current_sitting(entry, not_reached)
    entry.later_rounds = _later_rounds(entry)
    entry.save(update_fields=["has_withdrawn", "withdrew_in", "later_rounds"])
    if after_round and (seat := current_seat(entry)):
        require_round(seat.table, after_round)
        _leave(seat, after_round)
    format_of(competition).before_withdrawal(entry)
    for night in competition.nights.filter(is_closed=False, attendance=entry.player_id):
        change_attendance(actor, night, gone=[entry.players[0].pk])
    # Leaving one table can seat them at another, so the seats are looked up afresh each time.
    while seat := _seats_to_leave(entry, not_reached).first():
        _leave(seat)


def has_more_to_play(entry: Entry) -> bool:
    """Say whether an entry of a running bracket is still expected at a table."""
    competition = entry.competition
    if entry.has_withdrawn:
        return False
    if format_of(competition).has_sittings_to_draw(competition):
        return True
    return entry.seats.filter(_TO_BE_PLAYED | _AWAITING_PLAY_OFF).exists()


def current_seat(entry: Entry) -> Seat | None:
    in_play = entry.seats.filter(table__status=Table.Status.PLAYING, outcome=Seat.Outcome.PLAYING)
    return in_play.order_by("table__sitting").first()


def _begin(actor: Actor, entry: Entry) -> None:
    # A reserve from another club is added to this one as a visitor, which needs its lock.
    begin_listed_change(actor, entry.competition)
    entry.refresh_from_db()


def _current_sitting(entry: Entry, not_reached: list[Sitting]) -> int:
    """The number of the bracket's sitting in which they are due to play, or else of the last that they were in."""
    sittings = entry.competition.sittings.filter(night=None).values_list("number", flat=True)
    been_in = sittings.filter(Q(tables__seats__entry=entry) | Q(sitting_out=entry) | Q(missed_by=entry))
    due = sittings.filter(tables__seats__entry=entry, tables__status__in=_UNDECIDED)
    given_in_advance = [sitting.number for sitting in not_reached if sitting.number in been_in]
    return min([*due, *given_in_advance], default=max(been_in, default=0))


def _later_rounds(entry: Entry) -> int:
    """Rounds are counted because a round robin's later sittings may have begun before the withdrawal."""
    later = entry.competition.sittings.filter(night=None, number__gt=entry.withdrew_in)
    with_only_totals = Table.objects.filter(sitting__in=later).exclude(typed_totals=[])
    return Round.objects.filter(table__sitting__in=later).count() + with_only_totals.count()


def _seats_to_leave(entry: Entry, not_reached: list[Sitting]) -> QuerySet[Seat]:
    """Those still to be played, a play-off included, and any walkover that they were given in advance."""
    is_ahead = Q(table__sitting__in=not_reached) | Q(table__sitting__number__gt=entry.withdrew_in)
    given_in_advance = Q(outcome=Seat.Outcome.WALKOVER, table__rounds_played=0) & is_ahead
    seats = entry.seats.filter(_TO_BE_PLAYED | _AWAITING_PLAY_OFF | given_in_advance, has_withdrawn=False)
    return seats.order_by("table__sitting")


def _leave(seat: Seat, after_round: int = 0) -> None:
    seat.has_withdrawn = True
    seat.save(update_fields=["has_withdrawn"])
    if seat.outcome == Seat.Outcome.PLAYED:
        decide_again(seat.table)
    else:
        _set_left_after(seat, max(after_round, seat.table.rounds_played, seat.first_round - 1))


def _set_left_after(seat: Seat, left_after: int | None) -> None:
    table = seat.table
    if table.has_game:
        seats = seats_of(table)
        save_rounds_of_side(table, seats, seat, seat.first_round, left_after)
    else:
        outcome = Seat.Outcome.PLAYING if left_after is None else Seat.Outcome.ABSENT
        Seat.objects.filter(pk=seat.pk).update(left_after=left_after, outcome=outcome)
    if not table.is_waiting:
        save_seat_change(table)


def can_be_reinstated(entry: Entry) -> bool:
    """People come and go freely in a season, so only a bracket has a limit."""
    return entry.has_withdrawn and not entry.is_erased and _later_rounds(entry) <= entry.later_rounds


@atomic_but_for_searches
def reinstate(actor: Actor, entry: Entry) -> None:
    """Take back a withdrawal. A table that has played on without them stands."""
    _begin(actor, entry)
    competition = entry.competition
    if is_finished_season(competition):
        require_unfinished(competition)
    if not entry.has_withdrawn:
        raise RefusedError(_("%(name)s has not withdrawn.") % {"name": entry})
    if entry.is_erased:
        raise RefusedError(
            _("%(name)s cannot come back, because an erased player cannot play again.") % {"name": entry}
        )
    if not can_be_reinstated(entry):
        raise RefusedError(
            _("A later stage has been played without %(name)s, so they cannot come back.") % {"name": entry}
        )
    entry.has_withdrawn = False
    entry.save(update_fields=["has_withdrawn"])
    while seat := entry.seats.filter(has_withdrawn=True).order_by("table__sitting").first():
        _return_to(seat)
    for sitting in competition.sittings.filter(night__is_closed=False).select_related("night"):
        if sitting.night and entry.pk in sitting.unticked and sitting == sitting.night.sittings.last():
            change_attendance(actor, sitting.night, arrived=[entry.players[0].pk])
    reread(competition)
    format_of(competition).after_reinstating(entry)
    audit(actor, competition.club, Action.ENTRY_REINSTATED, competition=competition.pk, entry=entry.pk)


def _return_to(seat: Seat) -> None:
    table = seat.table
    seat.has_withdrawn = False
    seat.save(update_fields=["has_withdrawn"])
    mark_table_changed(table)
    if not seat.has_left:
        # They had withdrawn from its play-off.
        decide_again(table)
        return
    night = table.sitting.night
    night_has_moved_on = night and (night.is_closed or table.sitting != night.sittings.last())
    played_on = seat.left_after is not None and seat.left_after < table.rounds_played
    if played_on or table.typed_totals or night_has_moved_on:
        return
    # If someone from this table has since joined another, it cannot start again.
    with suppress(TwoTablesError), transaction.atomic():
        _set_left_after(seat, None)
        if night:
            night.tick(seat.entry)

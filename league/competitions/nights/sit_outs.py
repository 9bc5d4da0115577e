"""Ending a sit-out. It scores only for someone who is in the room and has no game."""

from collections.abc import Collection

from django.db.models import Q

from league.competitions.models import Entry, Seat, Sitting
from league.competitions.scoring.seats import save_seat_change
from league.competitions.seating.tables import mark_earlier_tables_changed
from league.competitions.sheets.invalidation import mark_changed


def end_sit_out(sitting: Sitting, entry: int) -> None:
    """Whether the entry has no seat, or a seat with nobody to play."""
    sitting.sitting_out.remove(entry)
    mark_changed(sitting.pk)
    mark_earlier_tables_changed(sitting)
    unopposed = Seat.objects.filter(table__sitting=sitting, entry=entry, outcome=Seat.Outcome.SAT_OUT).first()
    if unopposed:
        mark_absent(unopposed)


def mark_absent(seat: Seat) -> None:
    Seat.objects.filter(pk=seat.pk).update(left_after=seat.first_round - 1)
    save_seat_change(seat.table)


def untick_sitters(sitting: Sitting, players: Collection[int]) -> None:
    unopposed = Q(seats__table__sitting=sitting, seats__outcome=Seat.Outcome.SAT_OUT)
    sitters = Entry.objects.filter(Q(sit_outs=sitting) | unopposed, player__in=players).distinct()
    for entry in sitters.values_list("pk", flat=True):
        end_sit_out(sitting, entry)
        sitting.unticked.append(entry)
    sitting.save(update_fields=["unticked"])


def restore_sitters(sitting: Sitting, players: Collection[int]) -> None:
    """Give back the sit-outs of any of these players who were unticked during this sitting."""
    for entry in Entry.objects.filter(pk__in=sitting.unticked, player__in=players):
        sitting.unticked.remove(entry.pk)
        if not entry.seats.filter(table__sitting=sitting).exclude(outcome=Seat.Outcome.ABSENT).exists():
            sitting.sitting_out.add(entry)
            mark_changed(sitting.pk)
            mark_earlier_tables_changed(sitting)
    sitting.save(update_fields=["unticked"])

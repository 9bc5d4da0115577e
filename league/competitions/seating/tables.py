"""Creating tables, and putting entries at them."""

from collections.abc import Sequence
from typing import Any

from django.db.models import F, Q, QuerySet
from django.utils.translation import pgettext

from league.competitions.models import Competition, Entry, Night, Report, Seat, Sitting, Table
from league.competitions.modes import mode_of, usual_mode
from league.competitions.sheets.saving import mark_changed, note_sheet_change
from league.planning.elimination import Key
from league.planning.seating import Seating

#: A table that absences alone have decided has not been played, so seating it afresh loses nothing.
PLAYED = (
    Q(stopped_early=True) | Q(status=Table.Status.VOID) | Q(rounds__isnull=False) | Q(report__isnull=False)
)


def new_table(sitting: Sitting, number: int, **fields: Any) -> Table:
    """An unsaved table, under the rules that its competition has now."""
    competition = sitting.competition
    is_online = sitting.night and sitting.night.is_online
    return Table(
        sitting=sitting,
        number=number,
        mode=Table.Mode.ONLINE if is_online else usual_mode(competition).name,
        preset=competition.preset,
        options=competition.options,
        last_round=sitting.night.last_round if sitting.night else None,
        **fields,
    )


def create_tables(sitting: Sitting, seating: Seating, numbers: Sequence[int] = ()) -> None:
    """Seat a sitting, from entry ids. Unless its tables' `numbers` are given, they count from 1."""
    sitting.sitting_out.set(seating.sitting_out)
    numbers = numbers or range(1, len(seating.tables) + 1)
    tables = Table.objects.bulk_create(new_table(sitting, number) for number in numbers)
    Seat.objects.bulk_create(
        Seat(table=table, number=number, entry_id=entry)
        for table, entries in zip(tables, seating.tables, strict=True)
        for number, entry in enumerate(entries, 1)
    )
    for table in tables:
        mode_of(table).table_changed(table)
    mark_earlier_tables_changed(sitting)


def mark_earlier_tables_changed(sitting: Sitting) -> None:
    """The pad or the screen of a game that is over says where its players go next."""
    earlier = Table.objects.filter(
        sitting__competition=sitting.competition_id,
        sitting__night=sitting.night_id,
        sitting__number__lt=sitting.number,
        status__in=(Table.Status.FINISHED, Table.Status.ON_PAPER, Table.Status.VOID),
        mode__in=(Table.Mode.CARDS, Table.Mode.ONLINE),
    )
    earlier.update(revision=F("revision") + 1)


def mark_online_tables_changed(night: Night) -> None:
    """The screen of an online game that is over says whether its night has more games to come."""
    Table.objects.filter(sitting__night=night, mode=Table.Mode.ONLINE).update(revision=F("revision") + 1)


def add_sitting(bracket: Competition, number: int, seating: Seating) -> None:
    create_tables(Sitting.objects.create(competition=bracket, number=number), seating)


def reseat(table: Table, entries: Sequence[int | None]) -> None:
    """Clear a bracket's table, and seat these entries. None is a seat that waits for an earlier result."""
    marked_absent = Seat.objects.filter(table=table, outcome=Seat.Outcome.ABSENT, has_withdrawn=False)
    absent = set(marked_absent.values_list("entry", flat=True))
    withdrawn = set(Entry.objects.filter(pk__in=entries, has_withdrawn=True).values_list("pk", flat=True))
    Seat.objects.filter(table=table).delete()
    table.rounds.all().delete()
    table.conflicts.all().delete()
    Report.objects.filter(table=table).delete()
    seats = [
        Seat(table=table, number=number, entry_id=entry) for number, entry in enumerate(entries, 1) if entry
    ]
    for seat in seats:
        seat.has_withdrawn = seat.entry_id in withdrawn
        if seat.has_withdrawn or seat.entry_id in absent:
            seat.left_after = 0
            seat.outcome = Seat.Outcome.ABSENT
    Seat.objects.bulk_create(seats)

    table.status = Table.Status.WAITING if None in entries else Table.Status.PLAYING
    table.is_bye = len(entries) < 2 and not table.is_waiting
    table.rounds_played = 0
    table.order = []
    table.through = None
    table.play_off = []
    table.order_is_kept = False
    table.stopped_early = False
    table.typed_totals = []
    table.finished_first = None
    table.is_corrected = False
    # The old link must stop working, since any rounds still waiting on a phone were played by other people.
    table.link_number += 1
    note_sheet_change(table)
    table.revision += 1
    # An online table goes back to cards, since its new players have no links yet.
    mode_before = mode_of(table)
    table.mode = usual_mode(table.competition).name
    table.save()
    mode_before.table_changed(table)
    mark_changed(table.sitting_id)
    if seats and not table.is_waiting:
        mark_earlier_tables_changed(table.sitting)


def has_been_played(table: Table) -> bool:
    return Table.objects.filter(PLAYED, pk=table.pk).exists()


def tables_of(competition: Competition) -> QuerySet[Table]:
    return Table.objects.filter(sitting__competition=competition)


def tables_in_play(competition: Competition) -> QuerySet[Table]:
    return tables_of(competition).filter(status=Table.Status.PLAYING)


def unfinished_tables(competition: Competition) -> QuerySet[Table]:
    """Those in play, and those whose sheet is still to be typed in."""
    return tables_of(competition).filter(status__in=[Table.Status.PLAYING, Table.Status.ON_PAPER])


def open_tables(night: Night) -> QuerySet[Table]:
    return Table.objects.filter(sitting__night=night, status=Table.Status.PLAYING).select_related("sitting")


def tables_without_a_result(night: Night) -> QuerySet[Table]:
    """Those of every tier that shares the night."""
    unfinished = Table.objects.filter(status__in=[Table.Status.PLAYING, Table.Status.ON_PAPER])
    return unfinished.filter(sitting__night__in=night.in_the_room).select_related("sitting")


def name_tables(keys: Sequence[Key], *, at_a_night: bool = False) -> str:
    """Name tables for the middle of a sentence, in the words of `Sitting.title`."""
    if at_a_night:
        name = pgettext("inside a sentence", "game %(sitting)s table %(table)s")
    else:
        name = pgettext("inside a sentence", "stage %(sitting)s table %(table)s")
    return ", ".join(name % {"sitting": sitting, "table": table} for sitting, table in keys)

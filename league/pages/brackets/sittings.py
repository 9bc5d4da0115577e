"""A round robin or a Swiss, sitting by sitting, and its cross table."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import permutations
from math import ceil
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import HttpRequest
from django.utils.translation import ngettext

from league.competitions.formats import format_of
from league.competitions.formats.points_bracket import PointsBracket
from league.competitions.models import Competition, Entry, Seat
from league.competitions.seating.tables import tables_in_play
from league.core.words import listed
from league.pages.brackets.diagrams import box, tables_for_boxes

_TABLES_A_PAGE = 60
_MOST_IN_A_CROSS_TABLE = 24


def sittings_context(request: HttpRequest, bracket: Competition, entries: list[Entry]) -> dict[str, Any]:
    """Some of the sittings: by default, those around the first that is still playing."""
    format = format_of(bracket)
    assert isinstance(format, PointsBracket)
    sitting_out = Prefetch("sitting_out", Entry.objects.with_names())
    sittings = list(bracket.sittings.prefetch_related(sitting_out))
    playing = list(tables_in_play(bracket).select_related("sitting"))

    page_size = _sittings_a_page(bracket, len(entries))
    current = playing[0].sitting.number if playing else len(sittings)
    page = Paginator(sittings, page_size).get_page(request.GET.get("page") or ceil(current / page_size))
    boxes = defaultdict(list)
    for table in tables_for_boxes(bracket).filter(sitting__in=list(page)):
        boxes[table.sitting_id].append(box(table))
    shown = [(sitting, boxes[sitting.pk]) for sitting in page]

    context: dict[str, Any] = {"page": page, "sittings": shown}
    if format.draws_as_it_goes:
        shown.reverse()
        if playing and len(sittings) < format.sitting_count(bracket, len(entries)):
            waits = ngettext(
                "Stage %(stage)s waits for table %(tables)s.",
                "Stage %(stage)s waits for tables %(tables)s.",
                len(playing),
            )
            context["waits"] = waits % {
                "stage": current + 1,
                "tables": listed(table.number for table in playing),
            }
    elif bracket.entries_at_a_table == 2 and len(entries) <= _MOST_IN_A_CROSS_TABLE:
        context["cross"] = _cross_table(bracket, entries)
    return context


def _sittings_a_page(bracket: Competition, entries: int) -> int:
    seats_a_page = _TABLES_A_PAGE * bracket.entries_at_a_table
    return max(1, seats_a_page // max(1, entries))


def _cross_table(
    bracket: Competition, entries: Sequence[Entry]
) -> list[tuple[Entry, list[list[Seat] | None]]]:
    """For each entry, its seats against each other entry. For tables of two."""
    at_table = defaultdict(list)
    for seat in Seat.objects.filter(table__sitting__competition=bracket):
        at_table[seat.table_id].append(seat)
    met = defaultdict(list)
    for seats in at_table.values():
        for one, other in permutations(seats, 2):
            met[one.entry_id, other.entry_id].append(one)
    rows = []
    for entry in entries:
        cells = [None if opponent == entry else met[entry.pk, opponent.pk] for opponent in entries]
        rows.append((entry, cells))
    return rows

"""Who has sat with whom, and who has sat out."""

from collections import defaultdict

from django.db.models import QuerySet

from league.competitions.models import Competition, Seat, Sitting
from league.planning.seating import Seating


def past_players(sittings: QuerySet[Sitting]) -> list[Seating]:
    """The sittings as player ids."""
    return _past(sittings, "player")


def past_entries(sittings: QuerySet[Sitting]) -> list[Seating]:
    """The sittings as entry ids."""
    return _past(sittings, "pk")


def _past(sittings: QuerySet[Sitting], entry_field: str) -> list[Seating]:
    tables_by_sitting: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    seats = Seat.objects.filter(table__sitting__in=sittings).order_by("table_id", "number")
    for sitting, table, who in seats.values_list("table__sitting", "table", f"entry__{entry_field}"):
        tables_by_sitting[sitting][table].append(who)

    sat_out = defaultdict(list)
    sit_outs = sittings.filter(sitting_out__isnull=False).order_by("sitting_out__pk")
    for sitting, who in sit_outs.values_list("pk", f"sitting_out__{entry_field}"):
        sat_out[sitting].append(who)
    return [Seating(list(tables.values()), sat_out[sitting]) for sitting, tables in tables_by_sitting.items()]


def seeds_of(bracket: Competition) -> list[int]:
    """Entry ids, top seed first."""
    return list(bracket.entries.order_by("seeding").values_list("pk", flat=True))

"""Who has sat with whom, and who has sat out."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import QuerySet

from league.competitions.models import Competition, Seat, Sitting
from league.planning.seating import Seating

_DID_NOT_PLAY = (Seat.Outcome.ABSENT, Seat.Outcome.SAT_OUT)
#: These use up a turn to sit out, as being given no seat does.
_FREE_RESULTS = (Seat.Outcome.SAT_OUT, Seat.Outcome.WALKOVER)


def past_players(sittings: QuerySet[Sitting]) -> list[Seating]:
    """A season's sittings as player ids, without those who were seated but did not play."""
    return _past(sittings, "player", not_at_table=_DID_NOT_PLAY, also_sat_out=_FREE_RESULTS)


def past_entries(sittings: QuerySet[Sitting]) -> list[Seating]:
    """A bracket's sittings as entry ids. A walkover counts as a meeting, so that it is not repeated."""
    return _past(sittings, "pk", also_sat_out=_FREE_RESULTS)


def players_as_seated(sitting: Sitting) -> Seating:
    [seating] = _past(Sitting.objects.filter(pk=sitting.pk), "player")
    return seating


def _past(
    sittings: QuerySet[Sitting],
    entry_field: str,
    not_at_table: Collection[str] = (),
    also_sat_out: Collection[str] = (),
) -> list[Seating]:
    tables_by_sitting: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    sat_out = defaultdict(list)
    seats = Seat.objects.filter(table__sitting__in=sittings, entry__is_guest=False).order_by(
        "table_id", "number"
    )
    for sitting, table, who, outcome in seats.values_list(
        "table__sitting", "table", f"entry__{entry_field}", "outcome"
    ):
        tables = tables_by_sitting[sitting]
        if outcome not in not_at_table:
            tables[table].append(who)
        if outcome in also_sat_out:
            sat_out[sitting].append(who)

    sit_outs = sittings.filter(sitting_out__isnull=False).order_by("sitting_out__pk")
    for sitting, who in sit_outs.values_list("pk", f"sitting_out__{entry_field}"):
        sat_out[sitting].append(who)
    return [Seating(list(tables.values()), sat_out[sitting]) for sitting, tables in tables_by_sitting.items()]


def seeds_of(bracket: Competition) -> list[int]:
    """Entry ids, top seed first. Fillers have no seed."""
    return list(bracket.entries.filter(is_guest=False).order_by("seeding").values_list("pk", flat=True))

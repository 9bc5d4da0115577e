"""Loading totals for the ranking, once for each revision. Only ids are kept, never a name.

In a round robin or a Swiss, each sitting stands in for a night.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from django.db.models import Count, Q, Sum

from league.competitions.models import Competition, Seat, Sitting, Table
from league.planning.ranking import NightResult, Policy, Ranked, rank

Results = dict[int, dict[int, NightResult]]


@dataclass(frozen=True)
class SeasonRanking:
    rows: list[Ranked]
    earlier_ranks: Mapping[int, int]  # before the latest night
    nights: list[int]  # those played, in order
    results: Results


def season_ranking(season: Competition) -> SeasonRanking:
    return _ranking(season, season.revision)


@lru_cache(maxsize=8)
def _ranking(season: Competition, revision: int) -> SeasonRanking:
    results = _results(season)
    played = {night for nights in results.values() for night in nights}
    sittings = ((pk, True) for pk in season.sittings.values_list("pk", flat=True))
    scheduled = list(season.nights.values_list("pk", "is_closed") if season.is_season else sittings)
    nights = [pk for pk, _ in scheduled if pk in played]
    to_come = 0 if season.is_finished else sum(pk not in played and not closed for pk, closed in scheduled)
    policy = Policy(season.best_nights, season.min_nights, season.tie_breaks)
    latest = nights[-1] if nights else 0
    earlier = {
        entry: rest
        for entry, own in results.items()
        if (rest := {night: result for night, result in own.items() if night != latest})
    }
    before = rank(earlier, policy, lambda entries: _meetings(season, entries, latest), to_come + 1)
    rows = rank(results, policy, lambda entries: _meetings(season, entries, 0), to_come)
    return SeasonRanking(rows, {row.entry: row.rank for row in before}, nights, results)


def _period(season: Competition) -> str:
    return "sitting__night" if season.is_season else "sitting"


def _results(season: Competition) -> Results:
    main, other = (
        ("share", "points") if season.ranking == Competition.Ranking.LEAGUE_POINTS else ("points", "share")
    )
    seats = Seat.objects.filter(table__sitting__competition=season).order_by()
    sums = seats.values_list("entry", f"table__{_period(season)}").annotate(
        score=Sum(main),
        other=Sum(other),
        games=Count("place"),
        finished=Sum(main, filter=Q(table__status=Table.Status.FINISHED), default=0),
        wins=Count("pk", filter=Q(place=1)),
    )
    results: Results = defaultdict(dict)
    for entry, night, *totals in sums:
        results[entry][night] = NightResult._make([*totals, 0])
    sit_outs = Sitting.sitting_out.through.objects.filter(sitting__competition=season)
    for entry, night in sit_outs.values_list("entry", _period(season)):
        result = results[entry].get(night, NightResult(0, 0, 0, 0, 0, 0))
        results[entry][night] = result._replace(sit_outs=result.sit_outs + 1)
    return dict(results)


def _meetings(season: Competition, entries: list[int], without_night: int) -> Iterable[Mapping[int, int]]:
    # 0 is no entry's id. It keeps the number of queries the same whether or not anyone is level.
    seats = Seat.objects.filter(entry__in=[0, *entries], place__isnull=False).order_by()
    tables: dict[int, dict[int, int]] = defaultdict(dict)
    for table, entry, place in seats.exclude(**{f"table__{_period(season)}": without_night}).values_list(
        "table", "entry", "place"
    ):
        tables[table][entry] = place or 0
    return tables.values()

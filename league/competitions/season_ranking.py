"""Loading totals for the ranking. Each night is read once for each change to it, and no name is kept.

In a round robin or a Swiss, each sitting stands in for a night.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, Q, Sum

from league.competitions.models import Competition, Seat, Sitting
from league.core.cache import Memo
from league.planning.ranking import NightResult, Policy, Ranked, rank

Results = dict[int, dict[int, NightResult]]

# Sized in players' nights, of which a season of 500 players and 30 nights has 15,000.
_NIGHTS = Memo(100_000, len)
_RANKINGS = Memo(100_000, lambda ranked: 1 + sum(len(row.nights) for row in ranked))


class _Night(NamedTuple):
    pk: int
    sittings: tuple[tuple[int, int], ...]  # each one's id and revision
    ranking: str


@dataclass(frozen=True)
class SeasonRanking:
    rows: list[Ranked]
    earlier_ranks: Mapping[int, int]  # before the latest night
    results: Mapping[int, Mapping[int, NightResult]]  # by night played, in order, and then by entry


def season_ranking(season: Competition) -> SeasonRanking:
    sittings = defaultdict(list)
    ordered = season.sittings.order_by("night__date", "night__time", "night_id", "pk")
    for night, pk, revision in ordered.values_list("night", "pk", "revision"):
        sittings[night or pk].append((pk, revision))
    nights = [_Night(pk, tuple(own), season.ranking) for pk, own in sittings.items()]
    results = dict(zip(sittings, _NIGHTS.many(nights, lambda missing: _read(season, missing)), strict=True))
    # The nights to come matter only to a minimum attendance.
    counts = season.min_nights and not season.is_finished
    to_come = season.nights.filter(sittings=None, is_closed=False).count() if counts else 0
    policy = Policy(season.best_nights, season.min_nights, tuple(season.tie_breaks))

    def ranked(counted: Sequence[_Night], to_come: int) -> list[Ranked]:
        def make() -> list[Ranked]:
            by_entry: Results = defaultdict(dict)
            for night in counted:
                for entry, result in results[night.pk].items():
                    by_entry[entry][night.pk] = result
            return rank(by_entry, policy, lambda entries: _meetings(entries, counted), to_come)

        return _RANKINGS.one((tuple(counted), policy, to_come), make)

    before = {row.entry: row.rank for row in ranked(nights[:-1], to_come + 1)}
    return SeasonRanking(ranked(nights, to_come), before, results)


def _sitting_ids(nights: Iterable[_Night]) -> list[int]:
    return [pk for night in nights for pk, _ in night.sittings]


def _read(season: Competition, nights: list[_Night]) -> dict[_Night, dict[int, NightResult]]:
    by_league = season.ranking == Competition.Ranking.LEAGUE_POINTS
    main, other = ("share", "points") if by_league else ("points", "share")
    period = "sitting__night" if season.is_season else "sitting"
    seats = Seat.objects.filter(table__sitting__in=_sitting_ids(nights)).exclude(left_after=0).order_by()
    sums = seats.values_list(f"table__{period}", "entry").annotate(
        score=Sum(main),
        other=Sum(other),
        games=Count("place"),
        finished=Sum(main, filter=Q(place__isnull=False), default=0),
        wins=Count("pk", filter=Q(place=1)),
        # Being left with nobody to play is a forced sit-out.
        sit_outs=Count(
            "pk",
            filter=Q(
                place=None, table__status="finished", table__rounds_played=0, table__stopped_early=False
            ),
        ),
    )
    results: Results = defaultdict(dict)
    for night, entry, *totals in sums:
        results[night][entry] = NightResult._make(totals)
    sit_outs = Sitting.sitting_out.through.objects.filter(sitting__in=_sitting_ids(nights))
    for night, entry in sit_outs.values_list(period, "entry"):
        result = results[night].get(entry, NightResult(0, 0, 0, 0, 0, 0))
        results[night][entry] = result._replace(sit_outs=result.sit_outs + 1)
    return {night: results[night.pk] for night in nights}


def _meetings(entries: list[int], nights: Sequence[_Night]) -> Iterable[Mapping[int, int]]:
    # 0 is no entry's id. It keeps the number of queries the same whether or not anyone is level.
    seats = Seat.objects.filter(entry__in=[0, *entries], place__isnull=False).order_by()
    counted = set(_sitting_ids(nights))
    tables: dict[int, dict[int, int]] = defaultdict(dict)
    for sitting, table, entry, place in seats.values_list("table__sitting", "table", "entry", "place"):
        if sitting in counted:
            tables[table][entry] = place or 0
    return tables.values()

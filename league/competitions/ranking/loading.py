"""Loading totals for the ranking. Each night is read once for each change to it, and no name is cached.

A sitting that belongs to no night, as in a round robin or a Swiss, counts as a night by itself.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.db import models
from django.db.models import Count, Q, Sum
from django.db.models.functions import Coalesce

from league.competitions.models import Competition, Seat, Sitting, Table
from league.core.cache import Cache
from league.planning.ranking import NightResult, Policy, Ranked, rank

#: By night and then by entry, or the other way round.
_Results = dict[int, dict[int, NightResult]]

# Both are sized in players' nights, of which a season of 500 players and 30 nights has 15,000.
_NIGHTS = Cache(100_000, len)
_RANKINGS = Cache(100_000, lambda ranked: 1 + sum(len(row.nights) for row in ranked))


class _NightKey(NamedTuple):
    """Everything that a night's cached results depend on."""

    pk: int
    sittings: tuple[tuple[int, int], ...]  # each one's id and revision
    by_league_points: bool


@dataclass(frozen=True)
class PointsRanking:
    rows: list[Ranked]
    earlier_ranks: Mapping[int, int]  # before the latest night
    results: Mapping[int, Mapping[int, NightResult]]  # by night played, in order, and then by entry

    @property
    def ranks(self) -> dict[int, int]:
        return {row.entry: row.rank for row in self.rows}


def points_ranking(competition: Competition) -> PointsRanking:
    nights = _nights_played(competition)
    loaded = _NIGHTS.get_many(nights, _read)
    results = {night.pk: by_entry for night, by_entry in zip(nights, loaded, strict=True)}
    policy = Policy(competition.best_nights, competition.min_nights, tuple(competition.tie_breaks))
    to_come = _nights_to_come(competition)

    earlier = _rank(nights[:-1], results, policy, to_come + 1)
    earlier_ranks = {row.entry: row.rank for row in earlier}
    return PointsRanking(_rank(nights, results, policy, to_come), earlier_ranks, results)


def _nights_played(competition: Competition) -> list[_NightKey]:
    by_night = defaultdict(list)
    sittings = competition.sittings.order_by("night__date", "night__time", "night_id", "pk")
    for night, pk, revision in sittings.values_list("night", "pk", "revision"):
        by_night[night or pk].append((pk, revision))
    return [_NightKey(pk, tuple(own), competition.ranks_on_league_points) for pk, own in by_night.items()]


def _nights_to_come(competition: Competition) -> int:
    """They matter only to a minimum attendance."""
    if not competition.min_nights or competition.is_finished:
        return 0
    return competition.nights.filter(sittings=None, is_closed=False).count()


def _rank(nights: Sequence[_NightKey], results: _Results, policy: Policy, to_come: int) -> list[Ranked]:
    def make() -> list[Ranked]:
        by_entry: _Results = defaultdict(dict)
        for night in nights:
            for entry, result in results[night.pk].items():
                by_entry[entry][night.pk] = result
        return rank(by_entry, policy, lambda entries: _meetings(entries, nights), to_come)

    return _RANKINGS.get((tuple(nights), policy, to_come), make)


def _sitting_ids(nights: Iterable[_NightKey]) -> list[int]:
    return [pk for night in nights for pk, _ in night.sittings]


def _read(nights: list[_NightKey]) -> dict[_NightKey, dict[int, NightResult]]:
    main, other = ("share", "points") if nights[0].by_league_points else ("points", "share")
    sittings = _sitting_ids(nights)
    # Being left with nobody to play is a forced sit-out.
    left_alone = Q(
        place=None, table__status=Table.Status.FINISHED, table__rounds_played=0, table__stopped_early=False
    )
    seats = Seat.objects.filter(table__sitting__in=sittings).exclude(left_after=0).order_by()
    sums = seats.values_list(_night_of("table__sitting"), "entry").annotate(
        score=Sum(main),
        other=Sum(other),
        games=Count("place"),
        finished_score=Sum(main, filter=Q(place__isnull=False), default=0),
        wins=Count("pk", filter=Q(place=1)),
        sit_outs=Count("pk", filter=left_alone),
    )
    results: _Results = defaultdict(dict)
    for night, entry, *totals in sums:
        results[night][entry] = NightResult(*totals)
    sit_outs = Sitting.sitting_out.through.objects.filter(sitting__in=sittings)
    for night, entry in sit_outs.values_list(_night_of("sitting"), "entry"):
        result = results[night].get(entry, NightResult())
        results[night][entry] = result._replace(sit_outs=result.sit_outs + 1)
    return {night: results[night.pk] for night in nights}


def _night_of(sitting_path: str) -> Coalesce:
    return Coalesce(f"{sitting_path}__night", sitting_path, output_field=models.BigIntegerField())


def _meetings(entries: list[int], nights: Sequence[_NightKey]) -> Iterable[Mapping[int, int]]:
    """The places of these entries at each finished table of these nights."""
    seats = Seat.objects.filter(entry__in=entries).order_by()
    counted = set(_sitting_ids(nights))
    tables: dict[int, dict[int, int]] = defaultdict(dict)
    for sitting, table, entry, place in seats.values_list("table__sitting", "table", "entry", "place"):
        if sitting in counted and place is not None:
            tables[table][entry] = place
    return tables.values()

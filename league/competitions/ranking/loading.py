"""Giving the ranking everything that it needs of a competition."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from django.db.models import Q

from league.competitions.models import SHARE_PARTS, Adjustment, Competition, Night, Seat, Table
from league.competitions.ranking.nights import NightKey, NightResults, nights_played, sitting_ids
from league.core.cache import Cache
from league.planning.ranking import Average, Extra, NightResult, Policy, Ranked, Score, rank

# It is sized in players' nights, of which a season of 500 players and 30 nights has 15,000.
# A row takes as much memory as ten of those.
_RANKINGS = Cache(120_000, lambda ranked: 1 + sum(10 + len(row.nights) for row in ranked))


class _Terms(NamedTuple):
    """What a ranking depends on, besides the results."""

    policy: Policy
    nights_left: frozenset[int]
    has_ended: bool
    withdrawn: frozenset[int]
    entries: frozenset[int] | None
    extras: tuple[tuple[int, Extra], ...]


class Scope(NamedTuple):
    """The part of a season to rank. By default it is the whole."""

    only_night: int | None = None
    without_night: int | None = None
    entries: frozenset[int] | None = None


WHOLE = Scope()


@dataclass(frozen=True)
class PointsRanking:
    rows: list[Ranked]
    earlier_ranks: Mapping[int, int]  # before the latest night
    results: Mapping[int, Mapping[int, NightResult]]  # by night played, in order, and then by entry
    adjustments: Mapping[int, Mapping[str, Decimal]]  # by entry, and then by kind

    @property
    def ranks(self) -> dict[int, int]:
        return {row.entry: row.rank for row in self.rows}


def points_ranking(competition: Competition, scope: Scope = WHOLE) -> PointsRanking:
    nights = nights_played(competition, scope.only_night, scope.without_night)
    adjustments, extras = ({}, {}) if scope.only_night else _adjustments(competition)
    min_nights = 0 if scope.only_night else competition.min_nights
    results = {key.pk: night.by_entry for key, night in nights.items()}
    has_ended = competition.is_finished
    if scope.only_night and not has_ended:
        has_ended = competition.nights.filter(pk=scope.only_night, is_closed=True).exists()
    terms = _Terms(
        policy=Policy(competition.best_nights, min_nights, tuple(competition.tie_breaks)),
        nights_left=_nights_left(competition, played=results),
        has_ended=has_ended,
        entries=scope.entries,
        extras=tuple(extras.items()),
        withdrawn=frozenset(competition.entries.filter(has_withdrawn=True).values_list("pk", flat=True)),
    )
    earlier_nights = dict(list(nights.items())[:-1])
    latest_night = list(results)[-1:]
    earlier_terms = terms._replace(nights_left=terms.nights_left.union(latest_night), has_ended=False)
    # Before a first night, extra points alone give nobody a rank to move from.
    earlier_rows = _ranked(earlier_nights, earlier_terms) if earlier_nights else []
    earlier_ranks = {row.entry: row.rank for row in earlier_rows}
    return PointsRanking(_ranked(nights, terms), earlier_ranks, results, adjustments)


def _adjustments(season: Competition) -> tuple[dict[int, dict[str, Decimal]], dict[int, Extra]]:
    """For each entry, its points of each kind, and what they all come to in the ranking's own units."""
    unit = Fraction(SHARE_PARTS, 100) if season.ranks_on_league_points else 1
    by_kind: dict[int, dict[str, Decimal]] = defaultdict(lambda: defaultdict(Decimal))
    extras: dict[int, Extra] = {}
    rows = Adjustment.objects.filter(entry__competition=season).values_list(
        "entry", "kind", "points", "nights"
    )
    for entry, kind, points, nights in rows:
        by_kind[entry][kind] += points
        worth = Fraction(-points if kind == Adjustment.Kind.PENALTY else points) * unit
        so_far = extras.get(entry, Extra())
        extras[entry] = Extra(so_far.score + worth, so_far.nights + nights)
    return dict(by_kind), extras


def _nights_left(season: Competition, played: Collection[int]) -> frozenset[int]:
    """The nights that someone could still attend. They matter only to a minimum attendance."""
    if not season.min_nights or season.is_finished:
        return frozenset()
    today = season.club.today()
    # A night can run past midnight.
    yesterday = today - timedelta(days=1)
    playing = Table.objects.filter(sitting__competition=season, status=Table.Status.PLAYING)
    with_games_in_play = set(playing.values_list("sitting__night", flat=True))
    nights = list(season.nights.all())
    # Any night before the latest that was played has gone by.
    latest = max((index for index, night in enumerate(nights) if night.pk in played), default=0)

    def can_be_attended(night: Night) -> bool:
        if night.pk in played:
            return night.date >= yesterday or night.pk in with_games_in_play
        return night.date >= today

    return frozenset(night.pk for night in nights[latest:] if not night.is_closed and can_be_attended(night))


def _ranked(nights: Mapping[NightKey, NightResults], terms: _Terms) -> list[Ranked]:
    def make() -> list[Ranked]:
        walkover_points = _mean([points for night in nights.values() for points in night.winning_scores])
        by_entry: dict[int, dict[int, NightResult]] = defaultdict(dict)
        provisional: dict[int, dict[int, list[Average]]] = defaultdict(dict)
        for key, night in nights.items():
            for entry, result in night.by_entry.items():
                by_entry[entry][key.pk] = (
                    _walkover(result, walkover_points, key) if result.walkovers else result
                )
            for entry, averages in night.sat_out.items():
                if not terms.has_ended and entry not in terms.withdrawn:
                    provisional[entry][key.pk] = averages
        extras = dict(terms.extras)
        if terms.entries is not None:
            by_entry = {entry: results for entry, results in by_entry.items() if entry in terms.entries}
            extras = {entry: extra for entry, extra in extras.items() if entry in terms.entries}
        return rank(
            by_entry, terms.policy, partial(_meetings, nights), terms.nights_left, provisional, extras
        )

    return _RANKINGS.get((tuple(nights), terms), make)


def _mean(scores: list[int]) -> Score:
    return Fraction(sum(scores), len(scores)) if scores else 0


def _walkover(result: NightResult, worth: Score, night: NightKey) -> NightResult:
    """Raise a walkover's tournament points to what it is worth. It is the entry's only result in its sitting."""
    if night.by_league_points:
        points = max(result.other, worth)
        return result._replace(other=points, finished_other=points)
    points = max(result.score, worth)
    return result._replace(score=points, finished_score=points)


def _meetings(nights: Collection[NightKey], entries: list[int]) -> Iterable[Mapping[int, int]]:
    """The places of these entries at each finished table of these nights."""
    counted = set(sitting_ids(nights))
    level = set(entries)
    # One night has fewer seats than its players have in the season, and a season's level players have fewer still.
    narrowest = Q(table__sitting__in=counted) if len(nights) == 1 else Q(entry__in=entries)
    seats = Seat.objects.filter(narrowest).order_by()
    tables: dict[int, dict[int, int]] = defaultdict(dict)
    for sitting, table, entry, place in seats.values_list("table__sitting", "table", "entry", "place"):
        if sitting in counted and entry in level and place is not None:
            tables[table][entry] = place
    return tables.values()

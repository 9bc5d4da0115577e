"""Loading a competition's results and adjustments, in the form that the ranking takes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from datetime import date, timedelta
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, partial
from itertools import islice
from typing import NamedTuple

from django.db.models import QuerySet

from league.competitions.models import SHARE_PARTS, Adjustment, Competition, Night, Table
from league.competitions.ranking.nights import NightKey, NightResults, nights_played
from league.core.cache import Cache
from league.planning.ranking import (
    Average,
    Extra,
    NightResult,
    Policy,
    Ranked,
    Score,
    rank,
    strengths_of_opponents,
)

# It is sized in players' nights, of which a season of 500 players and 30 nights has 15,000.
# A row takes as much memory as ten of those.
_RANKINGS = Cache(120_000, lambda ranked: 1 + sum(10 + len(row.nights) for row in ranked), has_words=False)
# Of the standings after earlier nights only the ranks are kept, since a season has so many.
_EARLIER_RANKS = Cache(500_000, lambda ranks: 1 + len(ranks), has_words=False)


class _Terms(NamedTuple):
    """What a ranking depends on, besides the results."""

    policy: Policy
    nights_left: frozenset[int]
    has_ended: bool
    withdrawn: frozenset[int]
    ranked_last: frozenset[int]
    entries: frozenset[int] | None
    extras: tuple[tuple[int, Extra], ...]


class Scope(NamedTuple):
    """The part of a season to rank. By default it is the whole."""

    only_night: int | None = None
    without_night: int | None = None
    entries: frozenset[int] | None = None


WHOLE = Scope()


class PointsRanking:
    """The ranking of a season, a round robin or a Swiss, as it is now and as it was after each night."""

    def __init__(self, competition: Competition, scope: Scope = WHOLE) -> None:
        self._competition = competition
        self._nights = nights_played(competition, scope.only_night, scope.without_night)
        self._given = [] if scope.only_night else list(adjustments_of(competition))
        #: By night played, in order, and then by entry.
        self.results = {key.pk: night.by_entry for key, night in self._nights.items()}
        #: By entry, and then by kind.
        self.adjustments = points_by_kind(self._given)
        self._terms = self._terms_now(scope)
        self.rows = _RANKINGS.get(
            (tuple(self._nights), self._terms), lambda: _rank(self._nights, self._terms)
        )

    def _terms_now(self, scope: Scope) -> _Terms:
        competition = self._competition
        min_nights = 0 if scope.only_night else competition.min_nights
        has_ended = competition.is_finished
        if scope.only_night and not has_ended:
            has_ended = competition.nights.filter(pk=scope.only_night, is_closed=True).exists()
        withdrawn = list(competition.entries.filter(has_withdrawn=True))
        return _Terms(
            policy=Policy(competition.best_nights, min_nights, tuple(competition.tie_breaks)),
            nights_left=_nights_left(competition, played=self.results),
            has_ended=has_ended,
            withdrawn=frozenset(entry.pk for entry in withdrawn),
            ranked_last=frozenset(entry.pk for entry in withdrawn if entry.has_given_up_its_rank),
            entries=scope.entries,
            extras=extras_from(competition, self._given),
        )

    @property
    def ranked_last(self) -> frozenset[int]:
        return self._terms.ranked_last

    def has_played(self, row: Ranked) -> bool:
        """Return whether an entry has finished a game here, or has brought results with it."""
        brought_forward = self.adjustments.get(row.entry, {}).get(Adjustment.Kind.BROUGHT_FORWARD)
        return row.total.has_a_result or bool(brought_forward)

    @property
    def ranks(self) -> dict[int, int]:
        return _ranks(self.rows)

    @cached_property
    def earlier_ranks(self) -> Mapping[int, int]:
        """The ranks before the latest night. Before a first night nobody has one."""
        count = len(self._nights) - 1
        return self.ranks_after(count) if count > 0 else {}

    def ranks_after(self, count: int) -> Mapping[int, int]:
        """Return the ranks as they were after the first `count` nights."""
        if count == len(self._nights):
            return self.ranks
        nights = dict(islice(self._nights.items(), count))
        played = list(self.results)
        given_by_then = [each for each in self._given if self._counts_by(each, played[count - 1])]
        terms = self._terms._replace(has_ended=False, extras=extras_from(self._competition, given_by_then))
        if terms.policy.min_nights:
            terms = terms._replace(nights_left=terms.nights_left.union(played[count:]))
        return _EARLIER_RANKS.get((tuple(nights), terms), lambda: _ranks(_rank(nights, terms)))

    def _counts_by(self, adjustment: Adjustment, night: int) -> bool:
        return adjustment.counts_from is None or adjustment.counts_from <= self._dates[night]

    @cached_property
    def _dates(self) -> dict[int, date]:
        return dict(self._competition.nights.values_list("pk", "date"))


def _ranks(rows: list[Ranked]) -> dict[int, int]:
    return {row.entry: row.rank for row in rows}


def _nights_left(season: Competition, played: Collection[int]) -> frozenset[int]:
    """Return the ids of the nights that someone could still attend. They matter only to a minimum attendance."""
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


def _rank(nights: Mapping[NightKey, NightResults], terms: _Terms) -> list[Ranked]:
    walkover_points = _mean([points for night in nights.values() for points in night.winning_scores])
    by_entry: dict[int, dict[int, NightResult]] = defaultdict(dict)
    provisional: dict[int, dict[int, list[Average]]] = defaultdict(dict)
    for key, night in nights.items():
        for entry, result in night.by_entry.items():
            by_entry[entry][key.pk] = _walkover(result, walkover_points, key) if result.walkovers else result
        for entry, averages in night.sat_out.items():
            if not terms.has_ended and entry not in terms.withdrawn:
                provisional[entry][key.pk] = averages
    strengths = {}
    if "opponents" in terms.policy.tie_breaks:
        pairings = (pairing for night in nights.values() for pairing in night.pairings())
        strengths = strengths_of_opponents(by_entry, pairings)
    extras = dict(terms.extras)
    if terms.entries is not None:
        by_entry = {entry: results for entry, results in by_entry.items() if entry in terms.entries}
        extras = {entry: extra for entry, extra in extras.items() if entry in terms.entries}
    meetings = partial(_meetings, nights.values())
    return rank(
        by_entry, terms.policy, meetings, terms.nights_left, provisional, extras, terms.ranked_last, strengths
    )


def _mean(scores: list[int]) -> Score:
    return Fraction(sum(scores), len(scores)) if scores else 0


def _walkover(result: NightResult, worth: Score, night: NightKey) -> NightResult:
    """Raise a walkover's tournament points to what it is worth. It is the entry's only result in its sitting."""
    if night.by_league_points:
        points = max(result.other, worth)
        return result._replace(other=points, finished_other=points)
    points = max(result.score, worth)
    return result._replace(score=points, finished_score=points)


def _meetings(nights: Iterable[NightResults], entries: list[int]) -> Iterator[Mapping[int, int]]:
    """Yield the places of these entries at each finished table at which two or more of them sat."""
    level = set(entries)
    for night in nights:
        for places in night.places.values():
            met = level.intersection(places)
            if len(met) > 1:
                yield {entry: places[entry] for entry in met}


def adjustments_of(season: Competition) -> QuerySet[Adjustment]:
    return Adjustment.objects.filter(entry__competition=season).defer("reason")


def points_by_kind(adjustments: Iterable[Adjustment]) -> dict[int, dict[str, Decimal]]:
    """Add up each entry's points of each kind."""
    by_kind: dict[int, dict[str, Decimal]] = defaultdict(lambda: defaultdict(Decimal))
    for each in adjustments:
        by_kind[each.entry_id][each.kind] += each.points
    return dict(by_kind)


def extras_from(season: Competition, adjustments: Iterable[Adjustment]) -> tuple[tuple[int, Extra], ...]:
    """Add up what each entry has been given, in the ranking's own units."""
    unit = Fraction(SHARE_PARTS, 100) if season.ranks_on_league_points else 1
    extras: dict[int, Extra] = {}
    for each in adjustments:
        points = -each.points if each.kind == Adjustment.Kind.PENALTY else each.points
        so_far = extras.get(each.entry_id, Extra())
        extras[each.entry_id] = Extra(so_far.score + Fraction(points) * unit, so_far.nights + each.nights)
    return tuple(extras.items())

"""Reading each night's results from its seats. A night is read once for each change to it, and no name is cached.

A sitting that belongs to no night, as in a round robin or a Swiss, counts as a night by itself.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import permutations
from typing import Any, NamedTuple

from django.db import models
from django.db.models import Count, Max, Q, Subquery, Sum
from django.db.models.functions import Coalesce

from league.competitions.models import SHARE_PARTS, Competition, Entry, ImportedScore, Seat, Sitting, Table
from league.competitions.models.tables import HAS_SCORES
from league.core.cache import Cache
from league.planning.ranking import Average, NightResult, average_game

_RANKED_SEATS = Seat.objects.filter(entry__is_guest=False).order_by()
_IS_ABSENT = Q(outcome=Seat.Outcome.ABSENT)
_COUNTS_AS_GAME = Q(place__isnull=False) & ~_IS_ABSENT


class NightKey(NamedTuple):
    """Everything that a night's cached results depend on."""

    pk: int
    sittings: tuple[tuple[int, int], ...]  # each one's id and revision
    by_league_points: bool
    counts_sit_outs: bool


@dataclass
class NightResults:
    by_entry: dict[int, NightResult] = field(default_factory=dict)
    #: For each entry that sat out, the average game of each sitting in which it did.
    sat_out: dict[int, list[Average]] = field(default_factory=lambda: defaultdict(list))
    #: In a bracket, the winner's tournament points at each table that was played to an end.
    winning_scores: list[int] = field(default_factory=list)
    #: For each finished table, its places by entry.
    places: dict[int, dict[int, int]] = field(default_factory=lambda: defaultdict(dict))
    #: Each table and entry of a night's team games, with the entry's partner there.
    partners: dict[tuple[int, int], int] = field(default_factory=dict)

    def pairings(self) -> Iterator[tuple[int, int]]:
        """Yield each entry with each of its opponents at a finished table."""
        for table, places in self.places.items():
            for entry, other in permutations(places, 2):
                if self.partners.get((table, entry)) != other:
                    yield entry, other


# It is sized in players' nights, of which a season of 500 players and 30 nights has 15,000.
_NIGHTS = Cache(100_000, lambda night: 1 + len(night.by_entry), has_words=False)


def nights_played(
    competition: Competition, only: int | None, without: int | None
) -> dict[NightKey, NightResults]:
    """In order."""
    by_night = defaultdict(list)
    sittings = competition.sittings.order_by("night__date", "night__time", "night_id", "pk")
    for night, pk, revision in sittings.values_list("night", "pk", "revision"):
        if (only is None or night == only) and (without is None or night != without):
            by_night[night or pk].append((pk, revision))
    not_reached = _sittings_not_reached(competition)
    keys = [
        NightKey(pk, tuple(own), competition.ranks_on_league_points, counts_sit_outs=pk not in not_reached)
        for pk, own in by_night.items()
    ]
    return dict(zip(keys, _NIGHTS.get_many(keys, _read), strict=True))


def _sittings_not_reached(competition: Competition) -> set[int]:
    """A round robin is seated in advance, and its sit-outs must not be scored before their turn."""
    tables = Table.objects.filter(sitting__competition=competition, sitting__night=None).order_by()
    current = (
        tables.filter(status=Table.Status.PLAYING).order_by("sitting__number").values("sitting__number")[:1]
    )
    later = tables.filter(sitting__number__gt=Subquery(current))
    begun_by_sitting = later.values_list("sitting").annotate(begun=Count("pk", filter=HAS_SCORES))
    return {sitting for sitting, begun in begun_by_sitting if begun == 0}


def _read(nights: list[NightKey]) -> dict[NightKey, NightResults]:
    read = {night: NightResults() for night in nights}
    night_of = {sitting: night for night in nights for sitting, _ in night.sittings}
    by_pk = {night.pk: read[night] for night in nights}
    sums = _sums(by_league_points=nights[0].by_league_points)
    seats = _RANKED_SEATS.filter(table__sitting__in=night_of)
    in_a_bracket = Q(table__sitting__night=None)

    night_id = Coalesce("table__sitting__night", "table__sitting", output_field=models.BigIntegerField())
    counted = seats.filter(in_a_bracket | ~_IS_ABSENT)
    for night, entry, *totals in counted.values_list(night_id, "entry").annotate(**sums):
        by_pk[night].by_entry[entry] = NightResult(**dict(zip(sums, totals, strict=True)))

    for sitting, scores in _imported_scores(list(night_of)).items():
        key = night_of[sitting]
        read[key].by_entry = _imported_results(scores, by_league_points=key.by_league_points)

    sit_outs = _sit_outs([sitting for sitting, night in night_of.items() if night.counts_sit_outs])
    averages = _sitting_averages({sitting for sitting, _ in sit_outs}, sums)
    for sitting, entry in sit_outs:
        results = read[night_of[sitting]]
        results.sat_out[entry].append(averages.get(sitting, Average()))
        result = results.by_entry.get(entry, NightResult())
        results.by_entry[entry] = result._replace(sit_outs=result.sit_outs + 1)

    for sitting, entry in _missed(list(night_of)):
        # A sitting that has since been drawn again may have found them a place.
        read[night_of[sitting]].by_entry.setdefault(entry, NightResult(absences=1))

    placed = seats.filter(place__isnull=False).values_list("table__sitting", "table", "entry", "place")
    for sitting, table, entry, place in placed:
        assert place is not None
        read[night_of[sitting]].places[table][entry] = place

    for sitting, table, entry, partner in _partners(list(night_of)):
        read[night_of[sitting]].partners[table, entry] = partner

    winners = seats.filter(in_a_bracket, won=True, outcome=Seat.Outcome.PLAYED)
    for sitting, _, points in winners.values_list("table__sitting", "table").annotate(best=Max("points")):
        read[night_of[sitting]].winning_scores.append(points)
    return read


def _imported_scores(sittings: list[int]) -> dict[int, dict[int, int]]:
    """Return the tournament points by sitting, and then by entry."""
    found: dict[int, dict[int, int]] = defaultdict(dict)
    scores = ImportedScore.objects.filter(sitting__in=sittings).order_by()
    for sitting, entry, points in scores.values_list("sitting", "entry", "points"):
        found[sitting][entry] = points
    return found


def _imported_results(scores: dict[int, int], *, by_league_points: bool) -> dict[int, NightResult]:
    """An imported night is worth the league points of one game, at one table with everyone who came."""
    in_order = sorted(scores.values())
    others = len(in_order) - 1
    results = {}
    for entry, points in scores.items():
        # Each one beaten counts two halves, and each one level counts one.
        halves = bisect_left(in_order, points) + bisect_right(in_order, points) - 1
        share = Fraction(SHARE_PARTS * halves, 2 * others) if others else Fraction(SHARE_PARTS)
        if by_league_points:
            results[entry] = NightResult(share, points, imported=1)
        else:
            results[entry] = NightResult(points, share, imported=1)
    return results


def _partners(sittings: list[int]) -> Iterator[tuple[int, int, int, int]]:
    """Yield the sitting, the table, an entry and the one opposite. In a bracket a pair is one entry already."""
    in_pairs = Table.objects.filter(sitting__in=sittings, sitting__night__isnull=False, options__teams=True)
    seated = defaultdict(list)
    seats = Seat.objects.filter(table__in=in_pairs)
    for sitting, table, entry in seats.values_list("table__sitting", "table", "entry"):
        seated[sitting, table].append(entry)
    for (sitting, table), entries in seated.items():
        for index, entry in enumerate(entries):
            yield sitting, table, entry, entries[index - len(entries) // 2]


def _sums(*, by_league_points: bool) -> dict[str, Any]:
    """The database's sums for the fields of a `NightResult`."""
    main, other = ("share", "points") if by_league_points else ("points", "share")
    return {
        "score": Sum(main),
        "other": Sum(other),
        "games": Count("pk", filter=_COUNTS_AS_GAME),
        "finished_score": Sum(main, filter=_COUNTS_AS_GAME, default=0),
        "wins": Count("pk", filter=Q(won=True)),
        "finished_other": Sum(other, filter=_COUNTS_AS_GAME, default=0),
        "absences": Count("pk", filter=_IS_ABSENT & Q(table__status=Table.Status.FINISHED)),
        "walkovers": Count("pk", filter=Q(outcome=Seat.Outcome.WALKOVER)),
    }


def _sit_outs(sittings: list[int]) -> list[tuple[int, int]]:
    """The sitting and the entry of each: those who were given no seat, and those who had nobody to play."""
    unseated = Sitting.sitting_out.through.objects.filter(sitting__in=sittings)
    unopposed = _RANKED_SEATS.filter(table__sitting__in=sittings, outcome=Seat.Outcome.SAT_OUT)
    return [*unseated.values_list("sitting", "entry"), *unopposed.values_list("table__sitting", "entry")]


def _missed(sittings: list[int]) -> list[tuple[int, int]]:
    """Return the sitting and the entry of each absence that has no seat, because the entry was not in the field."""
    missed = Entry.missed_sittings.through.objects.filter(sitting__in=sittings)
    return list(missed.values_list("sitting", "entry"))


def _sitting_averages(sittings: set[int], sums: dict[str, Any]) -> dict[int, Average]:
    """Of the games that were really played."""
    outcomes = (Seat.Outcome.PLAYED, Seat.Outcome.LEFT)
    seats = _RANKED_SEATS.filter(table__sitting__in=sittings, outcome__in=outcomes)
    averages = {}
    for totals in seats.values("table__sitting").annotate(**sums):
        sitting = totals.pop("table__sitting")
        averages[sitting] = average_game(NightResult(**totals))
    return averages

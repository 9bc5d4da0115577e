"""What points brought forward, bonuses and penalties come to in the ranking."""

from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

from django.db.models import QuerySet

from league.competitions.models import SHARE_PARTS, Adjustment, Competition
from league.planning.ranking import Extra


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

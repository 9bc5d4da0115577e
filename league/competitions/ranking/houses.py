"""Adding up the scores of each house's members."""

from collections import Counter, defaultdict
from fractions import Fraction
from typing import NamedTuple

from games.scoring import shared_places
from league.clubs.models import House
from league.competitions.models import SHARE_PARTS, Competition
from league.competitions.ranking.loading import WHOLE, PointsRanking, Scope

_IN_POINTS = (Competition.Format.ROUND_ROBIN, Competition.Format.SWISS)


class HouseStanding(NamedTuple):
    rank: int
    house: House
    total: float
    #: For each member who played.
    average: float
    played: int


def has_houses(competition: Competition) -> bool:
    """Return whether it is of a kind that can rank houses: one that gives single players points of their own."""
    if competition.format == Competition.Format.SEASON:
        return True
    is_of_single_people = not competition.has_bots and not competition.rules.teams
    return competition.format in _IN_POINTS and is_of_single_people and not competition.is_group


def house_standings(competition: Competition, scope: Scope = WHOLE) -> list[HouseStanding]:
    """Return the houses that have anyone in it, best first. Tiers are added together."""
    houses = competition.club.houses.in_bulk() if has_houses(competition) else {}
    totals: dict[int, Fraction] = defaultdict(Fraction)
    played: Counter[int] = Counter()
    for tier in competition.tiers if houses else ():
        house_of = {entry: house for entry, house in _house_by_entry(tier).items() if house in houses}
        totals.update({house: totals[house] for house in house_of.values()})
        ranking = PointsRanking(tier, scope)
        unit = Fraction(100, SHARE_PARTS) if tier.ranks_on_league_points else 1
        for row in ranking.rows:
            if row.entry in house_of:
                totals[house_of[row.entry]] += row.score * unit
                # A game in play may already have given them points.
                played[house_of[row.entry]] += ranking.has_played(row) or any(row.nights.values())
    averages = {pk: total / played[pk] if played[pk] else Fraction() for pk, total in totals.items()}
    figures = averages if competition.house_ranking == Competition.HouseRanking.AVERAGE else totals
    # A house in which nobody has played comes behind one whose members scored nothing.
    ranks = shared_places([(figures[pk], played[pk] > 0) for pk in totals])
    rows = [
        HouseStanding(rank, houses[pk], float(totals[pk]), float(averages[pk]), played[pk])
        for pk, rank in zip(totals, ranks, strict=True)
    ]
    return sorted(rows, key=lambda row: (row.rank, row.house.pk))


def _house_by_entry(competition: Competition) -> dict[int, int]:
    rows = competition.entries.values_list("pk", "groupings_are_fixed", "house", "player__house")
    return {
        pk: kept if is_fixed or competition.is_finished else present for pk, is_fixed, kept, present in rows
    }


def winning_houses(competition: Competition) -> list[House]:
    """Return the houses that are first in a finished competition. Of tiers, the top one has the title."""
    tiers = competition.tiers
    if competition != tiers[0] or not all(tier.is_finished for tier in tiers):
        return []
    return [row.house for row in house_standings(competition) if row.rank == 1 and row.played]

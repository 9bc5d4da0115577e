"""Standings and histories, from the totals saved on seats."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Max, Q, QuerySet, Sum

from games.scoring import shared_places
from league.clubs.models import Player
from league.competitions.models import SHARE_PARTS, Competition, Entry, Seat
from league.competitions.sheets import named_seats


@dataclass(frozen=True)
class Standing:
    rank: int
    entry: Entry
    played: int  # finished games, or series
    wins: int  # a shared first place counts
    tournament_points: int
    league_points: float


def how_it_ranks(competition: Competition) -> str:
    if competition.format == Competition.Format.KNOCKOUT:
        return "Ranked by how far each entry got; those who went out at the same step share a rank."
    if competition.ranking == Competition.Ranking.LEAGUE_POINTS:
        return (
            "Ranked by league points, added up over finished games: each game gives the share of opponents "
            "beaten, out of 100, and a tie counts half."
        )
    return (
        "Ranked by tournament points, added up over all games: clearing a layout scores its size, "
        "so ten cards score 10."
    )


def standings(competition: Competition) -> list[Standing]:
    seats = Seat.objects.filter(entry__competition=competition).order_by().values("entry")
    sums: dict[str, Any] = {
        "played": Count("place"),
        "wins": Count("pk", filter=Q(place=1)),
        "total": Sum("points"),
        "shares": Sum("share"),
    }
    is_bracket = competition.format == Competition.Format.KNOCKOUT
    if is_bracket:
        sums["out_in"] = Max("table__sitting__number", filter=Q(place__gt=1))
        sums["final_place"] = Max("place", filter=Q(table__sitting__number=competition.sittings.count()))
    totals = {row["entry"]: row for row in seats.annotate(**sums)}

    def key(row: dict[str, Any]) -> Any:
        if is_bracket:
            return (row["out_in"] is None, row["out_in"] or 0, -(row["final_place"] or 0))
        return row["shares" if competition.ranking == Competition.Ranking.LEAGUE_POINTS else "total"]

    entries = [
        each for each in competition.entries.select_related("player", "version__bot") if each.pk in totals
    ]
    rows = [totals[entry.pk] for entry in entries]
    ranked = [
        Standing(rank, entry, row["played"], row["wins"], row["total"], 100 * row["shares"] / SHARE_PARTS)
        for rank, entry, row in zip(shared_places(list(map(key, rows))), entries, rows, strict=True)
    ]
    return sorted(ranked, key=lambda standing: standing.rank)


def history(player: Player) -> QuerySet[Seat]:
    """Every seat that a player has taken, latest first, with the others at each table."""
    return (
        Seat.objects.filter(entry__player=player)
        .select_related("table__sitting__night", "table__sitting__competition")
        .prefetch_related(named_seats("table__seats"))
        .order_by("-table__sitting__night__date", "-table__sitting")
    )

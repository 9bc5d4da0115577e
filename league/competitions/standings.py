"""Standings as people read them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.db.models import Count, Max, Q, Sum

from games.scoring import shared_places
from league.competitions.models import SHARE_PARTS, Competition, Entry, Seat
from league.competitions.season_ranking import SeasonRanking, season_ranking
from league.planning.ranking import Ranked, Score


class NightScore(NamedTuple):
    night: int
    score: float
    counts: bool
    sit_outs: int


@dataclass(frozen=True)
class Standing:
    rank: int
    entry: Entry
    played: int  # finished games, or series
    wins: int  # a shared first place counts
    tournament_points: int
    league_points: float
    score: float = 0  # what a season ranks on, after best nights and sit-outs
    movement: int | None = None  # places gained since the night before
    separated_by: Sequence[str] = ()
    qualified: bool = True
    nights_short: int = 0
    nights: list[NightScore] = field(default_factory=list)


def tie_break_words(competition: Competition) -> dict[str, str]:
    by_league = competition.ranking == Competition.Ranking.LEAGUE_POINTS
    return {
        "wins": "wins",
        "head_to_head": "head-to-head",
        "other_points": "tournament points" if by_league else "league points",
        "best_night": "best night",
        "nights": "nights attended",
    }


def how_it_ranks(competition: Competition) -> str:
    """One sentence."""
    if competition.format == Competition.Format.KNOCKOUT:
        return "Ranked by how far each entry got; those who went out at the same step share a rank."
    best = competition.best_nights
    over = "all games" if not best else f"each player's best {f'{best} nights' if best > 1 else 'night'}"
    if competition.ranking == Competition.Ranking.LEAGUE_POINTS:
        return (
            f"Ranked by league points, added up over {over}: a finished game gives the share of opponents "
            "beaten, out of 100, and a tie counts half."
        )
    return f"Ranked by tournament points, added up over {over}: clearing a layout scores one for each card."


def small_print(season: Competition) -> list[str]:
    """The rest of a season's ranking rules."""
    words = tie_break_words(season)
    order = ", then ".join(words[tie_break] for tie_break in season.tie_breaks)
    lines = [
        f"Ties are broken by {order}. Players who are still level share a rank."
        if order
        else "Level players share a rank.",
        "Sitting out for want of a seat scores the player's own average game. An absence scores nothing.",
    ]
    if season.min_nights:
        lines.append(f"Those who cannot reach {season.min_nights} nights rank below those who can.")
    return lines


def in_points(season: Competition, score: Score) -> float:
    return float(score * 100 / SHARE_PARTS if season.ranking == Competition.Ranking.LEAGUE_POINTS else score)


class Standings(Sequence[Standing]):
    """A season's rows, best first and level ones by name. Only those that are asked for are built."""

    def __init__(self, season: Competition) -> None:
        self._season = season
        self.ranking: SeasonRanking = season_ranking(season)
        names = dict(season.entries.values_list("pk", "player__public_name"))
        # An entry can have been merged away since the ranking was read.
        rows = (row for row in self.ranking.rows if row.entry in names)
        self._rows = sorted(rows, key=lambda row: (row.rank, names[row.entry]))

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Any:
        return iter(self[:])

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, int):
            return self._build([self._rows[index]])[0]
        return self._build(self._rows[index])

    def of_entry(self, entry: int) -> Standing | None:
        return next(iter(self._build([row for row in self._rows if row.entry == entry])), None)

    def _build(self, rows: list[Ranked]) -> list[Standing]:
        season, ranking, words = self._season, self.ranking, tie_break_words(self._season)
        entries = Entry.objects.select_related("player").in_bulk([row.entry for row in rows])
        by_league = season.ranking == Competition.Ranking.LEAGUE_POINTS
        built = []
        for row in rows:
            results, counted = ranking.results[row.entry], set(row.counted)
            main = sum(result.score for result in results.values())
            points, shares = (row.other, main) if by_league else (main, row.other)
            earlier = ranking.earlier_ranks.get(row.entry)
            nights = [
                NightScore(
                    night, in_points(season, row.nights[night]), night in counted, results[night].sit_outs
                )
                for night in ranking.nights
                if night in results
            ]
            built.append(
                Standing(
                    row.rank,
                    entries[row.entry],
                    row.games,
                    row.wins,
                    points,
                    100 * shares / SHARE_PARTS,
                    score=in_points(season, row.score),
                    movement=earlier and earlier - row.rank,
                    separated_by=[words[tie_break] for tie_break in row.separated_by],
                    qualified=row.qualified,
                    nights_short=max(0, season.min_nights - len(nights)),
                    nights=nights,
                )
            )
        return built


def standings(competition: Competition) -> Sequence[Standing]:
    if competition.format == Competition.Format.SEASON:
        return Standings(competition)
    seats = Seat.objects.filter(entry__competition=competition).order_by().values("entry")
    sums: dict[str, Any] = {
        "played": Count("place"),
        "wins": Count("pk", filter=Q(place=1)),
        "total": Sum("points"),
        "shares": Sum("share"),
        "out_in": Max("table__sitting__number", filter=Q(place__gt=1)),
        "final_place": Max("place", filter=Q(table__sitting__number=competition.sittings.count())),
    }
    totals = {row["entry"]: row for row in seats.annotate(**sums)}

    def key(row: dict[str, Any]) -> Any:
        return (row["out_in"] is None, row["out_in"] or 0, -(row["final_place"] or 0))

    entries = [
        each for each in competition.entries.select_related("player", "version__bot") if each.pk in totals
    ]
    rows = [totals[entry.pk] for entry in entries]
    ranked = [
        Standing(rank, entry, row["played"], row["wins"], row["total"], 100 * row["shares"] / SHARE_PARTS)
        for rank, entry, row in zip(shared_places(list(map(key, rows))), entries, rows, strict=True)
    ]
    return sorted(ranked, key=lambda standing: standing.rank)

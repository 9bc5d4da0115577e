"""Standings as people read them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from games.scoring import shared_places
from league.competitions.models import SHARE_PARTS, Competition, Entry, Seat, Table
from league.competitions.season_ranking import SeasonRanking, season_ranking
from league.competitions.shapes import fixtures_of
from league.planning.elimination import Side, exits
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
    if competition.is_elimination:
        return "Ranked by how far each entry got; those who went out at the same step share a rank."
    if competition.has_bots:
        return "Ranked by league points: each series gives the share of opponents placed below, out of 100."
    best = competition.best_nights
    over = "all games" if not best else f"each player's best {f'{best} nights' if best > 1 else 'night'}"
    if competition.ranking == Competition.Ranking.LEAGUE_POINTS:
        return (
            f"Ranked by league points, added up over {over}: a finished game gives the share of opponents "
            "beaten, out of 100, and a tie counts half."
        )
    return f"Ranked by tournament points, added up over {over}: clearing a layout scores its size."


def small_print(season: Competition) -> list[str]:
    """The rest of a season's ranking rules."""
    if season.is_elimination:
        return []
    words = tie_break_words(season)
    order = ", then ".join(words[tie_break] for tie_break in season.tie_breaks)
    lines = [
        f"Ties are broken by {order}. Those still level share a rank."
        if order
        else "Those level share a rank.",
        "A forced sit-out scores that entry's own average."
        if season.has_bots
        else "Sitting out for want of a seat scores the player's own average game. An absence scores nothing.",
    ]
    if season.min_nights:
        lines.append(f"Those who cannot reach {season.min_nights} nights rank below those who can.")
    return lines


def in_points(season: Competition, score: Score) -> float:
    return float(score * 100 / SHARE_PARTS if season.ranking == Competition.Ranking.LEAGUE_POINTS else score)


class Standings(Sequence[Standing]):
    """Rows, best first, and level ones by name or in a bracket by seeding. Only those asked for are built."""

    def __init__(self, season: Competition) -> None:
        self._season = season
        self.ranking: SeasonRanking = season_ranking(season)
        names = dict(
            season.entries.values_list("pk", "player__public_name" if season.is_season else "seeding")
        )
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

    def _build(self, rows: list[Ranked]) -> list[Standing]:
        season, ranking, words = self._season, self.ranking, tie_break_words(self._season)
        entries = Entry.objects.select_related("player", "partner", "version__bot").in_bulk(
            [row.entry for row in rows]
        )
        by_league = season.ranking == Competition.Ranking.LEAGUE_POINTS
        built = []
        for row in rows:
            results, counted = (
                {night: ranking.results[night][row.entry] for night in row.nights},
                set(row.counted),
            )
            main = sum(result.score for result in results.values())
            points, shares = (row.other, main) if by_league else (main, row.other)
            earlier = ranking.earlier_ranks.get(row.entry)
            nights = [
                NightScore(
                    night, in_points(season, row.nights[night]), night in counted, results[night].sit_outs
                )
                for night in results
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
                    movement=earlier - row.rank if earlier and season.is_season else None,
                    separated_by=[words[tie_break] for tie_break in row.separated_by],
                    qualified=row.qualified,
                    nights_short=max(0, season.min_nights - len(nights)),
                    nights=nights if season.is_season else [],
                )
            )
        return built


def standings(competition: Competition) -> Sequence[Standing]:
    if not competition.is_elimination:
        return Standings(competition)
    if competition.status == Competition.Status.OPEN:
        return []
    entries = list(competition.entries.select_related("player", "partner", "version__bot"))
    seeds = [entry.pk for entry in entries]
    tables = Table.objects.filter(sitting__competition=competition).values_list(
        "sitting__number", "number", "order"
    )
    results = {(sitting, number): order for sitting, number, order in tables if order}
    fixtures = fixtures_of(competition, len(entries))
    seats = Seat.objects.filter(entry__competition=competition).order_by("table_id")
    played = defaultdict(list)
    for seat in seats:
        played[seat.entry_id].append(seat)
    keys = dict.fromkeys(seeds, (len(fixtures) + 9, 0))
    for pk, fixture in exits(fixtures, seeds, results):
        # Only at the final table does the place among those who lost count.
        keys[pk] = (fixture.stage, -(played[pk][-1].place or 0) if fixture.side == Side.FINAL else 0)
    wins = Counter(order[0] for order in results.values())
    rows = []
    for rank, entry in zip(shared_places(list(keys.values())), entries, strict=True):
        own = played[entry.pk]
        totals = sum(seat.points for seat in own), sum(seat.league_points for seat in own)
        rows.append(Standing(rank, entry, sum(bool(seat.place) for seat in own), wins[entry.pk], *totals))
    return sorted(rows, key=lambda row: row.rank)


def champion(bracket: Competition, rows: Sequence[Standing]) -> Entry | None:
    """Of those who share first rank in a finished round robin or Swiss, the highest seed."""
    return rows[0].entry if rows and bracket.is_finished and not bracket.is_season else None

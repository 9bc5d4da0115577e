"""How standings that add up points are ranked, in words."""

from typing import NamedTuple

from league.competitions.models import Competition
from league.competitions.ranking.notes import tie_break_words

LEAGUE_POINTS = (
    "A game gives you 100 league points if you beat everyone at your table, 50 if you beat half of them, "
    "and 0 if you come last."
)
IMPORTED_NIGHTS = (
    "An imported night has no tables, games or wins. In league points it counts as one game against everyone who came: "
    "100 for the highest score, and 0 for the lowest."
)
SIT_OUTS = (
    "Sitting out scores your own average game. A night's results use your average on that night, "
    "and the season's standings use your average over the whole season, so the two can differ."
)


class _Sentences(NamedTuple):
    all_games: str
    best_night: str
    best_nights: str


_BY_TOURNAMENT_POINTS = _Sentences(
    "Ranked by tournament points, added up over all games: clearing a layout scores its size.",
    "Ranked by tournament points, added up over each player's best night: clearing a layout scores its size.",
    "Ranked by tournament points, added up over each player's best {count} nights: clearing a layout scores its size.",
)
_BY_LEAGUE_POINTS = _Sentences(
    f"Ranked by league points, added up over all games. {LEAGUE_POINTS}",
    f"Ranked by league points, added up over each player's best night. {LEAGUE_POINTS}",
    f"Ranked by league points, added up over each player's best {{count}} nights. {LEAGUE_POINTS}",
)


def how_points_rank(competition: Competition) -> str:
    if competition.has_bots:
        return "Ranked by league points: each series gives the share of opponents placed below, out of 100."
    sentences = _BY_LEAGUE_POINTS if competition.ranks_on_league_points else _BY_TOURNAMENT_POINTS
    if not competition.best_nights:
        return sentences.all_games
    if competition.best_nights == 1:
        return sentences.best_night
    return sentences.best_nights.format(count=competition.best_nights)


def how_games_score(competition: Competition) -> list[str]:
    if not competition.ranks_on_league_points:
        return []
    return [
        "Tournament points decide each game: clearing a layout scores its size.",
        "League points come when the game is over, and finishing level with someone counts as half beating them.",
    ]


def how_ties_are_broken(competition: Competition) -> list[str]:
    if not competition.tie_breaks:
        return ["Those level share a rank."]
    words = tie_break_words(competition)
    order = ", then ".join(words[tie_break] for tie_break in competition.tie_breaks)
    lines = [f"Ties are broken by {order}. Those still level share a rank."]
    if "head_to_head" in competition.tie_breaks:
        lines.append("Head-to-head counts only if all those level have met.")
    if "opponents" in competition.tie_breaks:
        lines.append("Strength of opponents is what the people you have played score in an average game.")
    return lines

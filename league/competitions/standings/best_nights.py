"""Each player's best night, by the figure that the night's own results give."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from league.competitions.models import Competition
from league.competitions.ranking.nights import nights_played
from league.competitions.ranking.notes import in_ranking_points
from league.planning.ranking import NightResult, score_of_one_night


class NightFigure(NamedTuple):
    """The higher, the better the night."""

    score: float
    #: These break a tie on league points, since every winner of a night's only game has 100.
    tournament_points: int


def best_nights(
    seasons: Iterable[Competition], *, player: int | None = None, without: Collection[int] = ()
) -> dict[str, dict[int, NightFigure]]:
    """Return the best night by ranking, and then by player, since the two kinds of points cannot be compared.

    `player` limits it to one person. `without` has the ids of nights to leave out.
    """
    found: dict[str, dict[int, NightFigure]] = {}
    for season in seasons:
        entries = season.entries.filter(player=player) if player else season.entries.exclude(player=None)
        player_of = dict(entries.values_list("pk", "player"))
        for key, night in nights_played(season, None, None).items():
            if key.pk in without:
                continue
            for entry in player_of.keys() & night.by_entry.keys():
                figure = _figure(season, night.by_entry[entry])
                if figure.score:
                    best = found.setdefault(season.ranking, {})
                    best[player_of[entry]] = max(figure, best.get(player_of[entry], figure))
    return found


def _figure(season: Competition, result: NightResult) -> NightFigure:
    score = in_ranking_points(season, score_of_one_night(result))
    return NightFigure(score, int(result.other) if season.ranks_on_league_points else 0)

"""Each player's best night, by the figure that the night's own results give."""

from collections.abc import Collection, Iterable

from league.competitions.models import Competition
from league.competitions.ranking.nights import nights_played
from league.competitions.ranking.notes import in_ranking_points
from league.planning.ranking import score_of_one_night


def best_nights(
    seasons: Iterable[Competition], *, player: int | None = None, without: Collection[int] = ()
) -> dict[str, dict[int, float]]:
    """Return the best score by ranking, and then by player, since the two kinds of points cannot be compared.

    `player` limits it to one person. `without` has the ids of nights to leave out.
    """
    found: dict[str, dict[int, float]] = {}
    for season in seasons:
        entries = season.entries.filter(player=player) if player else season.entries.exclude(player=None)
        player_of = dict(entries.values_list("pk", "player"))
        best = found.setdefault(season.ranking, {})
        for key, night in nights_played(season, None, None).items():
            if key.pk in without:
                continue
            for entry in player_of.keys() & night.by_entry.keys():
                score = in_ranking_points(season, score_of_one_night(night.by_entry[entry]))
                best[player_of[entry]] = max(score, best.get(player_of[entry], 0))
    return {ranking: best for ranking, best in found.items() if any(best.values())}

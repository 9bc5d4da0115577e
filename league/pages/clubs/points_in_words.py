"""A row's points as a phrase, for a player's page and for certificates."""

from league.competitions.models import Competition
from league.competitions.ranking.notes import counted
from league.competitions.ranking.rows import Standing


def points_in_words(competition: Competition, row: Standing) -> str:
    """Return a phrase such as "55 points", or "250 league points, 55 tournament points"."""
    if not competition.ranks_on_league_points:
        return counted(row.score, "point")
    return f"{counted(row.score, 'league point')}, {counted(row.tournament_points, 'tournament point')}"

"""How standings that add up points are ranked, in words."""

from league.competitions.models import Competition
from league.competitions.ranking.points import tie_break_words


def how_points_rank(competition: Competition) -> str:
    if competition.has_bots:
        return "Ranked by league points: each series gives the share of opponents placed below, out of 100."
    if competition.ranks_on_league_points:
        sentence = (
            "Ranked by league points, added up over {counted}: a finished game gives the share of opponents "
            "beaten, out of 100, and a tie counts half."
        )
    else:
        sentence = "Ranked by tournament points, added up over {counted}: clearing a layout scores its size."
    return sentence.format(counted=_what_counts(competition.best_nights))


def _what_counts(best_nights: int | None) -> str:
    if not best_nights:
        return "all games"
    if best_nights == 1:
        return "each player's best night"
    return f"each player's best {best_nights} nights"


def points_small_print(competition: Competition) -> list[str]:
    lines = []
    if competition.tie_breaks:
        words = tie_break_words(competition)
        order = ", then ".join(words[tie_break] for tie_break in competition.tie_breaks)
        lines.append(f"Ties are broken by {order}. Those still level share a rank.")
    else:
        lines.append("Those level share a rank.")
    if competition.has_bots:
        lines.append("A forced sit-out scores that entry's own average.")
    else:
        lines.append(
            "Sitting out for want of a seat scores the player's own average game. An absence scores nothing."
        )
    if competition.min_nights:
        lines.append(f"Those who cannot reach {competition.min_nights} nights rank below those who can.")
    return lines

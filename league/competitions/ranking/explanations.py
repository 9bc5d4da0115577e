"""How standings that add up points are ranked, in words."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from league.competitions.models import Competition
from league.competitions.ranking.notes import tie_break_words
from league.core.words import one_after_another

LEAGUE_POINTS = gettext_lazy(
    "A game gives you 100 league points if you beat everyone at your table, 50 if you beat half of them, "
    "and 0 if you come last."
)
IMPORTED_NIGHTS = gettext_lazy(
    "An imported night has no tables, games or wins. In league points it counts as one game against everyone who came: "
    "100 for the highest score, and 0 for the lowest."
)
SIT_OUTS = gettext_lazy(
    "Sitting out scores your own average game. A night's results use your average on that night, "
    "and the season's standings use your average over the whole season, so the two can differ."
)


def how_points_rank(competition: Competition) -> str:
    if competition.has_bots:
        return _(
            "Ranked by league points: each series gives the share of opponents placed below, out of 100."
        )
    if competition.ranks_on_league_points:
        return f"{_by_league_points(competition.best_nights)} {LEAGUE_POINTS}"
    return _by_tournament_points(competition.best_nights)


def _by_league_points(best_nights: int | None) -> str:
    if not best_nights:
        return _("Ranked by league points, added up over all games.")
    return ngettext(
        "Ranked by league points, added up over each player's best night.",
        "Ranked by league points, added up over each player's best %(count)s nights.",
        best_nights,
    ) % {"count": best_nights}


def _by_tournament_points(best_nights: int | None) -> str:
    if not best_nights:
        return _("Ranked by tournament points, added up over all games: clearing a layout scores its size.")
    return ngettext(
        "Ranked by tournament points, added up over each player's best night: clearing a layout scores its size.",
        "Ranked by tournament points, added up over each player's best %(count)s nights: "
        "clearing a layout scores its size.",
        best_nights,
    ) % {"count": best_nights}


def how_games_score(competition: Competition) -> list[str]:
    if not competition.ranks_on_league_points:
        return []
    return [
        _("Tournament points decide each game: clearing a layout scores its size."),
        _(
            "League points come when the game is over, and finishing level with someone counts as half beating them."
        ),
    ]


def how_ties_are_broken(competition: Competition) -> list[str]:
    if not competition.tie_breaks:
        return [_("Those level share a rank.")]
    words = tie_break_words(competition)
    order = one_after_another([str(words[tie_break]) for tie_break in competition.tie_breaks])
    # Translators: The tie-breaks are a list of their names, such as "wins, then head-to-head".
    lines = [_("Ties are broken by %(tie_breaks)s. Those still level share a rank.") % {"tie_breaks": order}]
    if "head_to_head" in competition.tie_breaks:
        lines.append(_("Head-to-head counts only if all those level have met."))
    if "opponents" in competition.tie_breaks:
        lines.append(_("Strength of opponents is what the people you have played score in an average game."))
    return lines

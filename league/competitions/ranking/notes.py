"""What a row of the standings says beside its figures. Pages, the API and exports all give these words."""

from collections.abc import Mapping
from decimal import Decimal

from league.competitions.models import Adjustment, Competition, Entry, league_points
from league.core.words import figure
from league.planning.ranking import Ranked, Score

WITHDRAWN = "Withdrawn"
NEVER_CAME = "Never came"
JOINED_LATE = "Joined late"
FORFEITED = "Forfeited"
_ADJUSTMENTS: dict[str, str] = {
    Adjustment.Kind.BROUGHT_FORWARD: "Includes {} brought forward",
    Adjustment.Kind.BONUS: "Includes a bonus of {}",
    Adjustment.Kind.PENALTY: "After a penalty of {}",
}


def tie_break_words(competition: Competition) -> dict[str, str]:
    return {
        "wins": "wins",
        "head_to_head": "head-to-head",
        "other_points": "tournament points" if competition.ranks_on_league_points else "league points",
        "best_night": "best night",
        "nights": "nights attended",
        "opponents": "strength of opponents",
    }


def counted(number: float, unit: str) -> str:
    return f"1 {unit}" if number == 1 else f"{figure(number)} {unit}s"


def in_ranking_points(competition: Competition, score: Score) -> float:
    return league_points(score) if competition.ranks_on_league_points else float(score)


def notes_on_a_night(competition: Competition, row: Ranked) -> list[str]:
    return [note for note in (_sit_outs(row), _tie_breaks(competition, row)) if note]


def notes_on(
    competition: Competition, row: Ranked, entry: Entry, adjustments: Mapping[str, Decimal]
) -> list[str]:
    notes = [
        WITHDRAWN if entry.has_withdrawn else "",
        _lateness(row, entry),
        _attendance(competition, row),
        *(_ADJUSTMENTS[kind].format(figure(float(points))) for kind, points in adjustments.items()),
        _walkovers(row),
        _sit_outs(row),
        _tie_breaks(competition, row),
    ]
    return [note for note in notes if note]


def remark_on(entry: Entry, *, never_came: bool, has_forfeited: bool, sit_outs: int = 0) -> str:
    if entry.has_withdrawn:
        return WITHDRAWN
    if entry.joined_late:
        return JOINED_LATE
    if never_came:
        return NEVER_CAME
    if has_forfeited:
        return FORFEITED
    return counted(sit_outs, "sit-out") if sit_outs else ""


def _lateness(row: Ranked, entry: Entry) -> str:
    absences = row.total.absences
    if entry.joined_late and absences:
        return f"{JOINED_LATE}, and has {counted(absences, 'absence')}"
    return NEVER_CAME if row.never_came else ""


def _attendance(competition: Competition, row: Ranked) -> str:
    short = competition.min_nights - row.attended
    if short <= 0:
        return ""
    if not row.qualified:
        return "Too few nights"
    return "Needs 1 more night" if short == 1 else f"Needs {short} more nights"


def _walkovers(row: Ranked) -> str:
    count = row.total.walkovers
    if count == 0:
        return ""
    return f"Includes {counted(count, 'walkover')}"


def _sit_outs(row: Ranked) -> str:
    if row.is_provisional:
        return "Sat out: scored at the room's average until they have a game"
    if row.total.sit_outs and not row.total.games and not row.never_came:
        return "Sat out and played no game, so scores nothing"
    count = row.total.sit_outs
    if count == 0 or row.never_came:
        return ""
    return f"Includes {counted(count, 'sit-out')}"


def _tie_breaks(competition: Competition, row: Ranked) -> str:
    """Each tie-break comes with this row's figure, since most have no column."""
    words = tie_break_words(competition)
    figures = ", then ".join(
        f"{words[name]} ({_tie_break_figure(competition, row, name)})" for name in row.tie_breaks
    )
    is_level_on_nothing = row.shares_rank and not row.total.has_a_result
    if not figures or is_level_on_nothing:
        return ""
    return f"Shares this rank after {figures}" if row.shares_rank else f"Level, split by {figures}"


def _tie_break_figure(competition: Competition, row: Ranked, tie_break: str) -> str:
    value = row.tie_breaks[tie_break]
    if tie_break == "head_to_head":
        return f"{value:+}" if value else "0"
    if tie_break in ("best_night", "opponents"):
        return figure(in_ranking_points(competition, value))
    if tie_break == "other_points" and not competition.ranks_on_league_points:
        return figure(league_points(value))
    if tie_break == "wins" and value != row.total.wins:
        return f"{figure(float(value))}, counting sit-outs at their average"
    return figure(float(value))

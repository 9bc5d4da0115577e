"""What a row of the standings says beside its figures. Pages, the API and exports all give these words."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy

from league.competitions.models import Adjustment, Competition, Entry, league_points
from league.core.words import figure, one_after_another, plural_count
from league.planning.ranking import Ranked, Score

WITHDRAWN = gettext_lazy("Withdrawn")
NEVER_CAME = gettext_lazy("Never came")
TIE_BREAK_LABELS = {
    "wins": pgettext_lazy("tie-break", "Most wins"),
    "head_to_head": pgettext_lazy("tie-break", "Head-to-head"),
    "other_points": pgettext_lazy("tie-break", "The other kind of points"),
    "best_night": pgettext_lazy("tie-break", "Best night"),
    "nights": pgettext_lazy("tie-break", "Most nights attended"),
    "opponents": pgettext_lazy("tie-break", "Strength of opponents"),
}


def tie_break_words(competition: Competition) -> dict[str, Any]:
    """Return each tie-break's name, as it stands in a list of them. Each is worded when it is read."""
    if competition.ranks_on_league_points:
        other_points = pgettext_lazy("tie-break", "tournament points")
    else:
        other_points = pgettext_lazy("tie-break", "league points")
    return {
        "wins": pgettext_lazy("tie-break", "wins"),
        "head_to_head": pgettext_lazy("tie-break", "head-to-head"),
        "other_points": other_points,
        "best_night": pgettext_lazy("tie-break", "best night"),
        "nights": pgettext_lazy("tie-break", "nights attended"),
        "opponents": pgettext_lazy("tie-break", "strength of opponents"),
    }


def in_ranking_points(competition: Competition, score: Score) -> float:
    return league_points(score) if competition.ranks_on_league_points else float(score)


def notes_on_a_night(competition: Competition, row: Ranked) -> list[str]:
    return [note for note in (_sit_outs(row), _tie_breaks(competition, row)) if note]


def notes_on(
    competition: Competition, row: Ranked, entry: Entry, adjustments: Mapping[str, Decimal]
) -> list[str]:
    notes = [
        str(WITHDRAWN) if entry.has_withdrawn else "",
        _lateness(row, entry),
        _attendance(competition, row),
        *(_adjustment(kind, float(points)) for kind, points in adjustments.items()),
        _walkovers(row),
        _sit_outs(row),
        _tie_breaks(competition, row),
    ]
    return [note for note in notes if note]


def remark_on(entry: Entry, *, never_came: bool, has_forfeited: bool, sit_outs: int = 0) -> str:
    if entry.has_withdrawn:
        return str(WITHDRAWN)
    if entry.joined_late:
        return _("Joined late")
    if never_came:
        return str(NEVER_CAME)
    if has_forfeited:
        return _("Forfeited")
    if sit_outs:
        return ngettext("%(count)s sit-out", "%(count)s sit-outs", sit_outs) % {"count": sit_outs}
    return ""


def _adjustment(kind: str, points: float) -> str:
    if kind == Adjustment.Kind.BONUS:
        note = _("Includes a bonus of %(points)s")
    elif kind == Adjustment.Kind.PENALTY:
        note = _("After a penalty of %(points)s")
    else:
        note = ngettext(
            "Includes %(points)s brought forward", "Includes %(points)s brought forward", plural_count(points)
        )
    return note % {"points": figure(points)}


def _lateness(row: Ranked, entry: Entry) -> str:
    absences = row.total.absences
    if entry.joined_late and absences:
        return ngettext(
            "Joined late, and has %(count)s absence", "Joined late, and has %(count)s absences", absences
        ) % {"count": absences}
    return str(NEVER_CAME) if row.never_came else ""


def _attendance(competition: Competition, row: Ranked) -> str:
    short = competition.min_nights - row.attended
    if short <= 0:
        return ""
    if not row.qualified:
        return _("Too few nights")
    return ngettext("Needs %(count)s more night", "Needs %(count)s more nights", short) % {"count": short}


def _walkovers(row: Ranked) -> str:
    count = row.total.walkovers
    if count == 0:
        return ""
    return ngettext("Includes %(count)s walkover", "Includes %(count)s walkovers", count) % {"count": count}


def _sit_outs(row: Ranked) -> str:
    if row.is_provisional:
        return _("Sat out: scored at the room's average until they have a game")
    if row.total.sit_outs and not row.total.games and not row.never_came:
        return _("Sat out and played no game, so scores nothing")
    count = row.total.sit_outs
    if count == 0 or row.never_came:
        return ""
    return ngettext("Includes %(count)s sit-out", "Includes %(count)s sit-outs", count) % {"count": count}


def _tie_breaks(competition: Competition, row: Ranked) -> str:
    """Each tie-break comes with this row's figure, since most have no column."""
    is_level_on_nothing = row.shares_rank and not row.total.has_a_result
    if not row.tie_breaks or is_level_on_nothing:
        return ""
    words = tie_break_words(competition)
    figures = one_after_another(
        [f"{words[name]} ({_tie_break_figure(competition, row, name)})" for name in row.tie_breaks]
    )
    if row.shares_rank:
        # Translators: The tie-breaks are a list such as "wins (2), then head-to-head (+1)".
        return _("Shares this rank after %(tie_breaks)s") % {"tie_breaks": figures}
    return _("Level, split by %(tie_breaks)s") % {"tie_breaks": figures}


def _tie_break_figure(competition: Competition, row: Ranked, tie_break: str) -> str:
    value = row.tie_breaks[tie_break]
    if tie_break == "head_to_head":
        return f"{value:+}" if value else "0"
    if tie_break in ("best_night", "opponents"):
        return figure(in_ranking_points(competition, value))
    if tie_break == "other_points" and not competition.ranks_on_league_points:
        return figure(league_points(value))
    if tie_break == "wins" and value != row.total.wins:
        return _("%(wins)s, counting sit-outs at their average") % {"wins": figure(float(value))}
    return figure(float(value))

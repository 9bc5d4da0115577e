"""When a typed sheet has more rounds than its game, or too few."""

from copy import copy
from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.errors import ImpossibleRoundError
from games.messages import Wording
from games.scoring import Sheet
from league.competitions.guards import is_finished_season
from league.competitions.models import Seat, Table
from league.competitions.scoring.changes import seat_elsewhere
from league.competitions.sheets.loading import add_deal, changes_of, sheet_of
from league.core.errors import QuestionError

#: With too many rounds: "drop" those after the end, or "extend" a game that was cut short.
#: With too few: "stop" the game as it stands, or "reopen" it for the rest.
Misfit = Literal["drop", "extend", "stop", "reopen"]

# Translators: The reason is a whole sentence.
_AT_A_LINE = Wording("sheet_at_a_line", "Line %(line)s: %(reason)s")


def fit_rounds(
    table: Table, seats: list[Seat], rounds: list[list[int]], misfit: Misfit | None
) -> list[list[int]]:
    """Make the rounds and the game's end agree, in the way that the organiser has chosen. The table is not saved."""
    sheet = _checked_sheet(table, seats, rounds)
    if len(rounds) > len(sheet.rows):
        return _fit_too_many(table, seats, rounds, sheet, misfit)
    if sheet.over:
        return rounds
    if _has_its_called_last_round(table, sheet) and misfit != "reopen":
        table.stopped_early = True
    elif not table.is_playing:
        _fit_too_few(table, seats, sheet, misfit)
    return rounds


def _has_its_called_last_round(table: Table, sheet: Sheet) -> bool:
    """After Call last round, a new round ends the game, as it does on the pad."""
    has_a_new_round = sheet.rounds > table.rounds_played and bool(sheet.rows[-1].cleared)
    return table.last_call and table.is_unfinished and has_a_new_round


def _checked_sheet(table: Table, seats: list[Seat], rounds: list[list[int]]) -> Sheet:
    unstopped = copy(table)
    unstopped.stopped_early = False
    sheet = sheet_of(unstopped, seats, [])
    for line, cleared in enumerate(rounds, 1):
        if sheet.over:
            break
        try:
            add_deal(sheet, changes_of(table, seats), cleared)
        except ImpossibleRoundError as error:
            raise ImpossibleRoundError(_AT_A_LINE(line=line, reason=error.message)) from None
    if table.stopped_early:
        sheet.stop()
    return sheet


def _fit_too_many(
    table: Table, seats: list[Seat], rounds: list[list[int]], sheet: Sheet, misfit: Misfit | None
) -> list[list[int]]:
    if misfit == "drop":
        return rounds[: len(sheet.rows)]
    answers = {"drop": _("Leave them out.")}
    if table.last_round == sheet.rounds:
        extended = copy(table)
        extended.last_round = None
        longer = _checked_sheet(extended, seats, rounds)
        if len(longer.rows) == len(rounds) and longer.rounds > sheet.rounds and rounds[-1]:
            answers["extend"] = _("Keep them. The game was shortened, but this table played on.")
            if misfit == "extend":
                table.last_round = longer.rounds
                return rounds
    extra = len(rounds) - len(sheet.rows)
    if extra == 1:
        question = _("The game now ends with round %(round)s, so line %(line)s no longer fits.")
    else:
        question = ngettext(
            "The game now ends with round %(round)s, so the last %(count)s line no longer fits.",
            "The game now ends with round %(round)s, so the last %(count)s lines no longer fit.",
            extra,
        )
    values = {"round": sheet.rounds, "line": len(rounds), "count": extra}
    raise QuestionError(question % values, answers, "misfit")


def _fit_too_few(table: Table, seats: list[Seat], sheet: Sheet, misfit: Misfit | None) -> None:
    answers = {"stop": _("Place it as it stands.")}
    if not is_finished_season(table.competition):
        answers["reopen"] = _("Leave it open, for the missing rounds.")
    if misfit not in answers:
        question = _("The game would not be over after round %(round)s.") % {"round": sheet.rounds}
        raise QuestionError(question, answers, "misfit")
    table.stopped_early = misfit == "stop"
    has_moved_on = table.sitting.night and seat_elsewhere(table, [seat.entry_id for seat in seats])
    if misfit == "reopen" and has_moved_on:
        table.status = Table.Status.ON_PAPER

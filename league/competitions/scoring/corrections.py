"""Typing in a whole sheet, and correcting one after the event."""

from dataclasses import dataclass
from typing import Literal

from django.db import transaction

from games.errors import ImpossibleRoundError
from games.scoring import Sheet
from league.clubs.access import Actor
from league.clubs.audit import Action, audit
from league.competitions.formats.base import IfPlayed
from league.competitions.guards import is_finished_season
from league.competitions.limits import MAX_DEALS
from league.competitions.models import Round, Seat, Table
from league.competitions.ranking.rows import RankChange, rank_changes
from league.competitions.scoring.changes import open_for_correction, save_result
from league.competitions.sheets.loading import Rounds, rounds_of, seats_of, sheet_of
from league.competitions.sheets.totals import forget_deals_after
from league.competitions.standings.competitions import standings
from league.core.errors import ConflictError, QuestionError, RefusedError

#: What to do when the rounds no longer fit the game: "drop" those after its new end; or, if it now needs more,
#: "stop" it as it stands or "reopen" it for them.
Misfit = Literal["drop", "stop", "reopen"]


@dataclass(frozen=True)
class Preview:
    before: Sheet
    after: Sheet
    moves: list[RankChange]
    needs_reason: bool


@transaction.atomic
def preview_sheet(
    actor: Actor,
    table: Table,
    rounds: Rounds,
    *,
    misfit: Misfit | None = None,
    played: IfPlayed | None = None,
) -> Preview:
    """What `write_sheet` would do. It really is done, and then rolled back, so the two cannot differ."""
    seats = open_for_correction(actor, table)
    before = sheet_of(table, seats)
    old_standings = list(standings(table.competition))
    needs_reason = _is_correction(table, rounds)

    changed = Table.objects.get(pk=table.pk)
    write_sheet(actor, changed, rounds, reason="preview", misfit=misfit, played=played)
    after = sheet_of(changed, seats_of(changed))
    moves = rank_changes(old_standings, standings(changed.competition))
    transaction.set_rollback(True)
    return Preview(before, after, moves, needs_reason)


@transaction.atomic
def write_sheet(
    actor: Actor,
    table: Table,
    rounds: Rounds,
    *,
    reason: str = "",
    misfit: Misfit | None = None,
    played: IfPlayed | None = None,
    revision: int | None = None,
) -> None:
    """Make a table's rounds these. Changing any that were saved is a correction, and needs a reason."""
    seats = open_for_correction(actor, table)
    if revision is not None and revision != table.revision:
        raise ConflictError(
            "This table has changed since you opened it. Nothing was saved. Open its sheet afresh."
        )
    if table.is_void:
        raise RefusedError("This game is void. Count it again first.")
    if len(rounds) > MAX_DEALS:
        raise RefusedError(f"A game can have {MAX_DEALS} deals.")
    before = rounds_of(table)
    after = [list(cleared) for cleared in rounds]
    if after == before:
        raise RefusedError("These are the rounds that are already saved.")
    is_correction = _is_correction(table, rounds)
    after = _fitted(table, seats, after, misfit)
    reason = reason.strip()
    if is_correction and not reason:
        raise RefusedError("Give a reason for the correction.")

    _replace_rounds(table, before, after)
    if is_correction:
        table.is_corrected = True
    save_result(table, seats, played=played)
    details = {"table": table.pk, "before": before, "after": after}
    if is_correction:
        audit(actor, table.club, Action.SHEET_CORRECTED, reason=reason, **details)
    else:
        audit(actor, table.club, Action.SHEET_TYPED_IN, **details)


def _is_correction(table: Table, rounds: Rounds) -> bool:
    """Adding rounds to a game in play is not one."""
    saved = rounds_of(table)
    if saved and table.is_finished:
        return True
    return [list(cleared) for cleared in rounds[: len(saved)]] != saved


def _replace_rounds(table: Table, before: list[list[int]], after: list[list[int]]) -> None:
    forget_deals_after(table, len(after))
    table.rounds.all().delete()
    Round.objects.bulk_create(
        Round(table=table, deal=deal, cleared=cleared) for deal, cleared in enumerate(after, 1)
    )
    for conflict in table.conflicts.all():
        if after[conflict.deal - 1] != before[conflict.deal - 1]:
            conflict.delete()


def _fitted(
    table: Table, seats: list[Seat], rounds: list[list[int]], misfit: Misfit | None
) -> list[list[int]]:
    """Make the rounds and the game's end agree, in the way that the organiser has chosen."""
    for line in range(1, len(rounds) + 1):
        try:
            sheet_of(table, seats, rounds[:line])
        except ImpossibleRoundError as error:
            raise ImpossibleRoundError(f"Line {line}: {error}") from None
    sheet = sheet_of(table, seats, rounds)
    if len(rounds) > len(sheet.rows):
        if misfit != "drop":
            answers = {"drop": "Leave them out. They stay in the audit trail."}
            raise QuestionError(_too_many_rounds(table, sheet, len(rounds)), answers, "misfit")
        return rounds[: len(sheet.rows)]
    if table.is_finished and not sheet.over:
        answers = {"stop": "Place it as it stands."}
        if not is_finished_season(table.competition):
            answers["reopen"] = "Leave it open, for the missing rounds."
        if misfit not in answers:
            raise QuestionError(
                f"The game would no longer be over after round {sheet.rounds}.", answers, "misfit"
            )
        table.stopped_early = misfit == "stop"
    return rounds


def _too_many_rounds(table: Table, sheet: Sheet, lines: int) -> str:
    extra = lines - len(sheet.rows)
    if extra == 1:
        sentences = [f"The game now ends with round {sheet.rounds}, so line {lines} no longer fits."]
    else:
        sentences = [f"The game now ends with round {sheet.rounds}, so the last {extra} lines no longer fit."]
    if table.last_round == sheet.rounds:
        sentences.append(
            "It was cut short: to keep them, choose “Carry on playing” on the table's page first."
        )
    return " ".join(sentences)

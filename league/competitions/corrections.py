"""Typing in a whole sheet, and correcting one after the event."""

from dataclasses import dataclass
from typing import Literal

from django.db import transaction

from games.errors import ImpossibleRoundError
from games.scoring import Sheet
from league.clubs.access import Actor, audit, require_organiser
from league.competitions.changes import lock, reread
from league.competitions.models import Round, Seat, Table
from league.competitions.progress import Played, save_result
from league.competitions.sheets import MAX_DEALS, require_seated
from league.competitions.standings import Standing, standings
from league.competitions.totals import Rounds, forget_deals_after, rounds_of, seats_of, sheet_of
from league.core.errors import ConflictError, QuestionError, RefusedError

MAX_REASON = 300
#: What to do when the rounds no longer fit the game: "drop" those after its new end; or, if it now needs more,
#: "stop" it as it stands or "reopen" it for them.
Misfit = Literal["drop", "stop", "reopen"]


@dataclass(frozen=True)
class Preview:
    before: Sheet
    after: Sheet
    moves: list[tuple[Standing | None, Standing]]  # the rows of the standings that change
    needs_reason: bool


@transaction.atomic
def preview_sheet(
    actor: Actor, table: Table, rounds: Rounds, *, misfit: Misfit | None = None, played: Played | None = None
) -> Preview:
    """What `write_sheet` would do. It really is done, and then rolled back, so the two cannot differ."""
    seats = open_for_correction(actor, table)
    before, old = sheet_of(table, seats), {row.entry.pk: row for row in standings(table.competition)}
    needs_reason = _is_correction(table, rounds)
    copy = Table.objects.get(pk=table.pk)
    write_sheet(actor, copy, rounds, reason="preview", misfit=misfit, played=played)
    pairs = [(old.get(row.entry.pk), row) for row in standings(copy.competition)]
    moves = [(was, now) for was, now in pairs if not was or (was.rank, was.score) != (now.rank, now.score)]
    preview = Preview(before, sheet_of(copy, seats_of(copy)), moves, needs_reason)
    transaction.set_rollback(True)
    return preview


@transaction.atomic
def write_sheet(
    actor: Actor,
    table: Table,
    rounds: Rounds,
    *,
    reason: str = "",
    misfit: Misfit | None = None,
    played: Played | None = None,
    revision: int | None = None,
) -> None:
    """Make a table's rounds these. Changing any that were saved is a correction, and needs a reason."""
    seats = open_for_correction(actor, table)
    if revision not in (None, table.revision):
        raise ConflictError(
            "This table has changed since you opened it. Nothing was saved. Open its sheet afresh."
        )
    if table.status == Table.Status.VOID:
        raise RefusedError("This game is void. Count it again first.")
    if len(rounds) > MAX_DEALS:
        raise RefusedError(f"A game can have {MAX_DEALS} deals.")
    before, is_correction = rounds_of(table), _is_correction(table, rounds)
    after = [list(cleared) for cleared in rounds]
    if after == before:
        raise RefusedError("These are the rounds that are already saved.")
    _fit(table, seats, after, misfit)
    if is_correction and not reason.strip():
        raise RefusedError("Give a reason for the correction.")

    forget_deals_after(table, len(after))
    table.rounds.all().delete()
    Round.objects.bulk_create(
        Round(table=table, deal=deal, cleared=each) for deal, each in enumerate(after, 1)
    )
    for conflict in table.conflicts.all():
        if after[conflict.deal - 1] != before[conflict.deal - 1]:
            conflict.delete()
    table.is_corrected |= is_correction
    save_result(table, seats, played=played)
    details = {"table": table.pk, "before": before, "after": after}
    if is_correction:
        audit(actor, table.club, "sheet corrected", reason=reason.strip(), **details)
    else:
        audit(actor, table.club, "sheet typed in", **details)


def open_for_correction(actor: Actor, table: Table) -> list[Seat]:
    # A mistake can be put right after its night has closed, and after its season has finished.
    require_organiser(actor, table.club)
    lock(table.competition)
    if table.competition.has_bots:
        raise RefusedError("The engine scores the tables of bots.")
    require_seated(reread(table))
    return seats_of(table)


def _is_correction(table: Table, rounds: Rounds) -> bool:
    saved = rounds_of(table)
    return [list(cleared) for cleared in rounds[: len(saved)]] != saved or bool(saved and table.is_finished)


def _fit(table: Table, seats: list[Seat], rounds: list[list[int]], misfit: Misfit | None) -> None:
    """Make the rounds and the game's end agree, in the way that the organiser has chosen."""
    for count in range(1, len(rounds) + 1):
        try:
            sheet_of(table, seats, rounds[:count])
        except ImpossibleRoundError as error:
            raise ImpossibleRoundError(f"Line {count}: {error}") from None
    sheet = sheet_of(table, seats, rounds)
    if extra := len(rounds) - len(sheet.rows):
        if misfit != "drop":
            lines = (
                f"line {len(rounds)} no longer fits"
                if extra == 1
                else f"the last {extra} lines no longer fit"
            )
            question = f"The game now ends with round {sheet.rounds}, so {lines}."
            if table.last_round == sheet.rounds:
                question += (
                    " It was cut short: to keep them, choose “Carry on playing” on the table's page first."
                )
            raise QuestionError(question, {"drop": "Leave them out. They stay in the audit trail."}, "misfit")
        del rounds[len(sheet.rows) :]
    elif table.is_finished and not sheet.over:
        answers = {"stop": "Place it as it stands."}
        if not (table.competition.is_season and table.competition.is_finished):
            answers["reopen"] = "Leave it open, for the missing rounds."
        if misfit not in answers:
            raise QuestionError(
                f"The game would no longer be over after round {sheet.rounds}.", answers, "misfit"
            )
        table.stopped_early = misfit == "stop"

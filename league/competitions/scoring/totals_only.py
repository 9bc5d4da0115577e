"""Recording a table that kept only totals, and not who cleared each round."""

from collections.abc import Sequence
from typing import Any, Literal

from league.clubs.access import Actor
from league.clubs.audit import Action
from league.competitions.formats.base import IfPlayed
from league.competitions.guards import require_hand_scoring
from league.competitions.models import Seat, Table
from league.competitions.scoring.changes import open_for_correction, save_result
from league.competitions.seating.searching import atomic_but_for_searches
from league.competitions.sheets.grid import side_names
from league.competitions.sheets.loading import audit_table, names_of, rounds_of
from league.competitions.sheets.outcomes import same_side
from league.competitions.sheets.outdating import forget_deals_after, note_sheet_change
from league.competitions.sheets.totals_only import possible_totals
from league.core.errors import QuestionError, RefusedError


@atomic_but_for_searches
def write_totals(
    actor: Actor,
    table: Table,
    totals: Sequence[int | None],
    *,
    reason: str = "",
    odd: Literal["keep"] | None = None,
    played: IfPlayed | None = None,
    void: Literal["count"] | None = None,
) -> None:
    """Finish a game with each player's or pair's total, in seat order. It is None for anyone who never came."""
    seats = open_for_correction(actor, table)
    require_hand_scoring(table)
    by_seat = names_of(seats)
    names = side_names(by_seat, table.rules.sides(len(by_seat)))
    if list(totals) == table.typed_totals and not table.is_void:
        return
    if table.is_void and void != "count":
        answers = {"count": "Count it again, with these totals."}
        raise QuestionError("This game is not being counted.", answers, "void")
    _check(table, seats, names, totals, odd)
    before = rounds_of(table)
    is_correction = bool(before or table.typed_totals)
    if is_correction and not reason.strip():
        raise RefusedError("This table already has a result. Give a reason for replacing it.")

    details: dict[str, Any] = {"before": before, "totals_before": table.typed_totals, "totals": list(totals)}
    if is_correction:
        details["reason"] = reason.strip()
    audit_table(actor, table, Action.TOTALS_TYPED_IN, **details)
    forget_deals_after(table, 0)
    table.typed_totals = list(totals)
    table.stopped_early = True
    table.is_corrected = table.is_corrected or is_correction
    table.play_off = []
    if table.is_void:
        table.status = Table.Status.FINISHED
    save_result(table, seats, played=played)


def _check(
    table: Table, seats: list[Seat], names: list[str], totals: Sequence[int | None], odd: str | None
) -> None:
    if len(totals) != len(names):
        raise RefusedError(f"Give {len(names)} totals, one for each in seat order.")
    possible = possible_totals(table.rules)
    for seat, name, total in zip(seats, names, totals, strict=False):
        is_absent = any(each.is_absent for each in same_side(seat, seats, len(names)))
        if is_absent and total is not None:
            raise RefusedError(f"{name} is marked as never having come, so can have no total.")
        if not is_absent and total is None:
            raise RefusedError(
                f"Give a total for {name}, even if it is 0, or first mark them as never having come."
            )
        if total is not None and not 0 <= total <= max(possible):
            raise RefusedError(f"{name} has {total}, but these rules allow from 0 to {max(possible)}.")
    if len([total for total in totals if total is not None]) < 2:
        raise RefusedError("A game needs two who played.")
    for name, total in zip(names, totals, strict=True):
        if total is not None and total not in possible and odd != "keep":
            nearest = sorted(sorted(possible, key=lambda each: abs(each - total))[:2])
            question = f"{name} has {total}, which these rules cannot give. "
            question += f"The nearest are {nearest[0]} and {nearest[1]}."
            raise QuestionError(question, {"keep": "Save the totals as they are"}, "odd")


@atomic_but_for_searches
def clear_totals(actor: Actor, table: Table, played: IfPlayed | None = None) -> None:
    """Leave the game with no result, until totals or a sheet are typed in again."""
    seats = open_for_correction(actor, table)
    if not table.typed_totals:
        return
    audit_table(actor, table, Action.TOTALS_TYPED_IN, before=[], totals_before=table.typed_totals, totals=[])
    table.typed_totals = []
    table.stopped_early = False
    if table.sitting.night and not table.is_void:
        table.status = Table.Status.ON_PAPER
    note_sheet_change(table)
    save_result(table, seats, played=played)

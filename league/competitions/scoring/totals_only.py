"""Recording a table that kept only totals, and not who cleared each round."""

from collections.abc import Sequence
from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.clubs.access import Actor
from league.competitions.formats.base import IfPlayed
from league.competitions.models import Seat, Table
from league.competitions.scoring.typed_results import Result, ResultChange
from league.competitions.seating.searching import atomic_but_for_searches
from league.competitions.sheets.grid import side_names
from league.competitions.sheets.loading import names_of
from league.competitions.sheets.outcomes import same_side
from league.competitions.sheets.possible_totals import Claim, possible_totals, why_impossible
from league.core.errors import QuestionError, RefusedError
from league.core.words import listed


@atomic_but_for_searches
def write_totals(
    actor: Actor,
    table: Table,
    totals: Sequence[int | None],
    *,
    reason: str = "",
    odd: Literal["keep"] | None = None,
    first: int | None = None,
    played: IfPlayed | None = None,
    void: Literal["count"] | None = None,
    revision: int | None = None,
) -> bool:
    """Finish a game with each player's or pair's total, in seat order. It is None for anyone who never came.

    `first` is the seat that was first to end a race, if several did. Returns whether this was a correction.
    """
    change = ResultChange(actor, table)
    claims = _claims(table, change.seats, totals)
    new = Result([], list(totals), _finished_first(table, claims, first))
    if new == change.old and not table.is_void:
        # This is what a second tap sends.
        return False
    change.require_seen(revision)
    change.count_again(void, _("Count it again, with these totals."))
    doubt = why_impossible(table.rules, table.planned_rounds, list(claims.values()))
    if doubt and odd != "keep":
        raise QuestionError(doubt, {"keep": _("Save the totals as they are")}, "odd")
    change.require_reason(new, reason)
    table.stopped_early = True
    return change.save(new, reason, played)


def _claims(table: Table, seats: list[Seat], totals: Sequence[int | None]) -> dict[int, Claim]:
    """Return the totals of those who came, by seat number. Any that cannot be a result at all are refused."""
    by_seat = names_of(seats)
    names = side_names(by_seat, table.rules.columns(len(by_seat)))
    if len(totals) != len(names):
        refusal = ngettext(
            "Give %(count)s total, one for each in seat order.",
            "Give %(count)s totals, one for each in seat order.",
            len(names),
        )
        raise RefusedError(refusal % {"count": len(names)})
    most = _highest_total(table)
    claims = {}
    for seat, name, total in zip(seats, names, totals, strict=False):
        is_absent = any(each.is_absent for each in same_side(seat, seats, len(names)))
        if is_absent and total is not None:
            refusal = _("%(name)s is marked as never having come, so can have no total.")
            raise RefusedError(refusal % {"name": name})
        if is_absent:
            continue
        if total is None:
            refusal = _(
                "Give a total for %(name)s, even if it is 0, or first mark them as never having come."
            )
            raise RefusedError(refusal % {"name": name})
        if not 0 <= total <= most:
            refusal = _("%(name)s has %(total)s, but these rules allow from 0 to %(most)s.")
            raise RefusedError(refusal % {"name": name, "total": total, "most": most})
        claims[seat.number] = Claim(name, total, seat.first_round, seat.left_after)
    if len(claims) < 2:
        raise RefusedError(_("A game needs two who played."))
    if not any(totals):
        raise RefusedError(_("Somebody scores in every round, so the totals cannot all be 0."))
    return claims


def _highest_total(table: Table) -> int:
    return max(possible_totals(table.rules, table.rules.rounds))


def _finished_first(table: Table, claims: dict[int, Claim], first: int | None) -> int | None:
    """A race goes to whoever clears the last layout first, which totals do not show if several cleared it."""
    finishers = {
        number: claim.name for number, claim in claims.items() if claim.total == _highest_total(table)
    }
    if table.rules.rounds or len(finishers) < 2:
        return None
    if first not in finishers:
        question = _("%(names)s each cleared the last layout. Who cleared it first?")
        answers = {str(number): name for number, name in finishers.items()}
        raise QuestionError(question % {"names": listed(finishers.values())}, answers, "first")
    return first


@atomic_but_for_searches
def clear_totals(
    actor: Actor,
    table: Table,
    *,
    reason: str = "",
    played: IfPlayed | None = None,
    revision: int | None = None,
) -> bool:
    """Leave the game with no result. Whatever is typed in next is a correction, and needs a reason."""
    change = ResultChange(actor, table)
    if change.old.is_empty:
        return False
    if not table.typed_totals:
        raise RefusedError(_("This table has a sheet, so it has no totals to clear."))
    change.require_seen(revision)
    table.stopped_early = False
    table.play_off = []
    if table.sitting.night and not table.is_void:
        table.status = Table.Status.ON_PAPER
    return change.save(Result([], []), reason, played)

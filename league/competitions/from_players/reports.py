"""A result that one player reports and an opponent confirms. It is then saved by the service that an organiser's is."""

from collections.abc import Callable, Sequence
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.clubs.access import Actor, TheSite
from league.clubs.audit import Action, Reason
from league.clubs.models import Player
from league.competitions.guards import require_hand_scoring
from league.competitions.models import Report, Seat, Table
from league.competitions.scoring.changes import open_for_correction
from league.competitions.scoring.totals_only import write_totals
from league.competitions.scoring.typed_results import preview, write_sheet
from league.competitions.seating.searching import atomic_but_for_searches
from league.competitions.sheets.grid import side_names
from league.competitions.sheets.loading import Rounds, audit_table, names_of, sheet_of
from league.core.errors import ConflictError, QuestionError, RefusedError

_ASK_THE_ORGANISER = gettext_lazy("If that is what happened, ask the organiser to enter it.")


def side_of(player: Player | None, seats: Sequence[Seat]) -> Seat | None:
    """Return the seat that a player has, alone or with a partner, unless they never came to it."""
    return next((seat for seat in seats if player in seat.entry.players and not seat.is_absent), None)


def can_report(table: Table) -> bool:
    is_in_a_bracket = table.sitting.night_id is None
    return (
        is_in_a_bracket
        and table.is_playing
        and table.mode == Table.Mode.CARDS
        and table.club.players_can_report
    )


def can_judge(player: Player, report: Report, seats: Sequence[Seat]) -> bool:
    """Return whether a player is an opponent of the reporter, who can confirm or dispute what they said."""
    own = side_of(player, seats)
    return own is not None and own != side_of(report.reporter, seats)


def can_confirm(player: Player, report: Report, seats: Sequence[Seat]) -> bool:
    """After a dispute, a third player's word is not enough."""
    if report.is_for_the_organiser:
        return False
    objecting = side_of(report.objector, seats)
    return can_judge(player, report, seats) and objecting in (None, side_of(player, seats))


def points_in(report: Report, seats: Sequence[Seat]) -> list[tuple[str, int | None]]:
    """Return each side's name, with its points in a report. They are None for one who never came."""
    names = side_names(names_of(seats), len(seats))
    points = report.totals or sheet_of(report.table, seats, report.rounds).points
    return [
        (name, None if seat.is_absent else own) for name, seat, own in zip(names, seats, points, strict=False)
    ]


@atomic_but_for_searches
def report_result(
    player: Player,
    table: Table,
    *,
    totals: Sequence[int | None] = (),
    rounds: Rounds = (),
    first: int | None = None,
) -> None:
    """Send in a game's totals or its rounds. It counts for nothing until an opponent confirms it."""
    seats = _begin(player, table)
    if bool(totals) == bool(rounds):
        raise RefusedError(_("Give either the totals or the rounds."))
    new = Report(
        table=table,
        reporter=player,
        totals=list(totals),
        rounds=[list(cleared) for cleared in rounds],
        finished_first=first,
    )
    _check(new)
    if old := Report.objects.filter(table=table).first():
        _require_not_for_the_organiser(old)
        if can_judge(player, old, seats) and not old.is_disputed:
            raise ConflictError(
                _("%(name)s has already reported this game. Confirm or dispute that.")
                % {"name": old.reporter}
            )
        if _result_in(old) == _result_in(new) and not can_judge(player, old, seats):
            # This is what a second tap sends.
            return
        # Whoever disagreed with the other is the one who has to agree now.
        is_the_objector = side_of(old.objector, seats) == side_of(player, seats)
        new.objector = old.reporter if is_the_objector else old.objector
        new.is_changed = True
        old.delete()
    new.save()
    _audit(None, new, seats, Action.RESULT_REPORTED, player=player.pk)


def _require_not_for_the_organiser(report: Report) -> None:
    if report.is_for_the_organiser:
        raise PermissionDenied(_("Two sides have disputed this game, so the organiser must settle it."))


def _result_in(report: Report) -> object:
    return report.totals, report.rounds, report.finished_first


def _begin(player: Player, table: Table) -> list[Seat]:
    """Lock a table whose result this player may help to settle, and return its seats."""
    seats = open_for_correction(TheSite(), table)
    if side_of(player, seats) is None:
        raise PermissionDenied(_("Only those who play in a game can report, confirm or dispute it."))
    if not table.club.players_can_report:
        raise PermissionDenied(_("In this club, give your results to the organiser."))
    if table.sitting.night_id:
        raise RefusedError(_("A night's games are scored at their tables."))
    require_hand_scoring(table)
    if not table.is_playing:
        raise ConflictError(_("This game already has its result. If that is wrong, tell the organiser."))
    return seats


def _writing(report: Report) -> tuple[Callable[..., bool], dict[str, Any]]:
    """Return the organiser's service that saves this kind of result, with its arguments."""
    if report.rounds:
        return write_sheet, {"rounds": report.rounds}
    return write_totals, {"totals": report.totals, "first": report.finished_first}


def _check(report: Report) -> None:
    """Try the result, and refuse any that an organiser would be asked about."""
    write, arguments = _writing(report)
    try:
        tried = preview(TheSite(), report.table, write, **arguments)
    except QuestionError as question:
        if question.field == "first":
            raise
        raise RefusedError(f"{question} {_ASK_THE_ORGANISER}") from None
    if tried.needs_reason and tried.before.sheet.rows:
        refusal = _("This game has rounds saved on its pad, and this would change them.")
        raise RefusedError(f"{refusal} {_ASK_THE_ORGANISER}")
    if not tried.table.is_finished:
        rounds = tried.after.sheet.rounds
        raise RefusedError(
            _("The game is not over after round %(round)s. Add the other rounds, or give only the totals.")
            % {"round": rounds}
        )
    report.finished_first = tried.table.finished_first


def _report_seen(table: Table, report_id: int | None) -> Report:
    """Return a table's report, provided that it is still the one that was on the page."""
    report = Report.objects.filter(table=table).first()
    if report is None:
        raise ConflictError(_("This game has no reported result just now."))
    if report_id not in (None, report.pk):
        raise ConflictError(_("The reported result has just been changed. Look at it again."))
    report.table = table
    return report


def _report_to_judge(player: Player, table: Table, seats: list[Seat], report_id: int | None) -> Report:
    report = _report_seen(table, report_id)
    if not can_judge(player, report, seats):
        raise PermissionDenied(
            _("Your side reported this result, so an opponent has to confirm or dispute it.")
        )
    return report


@atomic_but_for_searches
def confirm(player: Player, table: Table, report_id: int | None = None) -> None:
    seats = _begin(player, table)
    report = _report_to_judge(player, table, seats, report_id)
    _require_not_for_the_organiser(report)
    if not can_confirm(player, report, seats):
        raise PermissionDenied(
            _("%(name)s has disputed this game, so they or the organiser must settle it.")
            % {"name": report.objector}
        )
    _audit(None, report, seats, Action.RESULT_CONFIRMED, player=player.pk)
    _save(TheSite(), report)


@transaction.atomic
def dispute(player: Player, table: Table, report_id: int | None = None) -> None:
    seats = _begin(player, table)
    report = _report_to_judge(player, table, seats, report_id)
    if not report.is_disputed:
        another_has_objected = side_of(report.objector, seats) not in (None, side_of(player, seats))
        report.is_for_the_organiser = another_has_objected
        report.is_disputed = True
        report.objector = player
        report.save()
        _audit(None, report, seats, Action.RESULT_DISPUTED, player=player.pk)


@atomic_but_for_searches
def count_report(actor: Actor, table: Table, report_id: int | None = None) -> None:
    """Let an organiser confirm a report in an opponent's place."""
    seats = open_for_correction(actor, table)
    report = _report_seen(table, report_id)
    _audit(actor, report, seats, Action.RESULT_CONFIRMED)
    _save(actor, report)


@transaction.atomic
def throw_away(actor: Actor, table: Table, report_id: int | None = None) -> None:
    seats = open_for_correction(actor, table)
    report = _report_seen(table, report_id)
    _audit(actor, report, seats, Action.RESULT_THROWN_AWAY)
    report.delete()


def _save(actor: Actor, report: Report) -> None:
    write, arguments = _writing(report)
    # A table whose result has been cleared needs a reason for its next one.
    write(actor, report.table, reason=Reason.REPORTED, **arguments)


def _audit(actor: Actor | None, report: Report, seats: list[Seat], action: Action, **details: int) -> None:
    reported = [points for _, points in points_in(report, seats)]
    audit_table(actor, report.table, action, reported=reported, **details)

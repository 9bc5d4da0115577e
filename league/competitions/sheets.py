"""Scoring people's tables, round by round."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Prefetch

from games.engine import Game
from games.scoring import Sheet
from league.clubs.access import Actor, audit
from league.competitions.changes import begin_change, reread
from league.competitions.models import SHARE_PARTS, Round, Seat, Table
from league.errors import ConflictError, RefusedError

MAX_DEALS = 2000


def named_seats(path: str = "seats") -> Prefetch:
    """Prefetch seats with what their entries' names need."""
    return Prefetch(path, Seat.objects.select_related("entry__player", "entry__version__bot"))


def sheet_of(table: Table, seats: Sequence[Seat]) -> Sheet:
    """The table's rounds, put through the scorer."""
    sheet = Sheet(table.rules, len(seats), names=[seat.entry.name for seat in seats])
    for each in table.rounds.all():
        _add(sheet, each.cleared)
    if table.stopped_early:
        sheet.stop()
    return sheet


@transaction.atomic
def record_round(
    actor: Actor, table: Table, cleared: Sequence[int], *, blocked: bool = False, deal: int | None = None
) -> None:
    """Add a round from the seat numbers that cleared, in order.

    With `deal`, sending the same round again changes nothing, and a different one is a conflict.
    """
    seats, sheet = _open(actor, table)
    if blocked and cleared:
        raise RefusedError("Nobody clears in a blocked deal.")
    if not blocked and not cleared:
        raise RefusedError("Say who cleared, or that the deal was blocked.")
    due = len(sheet.rows) + 1
    if deal is not None and deal != due:
        if not 1 <= deal < due:
            raise ConflictError(
                f"The next deal at this table is number {due}, not {deal}. Nothing was saved."
            )
        saved = sheet.rows[deal - 1]
        if [seat + 1 for seat in saved.cleared] == list(cleared):
            return
        said = ", ".join(seats[seat].entry.name for seat in saved.cleared) or "a blocked deal"
        raise ConflictError(f"Round {saved.round} has already been saved as: {said}. Yours was not saved.")
    if due > MAX_DEALS:
        raise RefusedError(f"A game can have {MAX_DEALS:,} deals. End this one.")
    _add(sheet, cleared)
    Round.objects.create(table=table, deal=due, cleared=list(cleared))
    _save_totals(table, seats, sheet)
    audit(actor, table.club, "round recorded", table=table.pk, deal=due, cleared=list(cleared))


@transaction.atomic
def undo_round(actor: Actor, table: Table, deal: int) -> None:
    """Take back the latest deal. Naming it keeps a double tap from taking back two."""
    seats, sheet = _open(actor, table)
    if not sheet.rows or deal != len(sheet.rows):
        raise ConflictError("Only the latest round can be undone, and this is not it. Nothing was changed.")
    last = table.rounds.get(deal=deal)
    audit(actor, table.club, "round undone", table=table.pk, deal=deal, cleared=last.cleared)
    last.delete()
    # The sheet no longer says what the engine played, if it did.
    table.stopped_early, table.seed, table.choices = False, "", b""
    _save_totals(table, seats, sheet_of(table, seats))


@transaction.atomic
def stop_game(actor: Actor, table: Table) -> None:
    """End a game early. It is placed as it stands."""
    seats, sheet = _open(actor, table)
    if sheet.over:
        raise RefusedError("This game is already over.")
    sheet.stop()
    table.stopped_early = True
    _save_totals(table, seats, sheet)
    audit(actor, table.club, "game stopped", table=table.pk)


@transaction.atomic
def resume_game(actor: Actor, table: Table) -> None:
    seats, _ = _open(actor, table)
    if not table.stopped_early:
        raise RefusedError("This game was not ended early.")
    table.stopped_early = False
    _save_totals(table, seats, sheet_of(table, seats))
    audit(actor, table.club, "game resumed", table=table.pk)


@transaction.atomic
def record_game(actor: Actor, table: Table, game: Game) -> None:
    """Fill an empty sheet from a game that the engine played, and keep what replays it."""
    seats, _ = _open(actor, table)
    Round.objects.bulk_create(
        Round(table=table, deal=deal, cleared=[seat + 1 for seat in row.cleared])
        for deal, row in enumerate(game.sheet.rows, 1)
    )
    table.seed, table.choices = game.seed or "", bytes(game.choices)
    _save_totals(table, seats, sheet_of(table, seats))
    audit(actor, table.club, "game recorded", table=table.pk)


def _open(actor: Actor, table: Table) -> tuple[list[Seat], Sheet]:
    begin_change(actor, table.competition)
    if table.competition.has_bots:
        raise RefusedError("The engine scores the tables of bots.")
    seats = list(reread(table).seats.select_related("entry__player"))
    return seats, sheet_of(table, seats)


def _add(sheet: Sheet, cleared: Sequence[int]) -> None:
    if cleared:
        sheet.add_round([number - 1 for number in cleared])
    else:
        sheet.add_blocked()


def _save_totals(table: Table, seats: Sequence[Seat], sheet: Sheet) -> None:
    # A game that ended before its first round has no result, so it hands out no wins.
    placed = sheet.over and sheet.rounds > 0
    for seat, points, place, share in zip(seats, sheet.points, sheet.places(), sheet.shares(), strict=True):
        seat.points = points
        seat.place = place if placed else None
        seat.share = int(share * SHARE_PARTS) if placed else 0
    Seat.objects.bulk_update(seats, ["points", "place", "share"])
    table.rounds_played = sheet.rounds
    table.status = Table.Status.FINISHED if sheet.over else Table.Status.PLAYING
    table.revision += 1
    table.save()

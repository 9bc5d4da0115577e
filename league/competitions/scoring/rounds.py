"""Recording and undoing rounds as they are played, by an organiser or through the table's link."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from django.db import transaction
from django.db.models import F

from games.engine import Game
from league.clubs.access import Actor
from league.clubs.audit import Action, audit
from league.competitions.guards import require_hand_scoring
from league.competitions.limits import MAX_DEALS
from league.competitions.models import Receipt, Round, Seat, Table
from league.competitions.scoring.changes import Scorer, open_for_scoring, save_result
from league.competitions.scoring.conflicts import insert_rounds, keep_conflict, settle_conflict
from league.competitions.seating.searching import atomic_but_for_searches
from league.competitions.sheets.loading import add_deal, audit_table, changes_of, rounds_of, sheet_of
from league.competitions.sheets.outdating import forget_deals_after, mark_table_changed, note_sheet_change
from league.core.errors import ConflictError, DisagreementError, RefusedError


class Known(NamedTuple):
    """What a phone knew of its table when a round was played, which may have been offline."""

    seats: list[int]  # their ids
    last_call: bool
    planned_rounds: int | None
    saved_deals: int | None = None


def record_round(
    actor: Scorer,
    table: Table,
    cleared: Sequence[int],
    *,
    blocked: bool = False,
    deal: int | None = None,
    key: str = "",
    known: Known | None = None,
    follows: str = "",
) -> None:
    """Add a round from the seat numbers that cleared, in order.

    With `deal`, the same result again changes nothing, and a different one is kept as a conflict.
    `follows` is the key of the same phone's previous round. If that was put in before saved rounds, so is this.
    """
    disputed_round = _record(actor, table, cleared, blocked, deal, key, known, follows)
    # This is raised outside the transaction, so that the conflict stays saved.
    if disputed_round:
        raise DisagreementError(
            f"Round {disputed_round} has already been saved differently. Both are kept until someone chooses."
        )


@atomic_but_for_searches
def _record(
    actor: Scorer,
    table: Table,
    cleared: Sequence[int],
    blocked: bool,
    deal: int | None,
    key: str,
    known: Known | None,
    follows: str,
) -> int | None:
    """Returns the round's number if it is kept as a conflict."""
    seats = open_for_scoring(actor, table)
    require_hand_scoring(table)
    if blocked and cleared:
        raise RefusedError("Nobody clears in a blocked deal.")
    if not blocked and not cleared:
        raise RefusedError("Say who cleared, or that the deal was blocked.")
    if _is_repeat(table, key):
        return None
    rounds = rounds_of(table)
    cleared = _seats_now(table, cleared, seats, known)
    if follows and (previous := table.rounds.filter(inserted_key=follows).first()):
        insert_rounds(actor, table, seats, previous.deal + 1, [cleared], key)
        return None
    next_deal = len(rounds) + 1
    if deal is None or deal == next_deal:
        _add_round(actor, table, seats, rounds, cleared, known)
        return None
    if not 1 <= deal < next_deal:
        raise ConflictError(f"This is deal {deal}, but the table's next is {next_deal}. It was not saved.")
    if rounds[deal - 1] != cleared:
        return keep_conflict(actor, table, seats, deal, cleared, key, _agreeing_deals(table, deal, known))
    # With a key of its own, this is another phone's report rather than a retry.
    if key:
        _count_reports(table, deal, +1)
    return None


def _count_reports(table: Table, deal: int, change: int) -> None:
    table.rounds.filter(deal=deal).update(reports=F("reports") + change)
    mark_table_changed(table)


def _agreeing_deals(table: Table, deal: int, known: Known | None) -> int:
    """Count the deals just before this one that the phone sent unseen, and that another phone had saved alike.

    They were taken for the same rounds, but may have been different rounds with the same result.
    """
    if known is None or known.saved_deals is None:
        return 0
    unseen = [each for each in table.rounds.all() if known.saved_deals < each.deal < deal]
    return len(list(takewhile(lambda each: each.reports > 1, reversed(unseen))))


def _seats_now(table: Table, cleared: Sequence[int], seats: list[Seat], known: Known | None) -> list[int]:
    """The numbers that the phone's seats have now, in case someone has been moved since."""
    number_now = {seat.pk: seat.number for seat in seats}
    if known is None or known.seats == list(number_now)[: len(known.seats)]:
        return list(cleared)
    number_of_entry = {seat.entry_id: seat.number for seat in seats if not seat.is_absent}
    for taken_back in table.predecessors.all():
        number_now |= {
            pk: number_of_entry[entry] for pk, entry in taken_back.seats if entry in number_of_entry
        }
    seat_then = dict(enumerate(known.seats, 1))
    all_still_here = all(seat_then.get(number) in number_now for number in cleared)
    if not all_still_here or number_now.keys().isdisjoint(known.seats):
        raise ConflictError("Other people sit at this table now.")
    return [number_now[seat_then[number]] for number in cleared]


def _add_round(
    actor: Scorer,
    table: Table,
    seats: list[Seat],
    rounds: list[list[int]],
    cleared: list[int],
    known: Known | None,
) -> None:
    if len(rounds) >= MAX_DEALS:
        raise RefusedError(f"A game can have {MAX_DEALS} deals. End this one.")
    if known and table.last_round and known.planned_rounds != table.planned_rounds and table.is_playing:
        # This table played on before it heard that its game was shortened, so it finishes the round that it is on.
        rounds_after_this = table.rounds_played + 1 if cleared else table.rounds_played
        table.last_round = max(table.last_round, rounds_after_this + 1)
    sheet = sheet_of(table, seats, rounds)
    add_deal(sheet, changes_of(table, seats), cleared)
    heard_last_call = table.last_call and (known is None or known.last_call)
    if heard_last_call and cleared and not sheet.over:
        sheet.stop()
        table.stopped_early = True
    Round.objects.create(table=table, deal=len(sheet.rows), cleared=cleared)
    note_sheet_change(table)
    save_result(table, seats, sheet)
    audit_table(actor, table, Action.ROUND_RECORDED, deal=len(sheet.rows), cleared=cleared)


@transaction.atomic
def undo_round(
    actor: Scorer,
    table: Table,
    deal: int,
    *,
    cleared: Sequence[int] | None = None,
    key: str = "",
    reports: int = 1,
) -> None:
    """Take back the latest deal. Naming it, and what it said, keeps a late tap from taking back another.

    `reports` is how many phones had sent that result, as far as this one knew. If more have, it stays saved.
    """
    seats = open_for_scoring(actor, table)
    require_hand_scoring(table)
    if _is_repeat(table, key):
        return
    rounds = rounds_of(table)
    for conflict in table.conflicts.all():
        if cleared is not None and (conflict.deal, conflict.cleared) == (deal, list(cleared)):
            # The round being taken back was never saved, but only kept as a conflict.
            settle_conflict(actor, table, conflict.pk, keep_saved=True)
            return
    if (
        cleared is not None
        and table.rounds.filter(deal=deal, cleared=list(cleared), reports__gt=reports).exists()
    ):
        _count_reports(table, deal, -1)
        return
    is_latest = bool(rounds) and deal == len(rounds)
    if not is_latest or (cleared is not None and list(cleared) != rounds[-1]):
        raise ConflictError("Only the latest round can be undone, and this is not it. Nothing was changed.")
    if table.is_void or table.conflicts.filter(deal=deal).exists():
        raise RefusedError(
            "A round cannot be undone while its game is not counted, or while two phones disagree about it."
        )
    audit_table(actor, table, Action.ROUND_UNDONE, deal=deal, cleared=rounds[-1])
    forget_deals_after(table, deal - 1)
    table.stopped_early = False
    table.play_off = []
    save_result(table, seats)


@transaction.atomic
def record_game(actor: Actor, table: Table, game: Game) -> None:
    """Fill an empty sheet from a game that the engine played, and keep what replays it."""
    seats = open_for_scoring(actor, table)
    require_hand_scoring(table)
    Round.objects.bulk_create(
        Round(table=table, deal=deal, cleared=[seat + 1 for seat in row.cleared])
        for deal, row in enumerate(game.sheet.rows, 1)
    )
    note_sheet_change(table)
    table.seed = game.seed or ""
    table.choices = bytes(game.choices)
    save_result(table, seats)
    audit(actor, table.club, Action.GAME_RECORDED, table=table.pk)


def _is_repeat(table: Table, key: str) -> bool:
    """Note a phone's own id for what it sent, and say whether it has been seen before."""
    if not key:
        return False
    _, is_new = Receipt.objects.get_or_create(table=table, key=key)
    return not is_new

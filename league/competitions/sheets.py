"""Scoring people's tables as they play, by an organiser or through the table's link."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction

from games.engine import Game
from league.clubs.access import Actor, audit, require_organiser
from league.competitions.changes import lock, require_open, reread
from league.competitions.links import TableLink, require_key
from league.competitions.models import Conflict, Receipt, Round, Seat, Table
from league.competitions.progress import save_result
from league.competitions.shapes import name_tables, waiting_for
from league.competitions.totals import (
    add_deal,
    forget_deals_after,
    rounds_of,
    seats_of,
    sheet_of,
)
from league.core.errors import ConflictError, DisagreementError, RefusedError

MAX_DEALS = 500
MAX_CONFLICTS = 50
Scorer = Actor | TableLink


class Known(NamedTuple):
    seats: list[int]  # their ids
    last_call: bool
    planned_rounds: int | None


def record_round(
    actor: Scorer,
    table: Table,
    cleared: Sequence[int],
    *,
    blocked: bool = False,
    deal: int | None = None,
    key: str = "",
    known: Known | None = None,
) -> None:
    """Add a round from the seat numbers that cleared, in order.

    With `deal`, the same result again changes nothing, and a different one is kept as a conflict.
    `known` is what the phone knew of the table when the round was played, which may have been offline.
    """
    with transaction.atomic():
        seats = open_table(actor, table)
        if blocked == bool(cleared):
            raise RefusedError(
                "Nobody clears in a blocked deal."
                if blocked
                else "Say who cleared, or that the deal was blocked."
            )
        if _is_repeat(table, key):
            return
        rounds, cleared = rounds_of(table), _seats_now(cleared, seats, known)
        if deal is None or deal == len(rounds) + 1:
            _add_round(actor, table, seats, rounds, list(cleared), known)
            return
        if not 1 <= deal <= len(rounds):
            raise ConflictError(
                f"This is deal {deal}, but the table's next is {len(rounds) + 1}. It was not saved."
            )
        if rounds[deal - 1] == list(cleared):
            return
        number = _keep_conflict(actor, table, seats, rounds, deal, list(cleared))
    # Outside the transaction, so that the conflict stays.
    raise DisagreementError(
        f"Round {number} has already been saved differently. Both are kept until someone chooses."
    )


def _seats_now(cleared: Sequence[int], seats: list[Seat], known: Known | None) -> Sequence[int]:
    """The numbers that the phone's seats have now, in case someone has been moved since."""
    ids = [seat.pk for seat in seats]
    if known is None or known.seats == ids[: len(known.seats)]:
        return cleared
    meant = [dict(enumerate(known.seats, 1)).get(number) for number in cleared]
    if not set(meant) <= set(ids) or not set(known.seats) & set(ids):
        raise ConflictError("Other people sit at this table now.")
    return [number for pk in meant for number, seat in enumerate(ids, 1) if seat == pk]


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
        table.last_round = max(table.last_round, table.rounds_played + 1 + bool(cleared))
    sheet = sheet_of(table, seats, rounds)
    add_deal(sheet, table, seats, cleared)
    if table.last_call and (known is None or known.last_call) and cleared and not sheet.over:
        sheet.stop()
        table.stopped_early = True
    Round.objects.create(table=table, deal=len(sheet.rows), cleared=cleared)
    save_result(table, seats, sheet)
    audit(actor, table.club, "round recorded", table=table.pk, deal=len(sheet.rows), cleared=cleared)


def _keep_conflict(
    actor: Scorer, table: Table, seats: list[Seat], rounds: list[list[int]], deal: int, cleared: list[int]
) -> int:
    """Keep another account of a deal, if it is a possible one. Returns the round's number."""
    sheet = sheet_of(table, seats, [*rounds[: deal - 1], cleared])
    waiting = [(each.deal, each.cleared) for each in table.conflicts.all()]
    if len(waiting) >= MAX_CONFLICTS:
        raise RefusedError(f"This table has {MAX_CONFLICTS} conflicts. Settle them first.")
    if (deal, cleared) not in waiting:
        Conflict.objects.create(table=table, deal=deal, cleared=cleared)
        save_result(table, seats)
        audit(actor, table.club, "conflict found", table=table.pk, deal=deal, cleared=cleared)
    return sheet.rows[-1].round


@transaction.atomic
def settle_conflict(actor: Scorer, table: Table, conflict: int, *, keep_saved: bool) -> None:
    """Keep the saved account of a deal, or put the other in its place."""
    seats = open_table(actor, table)
    other = table.conflicts.filter(pk=conflict).first()
    if other is None:
        raise ConflictError("Somebody has already settled this.")
    rounds = rounds_of(table)
    accounts = {"saved": rounds[other.deal - 1], "other": other.cleared}
    if not keep_saved:
        rounds[other.deal - 1] = other.cleared
        if len(sheet_of(table, seats, rounds).rows) < len(rounds):
            raise RefusedError(
                "The game would then end before its later rounds. Ask the organiser to correct it."
            )
        table.rounds.filter(deal=other.deal).update(cleared=other.cleared)
        table.seed, table.choices = "", b""
    audit(
        actor,
        table.club,
        "conflict settled",
        table=table.pk,
        deal=other.deal,
        kept_saved=keep_saved,
        **accounts,
    )
    other.delete()
    save_result(table, seats)


@transaction.atomic
def undo_round(
    actor: Scorer, table: Table, deal: int, *, cleared: Sequence[int] | None = None, key: str = ""
) -> None:
    """Take back the latest deal. Naming it, and what it said, keeps a late tap from taking back another."""
    seats = open_table(actor, table)
    if _is_repeat(table, key):
        return
    rounds = rounds_of(table)
    for conflict in table.conflicts.all():
        if cleared is not None and (conflict.deal, conflict.cleared) == (deal, list(cleared)):
            # The round being taken back is one that never got past a conflict.
            settle_conflict(actor, table, conflict.pk, keep_saved=True)
            return
    if not rounds or deal != len(rounds) or (cleared is not None and list(cleared) != rounds[-1]):
        raise ConflictError("Only the latest round can be undone, and this is not it. Nothing was changed.")
    if table.status == Table.Status.VOID or table.conflicts.filter(deal=deal).exists():
        raise RefusedError(
            "A round cannot be undone while its game is void, or while two phones disagree about it."
        )
    audit(actor, table.club, "round undone", table=table.pk, deal=deal, cleared=rounds[-1])
    forget_deals_after(table, deal - 1)
    table.stopped_early, table.play_off = False, []
    save_result(table, seats)


@transaction.atomic
def stop_game(actor: Actor, table: Table) -> None:
    """End a game early. It is placed as it stands."""
    seats = open_table(actor, table)
    if not table.is_playing:
        raise RefusedError("This game is already over.")
    table.stopped_early = True
    save_result(table, seats)
    audit(actor, table.club, "game stopped", table=table.pk)


@transaction.atomic
def void_game(actor: Actor, table: Table) -> None:
    """Keep a game's rounds, but let them count for nothing."""
    seats = open_table(actor, table)
    if table.advancing:
        raise RefusedError("Somebody has to go through from this table, so it cannot be void.")
    table.status = Table.Status.VOID
    save_result(table, seats)
    audit(actor, table.club, "game voided", table=table.pk)


@transaction.atomic
def resume_game(actor: Actor, table: Table) -> None:
    """Take back whatever voided a game or cut it short."""
    seats = open_table(actor, table)
    if not (table.stopped_early or table.last_round or table.last_call or table.status == Table.Status.VOID):
        raise RefusedError("This game was not ended early.")
    if table.status == Table.Status.VOID:
        table.status = Table.Status.PLAYING
    else:
        table.stopped_early, table.last_round, table.last_call = False, None, False
    save_result(table, seats)
    audit(actor, table.club, "game resumed", table=table.pk)


@transaction.atomic
def record_game(actor: Actor, table: Table, game: Game) -> None:
    """Fill an empty sheet from a game that the engine played, and keep what replays it."""
    seats = open_table(actor, table)
    Round.objects.bulk_create(
        Round(table=table, deal=deal, cleared=[seat + 1 for seat in row.cleared])
        for deal, row in enumerate(game.sheet.rows, 1)
    )
    table.seed, table.choices = game.seed or "", bytes(game.choices)
    save_result(table, seats)
    audit(actor, table.club, "game recorded", table=table.pk)


def open_table(actor: Scorer, table: Table) -> list[Seat]:
    """Check that the actor may change a table of people now, lock it, and return its seats."""
    if not isinstance(actor, TableLink):
        require_organiser(actor, table.club)
    lock(table.competition)
    # A bracket finishes by itself, perhaps on a slip of the thumb, so only a season's finish is a lock.
    if table.competition.is_season and table.competition.is_finished:
        raise RefusedError(f"{table.competition.name} has finished, so it cannot be changed.")
    if table.competition.has_bots:
        raise RefusedError("The engine scores the tables of bots.")
    require_seated(reread(table))
    night = table.sitting.night and reread(table.sitting.night)
    if isinstance(actor, TableLink):
        require_key(table, actor.key)
    require_open(night)
    return seats_of(table)


def require_seated(table: Table) -> None:
    if table.status == Table.Status.WAITING:
        raise RefusedError(f"This table waits for the results of {name_tables(waiting_for(table))}.")


def _is_repeat(table: Table, key: str) -> bool:
    return bool(key) and not Receipt.objects.get_or_create(table=table, key=key)[1]

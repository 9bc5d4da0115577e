"""Ending a game by the organiser's decision: stopping, voiding or resuming it, and recording a play-off."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from league.clubs.access import Actor
from league.clubs.audit import Action, audit
from league.competitions.formats import bracket_format_of
from league.competitions.formats.base import IfPlayed
from league.competitions.guards import require_hand_scoring, require_open
from league.competitions.models import Table
from league.competitions.scoring.changes import open_for_scoring, save_result
from league.competitions.seating.searching import atomic_but_for_searches
from league.competitions.sheets.advancing import decide
from league.competitions.sheets.loading import audit_table, seats_of
from league.competitions.sheets.saving import mark_table_changed
from league.core.errors import RefusedError
from league.core.words import with_single_stops


@atomic_but_for_searches
def stop_game(actor: Actor, table: Table) -> None:
    """End a game early. It is placed as it stands."""
    seats = open_for_scoring(actor, table)
    if not table.is_unfinished:
        raise RefusedError(_("This game is already over."))
    table.stopped_early = True
    save_result(table, seats)
    audit(actor, table.club, Action.GAME_STOPPED, table=table.pk)


@atomic_but_for_searches
def void_game(actor: Actor, table: Table) -> None:
    """Keep a game's rounds, but let them count for nothing."""
    seats = open_for_scoring(actor, table)
    if table.advancing:
        raise RefusedError(_("Somebody has to go through from this table, so its game must count."))
    table.status = Table.Status.VOID
    save_result(table, seats)
    audit(actor, table.club, Action.GAME_VOIDED, table=table.pk)


@atomic_but_for_searches
def leave_for_later(actor: Actor, table: Table) -> None:
    """Take a game out of play with no result, until its sheet is typed in."""
    seats = open_for_scoring(actor, table)
    require_hand_scoring(table)
    if not table.sitting.night or not table.is_unfinished:
        raise RefusedError(_("Only a night's unfinished games can be left for later."))
    table.status = Table.Status.ON_PAPER
    save_result(table, seats)
    audit(actor, table.club, Action.SHEET_LEFT_FOR_LATER, table=table.pk)


@atomic_but_for_searches
def resume_game(actor: Actor, table: Table) -> None:
    """Take back whatever voided a game, cut it short or left it for later."""
    seats = open_for_scoring(actor, table)
    if table.sitting.night:
        require_open(table.sitting.night)
    if table.is_void or table.is_on_paper:
        table.status = Table.Status.PLAYING
    elif table.typed_totals:
        raise RefusedError(
            _("Only this game's totals were kept, so it cannot carry on. Correct them, or type in its sheet.")
        )
    elif table.stopped_early or table.last_round or table.last_call:
        # A game that was stopped before a shortened night's last round still ends there.
        is_short_of_its_limit = table.stopped_early and table.rounds_played < (table.last_round or 0)
        if not is_short_of_its_limit:
            table.last_round = None
        table.stopped_early = False
        table.last_call = False
    else:
        raise RefusedError(_("This game was not ended early."))
    save_result(table, seats)
    audit(actor, table.club, Action.GAME_RESUMED, table=table.pk)


@transaction.atomic
def record_play_off(
    actor: Actor, table: Table, through: Sequence[int], played: IfPlayed | None = None
) -> None:
    """Say which seats won the play-off among those who were level."""
    seats = open_for_scoring(actor, table)
    decision = decide(table, seats)
    if not decision.level:
        raise RefusedError(_("This table needs no play-off."))
    winners = set(through)
    if len(winners) != decision.places or not winners <= {seat.number for seat in decision.level}:
        names = ", ".join(seat.entry.name for seat in decision.level)
        refusal = _("Choose %(number)s of %(names)s.") % {"number": decision.places, "names": names}
        raise RefusedError(with_single_stops(refusal))
    table.play_off = sorted(winners)
    table.save(update_fields=["play_off"])
    audit_table(actor, table, Action.PLAY_OFF_RECORDED, through=table.play_off)
    decide_again(table, played)


def decide_again(table: Table, played: IfPlayed | None = None) -> None:
    """Work out who advances, and leave the table's scores and places as they are. The caller holds the lock."""
    mark_table_changed(table)
    bracket_format_of(table.competition).carry_forward(table, seats_of(table), played)

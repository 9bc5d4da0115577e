"""Bringing a night to an end: shortening its games, calling the last round, and closing or reopening it."""

import datetime as dt
from collections.abc import Mapping

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from league.clubs.access import Actor
from league.clubs.audit import Action, audit, audit_many
from league.competitions.guards import (
    begin_change,
    begin_night_change,
    require_hand_scoring,
    require_not_imported,
)
from league.competitions.locking import lock
from league.competitions.models import Draft, Night, Table
from league.competitions.nights.tiers import open_in_the_room
from league.competitions.scoring.changes import save_result
from league.competitions.seating.tables import (
    mark_online_tables_changed,
    name_tables,
    open_tables,
    tables_without_a_result,
)
from league.competitions.sheets.loading import named_seats, seats_of
from league.competitions.sheets.outcomes import results_at_a_night
from league.competitions.sheets.saving import save_many_totals
from league.competitions.standings.happening import nights_under_way
from league.core.errors import RefusedError
from league.core.saving import reread, save_valid

_ACTIONS = {"score": Action.GAME_STOPPED, "later": Action.SHEET_LEFT_FOR_LATER, "void": Action.GAME_VOIDED}


@transaction.atomic
def shorten_games(actor: Actor, night: Night, last_round: int | None) -> None:
    """End tonight's games after this round, those in play and those to come. None gives them their full length."""
    for each in _begin_in_the_room(actor, night):
        _shorten(actor, each, last_round)


def _begin_in_the_room(actor: Actor, night: Night) -> list[Night]:
    """Lock an open night, and return it with those that are open in the other tiers."""
    begin_night_change(actor, night)
    nights = [each for each in open_in_the_room(night) if not each.is_closed]
    for each in nights:
        if each != night:
            lock(each.competition)
    return nights


def _shorten(actor: Actor, night: Night, last_round: int | None) -> None:
    save_valid(night, last_round=last_round)
    # A game of the latest sitting that an earlier limit ended is reopened if the new limit is later.
    cut_off = Table.objects.filter(sitting=night.sittings.last(), last_round=F("rounds_played"))
    in_play = list(open_tables(night).prefetch_related(named_seats(), "rounds"))
    ended = list(cut_off.exclude(status=Table.Status.PLAYING))
    for table in (*in_play, *ended):
        # A table that is already past that round finishes the one that it is on.
        current_round = table.rounds_played + 1 if table.is_playing else table.rounds_played
        table.last_round = max(last_round, current_round) if last_round else None
    save_many_totals(in_play, results_at_a_night)
    for table in ended:
        save_result(table, seats_of(table))
    audit(actor, night.club, Action.GAMES_SHORTENED, night=night.pk, last_round=last_round)


@transaction.atomic
def call_last_round(actor: Actor, night: Night, called: bool = True) -> None:
    """Tell every pad that the round being played is the last, or take that back."""
    for each in _begin_in_the_room(actor, night):
        open_tables(each).update(last_call=called, revision=F("revision") + 1)
    action = Action.LAST_ROUND_CALLED if called else Action.LAST_ROUND_TAKEN_BACK
    audit(actor, night.club, action, night=night.pk)


@transaction.atomic
def close_night(actor: Actor, night: Night, decisions: Mapping[int, str]) -> None:
    """Close a night, which ends its tables' links.

    `decisions` gives an ending for each unfinished table's id. A sheet that was left for later can stay so.
    """
    nights = _begin_in_the_room(actor, night)
    tables = [
        table
        for table in tables_without_a_result(night).prefetch_related(named_seats(), "rounds")
        if table.is_playing or decisions.get(table.pk) in ("score", "void")
    ]
    undecided = [table for table in tables if decisions.get(table.pk) not in _ACTIONS]
    if undecided:
        tables_named = name_tables([table.key for table in undecided], at_a_night=True)
        raise RefusedError(
            _("Say what to do with each table that is still playing: %(tables)s.") % {"tables": tables_named}
        )
    for table in tables:
        if decisions[table.pk] == "later":
            require_hand_scoring(table)
        if decisions[table.pk] == "score":
            table.stopped_early = True
        else:
            table.status = Table.Status.VOID if decisions[table.pk] == "void" else Table.Status.ON_PAPER
    save_many_totals(tables, results_at_a_night)
    audit_many(actor, night.club, [(_ACTIONS[decisions[table.pk]], {"table": table.pk}) for table in tables])
    Draft.objects.filter(night__in=nights).delete()
    for each in nights:
        save_valid(each, is_closed=True, closed_at=_end_of_play(each), next_game_at=None, is_paused=False)
        mark_online_tables_changed(each)
    audit(actor, night.club, Action.NIGHT_CLOSED, night=night.pk)


def _end_of_play(night: Night) -> dt.datetime:
    """Return when a night ended. One that is closed days late gets its start, so the big screen does not celebrate."""
    if night in nights_under_way(night.club):
        return timezone.now()
    return min(timezone.now(), night.starts_at)


@transaction.atomic
def reopen_night(actor: Actor, night: Night) -> None:
    """Reopen a night. Its links work again, so a phone that was offline at closing time can send its rounds."""
    begin_change(actor, night.competition)
    reread(night)
    require_not_imported(night)
    for each in open_in_the_room(night):
        lock(each.competition)
        # A night is reopened to put something right, and a new game must not start meanwhile.
        save_valid(each, is_closed=False, planned_games=None)
        mark_online_tables_changed(each)
    audit(actor, night.club, Action.NIGHT_REOPENED, night=night.pk)

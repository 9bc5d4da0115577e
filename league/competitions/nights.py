"""Scheduling nights, ticking off who came, and bringing play to an end."""

import datetime as dt
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet

from league.clubs.access import Actor, audit
from league.competitions import sheets
from league.competitions.changes import begin_change, begin_night_change, reread
from league.competitions.models import Competition, Draft, Night, Table
from league.competitions.services import require_season
from league.competitions.settings import require_year
from league.competitions.totals import save_totals, seats_of
from league.core.errors import RefusedError
from league.core.saving import save_valid

MAX_NIGHTS = 400


def weekly_dates(first: dt.date, weeks: int) -> list[dt.date]:
    require_year(first.year)
    return [first + dt.timedelta(weeks=week) for week in range(weeks)]


@transaction.atomic
def schedule_nights(
    actor: Actor, season: Competition, dates: Sequence[dt.date], time: dt.time
) -> list[Night]:
    begin_change(actor, season)
    require_season(season)
    if season.nights.count() + len(dates) > MAX_NIGHTS:
        raise RefusedError(f"A season can have {MAX_NIGHTS} nights.")
    nights = []
    for date in sorted(dates):
        _check_free(season.nights.all(), date, time)
        nights.append(save_valid(Night(competition=season, date=date, time=time)))
    audit(actor, season.club, "nights scheduled", nights=[night.pk for night in nights])
    return nights


def schedule_night(actor: Actor, competition: Competition, date: dt.date, time: dt.time) -> Night:
    return schedule_nights(actor, competition, [date], time)[0]


@transaction.atomic
def move_night(actor: Actor, night: Night, **changes: Any) -> Night:
    begin_change(actor, night.competition)
    save_valid(reread(night), **changes)
    _check_free(night.competition.nights.exclude(pk=night.pk), night.date, night.time)
    audit(actor, night.club, "night moved", night=night.pk)
    return night


def _check_free(nights: QuerySet[Night], date: dt.date, time: dt.time) -> None:
    require_year(date.year)
    if night := nights.filter(date=date, time=time).first():
        raise RefusedError(f"There is already a night on {night} at that time.")


@transaction.atomic
def cancel_night(actor: Actor, night: Night) -> None:
    begin_change(actor, night.competition)
    if night.sittings.exists():
        raise RefusedError("People have been seated at this night, so it cannot be cancelled.")
    audit(actor, night.club, "night cancelled", night=night.pk)
    night.delete()


def require_on_roster(night: Night, player_ids: Collection[int]) -> None:
    if strangers := set(player_ids) - set(night.club.players.values_list("pk", flat=True)):
        raise RefusedError(f"Player {min(strangers)} is not on this club's roster.")


@transaction.atomic
def set_attendance(actor: Actor, night: Night, player_ids: Collection[int]) -> None:
    """Say who is here now. It decides the next sitting, and changes none that is published."""
    begin_night_change(actor, night)
    require_on_roster(night, player_ids)
    night.attendance.set(player_ids)
    audit(actor, night.club, "attendance set", night=night.pk, players=sorted(set(player_ids)))


def open_tables(night: Night) -> QuerySet[Table]:
    return Table.objects.filter(sitting__night=night, status=Table.Status.PLAYING).select_related("sitting")


@transaction.atomic
def shorten_games(actor: Actor, night: Night, last_round: int | None) -> None:
    """End tonight's games after this round, those in play and those to come. None gives them their full length."""
    begin_night_change(actor, night)
    save_valid(night, last_round=last_round)
    # A table of the latest sitting that was cut off can be let play on.
    cut_off = Table.objects.filter(sitting=night.sittings.last(), last_round=F("rounds_played"))
    for table in {*open_tables(night), *cut_off}:
        # A table that is already past it finishes the round that it is on.
        table.last_round = last_round and max(last_round, table.rounds_played + table.is_playing)
        save_totals(table, seats_of(table))
    audit(actor, night.club, "games shortened", night=night.pk, last_round=last_round)


@transaction.atomic
def call_last_round(actor: Actor, night: Night, called: bool = True) -> None:
    """Tell every pad that the round being played is the last, or take that back."""
    begin_night_change(actor, night)
    open_tables(night).update(last_call=called, revision=F("revision") + 1)
    audit(actor, night.club, "last round called" if called else "last round taken back", night=night.pk)


@transaction.atomic
def close_night(actor: Actor, night: Night, decisions: Mapping[int, str]) -> None:
    """Close a night, which ends its tables' links. Each open table, by id, is to "score" or to "void"."""
    begin_night_change(actor, night)
    tables = list(open_tables(night))
    if undecided := [table for table in tables if decisions.get(table.pk) not in ("score", "void")]:
        names = ", ".join(f"{table.sitting} {table}".lower() for table in undecided)
        raise RefusedError(f"Score as it stands, or void, each table that is still playing: {names}.")
    for table in tables:
        (sheets.stop_game if decisions[table.pk] == "score" else sheets.void_game)(actor, table)
    Draft.objects.filter(night=night).delete()
    save_valid(night, is_closed=True)
    audit(actor, night.club, "night closed", night=night.pk)


@transaction.atomic
def reopen_night(actor: Actor, night: Night) -> None:
    """Its links work again, so that a phone that was offline at closing time can still send its rounds."""
    begin_change(actor, night.competition)
    save_valid(reread(night), is_closed=False)
    audit(actor, night.club, "night reopened", night=night.pk)

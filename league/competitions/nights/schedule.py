"""Putting nights in the calendar, moving them and cancelling them."""

import datetime as dt
from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from league.clubs.access import Actor
from league.clubs.audit import Action, audit, before_and_after
from league.competitions.guards import begin_change, require_season, require_year
from league.competitions.limits import MAX_NIGHTS
from league.competitions.models import Competition, Night
from league.core.errors import QuestionError, RefusedError
from league.core.saving import reread, save_valid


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
        _require_free(season.nights.all(), date, time)
        nights.append(save_valid(Night(competition=season, date=date, time=time)))
    audit(actor, season.club, Action.NIGHTS_SCHEDULED, nights=[night.pk for night in nights])
    return nights


@transaction.atomic
def schedule_after_asking(
    actor: Actor, season: Competition, dates: Sequence[dt.date], time: dt.time, same_day: str | None = None
) -> list[Night]:
    """The same, but a day that has a night at another time is first asked about. `same_day` is the answer."""
    begin_change(actor, season)
    others = list(season.nights.filter(date__in=dates).exclude(time=time))
    if not others or same_day == "add":
        return schedule_nights(actor, season, dates, time)
    if same_day == "move":
        moved = [move_night(actor, night, time=time) for night in others]
        new_dates = set(dates) - {night.date for night in others}
        return moved + schedule_nights(actor, season, sorted(new_dates), time)
    if len(others) == 1:
        question = f"There is already a night on {others[0]}, at {others[0].time:%H:%M}."
        answers = {"move": f"Move it to {time:%H:%M}", "add": "Have two nights on that day"}
    else:
        question = (
            f"{len(others)} of these days already have a night at another time, starting with {others[0]}."
        )
        answers = {"move": f"Move them to {time:%H:%M}", "add": "Have two nights on those days"}
    raise QuestionError(question, answers, "same_day")


def schedule_night(actor: Actor, competition: Competition, date: dt.date, time: dt.time) -> Night:
    [night] = schedule_nights(actor, competition, [date], time)
    return night


@transaction.atomic
def move_night(actor: Actor, night: Night, **changes: Any) -> Night:
    begin_change(actor, night.competition)
    reread(night)
    details = before_and_after(
        night, {name: value for name, value in changes.items() if getattr(night, name) != value}
    )
    save_valid(night, **changes, times_moved=night.times_moved + 1)
    _require_free(night.competition.nights.exclude(pk=night.pk), night.date, night.time)
    audit(actor, night.club, Action.NIGHT_MOVED, night=night.pk, **details)
    return night


def _require_free(nights: QuerySet[Night], date: dt.date, time: dt.time) -> None:
    require_year(date.year)
    if night := nights.filter(date=date, time=time).first():
        raise RefusedError(f"There is already a night on {night} at that time.")


@transaction.atomic
def cancel_night(actor: Actor, night: Night) -> None:
    begin_change(actor, night.competition)
    if night.sittings.exists():
        raise RefusedError("People have been seated at this night, so it cannot be cancelled.")
    audit(
        actor,
        night.club,
        Action.NIGHT_CANCELLED,
        competition=night.competition_id,
        night=night.pk,
        date=night.date.isoformat(),
    )
    night.delete()

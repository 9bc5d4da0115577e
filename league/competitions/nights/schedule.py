"""Putting nights in the calendar, moving them and cancelling them."""

import datetime as dt
from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.clubs.access import Actor
from league.clubs.audit import Action, audit, before_and_after
from league.competitions.guards import begin_change, require_not_imported, require_season, require_year
from league.competitions.limits import MAX_NIGHTS
from league.competitions.locking import lock
from league.competitions.models import Competition, Draft, Night, Table
from league.competitions.models.tables import HAS_SCORES
from league.competitions.nights.attendance import players_in_the_room
from league.competitions.nights.tiers import open_in_the_room
from league.competitions.seating.tables import open_tables
from league.core.errors import QuestionError, RefusedError
from league.core.saving import reread, save_valid
from league.core.words import date_in_words


def weekly_dates(first: dt.date, weeks: int) -> list[dt.date]:
    require_year(first.year)
    return [first + dt.timedelta(weeks=week) for week in range(weeks)]


@transaction.atomic
def schedule_nights(
    actor: Actor, season: Competition, dates: Sequence[dt.date], time: dt.time
) -> list[Night]:
    """Return the season's new nights. Its other tiers are given them too."""
    begin_change(actor, season)
    require_season(season)
    nights = _add_nights(season, dates, time)
    for tier in season.tiers:
        if tier != season and not tier.is_finished:
            lock(tier)
            _add_nights(tier, dates, time)
    audit(actor, season.club, Action.NIGHTS_SCHEDULED, nights=[night.pk for night in nights])
    return nights


def _add_nights(season: Competition, dates: Sequence[dt.date], time: dt.time) -> list[Night]:
    if season.nights.count() + len(dates) > MAX_NIGHTS:
        raise RefusedError(_("A season can have %(most)s nights.") % {"most": MAX_NIGHTS})
    nights = []
    for date in sorted(dates):
        _require_free(season.nights.all(), date, time)
        nights.append(save_valid(Night(competition=season, date=date, time=time)))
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
    raise _same_day_question(others, time)


def _same_day_question(others: Sequence[Night], time: dt.time) -> QuestionError:
    first, count = others[0], len(others)
    question = ngettext(
        "There is already a night on %(date)s, at %(time)s.",
        "%(count)s of these days already have a night at another time, starting with %(date)s.",
        count,
    )
    move = ngettext("Move it to %(time)s", "Move them to %(time)s", count)
    answers = {
        "move": move % {"time": date_in_words(time, "HH:mm")},
        "add": ngettext("Have two nights on that day", "Have two nights on those days", count),
    }
    values = {"count": count, "date": first, "time": date_in_words(first.time, "HH:mm")}
    return QuestionError(question % values, answers, "same_day")


def schedule_night(actor: Actor, competition: Competition, date: dt.date, time: dt.time) -> Night:
    [night] = schedule_nights(actor, competition, [date], time)
    return night


@transaction.atomic
def move_night(actor: Actor, night: Night, **changes: Any) -> Night:
    begin_change(actor, night.competition)
    reread(night)
    require_not_imported(night)
    details = before_and_after(
        night, {name: value for name, value in changes.items() if getattr(night, name) != value}
    )
    for each in open_in_the_room(night):
        lock(each.competition)
        _require_not_put_off(each, changes.get("date", each.date))
        if changes.get("date", each.date) != each.date:
            # People answered about another day.
            each.answers.all().delete()
        save_valid(each, **changes, times_moved=each.times_moved + 1)
        _require_free(each.competition.nights.exclude(pk=each.pk), each.date, each.time)
    audit(actor, night.club, Action.NIGHT_MOVED, night=night.pk, **details)
    return night


@transaction.atomic
def move_after_asking(actor: Actor, night: Night, date: dt.date, time: dt.time, answer: str | None) -> Night:
    """Move a night, but first ask if it is being played, would share its day, or would change the order of play."""
    begin_change(actor, night.competition)
    reread(night)
    season = night.competition
    same_day = season.nights.filter(date=date).exclude(date=night.date).first()
    order_before = list(_played_nights(season))
    leaves_today = night.date == night.club.today() and date != night.date
    move_night(actor, night, date=date, time=time)
    stakes = []
    if leaves_today and open_tables(night).exists():
        stakes.append(
            _(
                "People are seated at this night, and may be playing on paper. "
                "On another day it is no longer tonight, so it leaves the big screen and players' phones."
            )
        )
    if same_day:
        stakes.append(
            _(
                "There is already a night on %(date)s, at %(time)s. "
                "The two would not be joined: each would count as a night of its own."
            )
            % {"date": same_day, "time": date_in_words(same_day.time, "HH:mm")}
        )
    if list(_played_nights(season)) != order_before:
        stakes.append(
            _(
                "This changes the order of the nights that have been played, "
                "so the race chart and the arrows in the standings can change."
            )
        )
    if stakes and answer != "move":
        # The transaction is rolled back, so the night is where it was.
        raise QuestionError(" ".join(stakes), {"move": _("Move it anyway")}, "anyway")
    return night


def _require_not_put_off(night: Night, date: dt.date) -> None:
    """Refuse to move a played night into the future. One that was scored ahead of its day can move a little."""
    today = night.club.today()
    played = _played_nights(night.competition)
    if date <= today or night not in played:
        return
    passes_another = played.filter(date__gt=night.date, date__lte=date).exists()
    if night.date <= today or passes_another:
        raise RefusedError(
            _(
                "Games have been scored at this night, so it cannot be moved to a day that is still to come. "
                "To play on another day, schedule another night."
            )
        )


def _played_nights(season: Competition) -> QuerySet[Night]:
    scored = Table.objects.filter(HAS_SCORES, sitting__competition=season)
    return season.nights.filter(pk__in=scored.values("sitting__night"))


def _require_free(nights: QuerySet[Night], date: dt.date, time: dt.time) -> None:
    require_year(date.year)
    if night := nights.filter(date=date, time=time).first():
        raise RefusedError(_("There is already a night on %(date)s at that time.") % {"date": night})


@transaction.atomic
def cancel_night(actor: Actor, night: Night) -> None:
    begin_change(actor, night.competition)
    require_not_imported(night)
    for each in open_in_the_room(night):
        lock(each.competition)
        if each.sittings.exists():
            raise RefusedError(_("People have been seated at this night, so it cannot be cancelled."))
        delete_night(actor, each)


def delete_night(actor: Actor, night: Night) -> None:
    """Cancel a night in one season alone. The caller holds the lock."""
    audit(
        actor,
        night.club,
        Action.NIGHT_CANCELLED,
        competition=night.competition_id,
        night=night.pk,
        date=night.date.isoformat(),
    )
    night.delete()


@transaction.atomic
def cancel_after_asking(actor: Actor, night: Night, answer: str | None) -> None:
    """Cancel a night, but first ask if its draft or its ticks would be lost."""
    begin_change(actor, night.competition)
    loss = _lost_by_cancelling(night)
    if loss and answer != "cancel" and not night.sittings.exists():
        question = " ".join([loss, _("Moving the night would lose nothing.")])
        raise QuestionError(question, {"cancel": _("Cancel it anyway")}, "anyway")
    cancel_night(actor, night)


def _lost_by_cancelling(night: Night) -> str | None:
    has_draft = Draft.objects.filter(night__in=night.in_the_room).exists()
    ticks = len(players_in_the_room(night))
    if has_draft and ticks:
        loss = ngettext(
            "Cancelling %(date)s throws away its draft seating and the tick of %(count)s player.",
            "Cancelling %(date)s throws away its draft seating and the ticks of %(count)s players.",
            ticks,
        )
    elif ticks:
        loss = ngettext(
            "Cancelling %(date)s throws away the tick of %(count)s player.",
            "Cancelling %(date)s throws away the ticks of %(count)s players.",
            ticks,
        )
    elif has_draft:
        loss = _("Cancelling %(date)s throws away its draft seating.")
    else:
        return None
    return loss % {"date": night, "count": ticks}

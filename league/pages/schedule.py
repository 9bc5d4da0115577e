"""Putting a season's nights in the calendar, and moving them."""

import datetime as dt
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from league.competitions import nights
from league.competitions.calendar import feed
from league.competitions.models import Competition, Night
from league.competitions.settings import YEARS
from league.core.errors import RefusedError
from league.pages.base import find, find_own, form_page, initial_from, refusals_shown


def _date_field(**options: Any) -> forms.DateField:
    return forms.DateField(widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"), **options)


class NightForm(forms.Form):
    date = _date_field()
    time = forms.TimeField(
        widget=forms.TimeInput({"type": "time"}, "%H:%M"), help_text="In the club's time zone."
    )


class WeeklyForm(NightForm):
    weeks = forms.IntegerField(
        min_value=1,
        max_value=104,
        initial=1,
        label="For how many weeks?",
        help_text="You can skip or move dates next.",
    )


@login_required
def new_night(request: HttpRequest, pk: int) -> HttpResponse:
    season = find_own(request, Competition.objects.all(), pk)
    if last := season.nights.last():
        initial = {"date": last.date + dt.timedelta(weeks=1), "time": last.time}
    else:
        initial = {
            "date": timezone.localdate(timezone=ZoneInfo(season.club.time_zone)),
            "time": dt.time(19, 30),
        }

    def save(data: dict[str, Any]) -> Night | str:
        if len(nights.weekly_dates(data["date"], data["weeks"])) > 1:
            return reverse("new_nights", args=[pk], query=data)
        return nights.schedule_night(request.user, season, data["date"], data["time"])

    words = {"title": "Schedule nights", "button": "Continue"}
    return form_page(
        request, WeeklyForm, save, initial=initial, club=season.club, competition=season, **words
    )


@login_required
def new_nights(request: HttpRequest, pk: int) -> HttpResponse:
    """The dates of a run of weekly nights, each of which can be skipped or moved."""
    season, asked = find_own(request, Competition.objects.all(), pk), WeeklyForm(request.GET)
    if not asked.is_valid() or asked.cleaned_data["date"].year not in YEARS:
        return redirect("new_night", pk)
    dates = nights.weekly_dates(asked.cleaned_data["date"], asked.cleaned_data["weeks"])
    fields: dict[str, forms.Field] = {}
    for week, date in enumerate(dates, 1):
        fields[f"on_{week}"] = forms.BooleanField(required=False, initial=True, label=f"Week {week}")
        fields[f"date_{week}"] = _date_field(required=False, initial=date, label=f"Date of week {week}")

    def save(data: dict[str, Any]) -> Competition:
        chosen = [data[f"date_{week + 1}"] for week in range(len(dates)) if data[f"on_{week + 1}"]]
        if not chosen or None in chosen:
            raise RefusedError("Tick at least one week, and give each ticked week a date.")
        nights.schedule_nights(request.user, season, chosen, asked.cleaned_data["time"])
        return season

    words: dict[str, Any] = {
        "title": "Skip or move any dates",
        "button": "Schedule them",
        "template": "nights/dates.html",
    }
    return form_page(
        request, type("DatesForm", (forms.Form,), fields), save, club=season.club, competition=season, **words
    )


@login_required
def edit_night(request: HttpRequest, pk: int) -> HttpResponse:
    night = find_own(request, Night.objects.all(), pk)

    def save(data: dict[str, Any]) -> Night:
        return nights.move_night(request.user, night, **data)

    remove = {"url": reverse("cancel_night", args=[pk]), "label": "Cancel this night"}
    return form_page(
        request,
        NightForm,
        save,
        initial=initial_from(night, NightForm),
        title="Move this night",
        club=night.club,
        competition=night.competition,
        remove=None if night.sittings.exists() else remove,
    )


@login_required
@require_POST
def cancel_night(request: HttpRequest, pk: int) -> HttpResponse:
    night = find_own(request, Night.objects.all(), pk)
    with refusals_shown(request):
        nights.cancel_night(request.user, night)
    return redirect(night.competition)


@require_safe
def calendar(request: HttpRequest, pk: int) -> HttpResponse:
    return HttpResponse(feed(find(request, Competition.objects.all(), pk)), "text/calendar; charset=utf-8")

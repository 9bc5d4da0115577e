"""Putting a season's nights in the calendar, and moving them."""

import datetime as dt
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from django.views.decorators.http import require_safe

from league.clubs.access import may_see_venue, share_keys
from league.competitions.limits import MAX_WEEKS, YEARS
from league.competitions.models import Competition, Night
from league.competitions.nights import schedule
from league.core.errors import QuestionError
from league.exports.calendar import feed
from league.pages.common.actions import form_page, organisers_post
from league.pages.common.forms import IN_THE_CLUBS_ZONE, initial_from
from league.pages.common.lookups import find, find_own
from league.pages.nights.night import NIGHTS, ask_at_night

# A browser takes only an ISO date, whatever the language.
_DATE = forms.DateInput({"type": "date"}, "%Y-%m-%d")
_USUAL_TIME = dt.time(19, 30)


class NightForm(forms.ModelForm):
    class Meta:
        model = Night
        fields = ["date", "time"]
        widgets = {"date": _DATE, "time": forms.TimeInput({"type": "time"}, "%H:%M")}
        labels = {"date": gettext_lazy("Date"), "time": pgettext_lazy("of day", "Time")}
        help_texts = {"time": IN_THE_CLUBS_ZONE}


class WeeklyForm(NightForm):
    weeks = forms.IntegerField(
        min_value=1,
        max_value=MAX_WEEKS,
        initial=1,
        label=gettext_lazy("For how many weeks?"),
        help_text=gettext_lazy("You can skip or move dates next."),
    )


class DatesForm(forms.Form):
    """A tick and a date for each of the `dates` in `initial`. It cleans to the `dates` that are ticked."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for week, date in enumerate(self.initial["dates"], 1):
            self.fields[f"on_{week}"] = forms.BooleanField(
                required=False, initial=True, label=_("Week %(number)s") % {"number": week}
            )
            self.fields[f"date_{week}"] = forms.DateField(
                required=False,
                initial=date,
                label=_("Date of week %(number)s") % {"number": week},
                widget=_DATE,
            )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        weeks = range(1, len(self.initial["dates"]) + 1)
        dates = [data[f"date_{week}"] for week in weeks if data[f"on_{week}"]]
        if not dates or None in dates:
            raise ValidationError(_("Tick at least one week, and give each ticked week a date."))
        return {"dates": dates}


@login_required
def new_night(request: HttpRequest, pk: int) -> HttpResponse:
    season = find_own(request, Competition.objects.all(), pk)
    if last := season.nights.last():
        initial = {"date": last.date + dt.timedelta(weeks=1), "time": last.time}
    else:
        initial = {"date": season.club.today(), "time": _USUAL_TIME}

    def save(data: dict[str, Any]) -> Night | str:
        dates = schedule.weekly_dates(data["date"], data["weeks"])
        if len(dates) > 1:
            return reverse("new_nights", args=[pk], query=data)
        nights = schedule.schedule_after_asking(
            request.user, season, dates, data["time"], request.POST.get("same_day")
        )
        return nights[0]

    return form_page(
        request,
        WeeklyForm,
        save,
        initial=initial,
        title=_("Schedule nights"),
        button=_("Continue"),
        club=season.club,
        competition=season,
    )


@login_required
def new_nights(request: HttpRequest, pk: int) -> HttpResponse:
    """The dates of a run of weekly nights, each of which can be skipped or moved."""
    season = find_own(request, Competition.objects.all(), pk)
    weekly = WeeklyForm(request.GET)
    if not weekly.is_valid() or weekly.cleaned_data["date"].year not in YEARS:
        return redirect("new_night", pk)
    asked = weekly.cleaned_data

    def save(data: dict[str, Any]) -> Competition:
        schedule.schedule_after_asking(
            request.user, season, data["dates"], asked["time"], request.POST.get("same_day")
        )
        return season

    return form_page(
        request,
        DatesForm,
        save,
        initial={"dates": schedule.weekly_dates(asked["date"], asked["weeks"])},
        template="nights/dates.html",
        title=_("Skip or move any dates"),
        button=_("Schedule them"),
        club=season.club,
        competition=season,
    )


@login_required
def edit_night(request: HttpRequest, pk: int) -> HttpResponse:
    night = find_own(request, Night.objects.all(), pk)

    def save(data: dict[str, Any]) -> Night:
        return schedule.move_after_asking(request.user, night, answer=request.POST.get("anyway"), **data)

    remove = {
        "url": reverse("cancel_night", args=[pk]),
        "label": _("Cancel this night"),
        "confirm": _("Cancel %(date)s?") % {"date": night},
    }
    return form_page(
        request,
        NightForm,
        save,
        initial=initial_from(night, NightForm),
        title=_("Move this night"),
        club=night.club,
        competition=night.competition,
        remove=None if night.sittings.exists() else remove,
    )


@organisers_post(NIGHTS, back=lambda night: night.competition)
def cancel_night(request: HttpRequest, night: Night) -> HttpResponse | None:
    try:
        schedule.cancel_after_asking(request.user, night, request.POST.get("anyway"))
    except QuestionError as question:
        return ask_at_night(request, question, night, back=reverse("edit_night", args=[night.pk]))
    return None


@require_safe
def calendar(request: HttpRequest, pk: int) -> HttpResponse:
    season = find(request, Competition.objects.all(), pk)
    with_venue = may_see_venue(request.user, season.club, share_keys(request))
    return HttpResponse(feed(season, with_venue=with_venue), "text/calendar; charset=utf-8")

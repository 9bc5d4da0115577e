"""A night: who came, and its tables."""

import datetime as dt
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Prefetch, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from league.clubs.services import add_players
from league.competitions import nights
from league.competitions.models import Competition, Entry, Night, Sitting
from league.competitions.sheets import named_seats
from league.pages.base import (
    find,
    find_own,
    form_page,
    initial_from,
    posted_numbers,
    refusals_shown,
    show,
    show_live,
)


class NightForm(forms.Form):
    date = forms.DateField(widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    time = forms.TimeField(
        widget=forms.TimeInput({"type": "time"}, "%H:%M"), help_text="In the club's time zone."
    )


@login_required
def new_night(request: HttpRequest, pk: int) -> HttpResponse:
    season = find_own(request, Competition.objects.all(), pk)
    if last := season.nights.last():
        initial = {"date": last.date + min(dt.timedelta(weeks=1), dt.date.max - last.date), "time": last.time}
    else:
        initial = {
            "date": timezone.localdate(timezone=ZoneInfo(season.club.time_zone)),
            "time": dt.time(19, 30),
        }

    def save(data: dict[str, Any]) -> Night:
        return nights.schedule_night(request.user, season, **data)

    words = {"title": "Schedule a night", "button": "Schedule the night"}
    return form_page(request, NightForm, save, initial=initial, club=season.club, competition=season, **words)


@require_safe
def night(request: HttpRequest, pk: int) -> HttpResponse:
    night = find(request, Night.objects.select_related("competition__club"), pk)

    def context() -> dict[str, Any]:
        sittings = night.sittings.order_by("-number").prefetch_related(
            named_seats("tables__seats"), Prefetch("sitting_out", Entry.objects.select_related("player"))
        )
        latest = sittings[0].tables.all() if sittings else []
        return {
            "competition": night.competition,
            "night": night,
            "sittings": sittings,
            "in_play": any(not table.is_finished for table in latest),
            "unscored": not any(table.rounds_played for table in latest),
        }

    return show_live(request, "competitions/night.html", night, night.competition.revision, context)


@login_required
def attendance(request: HttpRequest, pk: int) -> HttpResponse:
    night = find_own(request, Night.objects.select_related("competition__club"), pk)
    if request.method == "POST":
        with refusals_shown(request):
            ticked = posted_numbers(request, "here")
            nights.set_attendance(request.user, night, ticked)
            if name := request.POST.get("walk_in", "").strip():
                [player] = add_players(request.user, night.club, [name])
                nights.set_attendance(request.user, night, [*ticked, player.pk])
                messages.success(request, f"{player.name} is on the roster, and ticked off.")
            if "seat" in request.POST:
                nights.seat_sitting(request.user, night)
            if "add" not in request.POST:
                return redirect(night)
        return redirect("attendance", pk)
    here = set(night.attendance.values_list("pk", flat=True))
    players = night.club.players.filter(Q(is_active=True) | Q(pk__in=here))
    context = {"competition": night.competition, "night": night, "players": players, "here": here}
    return show(request, "competitions/attendance.html", night, **context)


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


@login_required
@require_POST
def unseat(request: HttpRequest, pk: int) -> HttpResponse:
    sitting = find_own(request, Sitting.objects.all(), pk)
    with refusals_shown(request):
        nights.unseat_sitting(request.user, sitting)
    return redirect(sitting.night or sitting.competition)

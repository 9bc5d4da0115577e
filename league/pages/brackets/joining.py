"""Joining a competition of bots by its code."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from league.clubs import rate_limits
from league.competitions.brackets import entrants
from league.competitions.models import Competition
from league.core.errors import RefusedError
from league.pages.common.actions import button, form_page, refusals_shown


class CodeForm(forms.Form):
    code = forms.CharField(
        max_length=entrants.MAX_TYPED_CODE,
        label=gettext_lazy("Join code"),
        widget=forms.TextInput({"autocapitalize": "characters", "autocomplete": "off"}),
    )


@rate_limits.limited(rate_limits.CODES, "POST")
def join(request: HttpRequest) -> HttpResponse:
    def save(data: dict[str, Any]) -> str:
        return reverse("join_by_code", args=[entrants.competition_for_code(data["code"]).join_code])

    return form_page(
        request, CodeForm, save, title=_("Join a competition"), button=pgettext("a competition", "Find it")
    )


@rate_limits.limited(rate_limits.CODES)
def join_by_code(request: HttpRequest, code: str) -> HttpResponse:
    try:
        competition = entrants.competition_for_code(code)
        entrants.require_not_removed(request.user, competition)
    except RefusedError as error:
        return render(request, "bots/join.html", {"refusal": error}, status=404)
    if not competition.takes_registrations:
        if entrants.is_entrant(request.user, competition):
            return redirect(competition)
        return render(request, "bots/join.html", {"closed": competition})
    if request.method == "POST" and request.user.is_authenticated:
        with refusals_shown(request):
            return redirect(entrants.join(request.user, code))
    return render(request, "bots/join.html", {"joining": competition})


open_registration = button(Competition.objects.all(), entrants.open_registration)

"""Making divisions, and ticking who is in each."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from league.clubs import divisions as services
from league.clubs.models import Club, Division
from league.core.saving import max_length
from league.pages.common.actions import button, form_page
from league.pages.common.forms import NumberListField
from league.pages.common.lookups import find_own


class DivisionForm(forms.Form):
    name = forms.CharField(max_length=max_length(Division, "name"), help_text="Such as Juniors.")
    players = NumberListField()


@login_required
def divisions(request: HttpRequest, pk: int) -> HttpResponse:
    """Those that the club has, and the form for another."""
    club = find_own(request, Club.objects.all(), pk)

    def save(data: dict[str, Any]) -> str:
        services.create_division(request.user, club, **data)
        return reverse("divisions", args=[pk])

    existing = club.divisions.annotate(size=Count("players")).order_by("pk")
    return _page(request, club, save, {}, title="Divisions", button="Add the division", divisions=existing)


@login_required
def edit_division(request: HttpRequest, pk: int) -> HttpResponse:
    division = find_own(request, Division.objects.select_related("club"), pk)

    def save(data: dict[str, Any]) -> str:
        services.update_division(request.user, division, **data)
        return reverse("divisions", args=[division.club_id])

    initial = {"name": division.name, "players": list(division.players.values_list("pk", flat=True))}
    remove = {"url": reverse("delete_division", args=[pk]), "label": "Delete this division"}
    return _page(request, division.club, save, initial, title=division.name, division=division, remove=remove)


def _page(
    request: HttpRequest,
    club: Club,
    save: Callable[[dict[str, Any]], str],
    initial: dict[str, Any],
    **context: Any,
) -> HttpResponse:
    ticked = request.POST.getlist("players") if request.method == "POST" else initial.get("players", [])
    # A former player who is in a division is listed too, or saving the form would take them out of it.
    players = club.players.filter(Q(is_active=True) | Q(division__isnull=False)).select_related("division")
    context |= {"club": club, "players": players.by_full_name(), "ticked": {str(pk) for pk in ticked}}
    return form_page(request, DivisionForm, save, initial=initial, template="clubs/divisions.html", **context)


delete_division = button(
    Division.objects.all(),
    services.delete_division,
    then=lambda division: reverse("divisions", args=[division.club_id]),
)

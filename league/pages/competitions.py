"""Opening a competition, its own page, and its settings."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from games.rules import PRESETS
from league.clubs.models import Club
from league.competitions import services
from league.competitions.downloads import download
from league.competitions.models import Competition
from league.pages.base import find, find_own, form_page, initial_from, refusals_shown
from league.pages.brackets import bracket_page
from league.pages.competition_forms import BracketForm, SeasonForm
from league.pages.seasons import season_page

_FORM = "competitions/form.html"
_FORMS = {
    "season": (SeasonForm, "Open a season", "Open the season"),
    "knockout": (BracketForm, "Set up a bot knock-out", "Choose the bots"),
}


@login_required
def new_competition(request: HttpRequest, pk: int, format: str) -> HttpResponse:
    club = find_own(request, Club.objects.all(), pk)
    form_class, title, button = _FORMS[format]

    def save(data: dict[str, Any]) -> Competition:
        return services.create_competition(request.user, club, format=format, **data)

    last = services.last_season(club) if format == Competition.Format.SEASON else None
    initial = _initial(last, form_class) | {"name": ""} if last else None
    return form_page(
        request,
        form_class,
        save,
        initial=initial,
        copied=last,
        template=_FORM,
        title=title,
        button=button,
        club=club,
    )


@require_safe
def competition(request: HttpRequest, pk: int) -> HttpResponse:
    competition = find(request, Competition.objects.select_related("club"), pk)
    return (season_page if competition.format == Competition.Format.SEASON else bracket_page)(
        request, competition
    )


@require_safe
def export(request: HttpRequest, pk: int, name: str) -> HttpResponse:
    return download(request.user, find(request, Competition.objects.all(), pk), name)


def _initial(competition: Competition, form_class: Any) -> dict[str, Any]:
    changes = competition.rules.changes_from(PRESETS[competition.preset])
    return initial_from(competition, form_class) | {"changes": changes}


@login_required
def edit_competition(request: HttpRequest, pk: int) -> HttpResponse:
    competition = find_own(request, Competition.objects.all(), pk)
    form_class = _FORMS[competition.format][0]

    def save(data: dict[str, Any]) -> Competition:
        return services.update_competition(request.user, competition, **data)

    remove = {"url": reverse("delete_competition", args=[pk]), "label": f"Delete {competition.name}"}
    return form_page(
        request,
        form_class,
        save,
        initial=_initial(competition, form_class),
        template=_FORM,
        title="Settings",
        club=competition.club,
        competition=competition,
        remove=None if competition.sittings.exists() else remove,
    )


@login_required
@require_POST
def delete_competition(request: HttpRequest, pk: int) -> HttpResponse:
    competition = find_own(request, Competition.objects.all(), pk)
    with refusals_shown(request):
        services.delete_competition(request.user, competition)
    return redirect(competition.club)

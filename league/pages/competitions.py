"""Opening a competition, its own page, and its settings."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from games.rules import PRESETS
from league.clubs import rate_limits
from league.clubs.models import Club
from league.competitions import services
from league.competitions.downloads import download
from league.competitions.models import Competition
from league.pages.base import find, find_own, form_page, initial_from, refusals_shown
from league.pages.brackets import bracket_page, shared_competition
from league.pages.competition_forms import BotBracketForm, PeopleBracketForm, SeasonForm
from league.pages.seasons import season_page

_FORM = "competitions/form.html"


def _form_for(*, is_season: bool, has_bots: bool) -> Any:
    return SeasonForm if is_season else BotBracketForm if has_bots else PeopleBracketForm


@login_required
def new_season(request: HttpRequest, pk: int) -> HttpResponse:
    club = find_own(request, Club.objects.all(), pk)
    last = services.last_season(club)
    initial = _initial(last, SeasonForm) | {"name": ""} if last else {}
    words = {"title": "Open a season", "button": "Open the season", "copied": last}
    return _new(request, club, SeasonForm, initial, words, format=Competition.Format.SEASON)


@login_required
def new_bracket(request: HttpRequest, pk: int, has_bots: bool) -> HttpResponse:
    club = find_own(request, Club.objects.all(), pk)
    words = {
        "title": "Set up a bracket" + " of bots" * has_bots,
        "button": f"Choose the {'bots' if has_bots else 'players'}",
    }
    return _new(
        request, club, _form_for(is_season=False, has_bots=has_bots), {"club": club}, words, has_bots=has_bots
    )


@login_required
def new_final(request: HttpRequest, pk: int) -> HttpResponse:
    earlier = find_own(request, Competition.objects.all(), pk)
    form_class = _form_for(is_season=False, has_bots=earlier.has_bots)
    same = {
        name: value
        for name, value in _initial(earlier, form_class).items()
        if name in ("club", "preset", "changes", "table_size")
    }
    initial = same | {"name": f"{earlier.name} final"[:80], "follows": earlier}
    words = {"title": "Set up a final", "button": "See who qualifies", "competition": earlier}
    return _new(request, earlier.club, form_class, initial, words, follows=earlier)


def _new(
    request: HttpRequest,
    club: Club,
    form_class: Any,
    initial: dict[str, Any],
    words: dict[str, Any],
    **fixed: Any,
) -> HttpResponse:
    def save(data: dict[str, Any]) -> Competition:
        return services.create_competition(request.user, club, **data, **fixed)

    return form_page(request, form_class, save, initial=initial, template=_FORM, club=club, **words)


@require_safe
@shared_competition
def competition(request: HttpRequest, pk: int) -> HttpResponse:
    competition = find(request, Competition.objects.select_related("club"), pk)
    return (season_page if competition.is_season else bracket_page)(request, competition)


@require_safe
@rate_limits.limited(rate_limits.HEAVY_PAGES)
def export(request: HttpRequest, pk: int, name: str) -> HttpResponse:
    return download(request.user, find(request, Competition.objects.all(), pk), name)


def _initial(competition: Competition, form_class: Any) -> dict[str, Any]:
    changes = competition.rules.changes_from(PRESETS[competition.preset])
    return initial_from(competition, form_class) | {
        "changes": changes,
        "club": competition.club,
        "follows": competition.follows,
    }


@login_required
def edit_competition(request: HttpRequest, pk: int) -> HttpResponse:
    competition = find_own(request, Competition.objects.all(), pk)
    form_class = _form_for(is_season=competition.is_season, has_bots=competition.has_bots)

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
        remove=remove if services.can_be_deleted(competition) else None,
    )


@login_required
@require_POST
def delete_competition(request: HttpRequest, pk: int) -> HttpResponse:
    competition = find_own(request, Competition.objects.all(), pk)
    with refusals_shown(request):
        services.delete_competition(request.user, competition)
    return redirect(competition.club)

"""The big screen. The club's address chooses what to show, and a night's or a bracket's keeps to its own."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from league.clubs.models import Club
from league.competitions.models import Competition, Sitting
from league.competitions.standings import happening
from league.live.views import Watch
from league.pages.brackets.bracket import BRACKETS
from league.pages.common.links import follow_link, qr_code
from league.pages.common.lookups import find, show_live
from league.pages.events.event import EVENTS
from league.pages.nights.night import NIGHTS
from league.pages.screen import scenes

#: How long a podium stays up.
_CELEBRATION = timedelta(hours=3)
# The clock alone can end a scene, and a bot's trial changes a bracket's list of entries.
_RECHECK_SECONDS = 5


@require_safe
@gzip_page
def of_club(request: HttpRequest, pk: int) -> HttpResponse:
    club = find(request, Club.objects.all(), pk)
    return _show(request, club, lambda: _scene_now(request, club))


@require_safe
@gzip_page
def of_night(request: HttpRequest, pk: int) -> HttpResponse:
    night = find(request, NIGHTS, pk)
    return _show(request, night.club, lambda: scenes.of_night(night))


@require_safe
@gzip_page
def of_bracket(request: HttpRequest, pk: int) -> HttpResponse:
    bracket = find(request, BRACKETS, pk)
    return _show(request, bracket.club, lambda: scenes.of_bracket(request, bracket))


@require_safe
@gzip_page
def of_event(request: HttpRequest, pk: int) -> HttpResponse:
    event = find(request, EVENTS, pk)
    return _show(request, event.club, lambda: scenes.of_event(event))


def _scene_now(request: HttpRequest, club: Club) -> scenes.Scene:
    """The night under way, or else whatever was seated last of all that is running or has just ended."""
    if night := happening.night_under_way(club):
        return scenes.of_night(night)
    lately = timezone.now() - _CELEBRATION
    is_current = Q(night__closed_at__gt=lately, night__is_closed=True) | Q(
        competition__finished_at__gt=lately
    )
    is_current |= Q(night=None, competition__status=Competition.Status.RUNNING)
    sittings = Sitting.objects.filter(is_current, competition__club=club)
    sittings = sittings.select_related("night__competition__club", "competition__club")
    # People come first: a class's bots can play for days, which must not keep a night's podium off the screen.
    latest = sittings.order_by("competition__has_bots", "-pk").first()
    if latest and latest.competition.event and (latest.night is None or latest.competition.is_finished):
        return scenes.of_event(latest.competition.event)
    if latest and latest.night is None:
        return scenes.of_bracket(request, latest.competition)
    if latest and latest.night:
        season = latest.competition
        return scenes.of_champions(season) if season.is_finished else scenes.of_night(latest.night)
    bracket = club.competitions.filter(status=Competition.Status.OPEN).first()
    if bracket and not happening.open_night_today(club):
        return scenes.of_event(bracket.event) if bracket.event else scenes.of_bracket(request, bracket)
    ladder = club.competitions.filter(status=Competition.Status.RUNNING, ladder__isnull=False).first()
    if ladder and happening.current_season(club) is None:
        return scenes.of_bracket(request, ladder)
    return scenes.of_welcome(club)


def _show(request: HttpRequest, club: Club, choose_scene: Callable[[], scenes.Scene]) -> HttpResponse:
    language = _language_of_screen(request, club)
    with translation.override(language):
        response = _show_scene(request, club, choose_scene())
    response["Content-Language"] = language
    return response


def _language_of_screen(request: HttpRequest, club: Club) -> str:
    """A whole room reads the screen, so the language of the browser that drives it does not count."""
    asked = request.GET.get("language", "")
    return asked if asked in dict(settings.LANGUAGES) else club.language


def _show_scene(request: HttpRequest, club: Club, scene: scenes.Scene) -> HttpResponse:
    def context() -> dict[str, Any]:
        link = follow_link(request, club)
        return scene.context() | {
            "qr": link and qr_code(link),
            "languages": settings.LANGUAGES,
            "tournament_points_tie_break": scenes.tournament_points_tie_break(),
        }

    revision = (happening.revision_of(club), scene.name, scene.revision)
    return show_live(
        request, f"screen/{scene.name}.html", club, Watch(club, _RECHECK_SECONDS), revision, context
    )

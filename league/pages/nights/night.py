"""A night's tables and results, and the calls that shorten it."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from league.clubs.access import is_organiser
from league.competitions.from_players.answers import answers_for
from league.competitions.models import Conflict, Draft, Night, Table
from league.competitions.nights.closing import call_last_round, shorten_games
from league.competitions.scoring.links import is_open
from league.competitions.seating.tables import open_tables
from league.competitions.standings import happening, honours
from league.core.errors import QuestionError
from league.live.views import Watch
from league.online.next_game import holdup_of
from league.pages.common.actions import ask, organisers_post
from league.pages.common.forms import RoundField, posted
from league.pages.common.lookups import find, page_of, show, show_live
from league.pages.nights.table_tiles import tiled_sittings
from league.pages.online.control_tiles import RECHECK_SECONDS, control_tiles, statuses_of

NIGHTS = Night.objects.select_related("competition__club")


class ShortenForm(forms.Form):
    last_round = RoundField(placeholder=gettext_lazy("Full length"))


def show_night(request: HttpRequest, template: str, night: Night, **context: Any) -> HttpResponse:
    return show(request, template, night, competition=night.competition, night=night, **context)


def ask_at_night(request: HttpRequest, question: QuestionError, night: Night, *, back: str) -> HttpResponse:
    return ask(request, question, back=back, club=night.club, competition=night.competition, night=night)


def answers_context(night: Night) -> dict[str, set[int]]:
    """Return the ids of those who have said that they are coming, and that they are not, for an organiser's page."""
    answers = answers_for(night)
    coming = {player for player, is_coming in answers.items() if is_coming}
    return {"coming": coming, "not_coming": set(answers) - coming}


def conflicted_tables(night: Night) -> list[Table]:
    conflicts = Conflict.objects.filter(table__sitting__night__in=night.in_the_room)
    return list(Table.objects.filter(pk__in=conflicts.values("table")))


@require_safe
@gzip_page
def night(request: HttpRequest, pk: int) -> HttpResponse:
    night = find(request, NIGHTS, pk)
    is_organising = is_organiser(request.user, night.club)
    statuses = statuses_of(open_tables(night), night.club) if is_organising else []

    def context() -> dict[str, Any]:
        sittings = list(night.sittings.order_by("-number"))
        asked_for = [each for each in sittings if str(each.number) == request.GET.get("sitting")]
        view = _view_of(request, night) if sittings else "table"
        shown = (
            [] if view == "results" else tiled_sittings(night, asked_for or sittings, control_tiles(statuses))
        )
        for_everyone = {
            "competition": night.competition,
            "night": night,
            "room": night.in_the_room,
            "sittings": sittings,
            "shown": shown,
            "view": view,
        }
        if view == "results":
            for_everyone |= _results(request, night)
        if not is_organising:
            return for_everyone
        playing = list(open_tables(night).values_list("last_call", "mode"))
        modes = {mode for _, mode in playing}
        shows_latest = bool(shown) and not asked_for
        is_seating_itself = bool(sittings and night.planned_games) and night.expects_more_games
        return for_everyone | {
            **({} if sittings else answers_context(night)),
            "is_open": is_open(night),
            "is_early": night.date > night.club.today(),
            "is_past": night.date < night.club.today()
            and night not in happening.nights_under_way(night.club),
            "has_cards": night.club.table_cards.exists(),
            "is_the_last": night.is_closed and not night.competition.nights.filter(is_closed=False).exists(),
            "has_draft": Draft.objects.filter(night=night).exists(),
            "playing": len(playing),
            "last_call": any(last_call for last_call, _ in playing),
            "has_online_tables": Table.Mode.ONLINE in modes,
            "has_card_tables": Table.Mode.CARDS in modes,
            "unscored": shows_latest and not any(tile.has_begun for tile in shown[0].tiles),
            "is_seating_itself": is_seating_itself,
            "holdup": holdup_of(night) if is_seating_itself else None,
            "conflicted": conflicted_tables(night),
            "on_paper": Table.objects.filter(
                sitting__night=night, status=Table.Status.ON_PAPER
            ).select_related("sitting"),
            "shorten": ShortenForm(initial={"last_round": night.last_round}, auto_id=True),
        }

    watch = Watch(night.competition, RECHECK_SECONDS) if statuses else Watch(night.competition)
    revision = (night.competition.revision, statuses)
    return show_live(request, "nights/night.html", night, watch, revision, context)


def _view_of(request: HttpRequest, night: Night) -> str:
    """A night that is over opens on its results."""
    if night.is_imported:
        return "results"
    if request.GET.get("by") in ("table", "name", "results"):
        return request.GET["by"]
    return "results" if not is_open(night) and "sitting" not in request.GET else "table"


def _results(request: HttpRequest, night: Night) -> dict[str, Any]:
    rows = honours.night_standings(night)
    page = page_of(request, rows)
    is_decided = honours.is_decided(night)
    return {
        "page": page,
        "standings": page,
        "podium": honours.podium(rows) if is_decided else [],
        "is_decided": is_decided,
    }


@organisers_post(NIGHTS)
def call(request: HttpRequest, night: Night) -> None:
    """Shorten tonight's games, or call the last round."""
    if "last_round" in request.POST:
        shorten_games(request.user, night, **posted(request, ShortenForm))
    else:
        call_last_round(request.user, night, called="take_back" not in request.POST)

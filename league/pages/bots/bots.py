"""The leaderboard, and an author's own bots."""

from importlib.resources import files
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from league.bots import services
from league.bots.models import Bot, Version
from league.clubs import rate_limits
from league.clubs.models import Club, User
from league.competitions.models import Competition
from league.competitions.ranking.rows import Standing
from league.competitions.standings.competitions import standings
from league.competitions.standings.ratings import ratings
from league.pages.bots.entering import entering_context
from league.pages.bots.forms import BotForm, VersionForm
from league.pages.bots.workshop import workshop_context
from league.pages.common.actions import form_page, refusals_shown
from league.pages.common.forms import initial_from
from league.pages.common.lookups import page_of

_LADDERS_SHOWN = 6
_LEADERS_SHOWN = 4
_FORM = "bots/form.html"
_STARTERS = files("games.bots") / "starters"


@require_safe
def bots(request: HttpRequest) -> HttpResponse:
    page = page_of(request, ratings())
    versions = Version.objects.select_related("bot").defer("source").in_bulk(row.version for row in page)
    # A version can have been deleted since a worker made the list.
    rows = [(row, versions[row.version]) for row in page if row.version in versions]
    context: dict[str, Any] = {"page": page, "rows": rows, "ladders": _running_ladders()}
    user = request.user
    if isinstance(user, User):
        context["own"] = user.bots.all()
        context["joined"] = Competition.objects.filter(entrants__user=user).select_related("club")
    return render(request, "bots/bots.html", context)


def _running_ladders() -> list[tuple[Competition, list[Standing]]]:
    """Those of listed clubs, the most played first, each with its leaders."""
    running = Competition.objects.filter(
        ladder__isnull=False, status=Competition.Status.RUNNING, club__visibility=Club.Visibility.LISTED
    )
    shown = running.select_related("club").order_by("-ladder__games")[:_LADDERS_SHOWN]
    return [(each, _leaders(each)) for each in shown]


def _leaders(ladder: Competition) -> list[Standing]:
    """Yardsticks are shown only while no entrant has a place."""
    rated = [row for row in standings(ladder) if row.interval]
    competing = [row for row in rated if row.has_medal]
    return (competing or rated)[:_LEADERS_SHOWN]


@require_safe
def starter(request: HttpRequest, name: str) -> HttpResponse:
    return HttpResponse((_STARTERS / name).read_bytes(), "text/plain; charset=utf-8")


@login_required
@rate_limits.limited(rate_limits.UPLOADS, "POST")
def new_bot(request: HttpRequest) -> HttpResponse:
    def save(data: dict[str, Any]) -> Version:
        return services.create_bot(request.user, **data)

    initial = {"source": (_STARTERS / "starter.py").read_text("utf-8")}
    return form_page(
        request, BotForm, save, initial=initial, template=_FORM, title="New bot", button="Save and try it"
    )


def _own_bot(request: HttpRequest, pk: int) -> Bot:
    return get_object_or_404(Bot, pk=pk, owner=request.user)


@login_required
@require_safe
@never_cache
def bot(request: HttpRequest, pk: int) -> HttpResponse:
    bot = _own_bot(request, pk)
    versions = bot.versions.select_related("trial").order_by("-number")
    is_remote = any(version.is_remote for version in versions)
    context = {"bot": bot, "versions": versions, "is_remote": is_remote}
    working = [version for version in versions if version.status == Version.Status.WORKING]
    latest = (working or versions)[0]
    return render(request, "bots/bot.html", context | workshop_context(latest) | entering_context(latest))


@login_required
@rate_limits.limited(rate_limits.UPLOADS, "POST")
def new_version(request: HttpRequest, pk: int) -> HttpResponse:
    bot = _own_bot(request, pk)

    def save(data: dict[str, Any]) -> Version:
        return services.add_version(request.user, bot, **data)

    initial = initial_from(bot.versions.latest("number"), VersionForm)
    title = f"New version of {bot}"
    return form_page(
        request, VersionForm, save, initial=initial, template=_FORM, title=title, button="Save and try it"
    )


@login_required
@require_POST
def replace_secret(request: HttpRequest, pk: int) -> HttpResponse:
    bot = _own_bot(request, pk)
    services.replace_secret(request.user, bot)
    return redirect(bot)


@login_required
@require_POST
def delete_bot(request: HttpRequest, pk: int) -> HttpResponse:
    with refusals_shown(request):
        services.delete_bot(request.user, _own_bot(request, pk))
        return redirect("bots")
    return redirect("bot", pk)

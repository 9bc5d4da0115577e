"""The leaderboard, and an author's own bots."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from league.bots import services
from league.bots.models import Bot, Version
from league.clubs.models import Club, User
from league.competitions.models import Competition
from league.competitions.ranking.rows import Standing
from league.competitions.standings.competitions import standings
from league.competitions.standings.ratings import ratings
from league.pages.bots.entering import entering_context
from league.pages.bots.workshop import workshop_context
from league.pages.common.actions import refusals_shown
from league.pages.common.lookups import page_of

_LADDERS_SHOWN = 6
_LEADERS_SHOWN = 4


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

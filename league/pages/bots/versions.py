"""A version's trial, and its log from each series."""

import json
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from games.bots.sandbox.build import default_folder, is_built
from league.arena import results
from league.arena.holdups import holdup_of_trial
from league.bots import services
from league.bots.models import Version
from league.clubs import rate_limits
from league.clubs.access import visible
from league.competitions.models import Competition, Seat
from league.hosting.web.watching import Watch
from league.pages.common.actions import refusals_shown
from league.pages.common.live import live_response

_SERIES_SHOWN = 50


@login_required
@require_safe
def version(request: HttpRequest, pk: int) -> HttpResponse:
    version = get_object_or_404(services.readable_versions(request.user), pk=pk)
    is_owner = version.bot.owner == request.user
    trial = version.trial
    holdup = holdup_of_trial(trial)
    seats = visible(request.user, Seat.objects.filter(entry__version=version, place__isnull=False))
    joined = Competition.objects.filter(entrants__user=version.bot.owner, status=Competition.Status.OPEN)
    context = {
        "version": version,
        "trial": trial,
        "is_owner": is_owner,
        "holdup": holdup,
        "building": version.kind == Version.Kind.PYTHON and not is_built(default_folder()),
        "faults": _different_faults(version.trial.faults, version),
        "seats": seats.select_related("table__sitting__competition").order_by("-pk")[:_SERIES_SHOWN],
        "open": [each for each in joined if is_owner and each.takes_registrations],
        "lines": version.source.removesuffix("\n").split("\n"),
    }
    revision = f"{trial.done}.{holdup.revision}.{context['building']}"
    return live_response(
        request, Watch.of(trial), revision, lambda live: render(request, "bots/version.html", context | live)
    )


@login_required
@require_POST
@rate_limits.limited(rate_limits.UPLOADS)
def repeat_trial(request: HttpRequest, pk: int) -> HttpResponse:
    version = get_object_or_404(services.readable_versions(request.user), pk=pk)
    with refusals_shown(request):
        services.repeat_trial(request.user, version)
    return redirect(version)


@login_required
@require_safe
def log(request: HttpRequest, pk: int) -> HttpResponse:
    seat = get_object_or_404(results.seats_with_logs(request.user), pk=pk)
    version = seat.entry.version
    assert version
    log = results.log_of(seat)
    context = {
        "seat": seat,
        "version": version,
        "faults": _different_faults(log["faults"], version),
        "output": log["output"],
        "back": reverse("table", args=[seat.table_id]),
    }
    return render(request, "bots/log.html", context)


def _different_faults(faults: list[dict[str, Any]], version: Version) -> list[dict[str, Any]]:
    """The first of each kind of fault, with its line of source and its view as text."""
    lines = dict(enumerate(version.source.split("\n"), 1))
    first_of_kind = {(fault["message"], fault["line"]): fault for fault in reversed(faults)}
    shown = []
    for fault in reversed(first_of_kind.values()):
        code = lines.get(fault["line"], "").strip()
        view = _view_text(fault["view"]) if fault["view"] else None
        shown.append(fault | {"code": code, "view": view})
    return shown


def _view_text(view: dict[str, Any]) -> str:
    """JSON with one key on each line."""
    lines = ",\n".join(f'  "{key}": {json.dumps(value)}' for key, value in view.items())
    return f"{{\n{lines}\n}}"

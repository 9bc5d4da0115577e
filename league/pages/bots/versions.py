"""A version's trial, and its log from each series."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from games.bots.sandbox.build import default_folder, is_built
from league.arena import results
from league.arena.holdups import holdup_of
from league.bots import services
from league.bots.models import Version
from league.clubs import rate_limits
from league.clubs.access import visible
from league.competitions.models import Seat
from league.hosting.web.watching import Watch
from league.pages.bots.entering import entering_context
from league.pages.bots.faults import different_faults
from league.pages.bots.workshop import workshop_context
from league.pages.common.actions import refusals_shown
from league.pages.common.live import live_response

_SERIES_SHOWN = 50


@login_required
@require_safe
def version(request: HttpRequest, pk: int) -> HttpResponse:
    version = get_object_or_404(services.readable_versions(request.user), pk=pk)
    is_owner = version.bot.owner == request.user
    trial = version.trial
    holdup = holdup_of(trial)
    seats = visible(
        request.user, Seat.objects.filter(entry__version=version, entry__is_guest=False, place__isnull=False)
    )
    in_ladders = visible(
        request.user, version.entries.exclude(contestant=None).exclude(contestant__faults=[])
    )
    context = {
        "version": version,
        "trial": trial,
        "is_owner": is_owner,
        "holdup": holdup,
        "building": version.kind == Version.Kind.PYTHON and not is_built(default_folder()),
        "faults": different_faults(version.trial.faults, version),
        "seats": seats.select_related("table__sitting__competition").order_by("-pk")[:_SERIES_SHOWN],
        "ladder_faults": [
            (entry.competition, different_faults(entry.contestant.faults, version))
            for entry in in_ladders.select_related("competition", "contestant")
            if entry.contestant
        ],
        "lines": version.source.removesuffix("\n").split("\n"),
    }
    if is_owner:
        context |= workshop_context(version) | entering_context(version)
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
        "faults": different_faults(log["faults"], version),
        "output": log["output"],
        "back": reverse("table", args=[seat.table_id]),
    }
    return render(request, "bots/log.html", context)

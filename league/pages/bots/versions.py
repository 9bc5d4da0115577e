"""A version's trial, and its log from each series."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from games.bots.sandbox.build import default_folder, is_built
from games.narration import rules_in_brief
from league.arena import results
from league.arena.delays import delay_of
from league.bots import services
from league.bots.models import Version
from league.clubs import rate_limits
from league.clubs.access import visible
from league.competitions.models import Competition, Entry, Seat
from league.live.views import Watch, live_page
from league.pages.bots.entering import entering_context
from league.pages.bots.faults import different_faults
from league.pages.bots.workshop import workshop_context
from league.pages.common.actions import refusals_shown

_SERIES_SHOWN = 50


@login_required
@require_safe
def version(request: HttpRequest, pk: int) -> HttpResponse:
    version = get_object_or_404(services.readable_versions(request.user), pk=pk)
    is_owner = version.bot.owner == request.user
    trial = version.trial
    delay = delay_of(trial)
    seats = visible(
        request.user, Seat.objects.filter(entry__version=version, entry__is_guest=False, place__isnull=False)
    )
    context = {
        "version": version,
        "trial": trial,
        "is_owner": is_owner,
        "delay": delay,
        "building": version.kind == Version.Kind.PYTHON and not is_built(default_folder()),
        "faults": different_faults(version.trial.faults, version.source),
        "seats": seats.select_related("table__sitting__competition").order_by("-pk")[:_SERIES_SHOWN],
        "ladder_faults": _ladder_faults(request, version),
        "tables": [
            (rules_in_brief(table.rules), table.players, passed) for table, passed in trial.results.items()
        ],
        "lines": version.source.removesuffix("\n").split("\n"),
    }
    if is_owner:
        context |= workshop_context(version) | entering_context(version)
    revision = (trial.done, trial.tables, delay, context["building"])
    return live_page(
        request, Watch(trial), revision, lambda live: render(request, "bots/version.html", context | live)
    )


def _ladder_faults(request: HttpRequest, version: Version) -> list[tuple[Competition, list[dict[str, Any]]]]:
    entries = visible(request.user, Entry.objects.filter(Q(version=version) | Q(successor__version=version)))
    found = []
    for entry in entries.select_related("competition", "contestant", "successor__contestant"):
        contestant = entry.contestant if entry.version_id == version.pk else entry.successor.contestant
        if contestant and contestant.faults:
            found.append((entry.competition, different_faults(contestant.faults, version.source)))
    return found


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
        "faults": different_faults(log["faults"], version.source),
        "output": log["output"],
        "back": reverse("table", args=[seat.table_id]),
    }
    return render(request, "bots/log.html", context)

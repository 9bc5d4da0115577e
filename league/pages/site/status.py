"""How the site is running: for its host, and for a program that watches it."""

from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from kombu.exceptions import OperationalError

from league.arena.models import Chunk, Heartbeat, Setback
from league.arena.next_work import waiting_work
from league.arena.queue import heartbeats
from league.bots.models import Trial
from league.celery import app
from league.clubs.access import require_account
from league.clubs.models import HostLink

_SHOWN = 20  # failures of each kind


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        HostLink.objects.exists()
    except DatabaseError:
        return HttpResponse("The database cannot be reached.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


@login_required
@require_safe
@never_cache
def status(request: HttpRequest) -> HttpResponse:
    if not require_account(request.user).is_host:
        raise PermissionDenied("Only this site's host can see its status.")
    context = {
        "workers": heartbeats.alive(Heartbeat.Role.WORKER),
        "has_scheduler": heartbeats.alive(Heartbeat.Role.SCHEDULER).exists(),
        "has_broker": _broker_answers(),
        "database": connection.display_name,
        "signups": settings.SIGNUPS,
        "has_mail": settings.HAS_MAIL,
        "waiting": waiting_work(),
        "failed": list(_failed()),
    }
    return render(request, "host/status.html", context)


def _broker_answers() -> bool:
    with app.connection_for_write() as broker:
        try:
            broker.ensure_connection(max_retries=0)
        except OperationalError:
            return False
    return True


def _failed() -> Iterator[tuple[str, int, str]]:
    """What failed, how often and why. It gives ids and no names, since the host may not see a private club."""
    failing: dict[str, Any] = {"done": False, "failures__gt": 0}
    for what, rows, subject in (
        ("Competition", Setback.objects.all(), "bracket"),
        ("Trial of version", Trial.objects.filter(**failing), "version"),
        ("Chunk at table", Chunk.objects.filter(**failing), "series__table"),
    ):
        worst = rows.order_by("-failures").values_list(subject, "failures", "error")[:_SHOWN]
        for number, failures, error in worst:
            yield f"{what} {number}", failures, error

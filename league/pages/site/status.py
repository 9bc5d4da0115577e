"""How the site is running: for its host, and for a program that watches it."""

import secrets
import shutil
from tempfile import TemporaryFile

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import Error, connection
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from league.arena.models import Heartbeat
from league.arena.queue import heartbeats
from league.arena.queue.scheduling import failed_work, retry_now, waiting_work
from league.celery import broker_answers
from league.clubs import rate_limits
from league.clubs.models import RateCount
from league.clubs.one_time_links import require_host
from league.core.database import is_disk_full
from league.hosting.backups import automatic
from league.hosting.backups.writing import write_backup
from league.pages.common import wifi
from league.pages.common.forms import PasswordForm

_LEAST_FREE_BYTES = 5_000_000


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        # A read would succeed on a full disk.
        RateCount.objects.update_or_create(
            key="health", minute=0, defaults={"count": secrets.randbelow(2**31)}
        )
    except Error as error:
        reason = (
            "The disk is full." if is_disk_full(error) else "The database cannot be reached, or written to."
        )
        return HttpResponse(f"{reason}\n", "text/plain", status=503)
    if _is_short_of_space():
        return HttpResponse("The disk is full, or nearly.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


def _is_short_of_space() -> bool:
    return shutil.disk_usage(settings.DATA_DIR).free < _LEAST_FREE_BYTES


@login_required
@never_cache
def status(request: HttpRequest) -> HttpResponse:
    require_host(request.user)
    if request.method == "POST":
        retry_now()
        messages.success(request, _("The failed work is being tried again."))
        return redirect("status")
    context = {
        "workers": heartbeats.alive(Heartbeat.Role.WORKER),
        "has_working_worker": heartbeats.workers_are_running(),
        "has_scheduler": heartbeats.alive(Heartbeat.Role.SCHEDULER).exists(),
        "has_broker": broker_answers(),
        "database": connection.display_name,
        "signups": settings.SIGNUPS,
        "has_mail": settings.HAS_MAIL,
        "waiting": waiting_work(),
        "failed": failed_work(),
        "is_short_of_space": _is_short_of_space(),
        "latest_backup": automatic.latest(),
        "backup_notes": automatic.Notes.load(settings.DATA_DIR),
        "second_folder": automatic.second_folder(),
        "can_download": not wifi.is_over_wifi(request),
    }
    return render(request, "host/status.html", context)


@login_required
@never_cache
@rate_limits.limited(rate_limits.PASSWORDS, "POST")
def download_backup(request: HttpRequest) -> HttpResponseBase:
    require_host(request.user)
    form = PasswordForm(request, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(
            request,
            "host/download.html",
            {"form": form, "title": _("Download a backup"), "button": _("Download")},
        )
    # The response closes the file once it is sent, which deletes it.
    file = TemporaryFile(dir=settings.DATA_DIR)  # noqa: SIM115
    write_backup(file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"league-{timezone.localdate()}.zip")

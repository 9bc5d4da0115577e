"""Choosing the second folder for backups, and restoring one."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from league.core.errors import RefusedError
from league.core.reasons import reason_for
from league.hosting.backups import automatic, copies, reading
from league.hosting.laptop import folders, restoring
from league.hosting.laptop.records import Choices
from league.pages.common.actions import refusals_shown
from league.pages.laptop.access import require_host_at_the_laptop
from league.pages.laptop.choosing import browsing, choose_folder
from league.pages.laptop.laptop import start_again
from league.publishing.services import is_published


@login_required
@never_cache
def second_folder(request: HttpRequest) -> HttpResponse:
    require_host_at_the_laptop(request)
    if "forget" in request.POST:
        _remember("")
        messages.success(
            request, _("No more backups go to the second folder. Those that are in it stay there.")
        )
        return redirect("laptop")

    def use(folder: Path) -> str:
        if folder.resolve().is_relative_to(settings.DATA_DIR):
            raise RefusedError(
                _("That is inside the site's own folder. Choose one on a memory stick or another disk.")
            )
        if is_published(folder):
            raise RefusedError(
                _("A club's pages are published from there, and backups are private. Choose another folder.")
            )
        _remember(str(folder))
        return "laptop"

    return choose_folder(request, use, "laptop/second_folder.html")


def _remember(folder: str) -> None:
    replace(Choices.load(settings.DATA_DIR), backup_folder=folder).save(settings.DATA_DIR)


@login_required
@never_cache
def restore(request: HttpRequest) -> HttpResponse:
    laptop = require_host_at_the_laptop(request)
    if laptop.is_demo:
        messages.error(request, _("The demo keeps apart from real data, so it cannot restore a backup."))
        return redirect("laptop")
    typed = request.GET.get("path", "")
    if typed.lower().rstrip('" ').endswith(".zip"):
        with refusals_shown(request):
            backup = folders.typed_path(typed)
            summary = _summary(backup)
            if request.method != "POST":
                return render(request, "laptop/confirm_restore.html", {"backup": backup, "summary": summary})
            restoring.restore_at_next_start(backup)
            return start_again(request, laptop)
        return redirect("restore")
    context = {"backups": [] if typed else _automatic_backups(), **browsing(request, ".zip")}
    return render(request, "laptop/restore.html", context)


def _summary(backup: Path) -> reading.Summary:
    try:
        return reading.summary(backup)
    except OSError as error:
        raise RefusedError(
            _("Cannot open %(path)s: %(reason)s") % {"path": backup, "reason": reason_for(error)}
        ) from None


def _automatic_backups() -> list[tuple[copies.Copy, reading.Summary]]:
    """Return those that can be read in either folder, newest first."""
    by_name = {}
    for folder in filter(None, [automatic.second_folder(), automatic.folder()]):
        for copy in copies.in_folder(folder):
            with suppress(RefusedError):
                by_name[copy.path.name] = (copy, _summary(copy.path))
    return [by_name[name] for name in sorted(by_name, reverse=True)]

"""The score pad, and the QR code that opens it."""

from importlib.resources import files

import segno
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from league.competitions.scoring import links
from league.core.addresses import for_others
from league.pages.common.actions import refusals_shown
from league.pages.common.finding import find_own
from league.pages.tables.common import SCORED_BY_HAND, show_table


@require_safe
@cache_control(max_age=12 * 3600)
def pad(request: HttpRequest) -> HttpResponse:
    """It is the same for every table and visitor, so that a phone can keep it and open it again with no wifi."""
    return HttpResponse(render_to_string("tables/pad.html"))


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    names = sorted(file.name for file in (files("league") / "static/league").iterdir())
    context = {"version": settings.STATIC_URL, "files": [static(f"league/{name}") for name in names]}
    return HttpResponse(render_to_string("tables/pad_worker.js", context), "text/javascript; charset=utf-8")


@login_required
@never_cache
def link(request: HttpRequest, pk: int) -> HttpResponse:
    table = find_own(request, SCORED_BY_HAND, pk)
    if request.method == "POST":
        with refusals_shown(request):
            links.revoke_link(request.user, table)
        return redirect("table_link", pk)
    address = for_others(request, links.pad_path(table))
    context = {"address": address, "qr": qr_code(address), "is_live": links.is_live(table)}
    return show_table(request, "tables/link.html", table, **context)


def qr_code(address: str) -> str:
    """As a data URL for an image."""
    return segno.make_qr(address, error="m").svg_data_uri(light="white", omitsize=True)

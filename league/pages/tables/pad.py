"""The score pad, and the QR code that opens it."""

from importlib.resources import files

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from league.clubs.access import key_held, share_keys
from league.clubs.models import Club
from league.competitions.scoring import links
from league.core.addresses import for_others
from league.core.languages import ENGLISH
from league.keys.authentication import key_in_header, require_grant
from league.keys.grants import Grant
from league.keys.tables import pad_path
from league.pages.common.actions import refusals_shown
from league.pages.common.links import qr_code, remember_key
from league.pages.common.word_tags import catalogue_address
from league.pages.tables.common import find_to_score, show_table


@require_safe
@cache_control(private=True, max_age=12 * 3600)
def pad(request: HttpRequest) -> HttpResponse:
    """Serve the same page for every table, so that a phone can keep it and open it again with no wifi.

    Its language can follow a cookie. It is private instead of varying by cookies, since any new cookie would then
    make the phone's copy useless. Its script puts it into the reader's language.
    """
    return HttpResponse(render_to_string("tables/pad.html"))


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Serve the pad's service worker, with the list of files that it keeps for use with no wifi."""
    root = files("league") / "static/league"
    names = [
        f"{folder}/{file.name}" for folder in ("css", "lib", "pad") for file in (root / folder).iterdir()
    ]
    names = [*sorted(names), "icon.svg", "fonts/nunito-latin.woff2"]
    static_files = [static(f"league/{name}") for name in names]
    catalogues = [catalogue_address(language) for language in dict(settings.LANGUAGES) if language != ENGLISH]
    context = {"version": settings.STATIC_URL, "files": [*static_files, *catalogues]}
    return HttpResponse(render_to_string("tables/pad_worker.js", context), "text/javascript; charset=utf-8")


# The code comes in a header, which no other site can make a browser send.
@csrf_exempt
@require_POST
def follow(request: HttpRequest) -> HttpResponse:
    """Let the phone that has scanned a table's code follow its club, unless that is private."""
    try:
        club = require_grant(request, key_in_header(request), Grant).club  # type: ignore[type-abstract]
    except PermissionDenied as refusal:
        return JsonResponse({"detail": str(refusal)}, status=403)
    if club is None:
        return JsonResponse({"detail": _("This link is not for a seat at a club's table.")}, status=403)
    if club.visibility == Club.Visibility.PRIVATE:
        return JsonResponse({"club": None})
    is_new = key_held(club, share_keys(request)) is None
    response = JsonResponse({"club": club.pk, "isNew": is_new})
    if is_new:
        remember_key(request, response, club.code_key)
    return response


@login_required
@never_cache
def link(request: HttpRequest, pk: int) -> HttpResponse:
    table = find_to_score(request, pk)
    if request.method == "POST":
        with refusals_shown(request):
            links.revoke_link(request.user, table)
        return redirect("table_link", pk)
    address = for_others(request, pad_path(table))
    context = {"address": address, "qr": qr_code(address), "is_live": links.is_live(table)}
    return show_table(request, "tables/link.html", table, **context)

"""The page that gives an organiser a night's room key, for one tablet that every table shares."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.cache import never_cache

from league.competitions.scoring import links
from league.keys.tables import room_path
from league.pages.common.actions import refusals_shown
from league.pages.common.links import shared_link
from league.pages.common.lookups import find_own
from league.pages.nights.night import NIGHTS, show_night


@login_required
@never_cache
def room_key(request: HttpRequest, pk: int) -> HttpResponse:
    night = find_own(request, NIGHTS, pk)
    if request.method == "POST":
        with refusals_shown(request):
            links.replace_room_key(request.user, night)
            messages.success(request, _("The old key no longer works. Open this one on the tablet."))
        return redirect("room_key", pk)
    name = pgettext("what a link or a QR code is for", "the room")
    link = shared_link(request, name, room_path(night)) if links.is_open(night) else None
    return show_night(request, "nights/room_key.html", night, link=link)

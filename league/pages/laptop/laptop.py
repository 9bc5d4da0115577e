"""This laptop: letting phones in, and stopping. Also the two addresses that the launcher uses."""

from hashlib import sha256

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from league.clubs import one_time_links
from league.clubs.access import organised
from league.clubs.models import Club, User
from league.core.errors import RefusedError
from league.hosting.backups import automatic
from league.hosting.laptop import tickets
from league.hosting.laptop.running import Ending, Laptop
from league.pages.common.actions import back_or, refusals_shown
from league.pages.common.links import qr_code
from league.pages.common.wifi import is_over_wifi
from league.pages.laptop.access import require_host_at_the_laptop, require_this_machine
from league.publishing import sending


@login_required
@require_safe
@never_cache
def this_laptop(request: HttpRequest) -> HttpResponse:
    laptop = require_host_at_the_laptop(request)
    address = settings.SITE_URL if laptop.room.lets_phones_in else ""
    context = {
        "laptop": laptop,
        "room": laptop.room,
        "state": _state(laptop),
        "address": address,
        "qr": address and qr_code(f"{address}/"),
        "latest_backup": automatic.latest(),
        "second_folder": automatic.second_folder(),
        "second_folder_is_fixed": settings.SECOND_BACKUP_DIR is not None,
        "backup_notes": automatic.Notes.load(settings.DATA_DIR),
        "data_folder": settings.DATA_DIR,
        "still_publishing": sending.waiting().select_related("club"),
    }
    return render(request, "laptop/laptop.html", context)


def _state(laptop: Laptop) -> str:
    """Return a digest of what can change on This laptop while it is open."""
    shown = (
        laptop.run_id,
        settings.SITE_URL,
        laptop.room.networks_on_offer,
        laptop.server.last_visit is not None,
        laptop.awake.state,
        automatic.Notes.load(settings.DATA_DIR),
        list(sending.waiting().values_list("pk")),
    )
    return sha256(repr(shown).encode()).hexdigest()


@require_safe
@never_cache
def run(request: HttpRequest) -> HttpResponse:
    """Say which run of the site this is. The launcher asks before anyone is signed in."""
    laptop = require_this_machine(request)
    return JsonResponse({"run": laptop.run_id, "is_ending": bool(laptop.ending), "state": _state(laptop)})


@require_safe
@never_cache
def open_signed_in(request: HttpRequest, ticket: str) -> HttpResponse:
    """Where the launcher sends the browser. A tab that is opened again with a used ticket goes to the front page."""
    laptop = require_this_machine(request)
    if not tickets.use_ticket(settings.DATA_DIR, ticket):
        return redirect("home")
    host = one_time_links.host_of_a_laptop()
    if host is None:
        return redirect("welcome", one_time_links.new_host_link())
    if request.user != host or is_over_wifi(request):
        logout(request)
        login(request, host)
    if outcome := laptop.restored:
        laptop.restored = None
        messages.add_message(
            request, messages.SUCCESS if outcome.is_restored else messages.ERROR, str(outcome.words)
        )
        return redirect("laptop")
    return redirect(_first_page(host))


def _first_page(host: User) -> Club | str:
    clubs = list(organised(host)[:2])
    if len(clubs) == 1:
        return clubs[0]
    return "home" if Club.objects.exists() else "new_club"


@login_required
@require_POST
def phones(request: HttpRequest) -> HttpResponse:
    room = require_host_at_the_laptop(request).room
    with refusals_shown(request):
        if network := request.POST.get("network"):
            if network not in [each.name for each in room.networks_on_offer]:
                raise RefusedError(_("The laptop is no longer on that network."))
            room.choose_network(network)
        else:
            room.let_phones_in(request.POST.get("phones") == "in")
    return redirect(back_or(request, "laptop"))


@login_required
@require_POST
def stop(request: HttpRequest) -> HttpResponse:
    laptop = require_host_at_the_laptop(request)
    laptop.ending = laptop.ending or Ending.STOP
    return render(request, "laptop/stopping.html")


def start_again(request: HttpRequest, laptop: Laptop) -> HttpResponse:
    """End this run, and show a page that signs the host in once the next has begun."""
    way_back = reverse("open_laptop", args=[tickets.new_ticket(settings.DATA_DIR)])
    laptop.ending = Ending.START_AGAIN
    return render(request, "laptop/restoring.html", {"run_id": laptop.run_id, "way_back": way_back})

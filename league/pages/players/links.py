"""The organiser's pages for players' own links, and for the results that they report."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from league.clubs.models import Club, Player
from league.clubs.services import PLAYERS_RIGHTS, update_club
from league.competitions.from_players import links, reports
from league.competitions.from_players.fixtures import held_up
from league.competitions.models import Table
from league.competitions.standings.happening import revision_of
from league.core.addresses import for_others
from league.live.views import Watch
from league.pages.common.actions import organisers_post, refusals_shown
from league.pages.common.forms import initial_from, posted
from league.pages.common.links import printed_link, shared_link
from league.pages.common.lookups import find_own, page_of, show, show_live
from league.pages.players.me import ReportSeenForm

_LINKS_A_PAGE = 200
_SLIPS_A_PAGE = 60


class RightsForm(forms.ModelForm):
    class Meta:
        model = Club
        fields = PLAYERS_RIGHTS
        labels = {
            "players_can_answer": gettext_lazy("Say whether they are coming"),
            "players_can_report": gettext_lazy("Report and confirm results in a bracket"),
            "players_can_open_tables": gettext_lazy("Open their online table"),
        }


@login_required
@never_cache
def players_links(request: HttpRequest, pk: int) -> HttpResponse:
    club = find_own(request, Club.objects.all(), pk)
    if request.method == "POST":
        with refusals_shown(request):
            if "give" in request.POST:
                links.give_links(request.user, club)
            else:
                update_club(request.user, club, **posted(request, RightsForm))
                messages.success(request, _("That is saved."))
        return redirect("players_links", pk)
    players = links.can_have_links(club)
    page = page_of(request, players.select_related("link").order_by("sort_key", "pk"), _LINKS_A_PAGE)
    context = {
        "form": RightsForm(initial=initial_from(club, RightsForm)),
        "page": page,
        "rows": [(player, _shared(request, player)) for player in page],
        "without": players.filter(link=None).count(),
        "address": for_others(request, "/"),
    }
    return show(request, "players/links.html", club, **context)


def _shared(request: HttpRequest, player: Player) -> dict[str, Any] | None:
    if not hasattr(player, "link"):
        return None
    return shared_link(request, player.name_for_organisers, player.link.get_absolute_url(), with_qr=False)


@organisers_post(Player.objects.all(), back=lambda player: reverse("players_links", args=[player.club_id]))
def replace_link(request: HttpRequest, player: Player) -> None:
    links.replace_link(request.user, player)
    messages.success(
        request,
        _("%(name)s has a new link. Any earlier one no longer works.") % {"name": player.name_for_organisers},
    )


@login_required
@require_safe
@never_cache
def slips(request: HttpRequest, pk: int) -> HttpResponse:
    """One for each player who has a link. `player` picks one person's."""
    club = find_own(request, Club.objects.all(), pk)
    players = links.can_have_links(club).exclude(link=None).select_related("link").order_by("sort_key", "pk")
    if (only := request.GET.get("player", "")).isdecimal():
        players = players.filter(pk=int(only[:15]))
    page = page_of(request, players, _SLIPS_A_PAGE)
    printed = [(player, printed_link(for_others(request, player.link.get_absolute_url()))) for player in page]
    return show(
        request, "players/slips.html", club, page=page, slips=printed, address=for_others(request, "/")
    )


@login_required
@require_safe
def results_to_chase(request: HttpRequest, pk: int) -> HttpResponse:
    club = find_own(request, Club.objects.all(), pk)
    return show_live(
        request,
        "players/held_up.html",
        club,
        Watch(club),
        revision_of(club),
        lambda: {"held_up": held_up(club)},
    )


@organisers_post(Table.objects.all(), back=lambda table: reverse("results_to_chase", args=[table.club.pk]))
def settle_report(request: HttpRequest, table: Table) -> None:
    settle = reports.count_report if "count" in request.POST else reports.throw_away
    settle(request.user, table, **posted(request, ReportSeenForm))

"""The page that a player's own link opens, and the forms on it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from games.errors import GarbageError
from league.clubs import rate_limits
from league.clubs.models import Club, Player
from league.competitions.from_players import answers, reports
from league.competitions.from_players.fixtures import Fixture, fixtures_of, latest_results
from league.competitions.models import Table
from league.competitions.sheets.grid import scored, sheet_grid
from league.competitions.sheets.loading import names_of
from league.competitions.standings.happening import revision_of
from league.core.errors import NotFoundError, QuestionError, RefusedError
from league.keys.authentication import require_grant
from league.keys.games import play_path
from league.keys.grants import PlayerGrant
from league.keys.players import seat_key
from league.live.views import Watch, live_page
from league.pages.common.actions import ask, refusals_shown
from league.pages.common.forms import NumberField, posted
from league.pages.common.links import remember_key
from league.pages.tables.totals import TotalsForm
from league.pages.tables.write_sheet import SheetForm

_NIGHTS_SHOWN = 12
_View = Callable[..., HttpResponse]


def _with_own_link(view: _View) -> _View:
    """Give a view the player whose key is in its address. A key that does not work gets a page that says so."""

    # The key is the only credential, and no cookie counts. A live update could not carry a visitor's token.
    @csrf_exempt
    @wraps(view)
    @never_cache
    def checked(request: HttpRequest, key: str, **arguments: Any) -> HttpResponse:
        try:
            grant = require_grant(request, key, PlayerGrant)
        except PermissionDenied as refusal:
            return render(request, "clubs/invitation.html", {"refusal": refusal}, status=404)
        grant.count_request()
        if request.method == "POST":
            rate_limits.spend(rate_limits.PLAYERS_CHANGES, grant.player.pk)
        response = view(request, key, grant.player, **arguments)
        response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    return checked


def _about(player: Player, key: str) -> dict[str, Any]:
    club = player.club
    return {
        "player": player,
        "key": key,
        "club": club,
        "club_is_hidden": club.visibility == Club.Visibility.PRIVATE,
    }


@require_safe
@_with_own_link
def me(request: HttpRequest, key: str, player: Player) -> HttpResponse:
    club = player.club

    def render_page(live: dict[str, Any]) -> HttpResponse:
        fixtures = sorted(fixtures_of(player), key=lambda fixture: not fixture.can_dispute)
        context = {
            "fixtures": [(fixture, _extras(fixture)) for fixture in fixtures],
            "nights": answers.nights_of(player)[:_NIGHTS_SHOWN],
            "results": latest_results(player),
        }
        return render(request, "players/me.html", _about(player, key) | live | context)

    response = live_page(request, Watch(club, seldom_changes=True), revision_of(club), render_page)
    if club.visibility != Club.Visibility.PRIVATE:
        remember_key(request, response, club.code_key)
    return response


def _extras(fixture: Fixture) -> dict[str, Any]:
    """Return the link to an online table, and the sheet of a result that was reported round by round."""
    key = seat_key(fixture.player, fixture.table)
    extras: dict[str, Any] = {"play_path": key and play_path(key)}
    if fixture.report and fixture.report.rounds:
        sheet = scored(fixture.table, fixture.seats, fixture.report.rounds)
        extras["grid"] = sheet_grid(sheet, names_of(fixture.seats))
    return extras


class AnswerForm(forms.Form):
    is_coming = forms.NullBooleanField()


@require_POST
@_with_own_link
def answer(request: HttpRequest, key: str, player: Player, pk: int) -> HttpResponse:
    with refusals_shown(request):
        try:
            answers.answer(player, pk, **posted(request, AnswerForm))
        except (PermissionDenied, NotFoundError) as refusal:
            raise RefusedError(str(refusal)) from None
    return redirect(reverse("me", args=[key], fragment=f"night-{pk}"))


class ReportSeenForm(forms.Form):
    report_id = NumberField()


@require_POST
@_with_own_link
def judge(request: HttpRequest, key: str, player: Player, pk: int) -> HttpResponse:
    table = get_object_or_404(Table, pk=pk, sitting__competition__club=player.club)
    with refusals_shown(request):
        try:
            if "confirm" in request.POST:
                reports.confirm(player, table, **posted(request, ReportSeenForm))
                messages.success(request, _("Thank you. The result now counts."))
            else:
                reports.dispute(player, table, **posted(request, ReportSeenForm))
                messages.success(
                    request, _("It does not count, and the organiser will see that you disagree.")
                )
        except PermissionDenied as refusal:
            raise RefusedError(str(refusal)) from None
    return redirect("me", key)


@_with_own_link
def report(request: HttpRequest, key: str, player: Player, pk: int) -> HttpResponse:
    fixture = next((each for each in fixtures_of(player) if each.table.pk == pk), None)
    if fixture is None or not fixture.can_report:
        messages.warning(request, _("That game cannot be reported now. Someone may just have done it."))
        return redirect("me", key)
    table = fixture.table
    by_round = "rounds" in request.GET
    form = SheetForm(table, request) if by_round else TotalsForm(table, request)
    context = _about(player, key) | {"table": table, "fixture": fixture, "form": form, "by_round": by_round}
    if form.is_bound and "more" not in request.POST:
        try:
            if not form.is_valid():
                [first, *_others] = form.errors.values()
                raise RefusedError(str(first[0]))
            reports.report_result(player, table, **form.result(), first=form.cleaned_data.get("first"))
        except QuestionError as question:
            return ask(request, question, back=request.get_full_path(), **_about(player, key))
        except (GarbageError, PermissionDenied) as error:
            context["error"] = error
        else:
            messages.success(request, _("It is sent. It counts once an opponent has confirmed it."))
            return redirect("me", key)
    return render(request, "players/report.html", context)

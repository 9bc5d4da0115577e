"""A bracket before its start: joining by code, entering, and the organiser's view of the class."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.db.models import Max, OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from league.arena.forecast import worker_seconds
from league.bots.models import Version
from league.clubs import rate_limits
from league.clubs.access import is_organiser
from league.clubs.models import User
from league.competitions import finals, registration
from league.competitions.models import Competition, Entrant, Entry
from league.competitions.shapes import table_count
from league.core.errors import RefusedError
from league.core.addresses import for_others
from league.pages.base import find, find_own, form_page, posted_number, posted_numbers, refusals_shown


class CodeForm(forms.Form):
    code = forms.CharField(
        max_length=20,
        label="Join code",
        widget=forms.TextInput({"autocapitalize": "characters", "autocomplete": "off"}),
    )


@rate_limits.limited(rate_limits.CODES, "POST")
def join(request: HttpRequest) -> HttpResponse:
    def save(data: dict[str, Any]) -> str:
        return reverse("join_by_code", args=[registration.competition_for_code(data["code"]).join_code])

    return form_page(request, CodeForm, save, title="Join a competition", button="Find it")


@rate_limits.limited(rate_limits.CODES)
def join_by_code(request: HttpRequest, code: str) -> HttpResponse:
    try:
        competition = registration.competition_for_code(code)
    except RefusedError as error:
        return render(request, "bots/join.html", {"refusal": error}, status=404)
    if request.method == "POST" and request.user.is_authenticated:
        with refusals_shown(request):
            return redirect(registration.join(request.user, code))
    return render(request, "bots/join.html", {"joining": competition})


def entries_context(request: HttpRequest, competition: Competition) -> dict[str, Any]:
    user = request.user
    if competition.follows:
        found = finals.candidates(competition)
        able = [each for each in found if not each.is_absent][: competition.qualifiers]
        shown = found[: competition.qualifiers + len(competition.absent) + 4]
        return {"candidates": [(each, each in able) for each in shown], "can_start": len(able) > 1}
    if not competition.has_bots:
        people = list(competition.entries.select_related("player", "partner"))
        entered = [pk for entry in people for pk in (entry.player_id, entry.partner_id) if pk]
        return {
            "entries": people,
            "can_start": len(people) > 1,
            "not_entered": competition.club.roster.exclude(pk__in=entered),
        }
    entries = list(competition.entries.select_related("version__bot__owner", "version__trial"))
    organising = is_organiser(user, competition.club)
    entering = registration.is_entrant(user, competition)
    context: dict[str, Any] = {"entries": entries, "is_entrant": entering, "can_start": len(entries) > 1}
    if isinstance(user, User) and (organising or (entering and competition.takes_registrations)):
        latest = (
            Version.objects.filter(bot=OuterRef("bot"))
            .values("bot")
            .annotate(last=Max("number"))
            .values("last")
        )
        own = Version.objects.filter(bot__owner=user, number=Subquery(latest)).select_related("bot", "trial")
        context |= {"can_enter": True, "own": own.exclude(entries__competition=competition)}
    if organising:
        by_owner: dict[int | None, list[Version]] = {}
        for entry in entries:
            if entry.version:
                by_owner.setdefault(entry.version.bot.owner_id, []).append(entry.version)
        entrants = competition.entrants.select_related("user").order_by("user__username")
        rows = [(entrant, by_owner.get(entrant.user_id, [])) for entrant in entrants]
        context |= {
            "house": Version.objects.filter(bot__owner=None).select_related("bot"),
            "entrants": rows,
            "ready": sum(any(version.status == "working" for version in versions) for _, versions in rows),
            "join_link": competition.join_code
            and for_others(request, reverse("join_by_code", args=[competition.join_code])),
        }
        if len(entries) > 1:
            seconds = worker_seconds(competition, entries, table_count(competition, len(entries)))
            context["minutes"] = max(1, round(seconds / 60))
    return context


@login_required
@require_POST
def enter_bot(request: HttpRequest, pk: int) -> HttpResponse:
    competition = find(request, Competition.objects.all(), pk)
    with refusals_shown(request):
        version = get_object_or_404(Version, pk=posted_number(request, "version"))
        registration.enter_bots(request.user, competition, [version])
    return redirect(competition)


@login_required
@require_POST
def enter_players(request: HttpRequest, pk: int) -> HttpResponse:
    bracket = find_own(request, Competition.objects.all(), pk)
    with refusals_shown(request):
        players = bracket.club.players.filter(pk__in=posted_numbers(request, "here"))
        registration.enter_players(request.user, bracket, list(players))
    return redirect(bracket)


@login_required
@require_POST
def withdraw_entry(request: HttpRequest, pk: int) -> HttpResponse:
    entry = find(request, Entry.objects.all(), pk)
    competition = entry.competition
    with refusals_shown(request):
        registration.withdraw_entry(request.user, entry)
    return redirect(competition)


@login_required
@require_POST
def remove_entrant(request: HttpRequest, pk: int) -> HttpResponse:
    entrant = find_own(request, Entrant.objects.all(), pk)
    with refusals_shown(request):
        registration.remove_entrant(request.user, entrant)
    return redirect(entrant.competition)

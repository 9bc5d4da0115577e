"""What a bracket's page shows before the start: its entries, its qualifiers, or the organiser's view of a class."""

from collections import defaultdict
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.urls import reverse

from league.arena.forecast import worker_seconds
from league.bots.models import Version
from league.clubs.access import is_organiser, require_account
from league.clubs.models import User
from league.competitions.brackets.entrants import is_entrant
from league.competitions.brackets.finals import candidates
from league.competitions.brackets.starting import table_count
from league.competitions.models import Competition, Entry
from league.core.addresses import for_others

_RESERVES_SHOWN = 4


def entries_context(request: HttpRequest, bracket: Competition) -> dict[str, Any]:
    if bracket.follows:
        return _qualifiers(bracket)
    if bracket.has_bots:
        return _bots(request, bracket)
    return _people(bracket)


def _qualifiers(final: Competition) -> dict[str, Any]:
    everyone = candidates(final)
    qualified = [each for each in everyone if not each.is_absent][: final.qualifiers]
    shown = everyone[: final.qualifiers + len(final.absent) + _RESERVES_SHOWN]
    return {"candidates": [(each, each in qualified) for each in shown], "can_start": len(qualified) > 1}


def _people(bracket: Competition) -> dict[str, Any]:
    entries = list(bracket.entries.with_names())
    entered = [player.pk for entry in entries for player in entry.players]
    return {
        "entries": entries,
        "can_start": len(entries) > 1,
        "not_entered": bracket.club.roster.exclude(pk__in=entered),
    }


def _bots(request: HttpRequest, bracket: Competition) -> dict[str, Any]:
    user = request.user
    entries = list(bracket.entries.select_related("version__bot__owner", "version__trial"))
    organising = is_organiser(user, bracket.club)
    has_joined = is_entrant(user, bracket)
    context: dict[str, Any] = {"entries": entries, "is_entrant": has_joined, "can_start": len(entries) > 1}
    if organising or (has_joined and bracket.takes_registrations):
        context["can_enter"] = True
        context["own"] = _latest_versions(require_account(user)).exclude(entries__competition=bracket)
    if organising:
        context |= _for_the_organiser(request, bracket, entries)
    return context


def _latest_versions(owner: User) -> QuerySet[Version]:
    newer = Version.objects.filter(bot=OuterRef("bot"), number__gt=OuterRef("number"))
    return Version.objects.filter(~Exists(newer), bot__owner=owner).select_related("bot", "trial")


def _for_the_organiser(request: HttpRequest, bracket: Competition, entries: list[Entry]) -> dict[str, Any]:
    by_owner = defaultdict(list)
    for entry in entries:
        if entry.version:
            by_owner[entry.version.bot.owner_id].append(entry.version)
    entrants = bracket.entrants.select_related("user").order_by("user__username")
    ready = [
        entrant
        for entrant in entrants
        if any(version.status == Version.Status.WORKING for version in by_owner[entrant.user_id])
    ]
    context: dict[str, Any] = {
        "house": Version.objects.filter(bot__owner=None).select_related("bot"),
        "entrants": [(entrant, by_owner[entrant.user_id]) for entrant in entrants],
        "ready": len(ready),
    }
    if bracket.join_code:
        context["join_link"] = for_others(request, reverse("join_by_code", args=[bracket.join_code]))
    if len(entries) > 1:
        seconds = worker_seconds(bracket, entries, table_count(bracket))
        context["minutes"] = max(1, round(seconds / 60))
    return context

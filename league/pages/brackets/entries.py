"""What a bracket's page shows before the start: its entries, its qualifiers, or the organiser's view of a class."""

from collections import defaultdict
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.urls import reverse

from league.bots.models import Version
from league.clubs.access import is_organiser, require_account
from league.clubs.models import User
from league.competitions.brackets.entrants import is_entrant
from league.competitions.brackets.finals import candidates
from league.competitions.brackets.starting import table_count
from league.competitions.formats import bracket_format_of
from league.competitions.formats.base import Layout
from league.competitions.models import Competition, Entrant, Entry
from league.competitions.modes.forecast import worker_seconds
from league.core.addresses import for_others
from league.pages.bots.entering import entering_warning
from league.pages.brackets.owners import owner_notes
from league.pages.common.template_tags import listed

_RESERVES_SHOWN = 4
_TABLE_OF_TWO = "With only two bots at the table, luck will mostly decide between good ones."


def entries_context(request: HttpRequest, bracket: Competition) -> dict[str, Any]:
    if bracket.follows:
        return _qualifiers(bracket) | {"owners": owner_notes(request, bracket.follows)}
    if bracket.has_bots:
        return _bots(request, bracket)
    return _people(bracket)


def _qualifiers(final: Competition) -> dict[str, Any]:
    everyone = candidates(final)
    qualified = [each for each in everyone if not each.is_absent][: final.qualifiers]
    shown = everyone[: final.qualifiers + len(final.absent) + _RESERVES_SHOWN]
    return {
        "candidates": [(each, each in qualified) for each in shown],
        "can_start": len(qualified) > 1,
        "start_warning": _TABLE_OF_TWO if final.has_bots and len(qualified) == 2 else "",
    }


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
    context: dict[str, Any] = {"entries": entries, "is_entrant": has_joined}
    format = bracket_format_of(bracket)
    is_a_ladder = format.layout == Layout.LADDER
    context["can_start"] = len(entries) >= format.fewest_entries
    own_entries = {
        entry.version.bot_id: entry
        for entry in entries
        if entry.version and user.pk and entry.version.bot.owner_id == user.pk
    }
    context["own_entries"] = list(own_entries.values())
    if organising or (has_joined and bracket.takes_registrations):
        context["can_enter"] = True
        offered = _latest_versions(require_account(user)).exclude(entries__competition=bracket)
        if is_a_ladder:
            offered = offered.exclude(bot__in=own_entries)
        context["own"] = [
            (
                version,
                own_entries.get(version.bot_id),
                entering_warning(version, own_entries.get(version.bot_id), is_a_ladder=is_a_ladder),
            )
            for version in offered
        ]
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
    if len(entries) > 1 and (tables := table_count(bracket)):
        context["minutes"] = max(1, round(worker_seconds(bracket, tables) / 60))
        context["start_warning"] = _start_warning(
            entries, [each for each in entrants if not by_owner[each.user_id]]
        )
    return context


def _start_warning(entries: list[Entry], without_a_bot: list[Entrant]) -> str:
    sentences = [_TABLE_OF_TWO] if len(entries) == 2 else []
    for status, state in ((Version.Status.FAULTY, "Faulty"), (Version.Status.TESTING, "Still being tested")):
        if names := [entry.name for entry in entries if entry.version and entry.version.status == status]:
            sentences.append(f"{state}: {listed(names)}.")
    if without_a_bot:
        sentences.append(f"No bot entered by {listed(without_a_bot)}.")
    return " ".join(sentences)

"""What a bracket's page shows before the start: its entries, its qualifiers, or the organiser's view of a class."""

from typing import TYPE_CHECKING, Any

from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.series.trial import TrialTable
from league.bots.models import Version
from league.clubs.access import is_organiser, require_account
from league.clubs.models import Player, User
from league.competitions.brackets.classes import class_of, status_in
from league.competitions.brackets.entrants import is_entrant
from league.competitions.brackets.starting import table_count
from league.competitions.formats import bracket_format_of
from league.competitions.formats.base import Layout
from league.competitions.models import Competition, Entrant, Entry
from league.competitions.models.start_refusals import refusal_in_words
from league.competitions.modes.series import worker_seconds
from league.competitions.setup.groups import can_have_groups
from league.competitions.standings.fields import RESERVES_SHOWN, Candidate, Places, field_of
from league.core.addresses import for_others
from league.pages.bots.entering import entering_warning
from league.pages.common.word_tags import listed

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_TABLE_OF_TWO = gettext_lazy("With only two bots at the table, luck will mostly decide between good ones.")
_NOT_WORKING = {
    Version.Status.FAULTY: gettext_lazy("Faulty: %(names)s."),
    Version.Status.TESTING: gettext_lazy("Still being tested: %(names)s."),
}
_SEEDING: dict[str, "StrOrPromise"] = {
    Competition.Seeding.BY_HAND: gettext_lazy("Seeding: by hand, starting from the order of entry."),
    Competition.Seeding.DRAW: gettext_lazy("Seeding: by a draw."),
    Competition.Seeding.STANDINGS: gettext_lazy("Seeding: from another competition's standings."),
    Competition.Seeding.RATINGS: gettext_lazy("Seeding: from the leaderboard's ratings."),
}


def entries_context(request: HttpRequest, bracket: Competition) -> dict[str, Any]:
    return _entries(request, bracket) | {
        "start_refusal": refusal_in_words(bracket.start_refusal),
        "how_it_is_seeded": _SEEDING[bracket.seeding],
    }


def _entries(request: HttpRequest, bracket: Competition) -> dict[str, Any]:
    if bracket.is_fed:
        return _qualifiers(request, bracket)
    if bracket.has_bots:
        return _bots(request, bracket)
    return _people(bracket)


def _qualifiers(request: HttpRequest, final: Competition) -> dict[str, Any]:
    field = field_of(final)
    qualifiers = [each.entries[0] for places in field for each in places.qualifiers]
    lists = [(places, _shown(places)) for places in field]
    return {
        "is_fed": True,
        "field": lists,
        "owners": {
            pk: note for places in field for pk, note in owner_notes(request, places.feed.source).items()
        },
        "has_barred": any(each.bar for _, shown in lists for each, _ in shown),
        "can_start": len(qualifiers) > 1,
        "start_warning": _warning_of_a_final(final, qualifiers),
    }


def _shown(places: Places) -> list[tuple[Candidate, bool]]:
    """Return the candidates down to the first few reserves, each with whether they are in."""
    qualifiers = places.qualifiers
    first_reserves = places.reserves[:RESERVES_SHOWN]
    shown = places.candidates
    if len(first_reserves) == RESERVES_SHOWN:
        shown = shown[: shown.index(first_reserves[-1]) + 1]
    if places.feed.is_from_another_club:
        # Its owner agreed to names being shown, and to nothing else about its players.
        shown = [each._replace(notes=()) for each in shown if each.bar is None]
    return [(each, any(each.entries == other.entries for other in qualifiers)) for each in shown]


def _warning_of_a_final(final: Competition, qualifiers: list[Entry]) -> str:
    if not final.has_bots:
        return ""
    return _start_warning(final, qualifiers, _statuses(qualifiers, final.trial_table), [])


def _statuses(entries: list[Entry], table: TrialTable) -> dict[int, Version.Status]:
    return {entry.pk: entry.version.status_at(table) for entry in entries if entry.version}


def _people(bracket: Competition) -> dict[str, Any]:
    entries = list(bracket.entries.with_names())
    return {
        "entries": entries,
        "can_start": len(entries) > 1,
        "not_entered": not_entered(bracket, entries),
        "offers_groups": can_have_groups(bracket),
    }


def not_entered(bracket: Competition, entries: list[Entry]) -> QuerySet[Player]:
    return bracket.club.roster.exclude(pk__in=[player.pk for entry in entries for player in entry.players])


def _bots(request: HttpRequest, bracket: Competition) -> dict[str, Any]:
    user = request.user
    entries = list(bracket.entries.select_related("version__bot__owner", "version__trial"))
    organising = is_organiser(user, bracket.club)
    has_joined = is_entrant(user, bracket)
    context: dict[str, Any] = {"entries": entries, "is_entrant": has_joined}
    format = bracket_format_of(bracket)
    is_a_ladder = format.layout == Layout.LADDER
    context["can_start"] = len(entries) >= format.fewest_entries
    table = bracket.trial_table
    statuses = _statuses(entries, table)
    context["statuses"] = statuses
    own_entries = {
        entry.version.bot_id: entry
        for entry in entries
        if entry.version and user.pk and entry.version.bot.owner_id == user.pk
    }
    context["own_entries"] = [(entry, _later_upload(bracket, entry)) for entry in own_entries.values()]
    if (organising or (has_joined and bracket.takes_registrations)) and not bracket.is_closed_ladder:
        context["can_enter"] = True
        entered = [entry.version for entry in own_entries.values()]
        offered = [each for each in _versions_to_offer(require_account(user), bracket) if each not in entered]
        if is_a_ladder:
            offered = [each for each in offered if each.bot_id not in own_entries]
        context["own"] = [
            (
                version,
                version.status_at(table),
                own_entries.get(version.bot_id),
                entering_warning(version, own_entries.get(version.bot_id), bracket),
            )
            for version in offered
        ]
    if organising:
        context |= _for_the_organiser(request, bracket, entries, statuses)
    return context


def _later_upload(contest: Competition, entry: Entry) -> tuple[Version, Version.Status] | None:
    """Return the newest version of an entered bot and how it did, unless that is the one entered."""
    assert entry.version
    latest = entry.version.bot.versions.select_related("bot", "trial").defer("source").latest("number")
    return None if latest == entry.version else (latest, status_in(contest, latest))


def _versions_to_offer(owner: User, contest: Competition) -> list[Version]:
    """Return, for each of an owner's bots, its latest working version, and its latest if that is another."""
    versions = Version.objects.filter(bot__owner=owner).select_related("bot", "trial")
    latest: dict[int, Version] = {}
    working: dict[int, Version] = {}
    for version in versions.defer("source", "trial__output").order_by("bot", "number"):
        latest[version.bot_id] = version
        if status_in(contest, version) == Version.Status.WORKING:
            working[version.bot_id] = version
    offered = {*latest.values(), *working.values()}
    return sorted(offered, key=lambda version: (version.bot_id, version.number))


def _join_link(request: HttpRequest, contest: Competition) -> str:
    if not contest.join_code or not contest.takes_entries or contest.is_closed_ladder:
        return ""
    return for_others(request, reverse("join_by_code", args=[contest.join_code]))


def class_summary(request: HttpRequest, contest: Competition) -> dict[str, Any]:
    """Return what `brackets/entrants.html` shows to an organiser."""
    pupils = class_of(request.user, contest)
    return {
        "shows_class": True,
        "pupils": pupils,
        "ready": sum(pupil.has_working_entry for pupil in pupils),
        "join_link": _join_link(request, contest),
        "can_change": contest.takes_entries and not contest.is_fed and not contest.is_closed_ladder,
    }


def _for_the_organiser(
    request: HttpRequest, bracket: Competition, entries: list[Entry], statuses: dict[int, Version.Status]
) -> dict[str, Any]:
    context: dict[str, Any] = class_summary(request, bracket)
    context |= {
        "house": Version.objects.filter(bot__owner=None).select_related("bot"),
        # A ladder adds the house bots by itself, as yardsticks.
        "offers_house_bots": bracket_format_of(bracket).layout != Layout.LADDER,
    }
    if len(entries) > 1 and (tables := table_count(bracket)):
        context["minutes"] = max(1, round(worker_seconds(bracket, tables) / 60))
        without_a_bot = [pupil.entrant for pupil in context["pupils"] if not pupil.entries]
        context["start_warning"] = _start_warning(bracket, entries, statuses, without_a_bot)
    return context


def _is_a_table_of_two(bracket: Competition, field: int) -> bool:
    """Return whether two bots would play alone. In a knock-out they do not, since house bots fill its seats."""
    is_filled = bracket_format_of(bracket).layout == Layout.FIXTURES and bracket.entries_at_a_table > 2
    return field == 2 and not is_filled


def _start_warning(
    bracket: Competition,
    entries: list[Entry],
    statuses: dict[int, Version.Status],
    without_a_bot: list[Entrant],
) -> str:
    sentences = [str(_TABLE_OF_TWO)] if _is_a_table_of_two(bracket, len(entries)) else []
    for status, sentence in _NOT_WORKING.items():
        if names := [entry.name for entry in entries if statuses[entry.pk] == status]:
            sentences.append(sentence % {"names": listed(names)})
    if without_a_bot:
        sentences.append(_("No bot entered by %(names)s.") % {"names": listed(without_a_bot)})
    return " ".join(sentences)


def owner_notes(request: HttpRequest, competition: Competition) -> dict[int, dict[str, Any]]:
    """Say whose each entry is. An organiser is told every owner, and anyone else only which bots are their own."""
    if not competition.has_bots or not request.user.is_authenticated:
        return {}
    entries = competition.entries.filter(version__bot__owner__isnull=False)
    if not is_organiser(request.user, competition.club):
        entries = entries.filter(version__bot__owner=request.user)
    rows = list(entries.values_list("pk", "version", "version__bot__owner"))
    owners = User.objects.in_bulk({owner for _pk, _version, owner in rows})
    return {
        pk: {"is_own": owner == request.user.pk, "owner": str(owners[owner]), "version": version}
        for pk, version, owner in rows
    }

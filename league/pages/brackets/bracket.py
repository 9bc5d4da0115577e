"""A bracket's page: the entries before the start, and then its tables and standings."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from league.arena.delays import delay_of_bracket
from league.bots.models import Trial
from league.clubs.access import is_organiser
from league.competitions.formats import BRACKET_FORMATS, bracket_format_of, format_of
from league.competitions.formats.base import Layout
from league.competitions.models import Competition
from league.competitions.modes import usual_mode
from league.competitions.ranking.houses import house_standings
from league.competitions.ranking.rows import Standing
from league.competitions.setup.extra_games import has_only_extra_games_left
from league.competitions.standings.competitions import champions, how_it_ranks, small_print, standings
from league.competitions.standings.field_notes import about_absentees, about_missed_changes
from league.competitions.standings.fields import field_revision
from league.live.views import Watch
from league.pages.brackets.diagrams import fixtures_diagram
from league.pages.brackets.entries import entries_context, not_entered, owner_notes
from league.pages.brackets.sittings import sittings_context
from league.pages.common.lookups import show_live
from league.pages.competitions.withdrawals import withdrawals_context

BRACKETS = Competition.objects.filter(format__in=BRACKET_FORMATS).select_related("club")
# Trials and deadlines change an open bracket's page, and neither is a change to the bracket.
_RECHECK_SECONDS_BEFORE_THE_START = 3


def bracket_page(request: HttpRequest, bracket: Competition) -> HttpResponse:
    delay = delay_of_bracket(bracket)

    def context() -> dict[str, Any]:
        return bracket_context(request, bracket) | {"delay": delay}

    revision = [bracket.revision, delay, field_revision(bracket)]
    watch = Watch(bracket)
    if bracket.is_open:
        revision.append(_entries_revision(request, bracket))
        watch = Watch(bracket, _RECHECK_SECONDS_BEFORE_THE_START)
    return show_live(request, "brackets/bracket.html", bracket, watch, revision, context)


def bracket_context(request: HttpRequest, bracket: Competition) -> dict[str, Any]:
    about = {
        "competition": bracket,
        "summary": bracket_format_of(bracket).summary(bracket),
        "format": format_of(bracket),
        "mode": usual_mode(bracket),
    }
    if bracket.is_open:
        return about | entries_context(request, bracket)
    return about | _started_context(request, bracket)


def _entries_revision(request: HttpRequest, bracket: Competition) -> object:
    own_trials = Trial.objects.filter(version__bot__owner=request.user.pk)
    entries_tried = bracket.entries.filter(version__trial__done=True).count()
    trial_events = entries_tried + own_trials.count() + own_trials.filter(done=True).count()
    return trial_events, bracket.takes_registrations


def _started_context(request: HttpRequest, bracket: Competition) -> dict[str, Any]:
    rows = list(standings(bracket))
    entries = [row.entry for row in rows]
    if format_of(bracket).layout == Layout.FIXTURES:
        tables = fixtures_diagram(bracket, entries)
    else:
        tables = sittings_context(request, bracket, entries)
    is_organising_people = is_organiser(request.user, bracket.club) and not bracket.has_bots
    return (
        tables
        | (_for_the_organiser(bracket, rows) if is_organising_people else {})
        | {
            "started": True,
            "houses": house_standings(bracket),
            "field_notes": about_absentees(bracket) + about_missed_changes(bracket),
            "owners": owner_notes(request, bracket),
            "standings": rows,
            "how_it_ranks": how_it_ranks(bracket),
            "small_print": small_print(bracket),
            "champions": champions(rows),
            "champion_stands": any(row.rank == 1 and not row.is_champion for row in rows),
        }
    )


def _for_the_organiser(bracket: Competition, rows: list[Standing]) -> dict[str, Any]:
    context = withdrawals_context(bracket, rows) | {"can_call_off": has_only_extra_games_left(bracket)}
    if bracket.is_running and format_of(bracket).takes_late_entries and not bracket.is_fed:
        context["not_entered"] = not_entered(bracket, list(bracket.entries.with_names()))
    return context

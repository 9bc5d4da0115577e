"""A bracket: its entries before the start, and then its picture."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from league.arena.heartbeats import workers_are_running
from league.bots.models import Trial
from league.competitions import brackets, finals, shapes
from league.competitions.models import Competition, Entry, Table
from league.competitions.standings import champion, how_it_ranks, small_print, standings
from league.pages import pictures
from league.pages.base import find, find_own, posted_number, posted_numbers, refusals_shown
from league.pages.live import shared_by_visitors, show_live
from league.pages.registration import entries_context

_BRACKETS = Competition.objects.exclude(format=Competition.Format.SEASON).select_related("club")
shared_competition = shared_by_visitors(
    Competition.objects.values_list("revision", "club__revision"), seconds=10
)
_TABLES_A_PAGE = 60
_MOST_IN_A_CROSS_TABLE = 24


def bracket_page(request: HttpRequest, bracket: Competition, *, projector: bool = False) -> HttpResponse:
    def context() -> dict[str, Any]:
        found = {"competition": bracket, "projector": projector, "no_workers": no_workers}
        if bracket.status == Competition.Status.OPEN:
            return found | entries_context(request, bracket)
        ranked = list(standings(bracket))
        entries = [row.entry for row in ranked]
        return found | {
            "started": True,
            "standings": ranked,
            "how_it_ranks": how_it_ranks(bracket),
            "small_print": small_print(bracket),
            "champion": champion(bracket, ranked),
            "is_shared": len(ranked) > 1 and ranked[1].rank == 1,
            **(
                pictures.elimination_picture(bracket, entries)
                if bracket.is_elimination
                else _league(request, bracket, entries, projector)
            ),
        }

    no_workers = (
        bracket.has_bots and bracket.status == Competition.Status.RUNNING and not workers_are_running()
    )
    revision = f"{bracket.revision}.{no_workers}"
    if bracket.status == Competition.Status.OPEN:
        # Trials, deadlines and a final's qualifiers change the page too, and none is a change to the bracket.
        own = Trial.objects.filter(version__bot__owner=request.user.pk)
        trials = sum(
            rows.count()
            for rows in (bracket.entries.filter(version__trial__done=True), own, own.filter(done=True))
        )
        revision = f"{revision}.{trials}.{bracket.takes_registrations}.{bracket.follows and bracket.follows.revision}"
    return show_live(request, "brackets/bracket.html", bracket, revision, context)


def _league(
    request: HttpRequest, bracket: Competition, entries: list[Entry], projector: bool
) -> dict[str, Any]:
    """Some sittings of a round robin or a Swiss: by default, those around the first that is still playing."""
    sittings = list(
        bracket.sittings.prefetch_related(
            "sitting_out__player", "sitting_out__partner", "sitting_out__version__bot"
        )
    )
    playing = Table.objects.filter(sitting__competition=bracket, status=Table.Status.PLAYING)
    missing = list(playing.values_list("sitting__number", "number"))
    size = (
        1 if projector else max(1, _TABLES_A_PAGE * shapes.entries_a_table(bracket) // max(1, len(entries)))
    )
    current = missing[0][0] if missing else len(sittings)
    page = Paginator(sittings, size).get_page(request.GET.get("page") or (current - 1) // size + 1)
    tables = list(pictures.tables_of(bracket).filter(sitting__in=list(page)))
    shown = [
        (each, [pictures.box(bracket, table) for table in tables if table.sitting_id == each.pk])
        for each in page
    ]
    found: dict[str, Any] = {"page": page, "sittings": shown}
    if bracket.format == Competition.Format.SWISS:
        found["sittings"].reverse()
        if missing and len(sittings) < shapes.sitting_count(bracket, len(entries)):
            found["waits"] = (
                f"Sitting {len(sittings) + 1} waits for table {', '.join(str(n) for _, n in missing)}."
            )
    elif shapes.entries_a_table(bracket) == 2 and len(entries) <= _MOST_IN_A_CROSS_TABLE and not projector:
        found["cross"] = pictures.cross_table(bracket, entries)
    return found


@require_safe
@shared_competition
def projector(request: HttpRequest, pk: int) -> HttpResponse:
    return bracket_page(request, find(request, _BRACKETS, pk), projector=True)


@login_required
@require_POST
def move_up(request: HttpRequest, pk: int) -> HttpResponse:
    entry = find_own(request, Entry.objects.all(), pk)
    order = list(entry.competition.entries.values_list("pk", flat=True))
    index = order.index(pk)
    order.insert(max(0, index - 1), order.pop(index))
    with refusals_shown(request):
        brackets.order_entries(request.user, entry.competition, order)
    return redirect(entry.competition)


@login_required
@require_POST
def toggle_absent(request: HttpRequest, pk: int) -> HttpResponse:
    final = find_own(request, _BRACKETS, pk)
    with refusals_shown(request):
        finals.set_absent(request.user, final, set(final.absent) ^ {posted_number(request, "entry")})
    return redirect(final)


@login_required
@require_POST
def drop_out(request: HttpRequest, pk: int) -> HttpResponse:
    entry = find_own(request, Entry.objects.all(), pk)
    with refusals_shown(request):
        finals.drop_out(request.user, entry)
    return redirect(entry.competition)


@login_required
@require_POST
def play_off(request: HttpRequest, pk: int) -> HttpResponse:
    table = find_own(request, Table.objects.all(), pk)
    with refusals_shown(request):
        brackets.record_play_off(
            request.user,
            table,
            posted_numbers(request, "through"),
            "replay" if "replay" in request.POST else None,
        )
        return redirect(table.competition)
    return redirect(table)

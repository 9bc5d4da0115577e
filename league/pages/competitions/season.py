"""A season's page: standings, the race, and its nights."""

from collections import Counter
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit

from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import date
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_safe

from league.clubs.models import Club
from league.competitions.models import Competition, Night, Table
from league.competitions.ranking.points import NightlyStandings
from league.competitions.ranking.rows import Standing
from league.competitions.seating.tables import tables_of
from league.competitions.standings.competitions import how_it_ranks, small_print
from league.core.addresses import for_others
from league.core.cache import Cache
from league.hosting.web.watching import Watch
from league.pages.common.charts import ChartLine, line_chart
from league.pages.common.finding import find, page_of, show
from league.pages.common.live import show_live

_IN_THE_RACE = 6
_PAGE = 50
_PARTS = Cache(100)


def season_page(request: HttpRequest, season: Competition) -> HttpResponse:
    # The date decides which nights are still to come, and so who can reach the minimum attendance.
    revision = f"{season.revision}.{season.club.today()}"

    def context() -> dict[str, Any]:
        # Only the start of the page number is used, so that long addresses cannot fill the cache.
        key = (season.pk, revision, season.club.revision, request.GET.get("page", "")[:6])
        parts = _PARTS.get(key, lambda: _same_for_everyone(request, season))
        calendar = _calendar_address(request, season)
        return (
            standings_context(season)
            | parts
            | {"calendar": calendar, "subscribe": _subscribing_address(calendar)}
        )

    return show_live(request, "competitions/season.html", season, Watch.of(season), revision, context)


def _same_for_everyone(request: HttpRequest, season: Competition) -> dict[str, Any]:
    tables = tables_of(season).order_by()
    counts = dict(tables.values_list("sitting__night").annotate(count=Count("pk")))
    playing = Counter(tables.filter(status=Table.Status.PLAYING).values_list("sitting__night", flat=True))
    on_paper = set(tables.filter(status=Table.Status.ON_PAPER).values_list("sitting__night", flat=True))
    nights = list(season.nights.all())
    listed = [
        {
            "night": night,
            "tables": counts.get(night.pk),
            "playing": playing[night.pk],
            "on_paper": night.pk in on_paper,
        }
        for night in nights
    ]
    rows = NightlyStandings(season)
    page = page_of(request, rows, _PAGE)
    played = [night for night in nights if night.pk in rows.ranking.results]

    parts: dict[str, Any] = {
        # Only the page numbers are cached, and not the rows behind them.
        "page": Paginator(range(len(rows)), _PAGE).page(page.number),
        "playing_now": [each for each in listed if each["playing"]],
    }
    if rows:
        parts["standings"] = render_to_string(
            "competitions/standings.html", {"competition": season, "standings": page}
        )
    if len(played) > 1:
        about = "How far each leader was behind after each night. The night by night page has the figures."
        chart = _race_chart(season, played, page[:_IN_THE_RACE])
        parts["chart"] = render_to_string("parts/chart.html", {"chart": chart, "about": about})
    if nights:
        parts["nights"] = render_to_string("competitions/nights.html", {"nights": listed})
    return parts


def standings_context(season: Competition) -> dict[str, Any]:
    return {"competition": season, "how_it_ranks": how_it_ranks(season), "small_print": small_print(season)}


def _race_chart(season: Competition, played: Sequence[Night], leaders: Sequence[Standing]) -> dict[str, Any]:
    """How far each of the leaders was behind the best of them, after each night. Plain totals would all overlap."""
    totals = [_running_totals(season, played, row) for row in leaders]
    best = [max(after_night) for after_night in zip(*totals, strict=True)]
    lines = []
    for row, own in zip(leaders, totals, strict=True):
        gaps = [total - top for total, top in zip(own, best, strict=True)]
        lines.append(ChartLine(row.entry.name, gaps))
    labels = ["Start", *(date(night.date, "j M") for night in played)]
    lowest = min(-5, *(min(line.values) for line in lines))
    return line_chart(labels, lines, lowest, 0, "{:,.0f}".format)


def _running_totals(season: Competition, played: Sequence[Night], row: Standing) -> list[float]:
    """The score at the start, and after each night."""
    by_night = {each.night: each.score for each in row.nights}
    scores = [by_night.get(night.pk, 0) for night in played]
    totals = []
    for count in range(len(played) + 1):
        best_first = sorted(scores[:count], reverse=True)
        totals.append(sum(best_first[: season.best_nights]))
    return totals


def _calendar_address(request: HttpRequest, season: Competition) -> str | None:
    """A calendar app has no login and no cookie, so a private club has no feed to offer it."""
    club = season.club
    if club.visibility == Club.Visibility.PRIVATE:
        return None
    query = {"key": club.share_key} if club.visibility == Club.Visibility.UNLISTED else None
    return for_others(request, reverse("calendar", args=[season.pk], query=query))


def _subscribing_address(address: str | None) -> str | None:
    """Phones and calendar apps subscribe to a webcal address, where they would import an http one only once."""
    return address and urlsplit(address)._replace(scheme="webcal").geturl()


@require_safe
def night_by_night(request: HttpRequest, pk: int) -> HttpResponse:
    season = find(request, Competition.objects.filter(format=Competition.Format.SEASON), pk)
    rows = NightlyStandings(season)
    page = page_of(request, rows, _PAGE)
    nights = list(season.nights.filter(pk__in=rows.ranking.results))
    grid = []
    for row in page:
        scores = {each.night: each for each in row.nights}
        grid.append((row, [scores.get(night.pk) for night in nights]))
    context = standings_context(season) | {"page": page, "nights": nights, "rows": grid}
    return show(request, "competitions/night_by_night.html", season, **context)

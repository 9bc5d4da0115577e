"""A season's page: standings, the race, and its nights."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import date
from django.urls import reverse
from django.views.decorators.http import require_safe

from league.clubs.models import Club
from league.competitions.models import Competition, Night, Table
from league.competitions.standings import Standing, Standings, how_it_ranks, small_print
from league.hosting.addresses import for_others
from league.pages.base import find, page_of, show
from league.pages.charts import Line, line_chart
from league.pages.live import show_live

_IN_THE_RACE = 6
_PAGE = 100


def season_page(request: HttpRequest, season: Competition) -> HttpResponse:
    def context() -> dict[str, Any]:
        nights = season.nights.annotate(
            tables=Count("sittings__tables"),
            playing=Count("sittings__tables", filter=Q(sittings__tables__status=Table.Status.PLAYING)),
        ).order_by("date", "time", "pk")
        rows = Standings(season)
        page = page_of(request, rows, _PAGE)
        played = [night for night in nights if night.pk in rows.ranking.results]
        return standings_context(season) | {
            "page": page,
            "standings": page.object_list,
            "nights": nights,
            "chart": race_chart(season, played, page[:_IN_THE_RACE]),
            "calendar": _calendar_address(request, season),
        }

    return show_live(request, "competitions/season.html", season, season.revision, context)


def standings_context(season: Competition) -> dict[str, Any]:
    return {"competition": season, "how_it_ranks": how_it_ranks(season), "small_print": small_print(season)}


def race_chart(
    season: Competition, played: Sequence[Night], leaders: Sequence[Standing]
) -> dict[str, Any] | None:
    """How far each of the leaders was behind the best of them, after each night. Plain totals would all overlap."""
    if len(played) < 2:
        return None
    lines = []
    for row in leaders:
        by_night = {each.night: each.score for each in row.nights}
        scores = [by_night.get(night.pk, 0) for night in played]
        totals = [
            sum(sorted(scores[:count], reverse=True)[: season.best_nights])
            for count in range(len(played) + 1)
        ]
        lines.append(Line(row.entry.name, totals))
    labels = ["Start", *(date(night.date, "j M") for night in played)]
    best = list(map(max, zip(*(line.values for line in lines), strict=True)))
    gaps = [
        Line(line.name, [total - top for total, top in zip(line.values, best, strict=True)]) for line in lines
    ]
    return line_chart(labels, gaps, min(-5, *(min(line.values) for line in gaps)), 0, "{:,.0f}".format)


def _calendar_address(request: HttpRequest, season: Competition) -> str | None:
    """A calendar app has no login and no cookie, so a private club has no feed to offer it."""
    club = season.club
    if club.visibility == Club.Visibility.PRIVATE:
        return None
    query = {"key": club.share_key} if club.visibility == Club.Visibility.UNLISTED else None
    return for_others(request, reverse("calendar", args=[season.pk], query=query))


@require_safe
def night_by_night(request: HttpRequest, pk: int) -> HttpResponse:
    season = find(request, Competition.objects.filter(format=Competition.Format.SEASON), pk)
    rows = Standings(season)
    page = page_of(request, rows, _PAGE // 2)
    nights = list(season.nights.filter(pk__in=rows.ranking.results))
    grid = []
    for row in page:
        scores = {each.night: each for each in row.nights}
        grid.append((row, [scores.get(night.pk) for night in nights]))
    context = standings_context(season) | {"page": page, "nights": nights, "rows": grid}
    return show(request, "competitions/night_by_night.html", season, **context)

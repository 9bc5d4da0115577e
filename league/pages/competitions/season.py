"""A season's page: its champions, standings, race and nights."""

from collections import Counter
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit

from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import pgettext
from django.views.decorators.http import require_safe

from league.clubs.access import Publisher
from league.clubs.models import Club
from league.competitions.models import Competition, Night, Table
from league.competitions.models.tables import HAS_SCORES
from league.competitions.ranking.houses import house_standings
from league.competitions.ranking.points import NightlyStandings
from league.competitions.seating.tables import tables_of
from league.competitions.standings import honours
from league.competitions.standings.competitions import how_it_ranks, small_print
from league.competitions.standings.field_notes import about_missed_changes
from league.competitions.standings.fields import field_revision
from league.competitions.standings.tiers import how_tiers_move, members_of, moves_of
from league.core.addresses import for_others
from league.core.cache import Cache
from league.core.words import date_in_words, ordinal
from league.live.views import Watch
from league.pages.common.links import key_to_hand_on
from league.pages.common.lookups import find, page_of, show, show_live

_PAGE = 50
_PARTS = Cache(100)
_IN_THE_RACE = 6
_LOWEST_SHOWN = 10  # anyone further down is drawn on one row below this
# In the units of the picture, which is 400 wide. Names go to the right of the plot.
_LEFT, _RIGHT, _TOP, _ROW = 38, 284, 14, 24
_MOST_DATES = 4


def season_page(request: HttpRequest, season: Competition) -> HttpResponse:
    revision = (season.revision, field_revision(season), season.event and season.event.revision)

    def context() -> dict[str, Any]:
        # Only the start of each is used, so that long addresses cannot fill the cache.
        asked_for = (request.GET.get("page", "")[:6], request.GET.get("division", "")[:20])
        key = (season.pk, revision, season.club.revision, asked_for)
        parts = _PARTS.get(key, lambda: _same_for_everyone(request, season))
        return standings_context(season) | parts | {"subscribe": _subscribing_address(request, season)}

    return show_live(request, "competitions/season.html", season, Watch(season), revision, context)


def _same_for_everyone(request: HttpRequest, season: Competition) -> dict[str, Any]:
    tables = tables_of(season).order_by()
    games = tables.filter(HAS_SCORES).exclude(status=Table.Status.VOID)
    counts = dict(games.values_list("sitting__night").annotate(count=Count("pk")))
    playing = Counter(tables.filter(status=Table.Status.PLAYING).values_list("sitting__night", flat=True))
    on_paper = set(tables.filter(status=Table.Status.ON_PAPER).values_list("sitting__night", flat=True))
    nights = list(season.nights.all())
    listed = [
        {
            "night": night,
            "games": counts.get(night.pk),
            "playing": playing[night.pk],
            "on_paper": night.pk in on_paper,
        }
        for night in nights
    ]
    divisions = honours.divisions_of(season)
    division = next((each for each in divisions if str(each.pk) == request.GET.get("division")), None)
    rows = honours.division_standings(season, division) if division else NightlyStandings(season)
    moves = moves_of(season)
    page = page_of(request, rows if division else moves.mark(rows), _PAGE)
    played = [night for night in nights if night.pk in rows.ranking.results]
    parts: dict[str, Any] = {
        "divisions": divisions,
        "division": division,
        # Only the page numbers are cached, and not the rows behind them.
        "page": Paginator(range(len(rows)), _PAGE).page(page.number),
        "playing_now": [each for each in listed if each["playing"]],
        "houses": house_standings(season) if rows else [],
        "too_late": about_missed_changes(season),
        "absentees_going_down": [] if division else moves.absentees_going_down(rows),
        "how_tiers_move": how_tiers_move(season.event) if season.event else "",
    }
    if rows:
        parts["standings"] = render_to_string(
            "competitions/standings.html", {"competition": season, "standings": page}
        )
    elif season.is_tier or season.is_fed:
        parts["members"] = list(season.club.players.filter(pk__in=members_of(season)))
    if season.is_finished:
        parts |= {
            "podium": honours.podium(rows),
            "honours": honours.other_titles(season) + honours.awards(season),
        }
    if rows and len(played) > 1:
        parts["chart"] = render_to_string("competitions/race.html", race_chart(rows, played))
    if nights:
        parts["nights"] = render_to_string("competitions/nights.html", {"nights": listed})
    return parts


def standings_context(season: Competition) -> dict[str, Any]:
    return {"competition": season, "how_it_ranks": how_it_ranks(season), "small_print": small_print(season)}


def _subscribing_address(request: HttpRequest, season: Competition) -> str | None:
    """Return the calendar's address, if the visitor has one that lasts. A calendar app has no sign-in or cookie."""
    if isinstance(request.user, Publisher):
        return None
    club = season.club
    has_the_link = key_to_hand_on(request, club) == club.share_key
    if not has_the_link and club.visibility != Club.Visibility.LISTED:
        return None
    path = reverse("calendar", args=[season.pk], query={"key": club.share_key} if has_the_link else None)
    # Phones and calendar apps subscribe to a webcal address, where they would import an http one only once.
    return urlsplit(for_others(request, path))._replace(scheme="webcal").geturl()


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


def race_chart(rows: NightlyStandings, played: Sequence[Night]) -> dict[str, Any]:
    """Work out the leaders' positions over the nights, for competitions/race.html to draw."""
    leaders = rows[:_IN_THE_RACE]
    positions = rows.positions({row.entry.pk for row in leaders})
    lowest = max(len(leaders), *(position or 1 for own in positions.values() for position in own))
    row_count = min(lowest, _LOWEST_SHOWN + 1)

    def x(index: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * index / (len(played) - 1), 1)

    def y(position: int) -> int:
        return _TOP + _ROW * (min(position, row_count) - 1)

    lines = []
    for number, row in enumerate(leaders, 1):
        points = [(x(index), y(each)) for index, each in enumerate(positions[row.entry.pk]) if each]
        # Those who share a rank end at one point, and their names go on rows of their own.
        lines.append({"entry": row.entry, "points": points, "name_y": y(number)})
    labels = [ordinal(position) for position in range(1, row_count + 1)]
    if lowest > _LOWEST_SHOWN:
        labels[-1] = pgettext("positions below a chart's last row, in five letters or so", "lower")
    dated = sorted({round(part * (len(played) - 1) / (_MOST_DATES - 1)) for part in range(_MOST_DATES)})
    return {
        "height": y(row_count) + _ROW + _TOP,
        "left": _LEFT,
        "right": _RIGHT,
        "rules": [{"y": y(position), "label": label} for position, label in enumerate(labels, 1)],
        "dates": [{"x": x(index), "label": date_in_words(played[index].date, "d MMM")} for index in dated],
        "lines": lines,
    }

"""The list of a club's players, and each one's own page."""

from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from django.db.models import Case, Exists, OuterRef, Subquery, When
from django.http import HttpRequest, HttpResponse
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from league.clubs.access import is_organiser
from league.clubs.models import Club, Division, Player
from league.competitions.models import Competition, Entry, Night, Seat, Table
from league.competitions.ranking.points import NightlyStandings
from league.competitions.ranking.rows import Standing
from league.competitions.standings import happening, honours
from league.competitions.standings.histories import brought_forward, career, head_to_head, history
from league.competitions.standings.whereabouts import whereabouts
from league.live.views import Watch
from league.pages.clubs.honours import points_in_words
from league.pages.common.lookups import find, page_of, show, show_live

_PLAYERS_A_PAGE = 500
_GAMES_A_PAGE = 20
_MOST_SEASONS = 12


@require_safe
def players(request: HttpRequest, pk: int) -> HttpResponse:
    club = find(request, Club.objects.all(), pk)
    players = club.players.filter(is_erased=False).select_related("division")
    if is_organiser(request.user, club):
        players = players.by_full_name()
    context = {
        "page": page_of(request, players.filter(is_active=True), _PLAYERS_A_PAGE),
        "former": players.filter(is_active=False)[:_PLAYERS_A_PAGE],
    }
    return show(request, "clubs/players.html", club, **context)


class _Place(NamedTuple):
    """A player's row in some standings, and how many rows those have."""

    row: Standing
    field: int


@dataclass(frozen=True)
class _Season:
    """How a player has done in one season."""

    season: Competition
    overall: _Place
    leaves_out_tonight: bool
    division: Division | None
    in_division: _Place | None
    won: list[honours.Honour]

    @property
    def points(self) -> str:
        return points_in_words(self.season, self.overall.row)

    @property
    def places(self) -> list[_Place]:
        return [place for place in (self.overall, self.in_division) if place]

    @property
    def figures(self) -> list[object]:
        """Return what the page shows of a season that is under way."""
        return [
            self.points,
            self.overall.row.notes,
            *((place.row.rank, place.row.movement, place.field) for place in self.places),
        ]

    @property
    def has_certificate(self) -> bool:
        is_on_a_podium = any(place.row.is_on_podium for place in self.places)
        return self.season.is_finished and (is_on_a_podium or bool(self.won))


@require_safe
@gzip_page
def player(request: HttpRequest, pk: int) -> HttpResponse:
    player = find(request, Player.objects.select_related("club", "division"), pk)
    club = player.club
    tonight = happening.night_under_way(club)
    in_seasons = player.entries.filter(competition__format=Competition.Format.SEASON)
    entries = list(in_seasons.select_related("competition__club").order_by("-competition_id")[:_MOST_SEASONS])
    # The revision needs tonight's season, which is then not ranked again for the page.
    season_of = cache(lambda entry: _season(entry, tonight))

    def context() -> dict[str, Any]:
        seasons = [season for entry in entries if (season := season_of(entry))]
        return {
            "player": player,
            "totals": career(player),
            "brought_forward": brought_forward(player),
            "page": page_of(request, history(player), _GAMES_A_PAGE),
            "rivals": head_to_head(player),
            "bests": honours.personal_bests(player),
            "seasons": seasons,
            "has_sat_out": any(night.sit_outs for season in seasons for night in season.overall.row.nights),
            **_where_now(player, tonight),
            **_last_night(player, tonight),
        }

    current = next((entry for entry in entries if tonight and entry.competition == tonight.competition), None)
    revision = _revision(player, tonight, season_of(current) if current else None)
    return show_live(request, "clubs/player.html", player, Watch(club), revision, context)


def _revision(player: Player, tonight: Night | None, tonights_season: _Season | None) -> object:
    """Return a value that changes when the page does, but not with each round at other people's tables.

    Every family has a different page open, so rendering them all after each round would hold up the big screen.
    """
    competitions = player.club.competitions.filter(has_bots=False)
    parts: list[object] = [player.club.today()]
    if tonight:
        competitions = competitions.exclude(pk=tonight.competition_id)
        parts += [tonight.pk, tonight.competition.name, tonights_season and tonights_season.figures]
        parts += _changes_to_sittings(player, tonight)
    parts += competitions.values_list("pk", "revision")
    return parts


def _changes_to_sittings(player: Player, tonight: Night) -> list[object]:
    """Return the revisions of the season's earlier sittings, and of the player's own tables tonight."""
    own_table = Table.objects.filter(sitting=OuterRef("pk"), seats__entry__player=player)
    sittings = tonight.competition.sittings.order_by("pk").annotate(
        earlier_revision=Case(When(night=tonight, then=None), default="revision"),
        own_table=Subquery(own_table.values("pk")[:1]),
        own_revision=Subquery(own_table.values("revision")[:1]),
        sits_out=Exists(player.entries.filter(sit_outs=OuterRef("pk"))),
    )
    return list(
        sittings.values_list("pk", "night__date", "earlier_revision", "own_table", "own_revision", "sits_out")
    )


def _where_now(player: Player, tonight: Night | None) -> dict[str, Any]:
    tables, sitting_out = whereabouts(player.club, tonight)
    seated = next((table for table in tables if player.pk in table.players), None)
    others = player.club.players.filter(pk__in=seated.players).exclude(pk=player.pk) if seated else []
    return {"seated": seated, "others": others, "sits_out": player.pk in sitting_out}


def _place(rows: NightlyStandings, entry: int) -> _Place | None:
    row = rows.of_entry(entry)
    return _Place(row, len(rows)) if row else None


def _season(entry: Entry, tonight: Night | None) -> _Season | None:
    """Return how the entry has done, or None if it has no rank yet."""
    season = entry.competition
    rows, leaves_out_tonight = honours.quick_standings(season, tonight)
    overall = _place(rows, entry.pk)
    if overall is None:
        return None
    division_id = honours.division_by_entry(season)[entry.pk]
    division = Division.objects.filter(pk=division_id).first() if division_id else None
    in_division = _place(honours.division_standings(season, division), entry.pk) if division else None
    won = [each for each in honours.honours_of(season) if entry.player in each.players]
    return _Season(season, overall, leaves_out_tonight, division, in_division, won)


def _last_night(player: Player, tonight: Night | None) -> dict[str, Any]:
    seats = Seat.objects.filter(
        entry__player=player, table__sitting__night__isnull=False, place__isnull=False
    )
    if tonight:
        seats = seats.exclude(table__sitting__night=tonight)
    seat = seats.select_related("table__sitting__night__competition").order_by("table__sitting__night").last()
    if seat is None or seat.table.sitting.night is None:
        return {}
    night = seat.table.sitting.night
    place = _place(honours.night_standings(night), seat.entry_id)
    if place is None:
        return {}
    return {"last_night": night, "last": place, "last_points": points_in_words(night.competition, place.row)}

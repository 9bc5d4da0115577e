"""The list of a club's players, and each one's own page."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from league.clubs.access import is_organiser
from league.clubs.models import Club, Division, Player
from league.competitions.models import Competition, Entry, Night, Seat, Sitting, Table
from league.competitions.ranking.points import NightlyStandings
from league.competitions.ranking.rows import Standing
from league.competitions.standings import happening, honours
from league.competitions.standings.histories import career, head_to_head, history
from league.competitions.standings.whereabouts import whereabouts
from league.hosting.web.watching import Watch
from league.pages.clubs.points_in_words import points_in_words
from league.pages.common.finding import find, page_of, show
from league.pages.common.live import show_live

_PLAYERS_A_PAGE = 500
_GAMES_A_PAGE = 20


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
        return [self.points, *((place.row.rank, place.row.movement, place.field) for place in self.places)]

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

    def context() -> dict[str, Any]:
        seasons = _seasons(player.entries.all(), tonight)
        return {
            "player": player,
            "totals": career(player),
            "page": page_of(request, history(player), _GAMES_A_PAGE),
            "rivals": head_to_head(player),
            "best_night": _best_night(seasons),
            # The best night above is taken from the nights' own standings.
            "bests": [best for best in honours.personal_bests(player) if best.title != "Best night"],
            "seasons": seasons,
            **_where_now(player, tonight),
            **_last_night(player, tonight),
        }

    revision = _revision(player, tonight)
    return show_live(request, "clubs/player.html", player, Watch.of(club), revision, context)


def _revision(player: Player, tonight: Night | None) -> str:
    """Return a value that changes when the page does, but not with each round at other people's tables.

    Every family has a different page open, so rendering them all after each round would hold up the big screen.
    """
    competitions = player.club.competitions.filter(has_bots=False)
    parts: list[object] = [player.club.today()]
    if tonight:
        competitions = competitions.exclude(pk=tonight.competition_id)
        parts += _shown_of_tonights_season(player, tonight)
    parts += competitions.values_list("pk", "revision")
    return sha256(repr(parts).encode()).hexdigest()[:16]


def _shown_of_tonights_season(player: Player, tonight: Night) -> list[object]:
    season = tonight.competition
    sittings = Sitting.objects.filter(competition=season).order_by("pk")
    own_tables = Table.objects.filter(sitting__night=tonight, seats__entry__player=player).order_by("pk")
    return [
        tonight.pk,
        season.name,
        *sittings.values_list("pk", "night__date"),
        *sittings.exclude(night=tonight).values_list("revision"),
        *sittings.filter(sitting_out__player=player).values_list("pk"),
        *own_tables.values_list("pk", "revision"),
        *(each.figures for each in _seasons(player.entries.filter(competition=season), tonight)),
    ]


def _where_now(player: Player, tonight: Night | None) -> dict[str, Any]:
    tables, sitting_out = whereabouts(player.club, tonight)
    seated = next((table for table in tables if player.pk in table.players), None)
    others = player.club.players.filter(pk__in=seated.players).exclude(pk=player.pk) if seated else []
    return {"seated": seated, "others": others, "sits_out": player.pk in sitting_out}


def _place(rows: NightlyStandings, entry: int) -> _Place | None:
    row = rows.of_entry(entry)
    return _Place(row, len(rows)) if row else None


def _seasons(entries: QuerySet[Entry], tonight: Night | None) -> list[_Season]:
    """Return the seasons in which these entries of a player have a rank, latest first."""
    entries = entries.filter(competition__format=Competition.Format.SEASON)
    found = []
    for entry in entries.select_related("competition__club").order_by("-competition_id"):
        season = entry.competition
        rows, leaves_out_tonight = honours.quick_standings(season, tonight)
        overall = _place(rows, entry.pk)
        if overall is None:
            continue
        division_id = honours.division_by_entry(season)[entry.pk]
        division = Division.objects.filter(pk=division_id).first() if division_id else None
        in_division = _place(honours.division_standings(season, division), entry.pk) if division else None
        won = [each for each in honours.honours_of(season) if entry.player in each.players]
        found.append(_Season(season, overall, leaves_out_tonight, division, in_division, won))
    return found


def _best_night(seasons: list[_Season]) -> str | None:
    """Return the player's best score in a night's own standings, in words.

    League points and tournament points cannot be compared, so only seasons that rank as the latest does count.
    """
    played = [each for each in seasons if each.overall.row.nights]
    alike = [each for each in played if each.season.ranking == played[0].season.ranking]
    rows = [(each.season, row) for each in alike for row in _rows_of_likely_best_nights(each)]
    if not rows:
        return None
    season, best = max(rows, key=lambda pair: pair[1].score)
    if not best.score:
        return None
    words = points_in_words(season, best)
    return f"{words}, counting time sat out" if best.nights[0].sit_outs else words


def _rows_of_likely_best_nights(played: _Season) -> list[Standing]:
    """Return the player's row in the standings of each night that could be their best of this season."""
    row = played.overall.row
    # A sit-out is worth an average game, which differs between a night and its season. Other scores do not.
    likely = [each for each in row.nights if each.sit_outs]
    if others := [each for each in row.nights if not each.sit_outs]:
        likely.append(max(others, key=lambda each: each.score))
    nights = played.season.nights.filter(pk__in=[each.night for each in likely])
    rows = (honours.night_standings(night).of_entry(row.entry.pk) for night in nights)
    return [each for each in rows if each]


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

"""The list of a club's players, and each one's own page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from league.clubs.access import is_organiser
from league.clubs.models import Club, Player
from league.competitions.models import Competition, Night, Seat
from league.competitions.standings import happening, honours
from league.competitions.standings.histories import career, head_to_head, history
from league.competitions.standings.whereabouts import whereabouts
from league.pages.common.finding import find, page_of, show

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


@require_safe
def player(request: HttpRequest, pk: int) -> HttpResponse:
    player = find(request, Player.objects.select_related("club", "division"), pk)
    tonight = happening.night_under_way(player.club)
    context = {
        "player": player,
        "totals": career(player),
        "page": page_of(request, history(player), _GAMES_A_PAGE),
        "rivals": head_to_head(player),
        "bests": honours.personal_bests(player),
        "seasons": _seasons(player, tonight),
        **_where_now(player, tonight),
        **_last_night(player, tonight),
    }
    return show(request, "clubs/player.html", player, **context)


def _where_now(player: Player, tonight: Night | None) -> dict[str, Any]:
    tables, sitting_out = whereabouts(player.club, tonight)
    seated = next((table for table in tables if player.pk in table.players), None)
    others = player.club.players.filter(pk__in=seated.players).exclude(pk=player.pk) if seated else []
    return {"seated": seated, "others": others, "sits_out": player.pk in sitting_out}


def _seasons(player: Player, tonight: Night | None) -> list[dict[str, Any]]:
    """Latest first, with the player's row in each, and whatever they won in those that have finished."""
    entries = player.entries.filter(competition__format=Competition.Format.SEASON)
    found = []
    for entry in entries.select_related("competition__club").order_by("-competition_id")[:_MOST_SEASONS]:
        season = entry.competition
        rows, leaves_out_tonight = honours.quick_standings(season, tonight)
        if row := rows.of_entry(entry.pk):
            won = [each for each in honours.honours_of(season) if player in each.players]
            about = {
                "season": season,
                "row": row,
                "field": len(rows),
                "leaves_out_tonight": leaves_out_tonight,
            }
            found.append(
                about | {"won": won, "has_certificate": season.is_finished and (won or row.is_on_podium)}
            )
    return found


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
    rows = honours.night_standings(night)
    return {"last_night": night, "last_row": rows.of_entry(seat.entry_id), "last_field": len(rows)}

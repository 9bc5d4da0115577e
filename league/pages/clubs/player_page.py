"""The list of a club's players, and each one's own page."""

from typing import Any, NamedTuple

from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from league.clubs.access import Publisher, is_organiser
from league.clubs.models import Club, Player
from league.competitions.models import Competition, Entry, ImportedScore, Night, Seat, Sitting
from league.competitions.ranking.points import NightlyStandings
from league.competitions.ranking.rows import Standing
from league.competitions.standings import happening, honours
from league.competitions.standings.careers import career_of
from league.competitions.standings.histories import brought_forward, entries_of
from league.competitions.standings.past_seasons import PlayersSeason, best_nights, seasons_of
from league.competitions.standings.whereabouts import whereabouts
from league.core.cache import Cache
from league.live.views import Watch
from league.pages.clubs.honours import points_in_words
from league.pages.common.lookups import find, page_of, show, show_live

_PLAYERS_A_PAGE = 500
_GAMES_A_PAGE = 20
# Each page repeats the rest of the record, and every one of them is published.
_GAMES_A_PUBLISHED_PAGE = 100
_MOST_RIVALS = 50
_RECORDS = Cache(1000)


@require_safe
def players(request: HttpRequest, pk: int) -> HttpResponse:
    club = find(request, Club.objects.all(), pk)
    players = club.members.select_related("division", "house")
    if is_organiser(request.user, club):
        players = players.by_full_name()
    context = {
        "page": page_of(request, players.filter(is_active=True), _PLAYERS_A_PAGE),
        "former": players.filter(is_active=False)[:_PLAYERS_A_PAGE],
    }
    return show(request, "clubs/players.html", club, **context)


class _Tile(NamedTuple):
    """A player's row in some standings, and how many rows those have."""

    row: Standing
    field: int


@require_safe
@gzip_page
def player(request: HttpRequest, pk: int) -> HttpResponse:
    player = find(request, Player.objects.select_related("club", "division", "house"), pk)
    tonight = happening.own_night_under_way(player)
    entries = list(entries_of(player))
    seasons = seasons_of(player, entries, tonight)
    latest = _latest_season(seasons[0]) if seasons else {}

    revision = (_revision(player, tonight, entries), _figures(seasons, latest))

    def context() -> dict[str, Any]:
        # A phone's stream asks for the page again as soon as the phone has opened it. A publisher never does.
        key = (player.pk, player.club.revision, repr(revision), request.GET.urlencode())
        if isinstance(request.user, Publisher):
            record = _record(request, player, entries, seasons, _GAMES_A_PUBLISHED_PAGE)
        else:
            record = _RECORDS.get(key, lambda: _record(request, player, entries, seasons, _GAMES_A_PAGE))
        return {
            "player": player,
            "has_sat_out": any(each.overall.has_sat_out for each in seasons),
            "record": record,
            **latest,
            **_where_now(player, tonight),
            **_last_night(tonight, seasons),
        }

    watch = Watch(player.club, seldom_changes=True)
    return show_live(request, "clubs/player.html", player, watch, revision, context)


def _record(
    request: HttpRequest,
    player: Player,
    entries: list[Entry],
    seasons: list[PlayersSeason],
    games_a_page: int,
) -> str:
    """Render the part of the page that covers all of a player's games. It is the same for every reader."""
    career = career_of(player, entries)
    page = page_of(request, career.seats, games_a_page)
    context = {
        "player": player,
        "seasons": seasons,
        "bests": honours.personal_bests(player, career, best_nights(seasons)),
        "career": career,
        "brought_forward": brought_forward(player),
        "has_imported_scores": ImportedScore.objects.filter(entry__in=entries).exists(),
        "page": page,
        "games": _games(list(page)),
        "rivals": career.head_to_head(_MOST_RIVALS + 1),
    }
    return render_to_string("clubs/player_record.html", context, request)


def _games(seat_ids: list[int]) -> list[tuple[Seat, list[Entry]]]:
    """Return each of these seats with the others who came to its table. Only what the page shows is loaded."""
    own = Seat.objects.select_related("table__sitting__night", "table__sitting__competition").order_by()
    fields = {field.name for field in Competition._meta.concrete_fields} - {"name", "made_up_name"}
    not_shown = [f"table__sitting__competition__{field}" for field in fields]
    seats = own.defer(*not_shown).in_bulk(seat_ids)
    others = Seat.objects.filter(table__in=[seat.table_id for seat in seats.values()]).exclude(
        pk__in=seat_ids
    )
    rows = list(others.exclude(outcome=Seat.Outcome.ABSENT).values_list("table", "entry"))
    named = Entry.objects.select_related("player").only(
        "player__public_name", "player__is_erased", "partner", "version", "copy", "is_guest"
    )
    entries = named.order_by().in_bulk({entry for _, entry in rows})
    prefetch_related_objects(list(entries.values()), "partner", "version__bot")
    return [
        (seats[pk], [entries[entry] for table, entry in rows if table == seats[pk].table_id])
        for pk in seat_ids
        # An organiser may just have taken the seating back.
        if pk in seats
    ]


def _figures(seasons: list[PlayersSeason], latest: dict[str, Any]) -> object:
    """Return what the page shows of the player's seasons, which a round at any table can change."""
    tiles = [tile.row for name in ("overall", "in_division") if (tile := latest.get(name))]
    places = [(each.overall, each.in_division) for each in seasons]
    return places, latest.get("points"), [(row.movement, row.notes) for row in tiles]


def _revision(player: Player, tonight: Night | None, entries: list[Entry]) -> object:
    """Return a value that changes when the page does, but not with each round at other people's tables.

    Every family has a different page open, so rendering them all after each round would hold up the big screen.
    """
    competitions = player.club.competitions.filter(has_bots=False)
    parts: list[object] = [player.club.today()]
    if tonight:
        competitions = competitions.exclude(pk=tonight.competition_id)
        parts += [tonight.pk, str(tonight.competition), *_changes_to_sittings(tonight, entries)]
    parts += competitions.values_list("pk", "revision")
    return parts


def _changes_to_sittings(tonight: Night, entries: list[Entry]) -> list[object]:
    """Return the revisions of the season's earlier sittings, and of the player's own tables tonight."""
    own = [entry.pk for entry in entries if entry.competition_id == tonight.competition_id]
    sittings = tonight.competition.sittings.values_list("pk", "night", "night__date", "revision")
    seats = Seat.objects.filter(entry__in=own, table__sitting__night=tonight).order_by("table")
    sit_outs = Sitting.sitting_out.through.objects.filter(entry__in=own).order_by("sitting")
    return [
        [(pk, date, None if night == tonight.pk else revision) for pk, night, date, revision in sittings],
        list(seats.values_list("table", "table__revision")),
        list(sit_outs.values_list("sitting", flat=True)),
    ]


def _where_now(player: Player, tonight: Night | None) -> dict[str, Any]:
    tables, sitting_out = whereabouts(player.club, tonight, player)
    seated = next((table for table in tables if player.pk in table.players), None)
    others = player.club.players.filter(pk__in=seated.players).exclude(pk=player.pk) if seated else []
    return {"seated": seated, "others": others, "sits_out": player.pk in sitting_out}


def _tile(rows: NightlyStandings, entry: int) -> _Tile | None:
    row = rows.of_entry(entry)
    return _Tile(row, len(rows)) if row else None


def _latest_season(latest: PlayersSeason) -> dict[str, Any]:
    overall = _tile(latest.ranked.standings, latest.entry)
    assert overall
    division = latest.division
    return {
        "latest": latest,
        "overall": overall,
        "points": points_in_words(latest.season, overall.row),
        "in_division": _tile(latest.ranked.standings_by_division[division.pk], latest.entry)
        if division
        else None,
    }


def _last_night(tonight: Night | None, seasons: list[PlayersSeason]) -> dict[str, Any]:
    """Return the context for the latest night, before tonight, on which the player finished a game."""
    last_of_each = {}
    for each in seasons:
        for night, results in reversed(each.ranked.standings.ranking.results.items()):
            is_tonight = tonight is not None and night == tonight.pk
            if not is_tonight and each.entry in results and results[each.entry].has_a_result:
                last_of_each[night] = each
                break
    last_night = Night.objects.filter(pk__in=last_of_each).last()
    if last_night is None:
        return {}
    played = last_of_each[last_night.pk]
    last_night.competition = played.season
    tile = _tile(played.ranked.night(last_night), played.entry)
    if tile is None:
        return {}
    return {"last_night": last_night, "last": tile, "last_points": points_in_words(played.season, tile.row)}

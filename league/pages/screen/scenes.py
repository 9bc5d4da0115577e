"""What the big screen can show. Each scene is a template in templates/screen/."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from league.clubs.access import is_organiser
from league.clubs.models import Club
from league.competitions.formats import format_of
from league.competitions.formats.base import Layout
from league.competitions.models import Competition, Entry, Event, Night, Seat, Sitting, Table
from league.competitions.ranking.houses import HouseStanding, house_standings
from league.competitions.ranking.loading import WHOLE, Scope
from league.competitions.ranking.notes import tie_break_words
from league.competitions.ranking.points import PointsStandings
from league.competitions.ranking.rows import Standing
from league.competitions.scoring.links import is_open
from league.competitions.seating.tables import tables_in_play, tables_of
from league.competitions.setup.groups import knockout_of
from league.competitions.standings import honours
from league.competitions.standings.competitions import champions, standings
from league.competitions.standings.fields import field_of, field_revision
from league.competitions.standings.whereabouts import AT_THE_TABLE, sitting_out
from league.core.addresses import for_others
from league.core.words import one_after_another
from league.pages.brackets.diagrams import box, fixtures_diagram, tables_for_boxes
from league.pages.clubs.front_page import whats_on
from league.pages.common.links import qr_code
from league.pages.events.event import parts_of
from league.pages.nights.table_tiles import tiled_sittings

_MOST_LEVEL = 60  # a short night in a large room can end in a long tie
#: People need no longer than this to find their seats, and a room that scores on paper gives no other sign.
_FINDING_SEATS = timedelta(minutes=10)
_MOST_RANKED = 20
_FEW_TABLES = 4
# In em. A table has a line for each seat, and one for its name.
_TILE_LINE = 1.5
_BOX_LINE = 2.25
_MOST_IN_A_DIAGRAM = 15  # tables; a larger one could not be read across a room


class SplitTie(NamedTuple):
    entries: list[Entry]
    tie_breaks: list[str]

    @property
    def tie_breaks_in_order(self) -> str:
        return one_after_another(self.tie_breaks)


def split_ties(competition: Competition, rows: Sequence[Standing]) -> list[SplitTie]:
    """Return each group that was level on points, has someone on the podium, and was parted by a tie-break."""
    if not isinstance(rows, PointsStandings):
        return []
    # A row's own `separated_by` is empty if it still shares its rank with part of the group.
    used = {row.entry: row.tie_breaks for row in rows.ranking.rows}
    words = tie_break_words(competition)
    ties = []
    for _, group in groupby(rows[:_MOST_LEVEL], key=lambda row: (row.score, row.qualified)):
        level = list(group)
        tie_breaks = [
            str(words[name])
            for name in competition.tie_breaks
            if any(name in used[row.entry.pk] for row in level)
        ]
        if tie_breaks and any(row.is_on_podium for row in level):
            ties.append(SplitTie([row.entry for row in level], tie_breaks))
    return ties


def tournament_points_tie_break() -> str:
    """Return what a row's `separated_by` calls the tie-break on tournament points."""
    return str(tie_break_words(Competition(ranking=Competition.Ranking.LEAGUE_POINTS))["other_points"])


@dataclass(frozen=True)
class Scene:
    name: str
    #: What it depends on, besides the club's revision.
    revision: object
    context: Callable[[], dict[str, Any]]


def of_welcome(club: Club) -> Scene:
    return Scene("welcome", "", lambda: whats_on(club, None))


def of_night(night: Night) -> Scene:
    """Tiers that share a night share its screen."""
    nights = [each for each in night.in_the_room if each.sittings.exists()]
    if not nights:
        return Scene("welcome", night.pk, lambda: whats_on(night.club, None) | {"next_night": night})
    if not is_open(night):
        if len(nights) > 1:
            return Scene("event", night.pk, lambda: _results_of_tiers(night, nights))
        return Scene("podium", night.pk, lambda: _results(nights[0]))
    sittings = [each.sittings.latest("number") for each in nights]
    if any(_is_finding_seats(sitting) for sitting in sittings):
        return Scene("seating", night.pk, lambda: _seating(sittings))
    return Scene("tables", night.pk, lambda: _tables(nights))


def _is_finding_seats(sitting: Sitting) -> bool:
    if sitting.seated_at is None or timezone.now() > sitting.seated_at + _FINDING_SEATS:
        return False
    return _most_have_not_begun(sitting)


def _most_have_not_begun(sitting: Sitting) -> bool:
    waiting = sitting.tables.filter(status=Table.Status.PLAYING, rounds_played=0)
    return waiting.count() > sitting.tables.count() / 2


def _seating(sittings: list[Sitting]) -> dict[str, Any]:
    sitting = max(sittings, key=lambda each: each.pk)
    seats = Seat.objects.filter(table__sitting__in=sittings, outcome__in=AT_THE_TABLE)
    tables: dict[int, int | None] = dict.fromkeys(player for each in sittings for player in sitting_out(each))
    for player, partner, number in seats.values_list("entry__player", "entry__partner", "table__number"):
        tables[player] = number
        if partner:
            tables[partner] = number
    names = [(player.pk, str(player)) for player in sitting.club.players.filter(pk__in=tables)]
    return {
        "sitting": sitting,
        "people": [(name, tables[player]) for player, name in names],
    }


def _tables(nights: list[Night]) -> dict[str, Any]:
    by_night = [tiled_sittings(night, list(night.sittings.order_by("-number"))) for night in nights]
    latest = [shown[0] for shown in by_night]
    earlier = [each for shown in by_night for each in shown[1:]]
    tiles = [tile for each in (*latest, *earlier) for tile in each.tiles]
    # A table of an earlier game has one more line, which names that game.
    heading_lines = 2 if earlier else 1
    return {
        "sitting": max((each.sitting for each in latest), key=lambda sitting: (sitting.number, sitting.pk)),
        "latest": latest,
        "earlier": earlier,
        "tile_height": _TILE_LINE * (max(tile.seat_count for tile in tiles) + heading_lines),
        "is_playing": any(tile.is_playing for each in latest for tile in each.tiles),
        "last_call": any(tile.last_call for tile in tiles),
    } | (_leaders_of_tiers(nights) if len(nights) > 1 else _leaders(nights[0]))


def _leaders(night: Night) -> dict[str, Any]:
    season, leaves_out_tonight = honours.quick_standings(night.competition, night)
    # On a first night the season's standings would only repeat tonight's.
    has_a_past = bool(season.ranking.results.keys() - {night.pk} or season.ranking.adjustments)
    return {
        "tonight": honours.leaders(honours.night_standings(night), _MOST_RANKED),
        "season": night.competition,
        "leaders": honours.leaders(season, _MOST_RANKED) if has_a_past else [],
        "leaves_out_tonight": leaves_out_tonight,
        "houses": _houses(night.competition, Scope(without_night=night.pk if leaves_out_tonight else None)),
    }


def _leaders_of_tiers(nights: list[Night]) -> dict[str, Any]:
    standings_by_tier = [
        (night.competition, honours.quick_standings(night.competition, night).rows) for night in nights
    ]
    return {
        "tiers": [(tier, honours.leaders(rows, _MOST_RANKED)) for tier, rows in standings_by_tier],
        "houses": _houses(nights[0].competition),
    }


def _results_of_tiers(night: Night, nights: list[Night]) -> dict[str, Any]:
    lists = [(each.competition, honours.night_standings(each)[:_MOST_RANKED]) for each in nights]
    return {"heading": night, "lists": lists, "houses": _houses(night.competition)}


def of_event(event: Event) -> Scene:
    """Show each group's or tier's standings, beside the knock-out once that has started."""

    def context() -> dict[str, Any]:
        parts = parts_of(event)
        lists = [(part.competition, part.rows[:_MOST_RANKED]) for part in parts]
        shown = {
            "heading": event,
            "lists": lists,
            "yet_to_play": {part.competition: part.yet_to_play for part in parts},
        }
        if event.has_tiers:
            return shown | {"houses": _houses(parts[0].competition)}
        if (knockout := knockout_of(event)).is_open:
            return shown
        return shown | _bracket(knockout) | {"champions": champions(standings(knockout))}

    return Scene("event", event.pk, context)


def _houses(competition: Competition, scope: Scope = WHOLE) -> list[tuple[HouseStanding, float]]:
    """Return the houses in which anyone has played, each with the figure that ranks it."""
    by_average = competition.house_ranking == Competition.HouseRanking.AVERAGE
    rows = [row for row in house_standings(competition, scope) if row.played]
    return [(row, row.average if by_average else row.total) for row in rows[:_MOST_RANKED]]


def _podium(competition: Competition, rows: Sequence[Standing]) -> dict[str, Any]:
    return {
        "competition": competition,
        "podium": honours.podium(rows),
        "ties": split_ties(competition, rows),
        "houses": _houses(competition),
    }


def _results(night: Night) -> dict[str, Any]:
    return _podium(night.competition, honours.night_standings(night)) | {
        "night": night,
        "is_decided": honours.is_decided(night),
        "leaders": standings(night.competition)[:_MOST_RANKED],
    }


def of_champions(competition: Competition) -> Scene:
    def context() -> dict[str, Any]:
        rows = standings(competition)
        return _podium(competition, rows) | {
            "honours": honours.other_titles(competition) + honours.awards(competition),
            "leaders": rows[:_MOST_RANKED],
        }

    return Scene("podium", competition.pk, context)


def of_bracket(request: HttpRequest, bracket: Competition) -> Scene:
    if format_of(bracket).layout == Layout.LADDER and not bracket.is_open:
        return Scene("ladder", (bracket.pk, bracket.takes_registrations), lambda: _ladder(request, bracket))
    if bracket.is_finished:
        return of_champions(bracket)
    if bracket.is_open:
        revision = (bracket.pk, bracket.takes_registrations, field_revision(bracket))
        return Scene("entries", revision, lambda: _entries(request, bracket))
    if sitting := _stage_being_seated(bracket):
        return Scene("seating", (bracket.pk, sitting.pk), lambda: _seating([sitting]))
    return Scene("bracket", bracket.pk, lambda: _bracket(bracket))


def _stage_being_seated(bracket: Competition) -> Sitting | None:
    """Return a stage that is about to begin, if it is large enough to need a list of seats by name."""
    table = None if bracket.has_bots else tables_in_play(bracket).select_related("sitting").first()
    if table and table.sitting.tables.count() > _FEW_TABLES and _most_have_not_begun(table.sitting):
        return table.sitting
    return None


def _entries(request: HttpRequest, bracket: Competition) -> dict[str, Any]:
    if bracket.is_fed:
        names = [each.name for places in field_of(bracket) for each in places.qualifiers]
    else:
        names = [entry.name for entry in bracket.entries.with_names()]
    return {"competition": bracket, "names": names} | _joining(request, bracket)


def _ladder(request: HttpRequest, ladder: Competition) -> dict[str, Any]:
    rows = [row for row in standings(ladder) if row.interval]
    return {"competition": ladder, "rows": rows, "champions": champions(rows)} | _joining(request, ladder)


def _joining(request: HttpRequest, bracket: Competition) -> dict[str, Any]:
    """Return the address and QR code for joining. They let anyone enter, so only an organiser's screen gets them."""
    if not (bracket.join_code and bracket.takes_registrations and is_organiser(request.user, bracket.club)):
        return {}
    link = for_others(request, reverse("join_by_code", args=[bracket.join_code]))
    return {"join_at": for_others(request, reverse("join")), "join_qr": qr_code(link)}


def _bracket(bracket: Competition) -> dict[str, Any]:
    rows = list(standings(bracket))
    context = {
        "competition": bracket,
        "leaders": honours.leaders(rows, _MOST_RANKED),
        "houses": _houses(bracket),
    }
    if format_of(bracket).layout == Layout.FIXTURES and tables_of(bracket).count() <= _MOST_IN_A_DIAGRAM:
        return context | fixtures_diagram(bracket, [row.entry for row in rows])
    boxes = [box(table) for table in _tables_to_watch(bracket)]
    most_seats = max((len(each["lines"]) for each in boxes), default=0)
    return context | {"boxes": boxes, "box_height": _BOX_LINE * (most_seats + 1)}


def _tables_to_watch(bracket: Competition) -> QuerySet[Table]:
    tables = tables_for_boxes(bracket)
    if format_of(bracket).layout == Layout.FIXTURES:
        needs_a_play_off = Q(status=Table.Status.FINISHED, through__isnull=True)
        return tables.filter(Q(status=Table.Status.PLAYING) | needs_a_play_off)
    # A round robin has every sitting in play from the start.
    return tables.filter(sitting__in=tables_in_play(bracket).values("sitting")[:1])

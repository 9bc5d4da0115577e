"""A club's roll of champions and its records, and certificates to print."""

from collections.abc import Sequence
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from league.clubs.models import Club, Division, Player
from league.competitions.formats import format_of
from league.competitions.models import Competition, Entry
from league.competitions.ranking.notes import counted
from league.competitions.ranking.rows import Standing
from league.competitions.standings import honours
from league.competitions.standings.competitions import standings
from league.pages.common.lookups import find, page_of, show

_COMPETITIONS_A_PAGE = 20
_MOST_CHAMPIONS = 60
_PLACES = {1: "First place", 2: "Second place", 3: "Third place"}


class Certificate(NamedTuple):
    #: A player, or the entry of a bot.
    holder: Player | Entry
    title: str
    figure: str = ""


@require_safe
def roll(request: HttpRequest, pk: int) -> HttpResponse:
    club = find(request, Club.objects.all(), pk)
    page = page_of(request, honours.with_titles(club), _COMPETITIONS_A_PAGE)
    champions = [(competition, honours.titles(competition)) for competition in page]
    return show(
        request, "clubs/honours.html", club, page=page, champions=champions, records=honours.records(club)
    )


@require_safe
def certificates(request: HttpRequest, pk: int) -> HttpResponse:
    """One to a page. `player` picks one person's."""
    competition = find(request, Competition.objects.select_related("club"), pk)
    earned = _certificates(competition) if competition.is_finished else []
    if player := request.GET.get("player"):
        earned = [each for each in earned if str(each.holder.pk) == player]
    context = {"competition": competition, "certificates": earned}
    return show(request, "competitions/certificates.html", competition, **context)


def _certificates(competition: Competition) -> list[Certificate]:
    """Return the podium's, then each division's podium's, and then the awards'."""
    earned = _for_podium(competition, standings(competition))
    for division in honours.divisions_of(competition):
        earned += _for_podium(competition, honours.division_standings(competition, division), division)
    for award in honours.plate_winners(competition) + honours.awards(competition):
        earned += [Certificate(player, award.title, award.figure) for player in award.players]
    return [each for each in earned if not each.holder.is_erased]


def _for_podium(
    competition: Competition, rows: Sequence[Standing], division: Division | None = None
) -> list[Certificate]:
    # A champion who was named under earlier rules may no longer be on the podium.
    champions = [row for row in rows[:_MOST_CHAMPIONS] if row.is_champion]
    steps = [(_champion_title(division, is_joint=len(champions) > 1), champions)]
    for rank, level in honours.podium(rows):
        placed = [row for row in level if not row.is_champion]
        steps.append((_place_title(rank, division, is_joint=len(placed) > 1), placed))
    return [
        Certificate(holder, title, _figure(competition, row))
        for title, rows_with_it in steps
        for row in rows_with_it
        for holder in _holders(row.entry)
    ]


def _holders(entry: Entry) -> Sequence[Player | Entry]:
    """A house bot has nobody to take a certificate home."""
    if entry.version is None:
        return entry.players
    return [] if entry.version.bot.is_house else [entry]


def _champion_title(division: Division | None, *, is_joint: bool) -> str:
    if division:
        return f"Joint {division} champion" if is_joint else f"{division} champion"
    return "Joint champion" if is_joint else "Champion"


def _place_title(rank: int, division: Division | None, *, is_joint: bool) -> str:
    place = f"Joint {_PLACES[rank].lower()}" if is_joint else _PLACES[rank]
    return f"{place} in {division}" if division else place


def _figure(competition: Competition, row: Standing) -> str:
    if row.interval:
        return f"Rated {row.score:.1f}%"
    if competition.has_bots or not format_of(competition).adds_up_points:
        return ""
    return points_in_words(competition, row)


def points_in_words(competition: Competition, row: Standing) -> str:
    """Return a phrase such as "55 points", or "250 league points, 55 tournament points"."""
    if not competition.ranks_on_league_points:
        return counted(row.score, "point")
    return f"{counted(row.score, 'league point')}, {counted(row.tournament_points, 'tournament point')}"

"""A club's roll of champions and its records, and certificates to print."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from league.clubs.models import Club, Player
from league.competitions.models import Competition
from league.competitions.standings import honours
from league.competitions.standings.competitions import standings
from league.pages.common.finding import find, page_of, show

_COMPETITIONS_A_PAGE = 20
_PLACES = {1: "First place", 2: "Second place", 3: "Third place"}
_FINISHED = Competition.objects.filter(status=Competition.Status.FINISHED, has_bots=False).select_related(
    "club"
)


class Certificate(NamedTuple):
    player: Player
    title: str
    figure: str = ""


@require_safe
def roll(request: HttpRequest, pk: int) -> HttpResponse:
    club = find(request, Club.objects.all(), pk)
    page = page_of(request, _FINISHED.filter(club=club), _COMPETITIONS_A_PAGE)
    champions = [(competition, honours.titles(competition)) for competition in page]
    return show(
        request, "clubs/honours.html", club, page=page, champions=champions, records=honours.records(club)
    )


@require_safe
def certificates(request: HttpRequest, pk: int) -> HttpResponse:
    """One to a page. `player` picks one person's."""
    competition = find(request, Competition.objects.filter(has_bots=False).select_related("club"), pk)
    earned = _certificates(competition) if competition.is_finished else []
    if player := request.GET.get("player"):
        earned = [each for each in earned if str(each.player.pk) == player]
    return show(
        request, "competitions/certificates.html", competition, competition=competition, certificates=earned
    )


def _certificates(competition: Competition) -> list[Certificate]:
    given = list(honours.titles(competition))
    for rank, rows in honours.podium(standings(competition)):
        given.append(honours.Honour(_PLACES[rank], [row.entry for row in rows if not row.is_champion]))
    given += honours.awards(competition)
    return [
        Certificate(player, honour.title, honour.figure)
        for honour in given
        for player in honour.players
        if not player.is_erased
    ]

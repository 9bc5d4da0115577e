"""A club's roll of champions and its records, and certificates to print."""

from collections.abc import Sequence
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import pgettext, pgettext_lazy
from django.views.decorators.http import require_safe

from league.clubs.models import Club, Division, Player
from league.competitions.formats import format_of
from league.competitions.models import Competition, Entry
from league.competitions.ranking.amounts import Amount, Unit
from league.competitions.ranking.rows import Standing
from league.competitions.standings import honours
from league.competitions.standings.competitions import standings
from league.core.words import percent
from league.pages.common.lookups import find, page_of, show

_COMPETITIONS_A_PAGE = 20
_MOST_CHAMPIONS = 60
# The titles of places are by rank, and by whether it is shared.
_PLACES = {
    (1, False): pgettext_lazy("certificate", "First place"),
    (2, False): pgettext_lazy("certificate", "Second place"),
    (3, False): pgettext_lazy("certificate", "Third place"),
    (1, True): pgettext_lazy("certificate", "Joint first place"),
    (2, True): pgettext_lazy("certificate", "Joint second place"),
    (3, True): pgettext_lazy("certificate", "Joint third place"),
}
_PLACES_IN_A_DIVISION = {
    (1, False): pgettext_lazy("certificate", "First place in %(division)s"),
    (2, False): pgettext_lazy("certificate", "Second place in %(division)s"),
    (3, False): pgettext_lazy("certificate", "Third place in %(division)s"),
    (1, True): pgettext_lazy("certificate", "Joint first place in %(division)s"),
    (2, True): pgettext_lazy("certificate", "Joint second place in %(division)s"),
    (3, True): pgettext_lazy("certificate", "Joint third place in %(division)s"),
}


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
    """One to a page, in the club's language. `player` picks one person's."""
    competition = find(request, Competition.objects.select_related("club"), pk)
    with translation.override(competition.club.language):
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
        earned += [Certificate(player, str(award.title), award.figure) for player in award.players]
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
    if division is None:
        return pgettext("certificate", "Joint champion") if is_joint else pgettext("certificate", "Champion")
    if is_joint:
        return pgettext("certificate", "Joint %(division)s champion") % {"division": division}
    return pgettext("certificate", "%(division)s champion") % {"division": division}


def _place_title(rank: int, division: Division | None, *, is_joint: bool) -> str:
    if division is None:
        return str(_PLACES[rank, is_joint])
    return _PLACES_IN_A_DIVISION[rank, is_joint] % {"division": division}


def _figure(competition: Competition, row: Standing) -> str:
    if row.interval:
        return _("Rated %(rating)s") % {"rating": percent(row.score / 100)}
    if competition.has_bots or not format_of(competition).adds_up_points:
        return ""
    return points_in_words(competition, row)


def points_in_words(competition: Competition, row: Standing) -> str:
    """Return a phrase such as "55 points", or "250 league points, 55 tournament points"."""
    if not competition.ranks_on_league_points:
        return str(Amount(row.score, Unit.POINTS))
    return f"{Amount(row.score, Unit.LEAGUE_POINTS)}, {Amount(row.tournament_points, Unit.TOURNAMENT_POINTS)}"

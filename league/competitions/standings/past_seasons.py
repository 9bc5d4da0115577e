"""How a player has done in each of their seasons. A season is ranked once, and then serves every player's page."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from league.clubs.models import Club, Division, Player
from league.competitions.models import Competition, Entry, Night
from league.competitions.ranking.points import NightlyStandings
from league.competitions.ranking.rows import Place
from league.competitions.standings import honours
from league.competitions.standings.titles import Title
from league.core.cache import Cache


class RankedSeason:
    """A season's standings, its divisions' and its honours, as they stood at one revision."""

    def __init__(self, season: Competition, tonight: Night | None, divisions: Mapping[int, Division]) -> None:
        self.standings, self.leaves_out_tonight = honours.quick_standings(season, tonight)
        self.division_by_entry = honours.division_by_entry(season) if divisions else {}
        self.standings_by_division = {
            pk: honours.division_standings(season, division)
            for pk, division in divisions.items()
            if pk in self.division_by_entry.values()
        }
        self.honours_by_player: dict[int, list[Title]] = defaultdict(list)
        for honour in honours.honours_of(season):
            for player in honour.players:
                self.honours_by_player[player.pk].append(honour.title)
        self._nights: dict[int, NightlyStandings] = {}

    def night(self, night: Night) -> NightlyStandings:
        """Return the standings of one of its nights."""
        if night.pk not in self._nights:
            self._nights[night.pk] = honours.night_standings(night)
        return self._nights[night.pk]


class PlayersSeason(NamedTuple):
    """How one player has done in one season."""

    season: Competition
    entry: int
    ranked: RankedSeason
    overall: Place
    division: Division | None
    in_division: Place | None
    won: Sequence[Title]

    @property
    def has_certificate(self) -> bool:
        is_on_a_podium = any(place.is_on_podium for place in (self.overall, self.in_division) if place)
        return self.season.is_finished and (is_on_a_podium or bool(self.won))


def _weight(ranked: RankedSeason) -> int:
    return 1 + len(ranked.standings) * len(ranked.standings.ranking.results)


# Both are sized in players' nights, of which a season of 500 players and 30 nights has 15,000.
_SETTLED = Cache(300_000, _weight, has_words=False)
# Tonight's season has a new revision with every round, and must not push the others out.
_BEING_PLAYED = Cache(50_000, _weight, has_words=False)


def seasons_of(player: Player, entries: Sequence[Entry], tonight: Night | None) -> list[PlayersSeason]:
    """Return the seasons in which a player has a rank, latest first. Its queries do not grow with their number."""
    club = player.club
    divisions = club.divisions.in_bulk()
    entry_in = {entry.competition_id: entry.pk for entry in entries}
    seasons = club.competitions.filter(pk__in=entry_in, format=Competition.Format.SEASON)
    found = []
    # The newest is ranked last, so that the older ones do not push its nights out of the ranking's caches.
    for season in seasons.reverse():
        entry = entry_in[season.pk]
        ranked = _ranked(season, club, tonight, divisions)
        if overall := ranked.standings.place_of(entry):
            division = divisions.get(ranked.division_by_entry.get(entry) or 0)
            in_division = ranked.standings_by_division[division.pk].place_of(entry) if division else None
            won = ranked.honours_by_player.get(player.pk, [])
            found.append(PlayersSeason(season, entry, ranked, overall, division, in_division, won))
    return found[::-1]


def _ranked(
    season: Competition, club: Club, tonight: Night | None, divisions: Mapping[int, Division]
) -> RankedSeason:
    is_being_played = tonight is not None and tonight.competition_id == season.pk
    if season.is_finished:
        # Its entries keep their divisions, so a change to the roster need not rank it again.
        depends_on: object = tuple(division.name for division in divisions.values())
    else:
        depends_on = (club.revision, club.today(), tonight if is_being_played else None)
    cache = _BEING_PLAYED if is_being_played else _SETTLED
    return cache.get(
        (season.pk, season.revision, depends_on), lambda: RankedSeason(season, tonight, divisions)
    )


def best_nights(seasons: Sequence[PlayersSeason]) -> dict[str, honours.NightFigure]:
    """Return a player's best night under each ranking, since the two kinds of points cannot be compared."""
    best: dict[str, honours.NightFigure] = {}
    for each in seasons:
        nights = each.ranked.standings.ranking.results.values()
        if figure := honours.best_night(each.season, nights, each.entry):
            best[each.season.ranking] = max(figure, best.get(each.season.ranking, figure))
    return best

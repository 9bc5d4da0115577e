"""Champions, awards and records. None is stored, so corrections and erasures flow through them all."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Aggregate, Count, Max, Q, QuerySet, Sum

from league.clubs.models import Club, Division, House, Player
from league.competitions.formats import format_of
from league.competitions.models import Competition, Entry, ImportedScore, Night, Seat, Sitting, Table
from league.competitions.ranking.amounts import Amount, Unit
from league.competitions.ranking.houses import winning_houses
from league.competitions.ranking.loading import PointsRanking, Scope
from league.competitions.ranking.nights import nights_played
from league.competitions.ranking.notes import in_ranking_points
from league.competitions.ranking.points import NightlyStandings
from league.competitions.ranking.rows import Standing
from league.competitions.seating.tables import unfinished_tables
from league.competitions.standings.careers import Career, careers_in
from league.competitions.standings.competitions import champions, standings
from league.competitions.standings.happening import nights_under_way
from league.competitions.standings.titles import Kind, Title
from league.core.cache import Cache
from league.planning.ranking import NightResult, score_of_one_night

_MOST_RANKED_LIVE = 150
_MOST_ON_A_PODIUM = 60  # a short night in a large room can end in a long tie
_BEST_NIGHT_BY_RANKING: dict[str, Kind] = {
    Competition.Ranking.LEAGUE_POINTS: Kind.BEST_NIGHT_IN_LEAGUE_POINTS,
    Competition.Ranking.TOURNAMENT_POINTS: Kind.BEST_NIGHT_IN_TOURNAMENT_POINTS,
}
_WINS = Count("pk", filter=Q(won=True))
_RECORDS = Cache(100, has_words=False)
_TITLES = Cache(1000, has_words=False)
_AWARDS = Cache(1000, has_words=False)


class NightFigure(NamedTuple):
    """The higher, the better the night."""

    score: float
    #: These break a tie on league points, since every winner of a night's only game has 100.
    tournament_points: int


def best_nights(
    seasons: Iterable[Competition], *, without: Collection[int] = ()
) -> dict[str, dict[int, NightFigure]]:
    """Return the best night by ranking, and then by player, since the two kinds of points cannot be compared.

    `without` has the ids of nights to leave out.
    """
    found: dict[str, dict[int, NightFigure]] = {}
    for season in seasons:
        nights = [
            night.by_entry
            for key, night in nights_played(season, None, None).items()
            if key.pk not in without
        ]
        for entry, player in season.entries.exclude(player=None).values_list("pk", "player"):
            if figure := best_night(season, nights, entry):
                best = found.setdefault(season.ranking, {})
                best[player] = max(figure, best.get(player, figure))
    return found


def best_night(
    season: Competition, nights: Iterable[Mapping[int, NightResult]], entry: int
) -> NightFigure | None:
    """Return the best of an entry's results on these nights, or None if it scored nothing."""
    results = [night[entry] for night in nights if entry in night]
    best = max(results, key=lambda result: (score_of_one_night(result), result.other), default=None)
    figure = _figure(season, best) if best else None
    return figure if figure and figure.score else None


def _figure(season: Competition, result: NightResult) -> NightFigure:
    score = in_ranking_points(season, score_of_one_night(result))
    return NightFigure(score, int(result.other) if season.ranks_on_league_points else 0)


@dataclass(frozen=True)
class Honour:
    title: Title
    #: Those who share it.
    holders: Sequence[Player | Entry | House]
    amounts: Sequence[Amount] = ()

    @property
    def figure(self) -> str:
        return ", ".join(map(str, self.amounts))

    @property
    def players(self) -> list[Player]:
        in_entries = [
            player for holder in self.holders if isinstance(holder, Entry) for player in holder.players
        ]
        return in_entries + [holder for holder in self.holders if isinstance(holder, Player)]


class _Contest(NamedTuple):
    kind: Kind
    figures: Mapping[int, float]  # by player
    unit: Unit
    #: By player. Only a contest in league points has these, and they break its ties.
    tournament_points: Mapping[int, int] = {}

    @property
    def winners(self) -> set[int]:
        """The players with the highest figure. Nobody wins with nothing."""
        keys = {pk: (own, self.tournament_points.get(pk, 0)) for pk, own in self.figures.items() if own}
        highest = max(keys.values(), default=None)
        return {pk for pk, key in keys.items() if key == highest}

    def amounts(self, player: int) -> list[Amount]:
        amounts = [Amount(self.figures[player], self.unit)]
        if player in self.tournament_points:
            amounts.append(Amount(self.tournament_points[player], Unit.TOURNAMENT_POINTS))
        return amounts


def podium(rows: Sequence[Standing]) -> list[tuple[int, list[Standing]]]:
    """Return each of the top three ranks that anybody has earned, with those who share it."""
    steps: dict[int, list[Standing]] = {}
    for row in rows[:_MOST_ON_A_PODIUM]:
        if row.is_on_podium:
            steps.setdefault(row.rank, []).append(row)
    return list(steps.items())


def leaders(rows: Sequence[Standing], most: int) -> list[Standing]:
    """Return the top rows, leaving out anyone who has no points and no wins."""
    return [row for row in rows[:most] if row.score > 0 or row.wins]


def night_standings(night: Night) -> NightlyStandings:
    """Rank one night as if it were a season by itself."""
    return NightlyStandings(night.competition, Scope(only_night=night.pk))


def is_decided(night: Night) -> bool:
    """Return whether a night's results are all in, and no more games will be seated."""
    has_ended = night.is_closed or night.competition.is_finished or night not in nights_under_way(night.club)
    return has_ended and not unfinished_tables(night.competition).filter(sitting__night=night).exists()


class QuickStandings(NamedTuple):
    rows: NightlyStandings
    leaves_out_tonight: bool


def quick_standings(season: Competition, tonight: Night | None) -> QuickStandings:
    """Return standings for a summary. A large season leaves out tonight, being too slow to rank after every round."""
    if tonight and tonight.competition_id == season.pk and season.entries.count() > _MOST_RANKED_LIVE:
        return QuickStandings(NightlyStandings(season, Scope(without_night=tonight.pk)), True)
    return QuickStandings(NightlyStandings(season), False)


def divisions_of(season: Competition) -> list[Division]:
    """Return the divisions that have anyone in the season. A bracket has none."""
    if not format_of(season).has_nights:
        return []
    return list(Division.objects.filter(pk__in=set(division_by_entry(season).values()) - {None}))


def division_by_entry(season: Competition) -> dict[int, int | None]:
    """Return each entry's division id. An entry keeps the division that it had when its season first finished."""
    rows = season.entries.values_list("pk", "groupings_are_fixed", "division", "player__division")
    return {pk: kept if is_fixed else present for pk, is_fixed, kept, present in rows}


def division_standings(season: Competition, division: Division) -> NightlyStandings:
    entries = frozenset(
        pk for pk, its_division in division_by_entry(season).items() if its_division == division.pk
    )
    return NightlyStandings(season, Scope(entries=entries))


def division_title_holders(season: Competition) -> dict[Title, list[Entry]]:
    """Return the champions of each division that has any, by their title."""
    found = {}
    for division in divisions_of(season):
        if holders := champions_of(division_standings(season, division)):
            found[Title(Kind.DIVISION_CHAMPION, division.name)] = holders
    return found


def division_champions(season: Competition) -> list[Honour]:
    return [Honour(title, holders) for title, holders in division_title_holders(season).items()]


def plate_winners(bracket: Competition) -> list[Honour]:
    holders = [row.entry for row in standings(bracket) if row.has_won_plate] if bracket.plate else []
    return [Honour(Title(Kind.PLATE), holders)] if holders else []


def house_champions(competition: Competition) -> list[Honour]:
    holders = winning_houses(competition)
    return [Honour(Title(Kind.WINNING_HOUSE), holders)] if holders else []


def other_titles(competition: Competition) -> list[Honour]:
    """Return a finished competition's titles, apart from its champion's."""
    return division_champions(competition) + house_champions(competition) + plate_winners(competition)


def champions_of(rows: Sequence[Standing]) -> list[Entry]:
    return champions(rows[:_MOST_ON_A_PODIUM])


def awards(season: Competition) -> list[Honour]:
    """Return a season's awards. They reward different things, so that more players get something."""
    if not format_of(season).has_nights:
        return []
    return _AWARDS.get((season.pk, season.revision, season.club.revision), lambda: _awards(season))


def _awards(season: Competition) -> list[Honour]:
    careers = careers_in(season)
    wins = {pk: career.wins_by_playing for pk, career in careers.items()}
    best_games = {pk: career.best_game for pk, career in careers.items()}
    longest_runs = {pk: career.longest_run for pk, career in careers.items()}
    return _honours(
        *_feats(best_nights([season]), best_games, longest_runs),
        _Contest(Kind.MOST_WINS, wins, Unit.WINS),
        _Contest(Kind.BEST_ATTENDANCE, _attendance(season), Unit.NIGHTS),
    )


def _attendance(season: Competition) -> dict[int, int]:
    """Count each player's nights as the minimum attendance does. Coming once is no feat."""
    player_of = dict(season.entries.values_list("pk", "player"))
    return {player_of[row.entry]: row.attended for row in PointsRanking(season).rows if row.attended > 1}


def records(club: Club) -> list[Honour]:
    """Return a club's records over all its finished games of people. A night's games count once it is over."""
    tonight = [night.pk for night in nights_under_way(club)]
    sittings = Sitting.objects.filter(competition__club=club, competition__has_bots=False).exclude(
        night__in=tonight
    )
    seasons = list(club.competitions.filter(format=Competition.Format.SEASON))
    rankings = tuple(season.ranking for season in seasons)
    key = (club.pk, club.revision, rankings, hash(tuple(sittings.values_list("pk", "revision"))))

    def find() -> list[Honour]:
        # Another club's visitor cannot hold this club's records.
        seats = _played(Seat.objects.filter(table__sitting__in=sittings, entry__player__visiting_from=""))
        wins, games, points = _by_player(seats, _WINS, Count("pk"), Sum("points"))
        imported = ImportedScore.objects.filter(sitting__in=sittings).order_by()
        points = Counter(points) + Counter(
            dict(imported.values_list("entry__player").annotate(Sum("points")))
        )
        best_games, longest_runs = _by_player(seats, Max("points"), Max("longest_run"), combine=max)
        return _honours(
            *_feats(best_nights(seasons, without=tonight), best_games, longest_runs),
            _Contest(Kind.MOST_WINS, wins, Unit.WINS),
            _Contest(Kind.MOST_GAMES, games, Unit.GAMES),
            _Contest(Kind.MOST_POINTS, points, Unit.POINTS),
        )

    return _RECORDS.get(key, find)


def _feats(
    nights_by_ranking: Mapping[str, Mapping[int, NightFigure]],
    best_games: Mapping[int, int],
    longest_runs: Mapping[int, int],
) -> list[_Contest]:
    feats = []
    for ranking, nights in nights_by_ranking.items():
        kind = Kind.BEST_NIGHT if len(nights_by_ranking) == 1 else _BEST_NIGHT_BY_RANKING[ranking]
        scores = {pk: night.score for pk, night in nights.items()}
        if ranking == Competition.Ranking.LEAGUE_POINTS:
            points = {pk: night.tournament_points for pk, night in nights.items()}
            feats.append(_Contest(kind, scores, Unit.LEAGUE_POINTS, points))
        else:
            feats.append(_Contest(kind, scores, Unit.POINTS))
    games = _Contest(Kind.BEST_GAME, best_games, Unit.POINTS)
    if not any(_is_the_same_feat(night, games) for night in feats):
        feats.append(games)
    return [*feats, _Contest(Kind.LONGEST_RUN, longest_runs, Unit.ROUNDS)]


def _is_the_same_feat(nights: _Contest, games: _Contest) -> bool:
    """Return whether the best night and the best game are one award, as they are with one game a night."""
    points = nights.tournament_points or nights.figures
    return {pk: points[pk] for pk in nights.winners} == {pk: games.figures[pk] for pk in games.winners}


def with_titles(club: Club) -> QuerySet[Competition]:
    """Return a club's finished competitions. A group has no champion, but only sends people on."""
    finished = club.competitions.filter(status=Competition.Status.FINISHED)
    return finished.exclude(event__isnull=False, format=Competition.Format.ROUND_ROBIN)


def titles(competition: Competition) -> list[Honour]:
    """Return a finished competition's champions, and then the holders of its other titles."""

    def find() -> list[Honour]:
        holders = champions_of(standings(competition))
        title = Title(Kind.JOINT_CHAMPIONS if len(holders) > 1 else Kind.CHAMPION)
        overall = [Honour(title, holders)] if holders else []
        return overall + other_titles(competition)

    # The houses of tiers depend on every tier.
    revision = competition.event.revision if competition.event else None
    return _TITLES.get((competition.pk, competition.revision, competition.club.revision, revision), find)


def honours_of(competition: Competition) -> list[Honour]:
    """Return a competition's titles, and a season's awards. There are none until it has finished."""
    if not competition.is_finished:
        return []
    return titles(competition) + awards(competition)


def personal_bests(player: Player, career: Career, best_nights: Mapping[str, NightFigure]) -> list[Honour]:
    """Return a player's bests. It is given their best night under each ranking."""
    nights = {ranking: {player.pk: figure} for ranking, figure in best_nights.items()}
    feats = _feats(nights, {player.pk: career.best_game}, {player.pk: career.longest_run})
    return [
        Honour(Title(feat.kind), [player], feat.amounts(player.pk))
        for feat in feats
        if feat.figures.get(player.pk)
    ]


def _played(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    outcomes = (Seat.Outcome.PLAYED, Seat.Outcome.LEFT)
    finished = seats.filter(table__status=Table.Status.FINISHED, outcome__in=outcomes)
    return finished.filter(entry__is_guest=False).order_by()


def _by_player(
    seats: QuerySet[Seat], *measures: Aggregate, combine: Callable[[list[int]], int] = sum
) -> list[dict[int, int]]:
    """Return each measure's figure for each player.

    Both partners get their pair's, and `combine` joins those of several pairs.
    """
    by_player = defaultdict(list)
    named = {f"figure_{index}": measure for index, measure in enumerate(measures)}
    for player, partner, *figures in seats.values_list("entry__player", "entry__partner").annotate(**named):
        for pk in filter(None, (player, partner)):
            by_player[pk].append(figures)
    return [
        {pk: combine([figures[index] for figures in rows]) for pk, rows in by_player.items()}
        for index in range(len(measures))
    ]


def _honours(*contests: _Contest) -> list[Honour]:
    found = []
    for contest in contests:
        if winners := contest.winners:
            holders = list(Player.objects.filter(pk__in=winners))
            found.append(Honour(Title(contest.kind), holders, contest.amounts(min(winners))))
    return found

import pytest

from league.competitions.setup.settings import update_competition
from league.competitions.standings.competitions import how_it_ranks, standings
from tests.league.helpers import score


@pytest.fixture
def played(owner, season, sitting):
    update_competition(owner, season, tie_breaks=[])
    first, second, small = sitting.tables.all()
    score(owner, first, [1], [1], [2], stop=True)  # 19, 10, 0, 0
    score(owner, second, [1, 2], stop=True)  # 10, 10, 0, 0
    score(owner, small, [3], stop=True)  # 0, 0, 10


def test_tournament_points_are_summed_and_equals_share_a_rank(season, played):
    rows = [(row.rank, row.tournament_points) for row in standings(season)]
    assert rows == [(1, 19), *[(2, 10)] * 4, *[(6, 0)] * 6]
    assert "tournament points" in how_it_ranks(season)


def test_league_points_are_the_share_of_opponents_beaten(owner, season, played):
    update_competition(owner, season, ranking="league_points")
    rows = [(row.rank, round(row.league_points, 1)) for row in standings(season)]
    assert rows == [(1, 100), (1, 100), (3, 83.3), (3, 83.3), (5, 66.7), (6, 25), (6, 25), *[(8, 16.7)] * 4]
    assert "league points" in how_it_ranks(season)

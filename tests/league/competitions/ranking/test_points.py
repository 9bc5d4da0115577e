import pytest
from django.urls import reverse

from league.competitions.setup.settings import update_competition
from league.competitions.standings.competitions import how_it_ranks, standings
from tests.support.tables import by_name, score, seats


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


def test_standings_show_movement_sit_outs_and_the_nights_that_count(client, owner, season, two_nights):
    season.refresh_from_db()
    rows = [(row.entry.name, row.score, row.movement) for row in standings(season)]
    assert rows == [("Carys", 20, 0), ("Bao", 19, 1), ("Ada", 10, -2)]
    update_competition(owner, season, best_nights=1)
    bao, carys, ada = standings(season)
    assert [(night.score, night.counts) for night in bao.nights] == [(0, False), (19, True)]
    page = client.get(season.get_absolute_url()).text
    assert (ada.rank, carys.rank, page.count("<polyline"), "best night" in page) == (3, 2, 3, True)
    assert client.get(reverse("night_by_night", args=[season.pk])).text.count("not counted") == 3


def test_a_tied_row_says_what_separated_it(client, owner, season, sitting):
    first, second, _ = sitting.tables.all()
    score(owner, first, [1], stop=True)
    score(owner, second, [1, 2], [1], stop=True)
    page = client.get(season.get_absolute_url()).text
    assert "Level, split by wins" in page
    assert "Ties are broken by wins, then head-to-head, then league points" in page


def test_a_reason_gives_the_figure_that_decided(owner, season, sitting):
    first, second, _ = sitting.tables.all()
    score(owner, first, [1], [1], [2], stop=True)
    score(owner, second, [1], [1], [2], [3], stop=True)
    rows = by_name(season)
    assert rows[seats(first)[1]].notes == ["Level, split by league points (66.7)"]
    assert rows[seats(second)[1]].notes == ["Shares this rank after league points (50)"]

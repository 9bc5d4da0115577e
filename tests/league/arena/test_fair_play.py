from hashlib import sha256

import pytest
from django.utils import timezone

from league.arena import series
from league.arena.models import Chunk
from league.arena.sweeping import sweep
from league.clubs.services import update_club
from league.competitions.brackets.entries import enter_bots
from league.competitions.brackets.starting import start_bracket
from league.competitions.models import Competition, Series, Table
from league.competitions.models.bot_play import Leaderboard
from league.competitions.setup.creating import create_competition
from league.competitions.setup.ladder_closing import close_ladder
from league.competitions.setup.settings import update_competition
from league.competitions.standings.competitions import standings
from league.competitions.standings.ratings import ratings
from tests.support.bots import GREEDY, do_all_work, entrant, house, play_bracket
from tests.support.servers import free_port

pytestmark = pytest.mark.slow

BAD = {
    "loops": "def choose(view):\n    while True: pass",
    "eats": "def choose(view):\n    keep = []\n    while True: keep.append(bytearray(10**7))",
    "recurses": "def choose(view):\n    return choose(view)",
    "floods": "def choose(view):\n    while True: print('x' * 10000)",
    "exits": "import sys\ndef choose(view):\n    sys.exit()",
    "opens": "def choose(view):\n    return open('notes.txt').read()",
    "nonsense": "def choose(view):\n    return 'banana'",
}


def test_bad_bots_lose_cleanly_and_the_bracket_finishes(owner, bracket, settings):
    settings.ALLOW_PRIVATE_BOTS = True
    update_competition(owner, bracket, series_games=4, table_size=3)
    for name, source in BAD.items():
        entrant(owner, bracket, name, source)
    entrant(owner, bracket, "vanishes", url=f"http://127.0.0.1:{free_port()}/")
    play_bracket(owner, bracket, "random")
    assert standings(bracket)[0].entry.name == "random"
    for each in Series.objects.all():
        for bot, entry in enumerate(series.entries_of(each)):
            is_bad = entry.name != "random"
            assert (bot in each.tally.forfeited, each.tally.shares[bot]) == (is_bad, 0 if is_bad else 1)
        assert each.fresh_deals == any(entry.version.url for entry in series.entries_of(each))


def test_a_failure_of_ours_is_retried_and_never_scored(owner, bracket, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(series, "bot_of", lambda version: 1 / 0)
        play_bracket(owner, bracket, "greedy", "random")
    assert (Chunk.objects.get().failures, Series.objects.get().tally) == (1, None)
    Chunk.objects.update(free_at=timezone.now())
    do_all_work()
    assert Series.objects.get().tally.faults == [0, 0]


def test_the_seed_and_the_games_are_secret_until_the_series_ends(client, api_as, owner, bracket):
    update_competition(owner, bracket, series_games=400, early_stop=False, preset="trash")
    enter_bots(owner, bracket, house("greedy", "random"))
    start_bracket(owner, bracket)
    series.open_series(table := Table.objects.get())
    series.play_chunk(Chunk.objects.first().pk)
    url, seed = f"/api/v1/tables/{table.pk}/", table.series.plan.seed
    games = [f"{url}games/1/", f"{url}games/1/record/", f"/tables/{table.pk}/games/1/record.json"]

    assert api_as(owner).get(url).json()["seed_hash"] == sha256(seed.encode()).hexdigest()
    assert seed not in client.get(url).text + client.get(table.get_absolute_url()).text
    assert [client.get(game).status_code for game in games] == [404] * 3
    do_all_work()
    assert client.get(url).json()["series"]["seed"] == seed
    assert [client.get(game).status_code for game in games] == [200] * 3
    page = client.get(table.get_absolute_url()).text
    assert (
        page.index("Games worth watching")
        < page.index("<summary>Every game")
        < page.index("<summary>Check the deals")
    )


@pytest.mark.parametrize(("games", "has_a_chart"), [(400, False), (1000, True)])
def test_a_series_has_a_chart_only_if_it_is_long_enough_to_show_its_intervals(
    client, owner, bracket, games, has_a_chart
):
    update_competition(owner, bracket, series_games=games, early_stop=False, preset="trash")
    play_bracket(owner, bracket, "greedy", "counter")
    assert ("How the series went" in client.get(Table.objects.get().get_absolute_url()).text) == has_a_chart


def test_the_leaderboard_counts_listed_clubs_only(client, owner, club, bracket):
    update_competition(owner, bracket, series_games=200)
    play_bracket(owner, bracket, "greedy", "random", "random", "random")
    best, worst = ratings()
    assert (best.version, best.series, worst.series) == (house("greedy")[0].pk, 2, 2)
    # These are shares against `counter`, as on a ladder, although it played in neither series.
    assert (best.rating, worst.rating) == (pytest.approx(45, abs=6), pytest.approx(21, abs=6))
    assert best.skill == best.rating
    assert 1 < best.uncertainty < 4
    assert client.get("/api/v1/bots/leaderboard/").json()["results"][0]["name"] == "greedy"
    update_club(owner, club, visibility="private")
    assert ratings() == []
    sweep()
    do_all_work()
    assert Leaderboard.objects.get().rows == []


@pytest.mark.parametrize(("games", "rival"), [(2, GREEDY), (200, BAD["nonsense"])])
def test_a_short_series_or_a_forfeit_earns_no_rating(owner, bracket, games, rival):
    update_competition(owner, bracket, series_games=games)
    entrant(owner, bracket, "kim", rival)
    play_bracket(owner, bracket, "random")
    assert (bracket.is_finished, ratings()) == (True, [])


@pytest.mark.slow
def test_a_bot_has_the_same_rating_on_its_ladder_and_on_the_leaderboard(owner, club):
    ladder = create_competition(
        owner, club, name="Ladder", format="ladder", has_bots=True, daily_games=3000, seed="ladder"
    )
    start_bracket(owner, ladder)
    _, version = entrant(owner, ladder, "kim")
    do_all_work()
    sweep()
    assert ratings() == []
    close_ladder(owner, ladder)
    sweep()
    do_all_work()
    on_the_ladder = {row.entry.version_id: row.score for row in standings(Competition.objects.get())}
    on_the_board = {row.version: row.rating for row in ratings()}
    assert on_the_board[house("counter")[0].pk] == 50
    assert on_the_board[version.pk] == pytest.approx(on_the_ladder[version.pk], abs=1)

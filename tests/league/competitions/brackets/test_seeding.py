from league.competitions.brackets.entries import enter_bots, enter_players
from league.competitions.setup.creating import create_competition
from league.competitions.setup.settings import update_competition
from tests.support.api import call, start_and_list_seeds
from tests.support.bots import house, play_bracket
from tests.support.tables import score, seats


def test_seeding_by_hand_by_a_draw_and_from_standings(api, owner, club, season, players, table):
    score(owner, table, [4], [4], [2], stop=True)

    def bracket(**settings):
        made = create_competition(owner, club, name="Cup", format="knockout", seed="cup", **settings)
        return made, enter_players(owner, made, players)

    by_hand, entries = bracket()
    call(api, "put", f"competitions/{by_hand.pk}/seeding/", entries=[entries[2].pk])
    assert start_and_list_seeds(api, by_hand)[:3] == ["Carys", "Ada", "Bao"]
    drawn = start_and_list_seeds(api, bracket(seeding="draw")[0])
    assert drawn != sorted(drawn) == [player.name for player in players]
    assert start_and_list_seeds(api, bracket(seeding="standings", seeded_from=season)[0])[:2] == [
        seats(table)[3],
        seats(table)[1],
    ]


def test_seeding_from_ratings(api, owner, club, bracket):
    update_competition(owner, bracket, series_games=200)
    play_bracket(owner, bracket, "random", "greedy")
    second = create_competition(
        owner, club, name="Again", format="knockout", has_bots=True, seeding="ratings", table_size=2
    )
    enter_bots(owner, second, house("counter", "random", "greedy"))
    assert start_and_list_seeds(api, second) == ["greedy", "random", "counter"]

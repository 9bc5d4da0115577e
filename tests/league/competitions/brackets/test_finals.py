import pytest

from league.competitions.brackets.starting import start_bracket
from league.competitions.models import Competition
from league.competitions.setup.creating import create_competition
from league.competitions.setup.feeds import Ranks
from league.competitions.setup.wishes import add_wish
from league.identities.erasing import erase_player
from tests.support.api import call, start_and_list_seeds
from tests.support.pages import all_pages_open
from tests.support.tables import at, candidates, playing, score, seats


@pytest.mark.slow
def test_a_final_freezes_its_qualifiers_and_the_next_replaces_anyone_absent(
    api, client, owner, club, season, sitting
):
    first, second, third = sitting.tables.all()
    score(owner, first, [1], [1], [1], [1], [2], [2], [2], stop=True)
    score(owner, second, [1], [1], [2], stop=True)
    fields = {"club": club.pk, "name": "Final", "format": "knockout", "follows": season.pk, "qualifiers": 2}
    final = Competition.objects.get(pk=call(api, "post", "competitions/", 201, **fields)["id"])
    assert "game 1 table 3" in call(api, "post", f"competitions/{final.pk}/start/", 400)["detail"]
    score(owner, third, stop=True)
    top = call(api, "get", f"competitions/{season.pk}/standings/")["results"]
    call(api, "put", f"competitions/{final.pk}/absent/", entries=[top[0]["entry"]])
    assert all_pages_open(client, owner)
    assert start_and_list_seeds(api, final) == [top[1]["name"], top[2]["name"]]

    call(api, "put", f"tables/{third.pk}/sheet/", rounds=[[1]] * 9)
    assert seats(at(final, 1, 1)) == [top[1]["name"], top[2]["name"]]
    call(api, "post", f"entries/{final.entries.last().pk}/drop-out/")
    assert seats(at(final, 1, 1)) == [top[1]["name"], top[3]["name"]]


def test_an_erased_player_gives_their_place_in_a_final_to_the_next(owner, club, season, table):
    score(owner, table, [1], stop=True)
    erase_player(owner, table.seats.first().entry.player)
    final = create_competition(owner, club, name="Final", format="knockout", feeds=[Ranks(season)])
    assert [each.is_able for each in candidates(final)][:2] == [False, True]


@pytest.mark.parametrize("format", ["knockout", "swiss"])
def test_a_seasons_wishes_carry_into_its_final(owner, club, season, sitting, format):
    for table in sitting.tables.all():
        score(owner, table, [1], [1], [2], stop=True)

    def first_tables():
        final = create_competition(
            owner, club, name="Final", format=format, feeds=[Ranks(season)], table_size=2, seed="f"
        )
        start_bracket(owner, final)
        return [set(seats(table)) for table in playing(final)]

    pair = first_tables()[0]
    add_wish(owner, season, "apart", *club.players.filter(name__in=pair))
    assert pair not in first_tables()


def test_making_a_final_refreshes_the_seasons_open_page(client, owner, club, season):
    etag = client.get(season.get_absolute_url())["ETag"]
    create_competition(owner, club, name="Grand final", format="knockout", feeds=[Ranks(season)])
    polled = client.get(season.get_absolute_url(), headers={"X-Refresh": "true", "If-None-Match": etag})
    assert "Grand final" in polled.text

"""A knock-out's game for third place, and its plate."""

from collections import Counter

import pytest

from league.competitions.brackets.entries import enter_players
from league.competitions.brackets.starting import start_bracket
from league.competitions.setup.creating import create_competition
from league.competitions.setup.extra_games import call_off_extra_games
from league.competitions.setup.withdrawals import drop_out
from league.competitions.standings.honours import titles
from league.core.errors import RefusedError
from league.planning.elimination import Place, Side, knockout
from league.planning.extra_games import with_extra_games
from tests.support.pages import words_on
from tests.support.tables import at, by_name, champion_names, entry_of, playing, ranks, seats, table_of, wins


@pytest.fixture
def cup(owner, club, players):
    def start(field, table_size=2, **settings):
        cup = create_competition(
            owner, club, name="Cup", format="knockout", table_size=table_size, **settings
        )
        enter_players(owner, cup, players[:field])
        start_bracket(owner, cup)
        return cup

    return start


def beat(owner, cup, *winners):
    for name in winners:
        wins(owner, table_of(cup, name), name)
    cup.refresh_from_db()


@pytest.mark.parametrize(("size", "advancing"), [(2, 1), (3, 1), (4, 1), (4, 2), (5, 3), (6, 2)])
def test_no_place_is_used_twice_and_each_table_follows_those_that_feed_it(size, advancing):
    for entries in range(2, 70):
        main = knockout(entries, size, advancing)
        fixtures = with_extra_games(main, size, advancing, third_place=True, plate=True)
        by_key = {fixture.key: fixture for fixture in fixtures}
        assert [fixture for fixture in fixtures if not fixture.side.is_extra] == main
        assert len(by_key) == len(fixtures)
        assert set(Counter(source for each in fixtures for source in each.sources).values()) == {1}
        for fixture in fixtures:
            places = [source for source in fixture.sources if isinstance(source, Place)]
            assert all(place.table[0] < fixture.key[0] for place in places)
            assert all(place.place <= len(by_key[place.table].sources) for place in places)


@pytest.mark.parametrize(
    ("entries", "third_place_tables", "plate_tables"), [(2, 0, 0), (3, 0, 0), (4, 1, 0), (8, 1, 3), (9, 1, 4)]
)
def test_a_small_field_goes_without(entries, third_place_tables, plate_tables):
    fixtures = with_extra_games(knockout(entries, 2), 2, 1, third_place=True, plate=True)
    sides = Counter(fixture.side for fixture in fixtures)
    assert (sides[Side.THIRD_PLACE], sides[Side.PLATE] + sides[Side.PLATE_FINAL]) == (
        third_place_tables,
        plate_tables,
    )


def test_the_beaten_semi_finalists_play_for_third_place(owner, cup, client):
    cup = cup(4, third_place=True)
    beat(owner, cup, "Ada", "Bao")
    assert seats(at(cup, 2, 2)) == ["Dev", "Carys"]
    beat(owner, cup, "Bao")
    assert (cup.is_finished, ranks(cup)) == (False, {"Bao": 1, "Ada": 2, "Carys": 3, "Dev": 3})
    beat(owner, cup, "Dev")
    assert (champion_names(cup), ranks(cup)) == (["Bao"], {"Bao": 1, "Ada": 2, "Dev": 3, "Carys": 4})
    assert "Third place: Dev" in words_on(client.get(at(cup, 2, 2).get_absolute_url()))
    assert "Champion: Bao" in words_on(client.get(at(cup, 2, 1).get_absolute_url()))


def test_at_tables_of_four_the_two_runners_up_play_for_third_place(owner, cup):
    cup = cup(8, table_size=4, third_place=True)
    for table in playing(cup):
        wins(owner, table, seats(table)[0])
    assert [len(seats(table)) for table in playing(cup)] == [2, 2]
    beat(owner, cup, "Ada", seats(at(cup, 2, 2))[1])
    assert sorted(ranks(cup).values()) == [1, 2, 3, 4, 5, 5, 5, 5]


def test_a_beaten_semi_finalist_who_withdraws_gives_up_third_place(owner, cup):
    cup = cup(4, third_place=True)
    beat(owner, cup, "Ada", "Bao")
    drop_out(owner, entry_of(cup, "Carys"))
    beat(owner, cup, "Ada")
    assert ranks(cup) == {"Ada": 1, "Bao": 2, "Dev": 3, "Carys": 4}


def test_the_plate_has_a_winner_and_changes_no_rank(owner, cup, client):
    cup = cup(8, plate=True)
    beat(owner, cup, "Ada", "Bao", "Carys", "Dev", "Ada", "Bao", "Ada")
    assert sorted(name for table in playing(cup) for name in seats(table)) == [
        "Elsa",
        "Femi",
        "Greta",
        "Hugo",
    ]
    beat(owner, cup, "Hugo", "Greta", "Hugo")
    assert sorted(ranks(cup).values()) == [1, 2, 3, 3, 5, 5, 5, 5]
    assert (by_name(cup)["Hugo"].notes, by_name(cup)["Hugo"].played) == (["Won the plate"], 3)
    assert [(str(each.title), str(each.holders[0])) for each in titles(cup)] == [
        ("Champion", "Ada"),
        ("Winner of the plate", "Hugo"),
    ]
    assert "Winner of the plate is awarded to Hugo" in words_on(
        client.get(f"/competitions/{cup.pk}/certificates/")
    )


def test_the_games_that_are_left_can_be_called_off_after_the_final(owner, cup):
    cup = cup(8, plate=True, third_place=True)
    beat(owner, cup, "Ada", "Bao", "Carys", "Dev", "Ada", "Bao")
    with pytest.raises(RefusedError, match="once the final is over"):
        call_off_extra_games(owner, cup)
    beat(owner, cup, "Ada")
    call_off_extra_games(owner, cup)
    assert champion_names(cup) == ["Ada"]
    assert sorted(ranks(cup).values()) == [1, 2, 3, 3, 5, 5, 5, 5]
    assert [str(each.title) for each in titles(cup)] == ["Champion"]

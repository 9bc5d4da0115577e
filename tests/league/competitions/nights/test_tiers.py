"""Tiers that share their nights, and who goes up and down."""

import datetime as dt
from random import Random

import pytest
from rest_framework.test import APIClient

from league.clubs.services import add_players, update_player
from league.competitions.brackets.entries import enter_players
from league.competitions.brackets.starting import start_bracket
from league.competitions.models import Night, Table
from league.competitions.nights.arrivals import seat_latecomer
from league.competitions.nights.attendance import add_walk_in, change_attendance, players_here
from league.competitions.nights.closing import call_last_round, close_night, reopen_night
from league.competitions.nights.drafts import set_draft
from league.competitions.nights.publishing import publish
from league.competitions.nights.schedule import cancel_night, move_night, schedule_night
from league.competitions.scoring.links import games_at, make_cards
from league.competitions.scoring.totals_only import write_totals
from league.competitions.setup.adjustments import adjust
from league.competitions.setup.creating import create_competition
from league.competitions.setup.feeds import Ranks
from league.competitions.setup.finishing import reopen_season
from league.competitions.setup.tiers import finish_tiers, open_tiers, place_players
from league.competitions.setup.wishes import add_wish
from league.competitions.standings.tiers import members_of, moves_of, tiers_of
from league.core.errors import RefusedError
from league.identities.merging import merge_players
from league.keys.tables import room_key
from tests.support.api import call
from tests.support.moving import copy_of, what_visitors_read
from tests.support.pages import all_pages_open, words_on
from tests.support.tables import playing, seats

TOTALS = [45, 34, 19, 10]


@pytest.fixture
def everyone(owner, club, players):
    return [*players, *add_players(owner, club, ["Lena"])]


@pytest.fixture
def event(owner, club, everyone):
    """Three tiers of four, in alphabetical order."""
    return open_tiers(owner, club, name="Winter", tiers=3, moving=1, ranking="tournament_points")


@pytest.fixture
def nights(owner, club, event, everyone):
    night = schedule_night(owner, tiers_of(event)[1], club.today(), dt.time(19))
    change_attendance(owner, night, arrived=[player.pk for player in everyone])
    return night.in_the_room


def play(owner, nights):
    """The earlier in the alphabet, the more points."""
    for night in nights:
        table = publish(owner, night).tables.get()
        write_totals(
            owner, table, [TOTALS[sorted(seats(table)).index(name)] for name in seats(table)], odd="keep"
        )


def members(event):
    return [
        [each.name for each in event.club.players.filter(pk__in=members_of(tier))] for tier in tiers_of(event)
    ]


def test_one_list_of_who_came_seats_each_tier_at_its_own_tables(owner, club, nights, client):
    assert [len(players_here(night)) for night in nights] == [4, 4, 4]
    tables = [publish(owner, night).tables.get() for night in nights]
    assert [(table.number, min(seats(table))) for table in tables] == [(1, "Ada"), (2, "Elsa"), (3, "Isla")]
    make_cards(owner, club, 3)
    assert [games_at(card) for card in club.table_cards.all()] == [[table] for table in tables]
    tablet = APIClient(headers={"Authorization": f"Bearer {room_key(nights[2])}"})
    games = call(tablet, "get", "pad/room/")["games"]
    assert [
        call(APIClient(headers={"Authorization": f"Bearer {each['key']}"}), "get", "pad/table/")["names"]
        for each in games
    ] == [seats(table) for table in tables]
    screen = words_on(client.get(f"/clubs/{club.pk}/screen/"))
    assert "Ada table 1" in screen and "Lena table 3" in screen
    assert len(client.get(f"/clubs/{club.pk}/seating/").json()["tables"]) == 3


def test_a_tier_keeps_its_table_while_another_plays_on_and_a_wished_table_is_kept_free(
    owner, nights, everyone
):
    add_wish(owner, nights[2].competition, "table", everyone[-1], table=1)
    play(owner, nights)
    publish(owner, nights[1])
    assert list(Table.objects.values_list("number", flat=True)) == [2, 3, 1, 3]


def test_the_night_is_moved_called_closed_and_reopened_for_every_tier(owner, club, event, nights):
    other = schedule_night(owner, tiers_of(event)[0], dt.date(2027, 3, 2), dt.time(19))
    move_night(owner, other, date=dt.date(2027, 3, 9))
    assert Night.objects.filter(date="2027-03-09").count() == 3
    cancel_night(owner, other)
    assert Night.objects.count() == 3
    tables = [publish(owner, night).tables.get() for night in nights]
    call_last_round(owner, nights[0])
    assert Table.objects.filter(last_call=True).count() == 3
    with pytest.raises(RefusedError, match="table 2, game 1 table 3"):
        close_night(owner, nights[0], {tables[0].pk: "void"})
    close_night(owner, nights[0], {table.pk: "void" for table in tables})
    assert Night.objects.filter(is_closed=True).count() == 3
    reopen_night(owner, nights[2])
    assert Night.objects.filter(is_closed=True).count() == 0


def test_a_newcomer_joins_the_lowest_tier_and_a_latecomer_their_own(owner, nights, everyone):
    change_attendance(owner, nights[0], gone=[everyone[4].pk])
    add_walk_in(owner, nights[0], "Mo")
    for night in nights:
        publish(owner, night)
    assert any("Mo" in seats(table) for table in playing(nights[2].competition))
    assert seat_latecomer(owner, nights[0], everyone[4]).table.competition == nights[1].competition
    with pytest.raises(RefusedError, match="Elsa plays in Winter, tier 2"):
        set_draft(owner, nights[0], [[everyone[0].pk, everyone[4].pk]])


def test_a_player_can_be_moved_with_their_tick_until_they_have_played(owner, event, nights, everyone):
    top, _, lowest = tiers_of(event)
    place_players(owner, event, {everyone[-1].pk: top.pk})
    assert [len(players_here(night)) for night in nights] == [5, 4, 3]
    publish(owner, nights[0])
    with pytest.raises(RefusedError, match="has results in Winter, tier 1"):
        place_players(owner, event, {everyone[-1].pk: lowest.pk})


@pytest.mark.slow
def test_the_marked_places_go_up_and_down_and_a_correction_follows_until_the_next_starts(
    owner, club, event, nights, client, api
):
    play(owner, nights)
    rows = call(api, "get", f"competitions/{nights[1].competition_id}/standings/")["results"]
    assert [row["move"] for row in rows] == ["up", "", "", "down"]
    assert "Elsa Going up" in words_on(client.get(event.get_absolute_url()))
    assert all_pages_open(client, owner)
    spring = finish_tiers(owner, event, "Spring")
    assert finish_tiers(owner, event, "Spring") == spring
    assert members(spring) == [
        ["Ada", "Bao", "Carys", "Elsa"],
        ["Dev", "Femi", "Greta", "Isla"],
        ["Hugo", "Jonah", "Keiko", "Lena"],
    ]
    table = nights[2].sittings.get().tables.get()
    write_totals(
        owner, table, [45 if name == "Lena" else 10 for name in seats(table)], odd="keep", reason="Misread"
    )
    assert members(spring)[1] == ["Dev", "Femi", "Greta", "Lena"]
    assert all_pages_open(client, owner)
    first = schedule_night(owner, tiers_of(spring)[0], dt.date(2027, 3, 2), dt.time(19))
    change_attendance(owner, first, arrived=[club.players.get(name="Lena").pk])
    write_totals(
        owner, table, [45 if name == "Isla" else 10 for name in seats(table)], odd="keep", reason="Again"
    )
    assert members(spring)[1] == ["Dev", "Femi", "Greta", "Lena"]
    assert "Isla would now have a place instead of Lena" in words_on(client.get(spring.get_absolute_url()))
    finished = words_on(client.get(event.get_absolute_url()))
    assert "Lena Goes up" in finished
    assert "Spring, tier 2: Isla would now have a place instead of Lena" in finished
    assert what_visitors_read(copy_of(club, owner)) == what_visitors_read(club)


@pytest.mark.parametrize("seed", range(6))
def test_the_marks_before_finishing_are_the_moves_that_finishing_makes(owner, club, everyone, seed):
    """Tiers of any size, with ties, members who never came and members who have left."""
    draw = Random(seed)
    event = open_tiers(owner, club, name="Winter", tiers=3, moving=draw.randint(1, 3))
    tiers = tiers_of(event)
    place_players(owner, event, {player.pk: draw.choice(tiers).pk for player in everyone})
    night = schedule_night(owner, tiers[0], club.today(), dt.time(19))
    change_attendance(owner, night, arrived=[player.pk for player in draw.sample(everyone, 9)])
    for each in night.in_the_room:
        if len(players_here(each)) > 1:
            for table in publish(owner, each).tables.all():
                write_totals(owner, table, [draw.choice([10, 19]) for _ in seats(table)], odd="keep")
    update_player(owner, draw.choice(everyone), is_active=False)
    marked = [moves_of(tier) for tier in tiers_of(event)]
    spring = finish_tiers(owner, event, "Spring")
    assert [moves_of(tier) for tier in tiers_of(event)] == marked
    assert sorted(name for tier in members(spring) for name in tier) == [each.name for each in club.roster]


def test_a_duplicate_in_another_tier_is_merged_only_if_one_of_them_has_not_played(
    owner, event, nights, everyone
):
    play(owner, nights[:2])
    with pytest.raises(RefusedError, match="results in different tiers"):
        merge_players(owner, everyone[0], everyone[4])
    merge_players(owner, everyone[-1], everyone[0])
    assert [("Lena" in tier) for tier in members(event)] == [True, False, False]
    assert len(players_here(nights[2])) == 3


def test_someone_who_comes_back_after_the_finish_pushes_nobody_out(owner, event, nights, everyone):
    play(owner, nights)
    update_player(owner, everyone[1], is_active=False)
    spring = finish_tiers(owner, event, "Spring")
    announced = members(spring)
    update_player(owner, everyone[1], is_active=True)
    assert members(spring) == announced


def test_tiers_that_are_reopened_for_a_newcomer_lose_nobody(owner, club, event, nights, everyone):
    play(owner, nights)
    spring = finish_tiers(owner, event, "Spring")
    reopen_season(owner, lowest := tiers_of(event)[-1])
    [newcomer] = add_players(owner, club, ["Mo"])
    adjust(owner, lowest, "bonus", "Late", {newcomer.pk: 20})
    finish_tiers(owner, event)
    assert sorted(name for tier in members(spring) for name in tier) == [
        player.name for player in (*everyone, newcomer)
    ]


def test_someone_who_never_came_is_shown_as_going_down(owner, event, nights, everyone, client):
    change_attendance(owner, nights[0], gone=[everyone[0].pk])
    play(owner, nights)
    for page in (event, nights[0].competition):
        assert "Down Ada, for not having played" in words_on(client.get(page.get_absolute_url()))


def test_someone_who_leaves_after_the_finish_lets_those_below_move_up(owner, event, nights, everyone):
    play(owner, nights)
    spring = finish_tiers(owner, event, "Spring")
    update_player(owner, everyone[1], is_active=False)
    assert members(spring)[:2] == [["Ada", "Carys", "Dev", "Elsa"], ["Femi", "Greta", "Isla"]]


def test_one_tier_is_not_finished_alone(api, event):
    tier = tiers_of(event)[0]
    assert "finish together" in call(api, "post", f"competitions/{tier.pk}/finish/", 400)["detail"]
    call(api, "post", f"events/{event.pk}/finish/")
    assert call(api, "get", f"competitions/{tier.pk}/")["status"] == "finished"


def test_a_season_does_not_take_its_field_from_a_knock_out_that_is_still_playing(owner, club, players):
    bracket = create_competition(owner, club, name="Cup", format="knockout")
    enter_players(owner, bracket, players[:8])
    start_bracket(owner, bracket)
    season = create_competition(owner, club, name="Next", format="season", feeds=[Ranks(bracket, 1, 2)])
    night = schedule_night(owner, season, club.today(), dt.time(19))
    with pytest.raises(RefusedError, match="This depends on"):
        change_attendance(owner, night, arrived=[players[9].pk])

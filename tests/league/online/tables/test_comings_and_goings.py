"""Leavers, latecomers, substitutes and guests at an online table."""

import datetime as dt

import pytest

from league.bots.services import create_bot
from league.clubs.sharing import accept_invitation, invite_deputy
from league.competitions.brackets.starting import start_bracket
from league.competitions.nights import drafts, publishing
from league.competitions.nights.schedule import schedule_night
from league.competitions.setup.creating import create_competition
from league.competitions.setup.feeds import Ranks
from league.competitions.setup.withdrawals import drop_out
from league.core.errors import ConflictError
from league.keys.kinds import resolve
from league.online.models import OnlineGame
from league.online.moves import make_move
from tests.support import invariants
from tests.support.api import call
from tests.support.bots import GREEDY, do_all_work, house
from tests.support.online import (
    chairs_at,
    check_record,
    go_online,
    play_to_round,
    play_until,
    play_with_clocks,
    post_to_table,
)
from tests.support.tables import by_name, champion_names, outcomes, playing, seats


def test_a_leaver_keeps_their_points_and_the_round_is_dealt_again(api, table, chairs):
    before = play_to_round(chairs, 2)
    assert any(chair.move() for chair in chairs)
    post_to_table(api, table, "leave", seat=3)

    state = chairs[0].look()
    assert (state["is_redealt"], state["table"]["round"], state["table"]["layouts"][2]) == (True, 2, [])
    assert state["step"] > before["step"]
    assert play_until(chairs[:2])["table"]["points"][2] == before["table"]["points"][2]
    assert outcomes(table)[2] == "left"
    check_record(api, table, version=2)


def test_a_no_show_is_left_out(api, season, table, chairs):
    post_to_table(api, table, "leave", seat=1, after_round=0)
    play_until(chairs[1:])
    assert outcomes(table) == ["absent", "played", "played"]
    check_record(api, table, version=2)


@pytest.mark.slow
def test_a_latecomer_joins_at_the_next_round(api, night, table, chairs, walk_in):
    chairs[0].move()
    before = chairs[0].look()
    call(api, "post", f"nights/{night.pk}/latecomer/", player=walk_in.pk)
    everyone = chairs_at(api, table)

    assert everyone[0].look()["table"]["layouts"] == [*before["table"]["layouts"], []]
    assert len(play_to_round(everyone, 2)["table"]["layouts"][3]) == 10
    play_until(everyone)
    check_record(api, table, version=2)
    for is_ready in (False, True):
        assert [chair.call("post", "play/review/")["ready"] for chair in everyone[::3]] == [is_ready] * 2
        do_all_work()


def test_a_substitute_gets_a_link_and_the_old_one_stops(api, table, chairs, walk_in):
    post_to_table(api, table, "substitute", seat=1, player=walk_in.pk)
    chairs[0].call("get", "play/", 401)
    assert chairs[1].look()["players"][0]["name"] == "Zed"
    assert chairs_at(api, table)[0].move()


@pytest.mark.slow
def test_a_substitutes_review_leaves_out_the_choices_of_the_player_before(api, table, chairs, walk_in):
    while (state := chairs[0].look())["table"]["round"] < 3:
        # They never take a discard, which is a mistake that a review cannot miss.
        if state["moves"]:
            chairs[0].call("post", "play/", step=state["step"], move=state["moves"][0])
        chairs[1].move()
        chairs[2].move()
    post_to_table(api, table, "substitute", seat=1, player=walk_in.pk)
    chairs = chairs_at(api, table)
    play_until(chairs)

    chairs[0].call("post", "play/review/")
    do_all_work()
    review = chairs[0].call("post", "play/review/")
    assert review["ready"]
    assert {point["round"] for point in review["points"]} == {3}


@pytest.mark.slow
def test_whoever_was_waiting_for_the_next_round_joins_one_that_is_dealt_again(api, table, chairs):
    post_to_table(api, table, "leave", seat=3, after_round=0)
    play_to_round(chairs[:2], 2)
    post_to_table(api, table, "guest", version=house("greedy")[0].pk)
    post_to_table(api, table, "leave", seat=2)

    assert play_until(chairs[:1])["table"]["round"] == 3
    assert outcomes(table) == ["played", "left", "absent", "played"]
    check_record(api, table, version=2)


@pytest.mark.slow
def test_a_fifth_player_brings_a_second_deck_from_the_round_in_which_they_join(api, table, chairs):
    [greedy] = house("greedy")
    post_to_table(api, table, "guest", version=greedy.pk)
    before = play_to_round(chairs, 2)["table"]
    post_to_table(api, table, "guest", version=greedy.pk)
    assert chairs[0].look()["table"]["layouts"][:4] == before["layouts"]

    play_until(chairs)
    deals = check_record(api, table, version=2)["deals"]
    cards = {deal["round"]: sum(map(len, deal["layouts"])) + len(deal["stock"]) + 1 for deal in deals}
    assert cards == {1: 52, 2: 52, 3: 104}


def test_a_move_that_a_stop_or_a_substitute_overtakes_is_not_played(api, table, chairs, walk_in):
    for action, body, words in [
        ("substitute", {"seat": 1, "player": walk_in.pk}, "changed"),
        ("stop", {}, "over"),
    ]:
        on_its_way = resolve(chairs_at(api, table)[0].key).viewer
        step = on_its_way.game.step
        post_to_table(api, table, action, **body)
        with pytest.raises(ConflictError, match=words):
            make_move(on_its_way, step, "stock")
        assert OnlineGame.objects.get().step == step


def test_a_player_is_not_merged_away_in_the_middle_of_their_game(api, players, chairs):
    refusal = call(api, "post", f"players/{players[5].pk}/merge/", 400, duplicate=players[0].pk)
    assert "online table" in refusal["detail"]
    assert chairs[0].move()


@pytest.mark.slow
def test_a_guests_source_stays_its_authors_and_one_that_never_played_can_be_deleted(
    api, api_as, owner, outsider, club, table, chairs, walk_in
):
    accept_invitation(outsider, invite_deputy(owner, club))
    version = create_bot(owner, "mine", source=GREEDY)
    do_all_work()
    post_to_table(api, table, "guest", version=version.pk)
    call(api_as(outsider), "get", f"versions/{version.pk}/", 404)
    call(api, "delete", f"bots/{version.bot_id}/", 400)

    post_to_table(api, table, "substitute", seat=4, player=walk_in.pk)
    call(api, "delete", f"bots/{version.bot_id}/", 204)


def test_the_organiser_is_sent_to_a_newcomers_link(client, owner, night, table, chairs, walk_in, players):
    client.force_login(owner)
    reminder = f'<a href="/tables/{table.pk}/online/">send them their link</a>'
    page = client.post(f"/tables/{table.pk}/people/", {"seat": 1, "player": walk_in.pk}, follow=True)
    assert reminder in page.text
    page = client.post(f"/nights/{night.pk}/latecomer/", {"player": players[5].pk}, follow=True)
    assert reminder in page.text


@pytest.mark.slow
def test_guests_play_and_are_left_out_of_the_standings(api, client, owner, season, night, table, chairs):
    uploaded = create_bot(owner, "mine", source=GREEDY)
    do_all_work()
    for version in (uploaded, *house("expert")):
        post_to_table(api, table, "guest", version=version.pk)
    end = play_until(chairs)

    assert [player["is_bot"] for player in end["players"]] == [False, False, False, True, True]
    assert all("(bot)" in player["name"] for player in end["players"][3:])
    assert set(by_name(season)) == {"Ada", "Bao", "Carys"}
    assert len(call(api, "get", f"nights/{night.pk}/results/")["results"]) == 3
    check_record(api, table, version=1)
    invariants.check_pages_api_and_exports_agree(season, client)
    invariants.check_it_can_be_finished(season, owner)


@pytest.mark.slow
def test_a_strangers_bot_cannot_be_a_guest(api, outsider, table, chairs):
    version = create_bot(outsider, "theirs", source=GREEDY)
    do_all_work()
    post_to_table(api, table, "guest", 400, version=version.pk)


def test_someone_who_walks_out_during_round_1_has_left(api, client, owner, night, table, chairs):
    before = play_until(chairs, lambda state: state["players"][0]["has_moved"])
    client.force_login(owner)
    buttons = client.get(f"/tables/{table.pk}/people/").text.split('class="panel presence"')[1:]
    assert [("Leaves now" in each, "Never came<" in each) for each in buttons[:2]] == [
        (True, False),
        (False, True),
    ]

    for _ in range(2):
        form = {"leave_now": 1, "back": night.get_absolute_url()}
        page = client.post(f"/tables/{table.pk}/people/", form, follow=True)
        assert "Ada is marked as leaving during round 1" in page.text
    assert page.redirect_chain == [(night.get_absolute_url(), 302)]
    do_all_work()
    state = chairs[0].look()
    assert state["step"] > before["step"]
    assert (state["is_redealt"], state["table"]["layouts"][0], state["players"][0]["has_gone"]) == (
        True,
        [],
        True,
    )

    end = play_until(chairs[1:])
    assert outcomes(table) == ["left", "played", "played"]
    assert end["players"][0]["place"] == 1 + len([points for points in end["table"]["points"] if points])
    assert "Ada left during round 1" in client.get(f"/clubs/{table.club.pk}/audit/").text
    check_record(api, table, version=2)


def test_walking_out_of_round_1_of_a_final_is_leaving_and_not_absence(api, duel):
    table = duel()
    go_online(api, table)[0].move()
    post_to_table(api, table, "leave", seat=1)
    assert outcomes(table) == ["left", "walkover"]


def test_a_pair_walks_out_as_one(api, owner, club, players):
    season = create_competition(owner, club, name="Pairs", format="season", preset="team", table_size=6)
    night = schedule_night(owner, season, dt.date(2027, 2, 2), dt.time(19, 30))
    drafts.set_draft(owner, night, [[player.pk for player in players[:6]]])
    table = publishing.publish(owner, night).tables.get()
    go_online(api, table)[0].move()
    post_to_table(api, table, "leave", seat=1)
    assert outcomes(table) == ["left", "playing", "playing"] * 2


def test_a_leaver_is_told_of_no_clock_and_no_bot(api, table, wait):
    chairs = go_online(api, table, move_seconds=20)
    chairs[0].move()
    play_with_clocks(chairs[1:], wait, lambda state: state["players"][0]["ran_out_of_time"])
    post_to_table(api, table, "leave", seat=1)
    assert not chairs[0].look()["players"][0]["ran_out_of_time"]


def test_a_form_goes_back_only_to_a_page_of_this_site(client, owner, table, chairs):
    client.force_login(owner)
    for elsewhere in ("https://example.com/", "//example.com/", "home"):
        reply = client.post(f"/tables/{table.pk}/online/pause/", {"back": elsewhere})
        assert reply["Location"] == f"/tables/{table.pk}/online/"


@pytest.fixture
def final_table(owner, season, chairs):
    """The top two of the three play it, and the third is a reserve."""
    play_until(chairs)
    final = create_competition(
        owner, season.club, name="Final", format="knockout", table_size=2, feeds=[Ranks(season, 1, 2)]
    )
    start_bracket(owner, final)
    return playing(final)[0]


@pytest.mark.slow
def test_a_reserve_is_not_taken_for_the_no_show_whose_place_they_have(api, owner, final_table):
    go_online(api, final_table)
    post_to_table(api, final_table, "stand-in", seat=1, bot="greedy")
    drop_out(owner, final_table.seats.first().entry)
    reserve = chairs_at(api, final_table)[0].look()["players"][0]
    assert (reserve["stand_in"], reserve["remark"]) == (None, "")

    post_to_table(api, final_table, "leave", seat=2)
    assert outcomes(final_table) == ["walkover", "absent"]
    assert champion_names(final_table.competition) == seats(final_table)[:1]

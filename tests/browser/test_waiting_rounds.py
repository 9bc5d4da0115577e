"""Rounds that wait on a phone with no wifi while other things happen at its table."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    fits_the_screen,
    link_of,
    press,
    saved_rounds,
    skip_to_next_poll,
    tap_and_save,
)


@pytest.fixture
def players(site):
    """The first four are at table 1."""
    ids = [player["id"] for player in site.owner.all("players/")]
    site.owner.call("PUT", "nights/1/draft/", tables=[ids[:4]])
    site.owner.post("sittings/", night=1)
    return ids


@pytest.fixture
def open_pad(site, players, new_page):
    def open_pad():
        pad = new_page()
        pad.clock.install()
        pad.goto(link_of(site, 1))
        expect(pad.locator("#pad-keys .key").first).to_be_visible()
        return pad

    return open_pad


def all_saved(pad):
    expect(pad.locator("#pad-status")).to_have_text("All saved")


def score_offline(pad, *winners):
    pad.context.set_offline(True)
    for seat in winners:
        tap_and_save(pad, seat)


@pytest.mark.parametrize("who_answers", ["the phone that waited", "the other"])
def test_two_pairs_of_rounds_that_were_both_played_are_kept(site, open_pad, who_answers):
    for _ in range(3):
        site.owner.post("tables/1/rounds/", cleared=[1])
    offline, online = open_pad(), open_pad()
    score_offline(offline, 2, 1)
    press(offline, "Undo")
    tap_and_save(offline, 3)
    for seat in (3, 4):
        tap_and_save(online, seat)
    all_saved(online)
    offline.context.set_offline(False)
    expect(offline.locator(".conflict")).to_contain_text("disagree about round 4")
    assert fits_the_screen(offline)
    press(online if who_answers == "the other" else offline, "Both were played")
    all_saved(offline)
    assert saved_rounds(site, 1) == [[1], [1], [1], [2], [3], [3], [4]]
    expect(online.locator("#pad-prompt")).to_contain_text("Round 8")


def test_both_pairs_are_kept_when_their_first_rounds_happen_to_agree(site, open_pad):
    offline = open_pad()
    score_offline(offline, 2, 3)
    for seat in (2, 4):
        site.owner.post("tables/1/rounds/", cleared=[seat])
    offline.context.set_offline(False)
    press(offline, "Keep both phones’ rounds from round 1 on")
    expect(offline.locator("#pad-prompt")).to_contain_text("Round 5")
    assert saved_rounds(site, 1) == [[2], [3], [2], [4]]


def test_a_round_after_a_mistaken_one_still_waits_to_be_checked(site, open_pad):
    offline = open_pad()
    score_offline(offline, 2, 3)
    site.owner.post("tables/1/rounds/", cleared=[1])
    offline.context.set_offline(False)
    offline.locator(".conflict button").first.click()
    expect(offline.locator("#pad-notes")).to_contain_text("for round 2. It follows a disputed round")
    press(offline, "Send it")
    all_saved(offline)
    assert saved_rounds(site, 1) == [[1], [3]]


@pytest.mark.parametrize("hears_of_it", [True, False])
def test_rounds_are_sent_once_a_seating_that_was_taken_back_is_published_again(
    site, players, open_pad, hears_of_it
):
    pad = open_pad()
    score_offline(pad, 1, 2)
    site.owner.call("DELETE", "sittings/1/")
    if hears_of_it:
        pad.context.set_offline(False)
        expect(pad.get_by_text("has taken back this seating")).to_be_visible()
    site.owner.call("PUT", "nights/1/draft/", tables=[players[4:7], players[3::-1]])
    table = site.owner.post("sittings/", night=1)["tables"][1]["id"]
    pad.context.set_offline(False)
    skip_to_next_poll(pad)
    all_saved(pad)
    expect(pad.locator("#pad-title")).to_contain_text("Table 2")
    tap_and_save(pad, 1)
    all_saved(pad)
    assert saved_rounds(site, table) == [[4], [3], [1]]


def test_rounds_of_someone_who_was_swapped_away_keep_their_names_until_the_seats_are_put_back(
    site, players, open_pad
):
    def publish_again(tables):
        site.owner.call("DELETE", f"sittings/{site.owner.all('sittings/')[0]['id']}/")
        site.owner.call("PUT", "nights/1/draft/", tables=tables)
        return site.owner.post("sittings/", night=1)["tables"][0]["id"]

    pad = open_pad()
    first, second = pad.locator("#pad-keys strong").all_text_contents()[:2]
    score_offline(pad, 2, 1)
    publish_again([[players[0], players[4], *players[2:4]]])
    pad.context.set_offline(False)
    expect(pad.locator("#pad-notes")).to_contain_text("scored before the seats changed")
    expect(pad.locator("#pad-notes li")).to_have_text(
        [f"Line 1 of the sheet: {second}", f"Line 2 of the sheet: {first}"]
    )
    expect(pad.locator("#pad-rounds")).to_be_hidden()
    expect(pad.locator("#pad-round")).to_be_hidden()
    pad.context.set_offline(True)
    table = publish_again([players[:4]])
    pad.context.set_offline(False)
    pad.reload()
    all_saved(pad)
    assert saved_rounds(site, table) == [[2], [1]]


def test_a_full_game_lists_what_is_waiting_and_does_not_offer_to_keep_both(site, open_pad):
    pad = open_pad()
    third = pad.locator("#pad-keys strong").nth(2).text_content()
    score_offline(pad, 2, 3)
    for _ in range(10):
        site.owner.post("tables/1/rounds/", cleared=[1])
    pad.context.set_offline(False)
    expect(pad.locator("#pad-notes")).to_contain_text("the game has too many rounds")
    expect(pad.get_by_role("button", name="Both were played")).to_have_count(0)
    expect(pad.locator("#pad-rounds li").first).to_have_text(f"?{third}Waiting")


def test_where_to_go_next_lists_whoever_sits_out(site, players, open_pad):
    pad = open_pad()
    site.owner.post("tables/1/stop/")
    site.owner.call("PUT", "nights/1/draft/", tables=[players[:3]], sitting_out=[players[3]])
    site.owner.post("sittings/", night=1)
    expect(pad.locator("#pad-onward li strong")).to_have_text(["table 1"] * 3 + ["sits out"])

"""The pad with two phones, no wifi, and browsers that lack things."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import link_of, press, saved_rounds, sign_in, skip_to_next_poll, tap_and_save
from tests.support.servers import wait_for


@pytest.fixture
def players(site):
    """The first three are at table 1."""
    ids = [player["id"] for player in site.owner.all("players/")]
    site.owner.call("PUT", "nights/1/draft/", tables=[ids[:3]])
    site.owner.post("sittings/", night=1)
    return ids


@pytest.fixture
def open_pad(site, players, new_page):
    def open_pad(script="", address=None):
        pad = new_page()
        pad.clock.install()
        pad.add_init_script(script)
        pad.goto(address or link_of(site, 1))
        expect(pad.locator("#pad-keys .key").first).to_be_visible()
        return pad

    return open_pad


def all_saved(pad):
    expect(pad.locator("#pad-status")).to_have_text("All saved")


def test_a_tap_that_another_phone_overtakes_is_not_filed_under_the_next_round(site, open_pad):
    one, other = open_pad(), open_pad()
    other.locator("#pad-keys .key").first.click()
    tap_and_save(one, 1)
    expect(other.get_by_text("Another phone has saved round 1")).to_be_visible()
    tap_and_save(other, 2)
    all_saved(other)
    assert (saved_rounds(site, 1), site.owner.get("tables/1/")["conflicts"]) == ([[1], [2]], [])

    other.locator("#pad-keys .key").last.click()
    expect(one.locator("#pad-prompt")).to_contain_text("Round 3")
    tap_and_save(one, 1)
    press(other, "No, mine is right")
    expect(one.locator(".conflict")).to_contain_text("disagree about round 3")


def test_an_offline_pad_gives_a_key_to_a_latecomer_who_was_due(site, players, open_pad):
    site.owner.post("nights/1/latecomer/", player=players[3], first_round=2)
    pad = open_pad()
    pad.context.set_offline(True)
    tap_and_save(pad, 1)
    tap_and_save(pad, 4)
    pad.context.set_offline(False)
    all_saved(pad)
    assert saved_rounds(site, 1) == [[1], [4]]


@pytest.mark.parametrize("ending", ["later", "void"])
def test_rounds_that_waited_at_closing_time_go_once_the_night_is_reopened(site, open_pad, ending):
    pad = open_pad()
    pad.context.set_offline(True)
    tap_and_save(pad, 2)
    site.owner.post("nights/1/close/", **{ending: [1]})
    pad.context.set_offline(False)
    expect(pad.get_by_text("This link has expired")).to_be_visible()
    site.owner.post("nights/1/reopen/")
    skip_to_next_poll(pad)
    if ending == "void":
        expect(pad.get_by_text("This game does not count.")).to_be_visible()
        site.owner.post("tables/1/resume/")
    all_saved(pad)
    assert saved_rounds(site, 1) == [[2]]


def test_in_a_secure_context_the_pad_reloads_with_the_site_down(site, wifi, open_pad):
    pad = open_pad(address=wifi.to(link_of(site, 1).replace(site.room, site.url)))
    wait_for(lambda: pad.evaluate("navigator.serviceWorker.controller !== null"))
    wifi.cut()
    tap_and_save(pad, 1)
    pad.reload()
    expect(pad.locator("#pad-status")).to_contain_text("1 waiting")


def test_on_plain_http_an_offline_pad_warns_before_it_is_left(site, wifi, open_pad):
    pad = open_pad(address=wifi.to(link_of(site, 1)))
    wifi.cut()
    tap_and_save(pad, 1)
    expect(pad.get_by_text("scan the same code again")).to_be_visible()
    with pad.expect_event("dialog") as asked:
        pad.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"


@pytest.mark.parametrize(
    "script",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('No', 'SecurityError') } })",
        "delete Array.prototype.at; delete String.prototype.at",
    ],
    ids=["site data blocked", "old Safari"],
)
def test_the_pad_works_in_a_browser_that_lacks_something(site, open_pad, script):
    pad = open_pad(script)
    for seat in (1, 2):
        tap_and_save(pad, seat)
    press(pad, "Undo")
    all_saved(pad)
    assert saved_rounds(site, 1) == [[1]]


def test_a_pairs_key_counts_both_copies_of_the_layout(site, new_page):
    api = site.owner
    api.call("PATCH", "competitions/1/", preset="team")
    api.call("PUT", "nights/1/draft/", tables=[[player["id"] for player in api.all("players/")[:4]]])
    api.post("sittings/", night=1)
    pad = new_page()
    pad.goto(link_of(site, 1))
    expect(pad.locator("#pad-keys .key").first).to_contain_text("20 cards")


def test_a_refused_undo_is_not_shown_as_done(site, open_pad):
    offline, online = open_pad(), open_pad()
    tap_and_save(offline, 1)
    all_saved(offline)
    offline.context.set_offline(True)
    press(offline, "Undo")
    expect(online.locator("#pad-prompt")).to_contain_text("Round 2")
    tap_and_save(online, 2)
    all_saved(online)
    offline.context.set_offline(False)
    press(offline, "OK, leave it saved")
    expect(offline.locator("#pad-prompt")).to_contain_text("Round 3")
    assert saved_rounds(site, 1) == [[1], [2]]


def test_a_sheet_that_is_being_typed_outlasts_going_back(site, players, new_page):
    page = new_page()
    sign_in(page, site, "pat", site.room)
    page.goto(f"{site.room}/tables/1/")
    press(page, "Type in or correct the sheet")
    page.locator("#entry-grid [type=text]").nth(1).click()
    page.go_back()
    press(page, "Type in or correct the sheet")
    expect(page.get_by_text("as you left them")).to_be_visible()
    press(page, "Preview")
    press(page, "Save")
    expect(page.get_by_text("The sheet is saved")).to_be_visible()
    assert saved_rounds(site, 1) == [[2]]

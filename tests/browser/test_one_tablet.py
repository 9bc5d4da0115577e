"""A room in which every table scores on one tablet, and standings in another site's frame."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.support.browser import fits_the_screen, press, saved_rounds, sign_in, tap_and_save

TABLET = {"viewport": {"width": 1024, "height": 768}}


@pytest.fixture
def organiser(site, new_page):
    ids = [player["id"] for player in site.owner.all("players/")]
    site.owner.call("PUT", "nights/1/draft/", tables=[ids[:4], ids[4:8], ids[8:11]])
    site.owner.post("sittings/", night=1)
    page = new_page()
    sign_in(page, site, "pat", site.room)
    page.goto(f"{site.room}/nights/1/")
    return page


def room_link(organiser):
    press(organiser, "Room key")
    assert fits_the_screen(organiser)
    return organiser.get_by_label("Link for the room").input_value()


def walk_up(tablet, table, *seats):
    press(tablet, f"Table {table}")
    expect(tablet.locator("#pad-title")).to_have_text(f"Table {table}, game 1")
    tap_and_save(tablet, *seats)
    press(tablet, "All tables")


def tag_of(tablet, table):
    return tablet.get_by_role("button", name=f"Table {table}").locator(".tag")


def test_a_double_tap_marks_nobody_and_back_goes_to_the_list(organiser, new_page):
    tablet = new_page()
    tablet.goto(room_link(organiser))
    table = tablet.get_by_role("button", name="Table 2")
    table.dblclick()
    expect(tablet.locator("#pad-title")).to_have_text("Table 2, game 1")
    expect(tablet.locator("#pad-keys [aria-pressed=true]")).to_have_count(0)
    tablet.go_back()
    expect(table).to_be_visible()


def test_each_table_walks_up_and_scores_until_the_night_closes(site, organiser, new_page):
    tablet = new_page(**TABLET)
    tablet.clock.install()
    tablet.goto(room_link(organiser))
    for table, seat in [(2, 3), (1, 1), (2, 4)]:
        walk_up(tablet, table, seat)
    expect(tag_of(tablet, 2)).to_have_text("Round 3")
    assert [saved_rounds(site, table) for table in (1, 2, 3)] == [[[1]], [[3], [4]], []]

    # Someone taps a name and wanders off. The next child finds the list, and nothing is tapped for them.
    press(tablet, "Table 3")
    tablet.locator("#pad-keys .key").first.click()
    expect(tablet.get_by_role("link")).to_have_count(0)
    tablet.clock.fast_forward(21_000)
    press(tablet, "Table 1")
    expect(tablet.locator("#pad-keys [aria-pressed=true]")).to_have_count(0)
    site.owner.post("tables/1/rounds/", cleared=[2])
    expect(tablet.locator("#pad-prompt")).to_contain_text("Round 3")
    press(tablet, "All tables")

    organiser.goto(f"{site.room}/nights/1/close/")
    organiser.get_by_role("button", name="Close the night").click()
    expect(tablet.get_by_text("The night has closed")).to_be_visible()
    expect(tablet.locator("main").get_by_role("button")).to_have_count(0)
    assert "Ada" not in tablet.evaluate("JSON.stringify(localStorage)")
    assert tablet.context.cookies() == []


def test_with_no_wifi_any_table_can_score_and_each_round_reaches_its_own(site, organiser, new_page, wifi):
    tablet = new_page(**TABLET)
    tablet.goto(wifi.to(room_link(organiser)))
    site.owner.post("tables/3/rounds/", cleared=[1])
    expect(tag_of(tablet, 3)).to_have_text("Round 2")
    wifi.cut()
    expect(tablet.get_by_text("No connection. You can")).to_be_visible()
    for table, seat in [(3, 2), (1, 4), (3, 3)]:
        walk_up(tablet, table, seat)
    expect(tag_of(tablet, 3)).to_have_text("2 waiting")
    wifi.restore()
    expect(tag_of(tablet, 3)).to_have_text("Round 4")
    assert [saved_rounds(site, table) for table in (1, 2, 3)] == [[[4]], [], [[1], [2], [3]]]


def test_rounds_that_wait_under_a_replaced_key_go_with_the_new_one(site, organiser, new_page, wifi):
    tablet = new_page(**TABLET)
    tablet.goto(wifi.to(room_link(organiser)))
    expect(tag_of(tablet, 3)).to_have_text("Round 1")
    wifi.cut()
    walk_up(tablet, 1, 2)
    press(organiser, "Replace the key")
    expect(organiser.get_by_text("The old key no longer works")).to_be_visible()
    wifi.restore()
    expect(tablet.get_by_text("has yet to save 1 round")).to_be_visible()
    tablet.goto(wifi.to(organiser.get_by_label("Link for the room").input_value()))
    # The pad may still ask before it reloads. Playwright answers a dialog only while one of its calls is waiting.
    expect(tag_of(tablet, 1)).to_have_text("Round 2")
    assert saved_rounds(site, 1) == [[2]]


def test_the_pasted_html_shows_the_standings_on_another_site_where_no_other_page_can(
    site, organiser, browser, tmp_path
):
    site.owner.call("PATCH", "clubs/1/", visibility="unlisted")
    organiser.goto(f"{site.room}/competitions/1/embedding/")
    assert fits_the_screen(organiser)
    pasted = organiser.get_by_label("The HTML to paste").input_value()
    (tmp_path / "index.html").write_text(
        f'{pasted}<iframe id="other" src="{site.room}/how-to-play/"></iframe>'
    )
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as other_site, browser.new_context() as visitor:
        Thread(target=other_site.serve_forever, daemon=True).start()
        page = visitor.new_page()
        page.goto(f"http://127.0.0.1:{other_site.server_port}/")
        expect(page.locator("iframe").first.content_frame.locator("#standings")).to_contain_text("Ada")
        assert page.locator("#other").content_frame.get_by_text("How to play Garbage").count() == 0
        other_site.shutdown()


def test_the_list_changes_language_with_no_connection(organiser, new_page):
    tablet = new_page(**TABLET)
    tablet.goto(room_link(organiser))
    expect(tag_of(tablet, 2)).to_have_text("Round 1")
    tablet.context.set_offline(True)
    press(tablet, "Español")
    expect(tablet.locator("#room-title")).to_have_text("Las mesas de hoy")
    table = tablet.get_by_role("button", name="Mesa 2")
    expect(table.locator(".tag")).to_have_text("Ronda 1")
    expect(table.locator("small")).to_have_text("Partida 1")

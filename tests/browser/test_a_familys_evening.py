"""The players' half, over plain HTTP on a name that is not localhost."""

import datetime as dt

import pytest
from playwright.sync_api import expect

from tests.support.browser import NAMES, press, saved_rounds, sign_in, skip_to_next_poll, tap_and_save


@pytest.fixture(autouse=True)
def first_night_is_today(site):
    site.owner.call("PATCH", "nights/1/", date=dt.datetime.now(dt.UTC).date().isoformat())


def seat(api, night, tables):
    api.call("PUT", f"nights/{night}/draft/", tables=tables)
    api.post("sittings/", night=night)


def card_links(site):
    cards = site.owner.post("clubs/1/cards/", count=2)
    return [f"{site.room}/pad/#{card['url'].partition('#')[2]}" for card in cards]


def test_a_family_follows_the_evening_from_one_scan(site, new_page):
    api = site.owner
    api.call("PATCH", "clubs/1/", visibility="unlisted", venue="The Scout Hut", notice="Pizza at eight")
    ada, aena, bda, bena = (player["id"] for player in api.all("players/")[:4])
    api.post("nights/1/shorten/", last_round=2)
    first_card, _ = card_links(site)
    phone = new_page()
    phone.clock.install()
    assert phone.goto(f"{site.room}/clubs/1/").status == 404

    # The family scans before anyone is seated, and the game opens by itself.
    phone.goto(first_card)
    expect(phone.get_by_text("There is no game at table 1 just now")).to_be_visible()
    seat(api, 1, [[ada, bda], [aena, bena]])
    skip_to_next_poll(phone)
    expect(phone.locator("#pad-title")).to_have_text("Table 1, game 1")
    press(phone, "This is me: Ada S.")
    for number in (1, 2):
        expect(phone.locator("#pad-prompt")).to_contain_text(f"Round {number}")
        tap_and_save(phone, 1)
    expect(phone.locator(".winner")).to_have_text("Ada S. wins!")

    # The pad says where to go next.
    api.call("PUT", "tables/2/totals/", totals=[10, 0])
    seat(api, 1, [[aena, bda], [ada, bena]])
    expect(phone.locator("#pad-onward .mine")).to_have_text("Ada S.table 2")
    skip_to_next_poll(phone)
    expect(phone.get_by_text("A new game has started at this table")).to_be_visible()

    # The club's pages lead with her table and her brother's, and highlight their rows.
    press(phone, "Standings")
    expect(phone.locator("#mine")).to_have_text("Ada S.: table 2, with Bena S.")
    expect(phone.locator("#standings tr.mine th")).to_contain_text(["Ada S."])
    press(phone, "Players")
    press(phone, "This is me: Aena S.")
    press(phone, "Home")
    expect(phone.locator("#mine li")).to_have_text(
        ["Ada S.: table 2, with Bena S.", "Aena S.: table 1, with Bda S."]
    )
    expect(phone.locator("#notice")).to_have_text("Pizza at eight")
    expect(phone.locator("#now")).to_contain_text("The Scout Hut")

    # The night closes on its winner.
    for table in (3, 4):
        api.call("PUT", f"tables/{table}/totals/", totals=[10, 0])
    api.post("nights/1/close/")
    phone.locator("#last-night").click()
    expect(phone.locator("#podium li").first).to_contain_text("Ada S. 200 league points 29 tournament points")
    expect(phone.locator("#podium .mine")).to_have_count(2)


def test_rounds_waiting_on_a_phone_stay_with_their_game_when_the_card_moves_on(site, wifi, new_page):
    api = site.owner
    players = [player["id"] for player in api.all("players/")]
    seat(api, 1, [players[:2]])
    card = wifi.to(card_links(site)[0])
    phone = new_page()
    phone.goto(card)
    expect(phone.locator("#pad-prompt")).to_contain_text("Round 1")
    wifi.cut()
    tap_and_save(phone, 2)
    expect(phone.locator("#pad-status")).to_contain_text("1 waiting")
    context = phone.context
    phone.close()

    organiser = new_page()
    sign_in(organiser, site, "pat", site.url)
    organiser.context.add_cookies([{"name": "csrftoken", "value": "a" * 32, "url": site.url}])
    assert organiser.request.post(f"{site.url}/tables/1/later/", form={"csrfmiddlewaretoken": "a" * 32}).ok
    seat(api, 1, [players[2:4]])
    wifi.restore()
    phone = context.new_page()
    with phone.expect_response("**/pad/rounds/"):
        phone.goto(card)
    expect(phone.locator("#pad-title")).to_have_text("Table 1, game 2")
    assert (saved_rounds(site, 1), saved_rounds(site, 2)) == ([[2]], [])


def test_a_cards_pad_gets_over_a_seating_that_is_taken_back_and_shows_typed_totals(site, new_page):
    api = site.owner
    players = [player["id"] for player in api.all("players/")]
    seat(api, 1, [players[:2]])
    phone = new_page()
    phone.clock.install()
    phone.goto(card_links(site)[0])
    expect(phone.locator("#pad-keys")).to_contain_text("Ada S.")
    api.call("DELETE", "sittings/1/")
    expect(phone.get_by_text("There is no game at table 1 just now")).to_be_visible()
    seat(api, 1, [players[2:4]])
    skip_to_next_poll(phone)
    expect(phone.locator("#pad-keys")).to_contain_text("Bda S.")
    api.call("PUT", "tables/2/totals/", totals=[27, 40])
    expect(phone.locator("#pad .success div")).to_have_text(["1st Bena S. 40", "2nd Bda S. 27"])


def test_rounds_that_can_no_longer_be_sent_are_listed_and_can_be_discarded(site, new_page):
    api = site.owner
    seat(api, 1, [[player["id"] for player in api.all("players/")[:2]]])
    phone = new_page()
    phone.clock.install()
    phone.goto(card_links(site)[0])
    expect(phone.locator("#pad-prompt")).to_contain_text("Round 1")
    phone.context.set_offline(True)
    tap_and_save(phone, 2)
    api.post("nights/1/close/", score=[1])
    phone.context.set_offline(False)
    expect(phone.get_by_text("Line 1 of the sheet: Aena S.")).to_be_visible()
    press(phone, "Discard these")
    skip_to_next_poll(phone)
    expect(phone.get_by_text("There is no game at table 1 just now")).to_be_visible()


def test_a_poster_with_a_long_name_prints_on_one_page(site, new_page):
    site.owner.call("PATCH", "clubs/1/", name="St Bartholomew's Primary School Family Card Club")
    page = new_page()
    sign_in(page, site, "pat", site.room)
    page.goto(f"{site.room}/clubs/1/poster/")
    for paper in ("A4", "Letter"):
        assert page.pdf(format=paper, margin={"top": "1cm", "bottom": "1cm"}).count(b"/Type /Page\n") == 1


def test_revoking_one_card_shuts_out_only_the_phones_that_scanned_it(site, new_page):
    site.owner.call("PATCH", "clubs/1/", visibility="unlisted")
    phones = [new_page(), new_page()]
    for phone, card in zip(phones, card_links(site), strict=True):
        phone.goto(card)
        press(phone, "See the club")
        expect(phone.locator("#now")).to_be_visible()
    # The other phone is shut out too, and gets back in by itself. A tap during its reloads would be lost.
    with phones[1].expect_response(lambda reply: reply.request.is_navigation_request() and reply.ok):
        site.owner.post("clubs/1/cards/1/revoke/")
    expect(phones[0].get_by_role("heading", name="Nothing here")).to_be_visible()
    expect(phones[1].locator("#now")).to_be_visible()
    phones[1].goto(f"{site.room}/clubs/1/players/")
    expect(phones[1].locator("#players")).to_be_visible()


def test_in_a_listed_club_a_phone_gets_the_notice_back_after_another_card_is_revoked(site, new_page):
    site.owner.call("PATCH", "clubs/1/", notice="Pizza at eight")
    phone = new_page()
    phone.goto(card_links(site)[0])
    expect(phone.get_by_role("link", name="See the club")).to_be_visible()
    site.owner.post("clubs/1/cards/2/revoke/")
    press(phone, "See the club")
    expect(phone.locator("#notice")).to_be_visible()


def test_a_new_club_has_published_seating_in_four_taps_besides_ticking_names(site, new_page):
    club = site.owner.post("clubs/", name="The Anchor")["id"]
    site.owner.post(f"clubs/{club}/roster/", text="\n".join(NAMES[:8]))
    page = new_page()
    sign_in(page, site, "pat", site.room)
    page.goto(site.room)
    press(page, "The Anchor")
    expect(page.get_by_role("radio")).to_have_count(3)
    press(page, "Start tonight")
    press(page, "Tick everyone")
    press(page, "Seat them")
    press(page, "Publish")
    expect(page.locator(".tile.table")).to_have_count(2)


def test_the_screen_pages_a_large_room_and_one_long_name_shrinks_nothing(site, new_page):
    api = site.owner
    api.post("clubs/1/roster/", text="\n".join(f"Guest{number} Visitor" for number in range(74)))
    players = [player["id"] for player in api.all("players/")]
    api.call("PUT", "nights/1/attendance/", players=players)
    api.post("sittings/", night=1)
    wall = new_page(viewport={"width": 1920, "height": 1080})
    wall.clock.install()
    wall.goto(f"{site.room}/clubs/1/screen/")

    def type_size():
        return wall.locator("#seating ul").evaluate("list => parseFloat(getComputedStyle(list).fontSize)")

    expect(wall.locator(".page-count")).to_contain_text("of 3")
    size = type_size()
    assert size >= 38
    api.call("PATCH", f"players/{players[0]}/", alias="The Magnificent Wolfeschlegelsteinhausen")
    expect(wall.locator("#seating")).to_contain_text("Magnificent")
    assert type_size() == size

    seen = set()
    for _ in range(3):
        seen.update(wall.locator("#seating li:visible span").all_text_contents())
        wall.clock.run_for(8000)
    assert len(seen) == 100
    assert wall.evaluate("document.documentElement.scrollHeight <= innerHeight")

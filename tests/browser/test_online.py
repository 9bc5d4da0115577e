"""Playing in the browser."""

import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from games import verify
from tests.browser.playing import friendly, is_over, phone, play_until, states_heard, tap
from tests.support.bots import GREEDY
from tests.support.browser import add_account, fits_the_screen, press, sign_in, tap_and_save
from tests.support.online import hidden_cards_in
from tests.support.servers import wait_for


def _state(site, page):
    api = site.api()
    api.headers = {"Authorization": f"Bearer {urlsplit(page.url).fragment}"}
    return api.get("play/")


def test_two_people_and_an_uploaded_bot_finish_a_league_game_across_a_restart(site_of_each_size, new_page):
    site = site_of_each_size.start("--workers", "1")
    api = add_account(site, "pat")
    club = api.post("clubs/", name="The Crown", visibility="listed")["id"]
    players = [api.post("players/", club=club, name=name)["id"] for name in ("Ada", "Bao")]
    season = api.post("competitions/", club=club, name="Winter", format="season", options={"rounds": 3})["id"]
    night = api.post("nights/", competition=season, date="2027-01-05", time="19:30")["id"]
    api.call("PUT", f"nights/{night}/draft/", tables=[players])
    api.post("sittings/", night=night)
    [table] = [each["id"] for each in api.all("tables/")]
    [version] = api.post("bots/", name="mine", source=GREEDY)["versions"]
    wait_for(lambda: api.get(f"versions/{version}/")["status"] != "testing", 300)

    organiser = new_page()
    sign_in(organiser, site, "pat", site.url)
    organiser.goto(f"{site.url}/tables/{table}/")
    press(organiser, "Play it online")
    press(organiser, "Put it online")
    organiser.get_by_label("Fill a seat with a bot").select_option(label="mine v1")
    press(organiser, "Seat the bot")
    expect(organiser.get_by_role("heading", name="mine v1 (bot)")).to_be_visible()
    links = [
        organiser.get_by_role("textbox", name=f"Link for {name}").input_value() for name in ("Ada", "Bao")
    ]
    ada, bao = (phone(new_page, link) for link in links)
    watcher = phone(new_page, f"{site.url}/tables/{table}/watch/")

    play_until([ada, bao], lambda: "Round 1" not in (ada.locator("#game-round").text_content() or "Round 1"))
    site.stop()
    expect(bao.locator("#game-notes")).to_contain_text("no connection")
    for page in (ada, bao):
        tap(page)
    site.start("--workers", "1", port=urlsplit(site.url).port)
    play_until([ada, bao], lambda: all(map(is_over, (ada, bao, watcher))))

    record = api.get(f"tables/{table}/games/1/record/")
    (site.folder / "record.json").write_text(json.dumps(record))
    site.run("verify", "record.json")
    points = verify(record).sheet.points
    standings = {
        row["name"]: row["tournament_points"] for row in api.all(f"competitions/{season}/standings/")
    }
    assert standings == {"Ada": points[0], "Bao": points[1]}
    expect(ada.locator("#game-ending .mine")).to_contain_text(f"{points[0]} pts")
    assert site.shell("print(OnlineGame.objects.get().chairs[2]['faults'])") == "0"
    for page in (ada, bao, watcher):
        heard = states_heard(page)
        assert len(heard) > 3
        assert hidden_cards_in(heard, record) == []

    press(ada, "Which choices mattered?")
    expect(ada.locator("#game-review h2")).to_be_visible(timeout=120_000)
    press(bao, "Replay")
    expect(bao.locator("#felt .side")).to_have_count(3)


def test_one_tap_starts_a_game_and_nothing_is_lost_or_played_twice(site, new_page):
    page = phone(new_page, site.room)
    press(page, "Play now")
    stock = page.get_by_role("button", name="Draw from the stock")
    expect(stock).to_be_visible()
    assert fits_the_screen(page)
    other_tab = phone(new_page, page.url)
    expect(other_tab.get_by_role("button", name="Draw from the stock")).to_be_visible()

    page.context.set_offline(True)
    stock.dblclick()
    expect(page.locator("#game-notes")).to_contain_text("no connection")
    other_tab.get_by_role("button", name="Draw from the stock").click()
    wait_for(lambda: _state(site, page)["step"] > 1)
    after_one_move = _state(site, page)
    page.context.set_offline(False)
    expect(page.locator("#game-notes")).to_be_empty()
    expect(page.locator("#felt .move")).to_have_count(len(after_one_move["moves"]))
    assert _state(site, page) == after_one_move

    cards = "[...document.querySelectorAll('#felt .card')].map((card) => card.ariaLabel)"
    before = page.evaluate(cards)
    page.goto(site.room)
    press(page, "Back to your game")
    expect(page.locator("#game-round")).to_have_text("Round 1 of 3")
    page.reload()
    expect(page.locator("#felt .move")).to_have_count(len(after_one_move["moves"]))
    assert page.evaluate(cards) == before

    play_until([page], lambda: is_over(page))
    press(page, "Play again")
    expect(page.locator("#game-round")).to_have_text("Round 1 of 3")


def test_the_lesson_can_be_played_by_keyboard_alone_with_nothing_moving(site, new_page):
    page = phone(new_page, f"{site.room}/how-to-play/", reduced_motion="reduce")
    page.get_by_role("button", name="Play one round").press("Enter")
    expect(page.get_by_role("button", name="Draw from the stock")).to_be_focused()
    expect(page.get_by_role("log")).to_contain_text("Your turn")

    def press_enter(page):
        assert page.evaluate("document.getAnimations().length") == 0
        offered = page.locator("#felt .move").count()
        if offered > 1:
            expect(page.locator("#felt .hinted")).to_have_count(1)
            page.keyboard.press("ArrowLeft")
        if offered:
            page.keyboard.press("Enter")

    play_until([page], lambda: is_over(page), press_enter)
    expect(page.locator("#game-ending h2")).to_be_focused()
    expect(page.get_by_role("log")).to_contain_text("Round 1 is cleared by")


@pytest.mark.parametrize("preset", ["jokers", "team", "speed", "reverse"])
def test_a_game_of_four_is_played_to_its_end_and_fits_a_phone(site, new_page, preset):
    [address] = friendly(site, "greedy", "person", "counter", "random", preset=preset, rounds=1)
    page = phone(new_page, address)
    play_until([page], lambda: is_over(page))
    assert fits_the_screen(page)


def test_friends_get_their_own_links_and_see_each_others_moves(site, new_page):
    fox = phone(new_page, f"{site.room}/play/new/")
    fox.get_by_label("Seat 2").select_option("person")
    fox.get_by_label("Rounds", exact=True).select_option("1")
    press(fox, "Deal")
    link = fox.get_by_role("textbox", name="Link for Owl").input_value()
    owl = phone(new_page, f"{site.room}/play/#{urlsplit(link).fragment}")
    expect(owl.locator("#caption")).to_have_text("Waiting for Fox")
    press(fox, "Take my seat")

    play_until([fox, owl], lambda: is_over(fox) and is_over(owl))
    press(fox, "Play again")
    press(owl, "Join the next game")
    expect(owl.locator("#caption")).to_have_text("Waiting for Fox")
    expect(fox.get_by_role("button", name="Draw from the stock")).to_be_visible()
    expect(fox.get_by_role("link", name="Your friends’ links")).to_be_visible()


def test_a_link_that_does_not_work_says_so(site, new_page):
    page = new_page()
    for key, words in [("", "no game in it"), (f"1-1-{'0' * 24}", "does not work")]:
        page.goto("about:blank")
        page.goto(f"{site.room}/play/#{key}")
        expect(page.locator("#game-notes")).to_contain_text(words)
        expect(page.get_by_role("link", name="Start a friendly")).to_be_visible()
    for key in ["", "frien", "friendly-1-0"]:
        page.goto("about:blank")
        page.goto(f"{site.room}/pad/#{key}")
        expect(page.locator("#pad-notes")).to_contain_text("Check that you have all of it")
        expect(page.get_by_role("link", name="Garbage League")).to_be_visible()


def test_a_family_scores_real_cards_with_no_account_and_poor_wifi(site, new_page):
    pad = new_page()
    pad.goto(site.room)
    press(pad, "With real cards")
    pad.get_by_label("Seat 1").fill("Mum")
    pad.get_by_label("Seat 2").fill("<b>Sam</b>")
    pad.keyboard.press("Enter")
    expect(pad.get_by_label("Seat 3")).to_be_focused()
    pad.get_by_label("Rounds", exact=True).select_option("2")
    press(pad, "Open the score pad")
    tap_and_save(pad, 2)
    expect(pad.locator("#pad-status")).to_have_text("All saved")

    pad.context.set_offline(True)
    tap_and_save(pad, 2, 1)
    pad.get_by_text("Still no connection?").click()
    assert "organiser" not in pad.locator("#pad").inner_text()
    pad.context.set_offline(False)
    expect(pad.get_by_role("heading", name="<b>Sam</b> wins!")).to_be_visible()
    press(pad, "Score another game")
    expect(pad.get_by_label("Seat 2")).to_have_value("<b>Sam</b>")
    expect(pad.get_by_label("Rounds", exact=True)).to_have_value("2")


def test_a_family_shares_its_pad_settles_a_disagreement_and_finds_the_pad_again(site, new_page):
    mums, sams = new_page(), new_page()
    mums.goto(f"{site.room}/play/pad/")
    mums.get_by_label("Seat 1").fill("Mum")
    mums.get_by_label("Seat 2").fill("Sam")
    mums.get_by_role("radio", name="Kids").check()
    press(mums, "Open the score pad")
    press(mums, "Score on another phone")
    expect(mums.get_by_alt_text("QR code for this pad")).to_be_visible()
    sams.goto(mums.get_by_role("textbox", name="Link for this pad").input_value())
    press(mums, "Back to the score pad")

    expect(sams.locator("#pad-prompt")).to_contain_text("Round 1")
    sams.context.set_offline(True)
    tap_and_save(sams, 2)
    tap_and_save(mums, 1)
    expect(mums.locator("#pad-status")).to_have_text("All saved")
    sams.context.set_offline(False)
    mums.locator(".conflict").get_by_role("button", name="Sam").click()
    for pad in (mums, sams):
        expect(pad.locator("#pad-rounds li")).to_have_text(["1SamSaved"])
        expect(pad.locator(".conflict")).to_have_count(0)

    mums.goto(site.room)
    press(mums, "Back to your score pad")
    press(mums, "Score another game")
    expect(mums.get_by_role("radio", name="Kids")).to_be_checked()

"""The play page on small screens, in a background tab, and with an organiser at work."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import friendly, is_over, phone, play_until
from tests.support.browser import press, sign_in

_OWN_CARDS_AND_PILES = """() => {
  const prompt = document.getElementById("game-prompt").getBoundingClientRect();
  // A card that can be tapped bobs up and down inside its button, so the button is measured.
  const cards = [...document.querySelectorAll(".own .card:not(.unused), .piles .card")];
  return cards.map((card) => {
    const { x, y, width, height } = (card.closest(".move") ?? card).getBoundingClientRect();
    const isOnTop = card.contains(document.elementFromPoint(x + width / 2, y + 2));
    const isInView = x >= 0 && x + width <= innerWidth && y + height <= prompt.top && prompt.bottom <= innerHeight;
    return { box: [x, y, width, height].map(Math.round), isVisible: isOnTop && isInView };
  });
}"""
_COUNT_TONES = """() => {
  window.tones = 0;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (...when) { tones += 1; start.apply(this, when); };
}"""
# A headless browser never hides a tab by itself.
_HIDE = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def _has_moves(page):
    return page.locator("#felt .move").count() > 0


@pytest.mark.parametrize(
    ("preset", "players"), [("classic", 2), ("classic", 6), ("team", 4), ("team", 6), ("speed", 6)]
)
def test_own_cards_and_the_piles_are_in_view_and_no_note_moves_them(site, new_page, preset, players):
    address, *_ = friendly(site, "person", *["greedy"] * (players - 1), preset=preset)
    page = phone(new_page, address, reduced_motion="reduce")
    expect(page.locator("#felt .move").first).to_be_visible()
    sizes = [(740, 340), (375, 553), (320, 480), (568, 280), (390, 844), (1280, 640)]

    def measure():
        found = {}
        for width, height in sizes:
            page.set_viewport_size({"width": width, "height": height})
            found[width, height] = page.evaluate(_OWN_CARDS_AND_PILES)
            assert all(card["isVisible"] for card in found[width, height]), (width, height)
        return found

    before = measure()
    page.context.set_offline(True)
    expect(page.locator("#game-notes")).to_contain_text("no connection")
    assert measure() == before


def test_a_background_tab_says_when_it_is_its_turn_with_a_sound_that_can_be_turned_off(site, new_page):
    fox, owl = (phone(new_page, address) for address in friendly(site, "person", "person"))
    expect(fox.get_by_role("img", name="Owl: connected")).to_be_visible()
    owl.evaluate(_COUNT_TONES)
    owl.evaluate(_HIDE)
    assert "Your turn" not in owl.title()
    play_until([fox], lambda: owl.title().startswith("Your turn"))
    assert owl.evaluate("tones") == 2

    owl.get_by_label("Sound on my turn").uncheck()
    play_until([owl], lambda: _has_moves(fox))
    assert "Your turn" not in owl.title()
    play_until([fox], lambda: owl.title().startswith("Your turn"))
    assert owl.evaluate("tones") == 2
    owl.reload()
    expect(owl.get_by_label("Sound on my turn")).not_to_be_checked()

    owl.goto("about:blank")
    expect(fox.get_by_role("img", name="Owl: not connected")).to_be_visible()


def test_a_tap_skips_the_others_turns(site, new_page):
    [address] = friendly(site, *["random"] * 5, "person", first_layout=10)
    page = new_page()
    # With its timers stopped, the page can get past its first frame only by skipping.
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.goto(address)
    expect(page.locator("#caption")).to_have_text("Round 1 is dealt.")
    page.locator("#felt").dblclick(position={"x": 5, "y": 5})
    expect(page.get_by_role("button", name="Draw from the stock")).to_be_visible()


def test_a_team_friendly_says_who_partners_whom_and_ends_with_two_pairs(site, new_page):
    page = phone(new_page, f"{site.room}/play/new/")
    expect(page.locator("#pairs")).to_be_hidden()
    page.get_by_text("Other ways to play").click()
    page.get_by_role("radio", name="Team").check()
    expect(page.locator("#pairs")).to_contain_text("With four, seat 3 is your partner")
    page.get_by_label("Seat 3").select_option("expert")
    page.get_by_label("Seat 4").select_option("random")
    expect(page.locator("#pairs")).to_contain_text("you and seat 3, against seat 2 and seat 4")
    page.get_by_label("Rounds", exact=True).select_option("1")
    press(page, "Deal")
    play_until([page], lambda: is_over(page))
    expect(page.locator("#game-ending li")).to_have_count(2)
    expect(page.locator("#game-ending .mine")).to_contain_text("You (Fox) & expert (bot)")


def test_the_organiser_runs_a_table_from_the_nights_page(site, new_page):
    api = site.owner
    api.post("nights/1/online/", move_seconds=600)
    api.call("PUT", "nights/1/draft/", tables=[[1, 2, 3]])
    api.post("sittings/", night=1)
    seats = api.get("tables/1/online/")["seats"]
    first, second = (phone(new_page, f"{site.room}/play/#{seat['key']}") for seat in seats[:2])
    organiser = new_page()
    sign_in(organiser, site, "pat", site.url)
    organiser.goto(f"{site.url}/nights/1/")
    rows = organiser.locator(".person")
    expect(rows.nth(0)).to_contain_text("to move")
    play_until([first], lambda: _has_moves(second))
    expect(rows.nth(1)).to_contain_text("to move")

    press(organiser, "Pause the night")
    expect(second.locator("#caption")).to_have_text("The organiser has paused the game.")
    expect(second.locator("#felt .move")).to_have_count(0)
    press(organiser, "Resume the night")
    rows.nth(2).get_by_role("button", name="Let a bot play").click()
    expect(second.locator("#felt")).to_contain_text("has not come: greedy plays")
    rows.nth(0).get_by_role("button", name="Leaves now").click()
    expect(first.locator("#game-notes")).to_contain_text("You are marked as not playing")
    rows.nth(0).get_by_role("button", name="Stays after all").click()
    expect(first.locator("#game-notes")).not_to_contain_text("You are marked as not playing")
    rows.nth(0).get_by_role("button", name="Leaves now").click()
    rows.nth(1).get_by_role("button", name="Let a bot play").click()
    press(organiser, "Hand it over, and pause")
    assert organiser.url == f"{site.url}/nights/1/"
    expect(organiser.locator("#table-1")).to_contain_text("Paused, because no person is left")
    press(second, "Take my seat back")
    expect(organiser.locator("#table-1")).not_to_contain_text("Paused")
    play_until([second], lambda: "Round 2" in second.locator("#game-round").text_content())


def test_a_page_whose_seating_is_taken_back_returns_to_its_earlier_game_and_follows_the_new_one(
    site, new_page
):
    api = site.owner
    api.post("nights/1/online/")
    api.call("PUT", "nights/1/draft/", tables=[[1, 2]])
    api.post("sittings/", night=1)
    page = phone(new_page, f"{site.room}/play/#{api.get('tables/1/online/')['seats'][0]['key']}")
    api.post("tables/1/stop/")
    second = api.post("sittings/", night=1)["id"]
    press(page, "Go to Table 1, game 2")
    expect(page.locator("#game-title")).to_contain_text("game 2")

    api.call("DELETE", f"sittings/{second}/")
    expect(page.locator("#game-ending")).to_contain_text("If you have another game")
    api.post("nights/1/pause/")
    expect(page.locator("#game-ending")).to_contain_text("The organiser has paused the night")
    api.post("sittings/", night=1)
    expect(page.locator("#game-title")).to_contain_text("game 2")

import pytest
import requests
from playwright.sync_api import expect

from tests.support.browser import fits_the_screen, make_club, press, sign_up
from tests.support.servers import Site


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("demo")).start("--demo", "--workers", "0")
    yield site
    site.stop()


def test_the_replay_steps_plays_jumps_and_links(demo, new_page):
    url = f"{demo.url}/tables/1/games/1/"
    deals = requests.get(url + "record.json").json()["deals"]
    page = new_page()
    page.goto(url)
    caption = page.locator("#caption")
    expect(page.locator(".side .card.down")).to_have_count(10 * len(deals[0]["layouts"]))
    assert fits_the_screen(page)

    page.keyboard.press("ArrowRight")
    expect(caption).to_contain_text(deals[0]["moves"][0]["card"][:-1])
    page.keyboard.press("n")
    expect(caption).to_contain_text("Round 2 is dealt")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".side.cleared")).to_have_count(len(deals[0]["cleared"]))

    page.get_by_label("Jump to a round").select_option("5")
    page.get_by_role("button", name="Play").click()
    expect(caption).not_to_contain_text("is dealt")
    press(page, "Pause")
    other = new_page()
    other.goto(url + page.locator("#link").get_attribute("href"))
    expect(other.locator("#caption")).to_have_text(caption.inner_text())
    assert other.locator(".side .card.down").count() == page.locator(".side .card.down").count()

    page.keyboard.press("End")
    expect(caption).to_contain_text("the game.")


def test_the_form_estimates_a_game_and_suggests_a_second_deck(demo, new_page):
    page = new_page()
    page.goto(demo.url)
    press(page, "Start a club")
    sign_up(page, "pat")
    make_club(page, "The Crown")
    press(page, "Open a season")
    expect(page.locator("#estimates tbody tr")).to_have_count(3)
    page.get_by_text("House rules").click()
    page.get_by_label("Picture cards taken out").select_option("Jacks")
    press(page, "Use two decks from 4 players")
    expect(page.get_by_text("Use a second deck")).to_have_count(0)
    page.get_by_label("Season name").fill("No jacks")
    press(page, "Open the season")
    press(page, "Rules: Tournament with changes")
    expect(page.locator(".decks tr").last.locator("td")).to_have_text(["1", "1", "2"])

    for name in ("Layout mat", "The rules"):
        press(page, name)
        for paper in ("A4", "Letter"):
            assert page.pdf(format=paper, prefer_css_page_size=True).count(b"/Type /Page\n") == 1

import pytest
from playwright.sync_api import expect

from tests.support.browser import fits_the_screen, press, sign_up
from tests.support.servers import Site


@pytest.fixture(scope="module")
def teacher(tmp_path_factory):
    """The tests share a teacher, on a site that has a worker. Each makes its own club and pupil."""
    site = Site(tmp_path_factory.mktemp("school")).start()
    try:
        yield site.api("teacher")
    finally:
        site.stop()


def test_a_pupil_joins_by_code_fixes_a_bot_and_wins(teacher, new_page):
    club = teacher.post("clubs/", name="Year 9", visibility="private")["id"]
    cup = teacher.post(
        "competitions/", club=club, name="Class Cup", format="knockout", has_bots=True, series_games=200
    )["id"]
    teacher.post("entries/", competition=cup, version=teacher.all("bots/")[0]["versions"][0])

    page = new_page()
    page.goto(teacher.url)
    press(page, "Write a bot")
    press(page, "Join with a code")
    page.get_by_label("Join code").fill(teacher.post(f"competitions/{cup}/code/")["code"].lower())
    press(page, "Find it")
    press(page, "Make an account")
    sign_up(page, "lee")
    press(page, "Join")
    press(page, "New bot")
    page.get_by_label("Bot name").fill("Trash Panda")
    starter = page.get_by_label("Its code").input_value()
    page.get_by_label("Its code").fill("def choose(view):\n    return view['mvoes'][0]")
    press(page, "Save and try it")
    expect(page.locator(".fault")).to_contain_text("Line 2: KeyError", timeout=600_000)
    assert fits_the_screen(page)

    press(page, "Edit as a new version")
    page.get_by_label("Its code").fill(starter)
    press(page, "Save and try it")
    press(page, "Enter it in Class Cup")
    expect(page.locator("#entries")).to_contain_text("Trash Panda v2")
    teacher.post(f"competitions/{cup}/start/")
    expect(page.locator(".champion")).to_contain_text("Trash Panda v2")


def test_a_pupil_goes_from_a_join_code_through_the_workshop_to_a_place_on_the_ladder(teacher, new_page):
    club = teacher.post("clubs/", name="Year 9", visibility="private")["id"]
    ladder = teacher.post(
        "competitions/", club=club, name="Class Ladder", format="ladder", has_bots=True, daily_games=3000
    )["id"]
    teacher.post(f"competitions/{ladder}/start/")

    page = new_page()
    page.goto(f"{teacher.url}/join/{teacher.post(f'competitions/{ladder}/code/')['code']}/")
    press(page, "Make an account")
    sign_up(page, "kim")
    press(page, "Join")
    press(page, "New bot")
    page.get_by_label("Bot name").fill("Trash Panda")

    code = page.get_by_label("Its code")
    code.fill("")
    code.press_sequentially("def choose(view):\nif view:\nreturn view['moves'][-1]\n")
    code.press("Shift+Tab")
    code.press("Tab")
    code.press_sequentially("# <b>done</b>")
    expect(code).to_have_value(
        "def choose(view):\n    if view:\n        return view['moves'][-1]\n        # <b>done</b>"
    )
    expect(page.locator(".editor .keyword")).to_have_text(["def", "if", "return"])
    expect(page.locator(".editor .comment")).to_have_text("# <b>done</b>")
    code.press("Escape")
    code.press("Tab")
    expect(code).not_to_be_focused()
    press(page, "Save and try it")
    expect(page.locator("#fuel")).to_contain_text("The budget is 20 million", timeout=600_000)
    version = page.url

    page.get_by_label("Against").select_option(label="random")
    page.locator("#workshop [value=challenge]").click()
    expect(page.locator("#result")).to_contain_text("clearly better than random")
    page.locator(".tile").first.click()
    press(page, "Next decision")
    expect(page.locator("#caption")).to_contain_text("must choose")
    expect(page.locator("#play")).to_be_in_viewport()

    page.goto(version)
    page.locator("#workshop [value=review]").click()
    expect(page.locator("#result")).to_contain_text("plays worse than counter", timeout=120_000)
    expect(page.locator(".decision .better").first).to_be_visible()
    assert fits_the_screen(page)
    press(page, "Watch this moment")
    expect(page.locator("#caption")).to_contain_text("Trash Panda v1 must choose where the wild goes")

    page.goto(version)
    press(page, "Enter it in Class Ladder")
    expect(page.locator("#standings .own")).to_contain_text("Provisional", timeout=120_000)
    expect(page.locator("#standings .own")).to_contain_text("yours")

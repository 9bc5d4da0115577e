import re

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
    page.get_by_role("link", name="Python", exact=True).click()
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
    page.get_by_role("link", name="Python", exact=True).click()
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


def pupil_on_a_ladder(teacher, new_page, username):
    club = teacher.post("clubs/", name="Year 3", visibility="private")["id"]
    ladder = teacher.post(
        "competitions/", club=club, name="Ladder", format="ladder", has_bots=True, daily_games=9000
    )
    teacher.post(f"competitions/{ladder['id']}/start/")
    page = new_page()
    code = teacher.post(f"competitions/{ladder['id']}/code/")["code"]
    page.goto(f"{teacher.url}/join/{code}/")
    press(page, "Make an account")
    sign_up(page, username)
    press(page, "Join")
    press(page, "New bot")
    return page


def enter_and_review(page):
    """Save the bot, let it settle on the ladder, and open its review. Return the ladder's address and the rating."""
    press(page, "Save and try it")
    expect(page.locator("#contests")).to_be_visible(timeout=600_000)
    version = page.url
    press(page, "Enter it in Ladder")
    rating = settled_rating(page, "v1")
    ladder = page.url
    page.goto(version)
    page.locator("#workshop [value=review]").click()
    expect(page.locator("#idea")).to_be_visible(timeout=120_000)
    assert fits_the_screen(page)
    return ladder, rating


def settled_rating(page, version):
    row = page.locator("#standings .own")
    expect(row).to_contain_text(re.compile(rf"{version}.*[1-9],\d{{3}} games", re.DOTALL), timeout=180_000)
    return float(row.locator("strong").inner_text().removesuffix("%"))


def test_a_child_orders_rule_cards_makes_the_reviews_one_change_and_climbs(teacher, new_page):
    page = pupil_on_a_ladder(teacher, new_page, "ada")
    down = page.get_by_role("button", name="Down: Put a wild in the highest position")
    down.click()
    expect(page.locator("#made")).to_contain_text("most cards are left")
    expect(down).to_be_focused()
    ladder, before = enter_and_review(page)

    press(page, "Open the cards")
    card = re.search("“(.*?)” to the top", page.locator("#idea").inner_text())[1]
    page.context.set_offline(True)
    page.get_by_role("button", name=f"Top: {card}").click()
    expect(page.get_by_role("alert")).to_contain_text("nothing has changed")
    page.context.set_offline(False)
    page.get_by_role("button", name=f"Top: {card}").click()
    expect(page.locator(".rule-cards li").first).to_contain_text(card)
    assert fits_the_screen(page)
    press(page, "Save and try it")
    expect(page.locator("#contests")).to_be_visible(timeout=60_000)
    page.goto(ladder)
    assert settled_rating(page, "v2") > before + 10


def test_a_pupil_does_the_same_in_javascript(teacher, new_page):
    page = pupil_on_a_ladder(teacher, new_page, "bao")
    press(page, "JavaScript")
    code = page.get_by_label("Its code")
    last_line = "return view.moves.reduce((a, b) => (view.unseen[a] > view.unseen[b] ? a : b));"
    code.fill(code.input_value().replace("return Math.max(...view.moves);", last_line))
    expect(page.locator(".editor .keyword").first).to_have_text("function")
    ladder, before = enter_and_review(page)
    expect(page.locator(".decision .ringed").first).to_be_visible()
    suggested = page.locator("#idea pre").inner_text()

    press(page, "Try new code on this position")
    press(page, "Run it on this position")
    expect(page.locator("#answer")).to_contain_text("It chose to put the wild")
    code.fill(code.input_value().replace(last_line, f"console.log('trying');\n{suggested}"))
    press(page, "Run it on this position")
    expect(page.locator("#answer .output")).to_have_text("trying")
    press(page, "Save and try it")
    expect(page.locator("#contests")).to_be_visible(timeout=60_000)
    page.goto(ladder)
    assert settled_rating(page, "v2") > before + 3


def test_work_in_the_editor_is_not_lost_or_hidden_without_a_word(teacher, new_page):
    page = pupil_on_a_ladder(teacher, new_page, "cai")
    page.get_by_label("Bot name").fill("Kettle")
    page.wait_for_load_state()
    press(page, "JavaScript")
    expect(page.locator(".editor pre")).to_contain_text("function choose")
    expect(page.get_by_label("Bot name")).to_have_value("Kettle")
    page.get_by_label("Its code").fill("const mine = 1;")
    page.evaluate("() => { window.confirm = () => false; }")
    press(page, "Rule cards")
    expect(page.get_by_label("Its code")).to_have_value("const mine = 1;")

    page.get_by_role("link", name="Bots", exact=True).click()
    expect(page.get_by_role("heading", name="Leaderboard")).to_be_visible()
    page.go_back()
    expect(page.locator(".editor pre")).to_have_text("const mine = 1;")

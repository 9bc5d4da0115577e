from playwright.sync_api import expect

from tests.support.browser import fits_the_screen, press, sign_up


def test_a_pupil_joins_by_code_fixes_a_bot_and_wins(new_site, new_page):
    site = new_site().start()
    teacher = site.api("teacher")
    club = teacher.post("clubs/", name="Year 9", visibility="private")["id"]
    cup = teacher.post(
        "competitions/", club=club, name="Class Cup", format="knockout", has_bots=True, series_games=200
    )["id"]
    teacher.post("entries/", competition=cup, version=teacher.all("bots/")[0]["versions"][0])

    page = new_page()
    page.goto(site.url)
    press(page, "Write a bot")
    press(page, "Join with a code")
    page.get_by_label("Join code").fill(teacher.post(f"competitions/{cup}/code/")["code"].lower())
    press(page, "Find it")
    press(page, "Make an account")
    sign_up(page, "kim")
    press(page, "Join")
    press(page, "New bot")
    page.get_by_label("Bot name").fill("Trash Panda")
    starter = page.get_by_label("or paste it").input_value()
    page.get_by_label("or paste it").fill("def choose(view):\n    return view['mvoes'][0]")
    press(page, "Save and try it")
    expect(page.locator(".fault")).to_contain_text("Line 2: KeyError", timeout=600_000)
    assert fits_the_screen(page)

    press(page, "Edit as a new version")
    page.get_by_label("or paste it").fill(starter)
    press(page, "Save and try it")
    press(page, "Enter it in Class Cup")
    expect(page.locator("#entries")).to_contain_text("Trash Panda v2")
    teacher.post(f"competitions/{cup}/start/")
    expect(page.locator(".champion")).to_contain_text("Trash Panda v2")

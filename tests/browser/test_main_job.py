from playwright.sync_api import expect

from tests.support.browser import fits_the_screen, make_club, press, sign_up

NAMES = ["Ada", "Bao", "Carys", "Dev", "Elsa", "Femi", "Greta", "Hugo"]


def test_organise_score_run_bots_and_follow(new_site, new_page):
    site = new_site().start()
    page, visitor = new_page(), new_page()

    # The printed link leads to the first account and a club, and then works no more.
    link = site.printed(r"(http\S+/welcome/\S+)")
    page.goto(link)
    sign_up(page, "pat")
    make_club(page, "The Crown")
    expect(page.get_by_role("heading", name="The Crown")).to_be_visible()
    assert visitor.goto(link).status == 404

    # Organise.
    press(page, "Add players")
    page.get_by_label("Names").fill("\n".join(f"{name} Surname" for name in NAMES))
    press(page, "Preview")
    expect(page.locator("#order :checked")).to_have_count(0)
    with page.expect_navigation():
        page.locator("#order").get_by_label("Ada").check()
    press(page, "Add 8 players")
    press(page, "Open a season")
    page.get_by_label("Season name").fill("Winter")
    press(page, "Open the season")
    press(page, "Schedule nights")
    press(page, "Continue")
    press(page, "Tick off who came")
    press(page, "Tick everyone")
    page.get_by_label("Hugo").uncheck()
    press(page, "Seat them")
    press(page, "Publish")
    expect(page.locator(".tile.table")).to_have_count(2)
    expect(page.locator(".seat")).to_have_count(7)

    # Score.
    press(page, "Table 1")
    keys = page.locator("#pad .key")
    expect(keys).to_have_count(4)
    winner = keys.nth(1).locator("strong").inner_text()
    for number in range(1, 11):
        expect(keys.nth(1)).to_contain_text(f"{11 - number} card")
        keys.nth(1).click()
        if number == 1:
            keys.nth(0).click()
        press(page, f"Save round {number}")
    expect(page.locator("#sheet tfoot tr").first.locator("td")).to_have_text(["10", "55", "0", "0"])
    expect(page.locator("#sheet tfoot .rank")).to_have_text(["2", "1", "3", "3"])

    press(page, "Correct the sheet")
    for box, mark in zip(page.get_by_label("Line 1,").all(), "132", strict=False):
        box.fill(mark)
    press(page, "Preview")
    expect(page.get_by_role("alert")).to_contain_text("Line 1: Final turns go clockwise")

    # Run bots, while a visitor watches without a reload.
    press(page, "The Crown")
    press(page, "Set up a contest of bots")
    page.get_by_label("Knock-out").check()
    page.get_by_label("Seats at a table").select_option("2")
    page.get_by_label("Name", exact=True).fill("Cup")
    press(page, "Choose the bots")
    for count, bot in enumerate(("random", "random", "greedy", "random"), 1):
        press(page, f"Enter {bot}")
        expect(page.get_by_role("button", name="Withdraw")).to_have_count(count)
    visitor.goto(page.url)
    visitor.evaluate("window.neverReloaded = true")
    press(page, "Start now")
    expect(visitor.locator(".champion")).to_contain_text("greedy")
    assert visitor.evaluate("window.neverReloaded")
    expect(visitor.locator("#bracket .box")).to_have_count(3)
    assert fits_the_screen(visitor)

    # Follow, with no login.
    press(visitor, "The Crown")
    press(visitor, "Winter")
    expect(visitor.locator("#standings tbody tr").first).to_contain_text(winner)
    expect(visitor.get_by_text("Ranked by league points")).to_be_visible()
    visitor.locator("#standings").get_by_role("link", name=winner).click()
    visitor.locator("table a").first.click()
    expect(visitor.locator("#sheet tbody tr")).to_have_count(10)
    expect(visitor.locator("main").get_by_role("button")).to_have_count(0)
    assert fits_the_screen(visitor)


def test_the_api_can_be_browsed(site, new_page):
    page = new_page()
    page.goto(f"{site.url}/api/v1/")
    expect(page.get_by_text("Score the next round").or_(page.locator(".opblock")).first).to_be_visible()

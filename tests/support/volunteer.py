"""A volunteer's first night, in a browser that the launcher has opened."""

from playwright.sync_api import expect

from tests.support.browser import press, tap_and_save

FIRST_NAMES = "Ada Bao Carys Dev Elsa Femi Greta Hugo Isla Jonah Keiko Luca Mina Noor"
FAMILY_NAME = "Zimmerman"


def seat_fourteen(page):
    page.get_by_label("Club name").fill("The Crown")
    press(page, "Make the club")
    press(page, "Add players")
    page.get_by_label("Names").fill("\n".join(f"{name} {FAMILY_NAME}" for name in FIRST_NAMES.split()))
    press(page, "Preview")
    with page.expect_navigation():
        page.locator("#order").get_by_label("Ada").check()
    press(page, "Add 14 players")
    press(page, "Start tonight")
    press(page, "Tick everyone")
    press(page, "Seat them")
    press(page, "Publish")
    expect(page.locator(".seat")).to_have_count(14)


def score_and_close(page):
    """Play two rounds at each table. The first seat clears both."""
    night = page.url
    for number in range(1, page.locator(".tile.table").count() + 1):
        press(page, f"Table {number}")
        for played in (1, 2):
            tap_and_save(page, 1)
            expect(page.locator("#sheet .scored")).to_have_count(played)
        page.goto(night)
    press(page, "Close the night")
    page.get_by_role("button", name="Close the night").click()
    expect(page.locator("#podium")).to_be_visible()

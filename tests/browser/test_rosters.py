"""Importing an awkward file by saying how to read it."""

from openpyxl import Workbook
from playwright.sync_api import expect

from tests.support.browser import fits_the_screen, press, sign_in


def test_an_awkward_workbook_is_imported_by_choosing_its_columns(site, new_page, tmp_path):
    book = Workbook()
    book.active.append(["Opłaty", 20])
    sheet = book.create_sheet("Klasa 4")
    for row in (
        ["Szkoła nr 7"],
        ["Nr", "Nazwisko", "Imię"],
        [1, "Kowalska", "Ola"],
        [2, "Nowak", "Jan"],
        [3, "Zając", "Ewa"],
    ):
        sheet.append(row)
    book.save(tmp_path / "klasa.xlsx")
    page = new_page()
    sign_in(page, site, "pat", site.room)
    page.goto(f"{site.room}/clubs/1/players/add/")
    page.get_by_label("or a file").set_input_files(tmp_path / "klasa.xlsx")
    press(page, "Preview")
    expect(page.get_by_text("several filled sheets")).to_be_visible()
    for label, choice in [
        ("Sheet", "Klasa 4"),
        ("Header", "2"),
        ("Nazwisko", "family_name"),
        ("Imię", "first_name"),
    ]:
        with page.expect_navigation():
            page.locator("#choices").get_by_label(label).select_option(choice)
    expect(page.get_by_label("What the public sees of Ola Kowalska").locator(":checked")).to_have_text(
        "Ola K."
    )
    assert fits_the_screen(page)
    page.get_by_role("checkbox", name="Ewa Zając").uncheck()
    press(page, "Add 2 players")
    expect(page.get_by_text("Added 2 players")).to_be_visible()
    public = [player["public_name"] for player in site.owner.all("players/")]
    assert [name in public for name in ("Ola K.", "Jan N.", "Ewa Z.")] == [True, True, False]


def test_typing_a_walk_in_shows_the_public_name(site, new_page):
    page = new_page()
    sign_in(page, site, "pat", site.room)
    page.goto(f"{site.room}/nights/1/attendance/")
    page.get_by_label("Somebody new").fill("WHITFIELD Oscar")
    expect(page.get_by_text("The public will see “Oscar W.”")).to_be_visible()

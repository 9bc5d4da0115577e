"""A volunteer's whole way, with no terminal: a first night, its results online, and a move to a server."""

import struct
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.support.browser import add_account, fits_the_screen, press, sign_in
from tests.support.openssh import PASSWORD, USERNAME
from tests.support.volunteer import FAMILY_NAME, score_and_close, seat_fourteen


@pytest.fixture
def page(new_page, desktop):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.set_default_timeout(120_000)
    page.goto(desktop.double_click())
    seat_fourteen(page)
    return page


def download(page, button):
    with page.expect_download() as waiting:
        press(page, button)
    return waiting.value.path()


def read_the_rounds(page, front_page):
    """Go from the published front page to a game's rounds. Nothing may be fetched from anywhere else."""
    fetched, failed = [], []
    page.on("request", lambda request: fetched.append(request.url))
    page.on("requestfailed", lambda request: failed.append(request.url))
    page.goto(front_page.as_uri())
    expect(page.locator("#published")).to_contain_text("Published on")
    for link in ("Last time", "By table", "Table 1"):
        page.locator("#last-night").click() if link == "Last time" else press(page, link)
        assert (fits_the_screen(page), FAMILY_NAME in page.content()) == (True, False)
    expect(page.locator("#sheet .scored")).to_have_text(["+10", "+9"])
    assert page.evaluate("getComputedStyle(document.body).fontFamily").startswith("Nunito")
    assert ([url for url in fetched if not url.startswith(("file:", "data:"))], failed) == ([], [])


def test_from_a_double_click_to_published_rounds_and_a_server(
    page, desktop, sshd, new_page, new_site, postgres
):
    night = page.url
    press(page, "The Crown")
    press(page, "Publish the results")
    press(page, "Give an SFTP server")
    for label, text in {
        "Server": "127.0.0.1",
        "Port": sshd.port,
        "Username": USERNAME,
        "Folder": "www",
    }.items():
        page.get_by_label(label, exact=True).fill(str(text))
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    assert fits_the_screen(page)
    press(page, "Test and save")
    expect(page.get_by_text("It works")).to_be_visible()

    page.goto(night)
    score_and_close(page)
    press(page, "Publish")
    page.get_by_text("Nothing is waiting to be sent").wait_for()
    press(page, "Standings")
    standings = page.locator("#standings").inner_text()
    press(page, "The Crown")
    press(page, "Settings")
    club_file = download(page, "Download the club file")
    press(page, "This laptop")
    press(page, "Stop Garbage League")
    page.get_by_text("Garbage League has stopped").wait_for()
    read_the_rounds(new_page(), sshd.home / "www/index.html")

    server = new_site(DATABASE_URL=postgres.new_database()).start("--workers", "0")
    neighbour = add_account(server, "neighbour")
    other = neighbour.post("clubs/", name="The Anchor")["id"]
    neighbour.post(f"clubs/{other}/roster/", text="Olu\nPia")
    before = neighbour.all("players/")
    moving = new_page()
    sign_in(moving, server, "volunteer", server.url)
    moving.goto(f"{server.url}/clubs/new/")
    press(moving, "Import a club")
    moving.get_by_label("Club file").set_input_files(club_file)
    press(moving, "Import it")
    expect(moving.get_by_text("The Crown is here, and you are its owner")).to_be_visible()
    press(moving, "Standings")
    assert moving.locator("#standings").inner_text() == standings
    assert neighbour.all("players/") == before
    assert neighbour.post("clubs/", name="A third")["id"] == other + 2


def test_a_folder_a_zip_and_a_picture(page, new_page, tmp_path):
    score_and_close(page)
    night = page.url
    press(page, "Publish")
    with ZipFile(download(page, "Download a zip")) as archive:
        archive.extractall(tmp_path / "unzipped")
    read_the_rounds(new_page(), tmp_path / "unzipped/index.html")

    press(page, "Choose a folder")
    page.get_by_label("type a path").fill(str(tmp_path))
    press(page, "Open")
    page.get_by_label("new folder").fill("synced")
    press(page, "Make it")
    press(page, "Use this folder")
    page.get_by_text("Nothing is waiting to be sent").wait_for()
    assert fits_the_screen(page)
    read_the_rounds(new_page(), tmp_path / "synced/index.html")

    page.goto(night)
    press(page, "Share the results")
    picture = download(page, "Save the picture").read_bytes()
    width, height = struct.unpack(">II", picture[16:24])
    assert (picture[1:4], width, 700 < height < 1400) == (b"PNG", 1080, True)
    press(page, "Copy")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    lines = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert (lines[0].startswith("The Crown: "), lines[1].startswith("1. "), len(lines)) == (True, True, 12)
    assert fits_the_screen(page)

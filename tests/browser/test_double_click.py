"""The launcher and This laptop, as a volunteer meets them."""

import signal
import socket
from zipfile import ZipFile

import psutil
import pytest
import requests
from playwright.sync_api import expect

from league.hosting.laptop.records import Choices
from tests.support.browser import fits_the_screen, press
from tests.support.servers import listening, wait_for

# All of 127.0.0.0/8 is loopback, but only a site that listens on every address answers at this one.
ACROSS_THE_ROOM = "127.0.0.2"


@pytest.fixture
def page(new_page):
    page = new_page()
    page.set_default_timeout(120_000)
    return page


def start_a_club(page, desktop):
    page.goto(desktop.double_click())
    page.get_by_label("Club name").fill("The Crown")
    press(page, "Make the club")
    page.get_by_text("For the organiser").wait_for()


def stop(page, desktop):
    press(page, "This laptop")
    press(page, "Stop Garbage League")
    page.get_by_text("Garbage League has stopped").wait_for()
    assert [launcher.wait(60) for launcher in desktop.launchers] == [0] * len(desktop.launchers)


def test_it_opens_signed_in_however_often_it_is_started(desktop, page, new_page):
    impatient = [desktop.double_click(), desktop.double_click()]
    for address in impatient:
        page.goto(address)
        page.get_by_label("Club name").wait_for()
    page.get_by_label("Club name").fill("The Crown")
    press(page, "Make the club")
    another_browser = new_page()
    another_browser.goto(desktop.double_click())
    expect(another_browser.get_by_text("For the organiser")).to_be_visible()
    assert desktop.site.output.count("Starting Garbage League") == 1
    stop(page, desktop)
    assert not listening(desktop.port)

    page.context.clear_cookies()
    page.goto(desktop.double_click())
    page.get_by_text("For the organiser").wait_for()


def test_phones_are_let_in_seen_and_cut_off(desktop, page):
    start_a_club(page, desktop)
    press(page, "This laptop")
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection((ACROSS_THE_ROOM, desktop.port))
    press(page, "Let phones in")
    expect(page.get_by_role("button", name="Keep phones out")).to_be_visible()
    assert fits_the_screen(page)
    has_network = page.locator("#address").count() == 1
    expect(page.get_by_text("No phone has got through" if has_network else "on no network")).to_be_visible()
    with socket.create_connection((ACROSS_THE_ROOM, desktop.port), timeout=30) as phone:
        phone.sendall(b"HEAD /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert phone.recv(9999).startswith(b"HTTP/1.1 200")
        if has_network:
            expect(page.get_by_text("A phone has got through")).to_be_visible()
        press(page, "Keep phones out")
        expect(page.get_by_text("kept out")).to_be_visible()
        assert phone.recv(9999) == b""
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection((ACROSS_THE_ROOM, desktop.port))

    press(page, "Let phones in")
    stop(page, desktop)
    page.goto(desktop.double_click())
    press(page, "This laptop")
    expect(page.get_by_role("button", name="Keep phones out")).to_be_visible()


def test_a_backup_goes_to_a_stick_and_comes_back_on_a_new_laptop(desktop, page, tmp_path):
    start_a_club(page, desktop)
    press(page, "This laptop")
    press(page, "Choose a second folder")
    page.get_by_label("type a path").fill(str(tmp_path))
    press(page, "Open")
    page.get_by_label("new folder").fill("stick")
    press(page, "Make it")
    assert fits_the_screen(page)
    press(page, "Use this folder")
    stop(page, desktop)
    good = max((tmp_path / "stick").iterdir())
    damaged = tmp_path / "damaged.zip"
    with ZipFile(good) as source, ZipFile(damaged, "w") as copy:
        copy.writestr("manifest.json", source.read("manifest.json"))
    key = (desktop.data / "secret-key").read_text()

    desktop.data.rename(tmp_path / "the lost laptop")
    desktop.site.copy_migrated_database()
    Choices(port=desktop.port).save(desktop.data)
    page.goto(desktop.double_click())
    for file, outcome in [(damaged, "The backup was not restored"), (good, "The backup is restored")]:
        press(page, "This laptop")
        press(page, "Restore a backup")
        page.get_by_label("type a path").fill(str(file.parent))
        press(page, "Open")
        press(page, file.name)
        expect(page.get_by_text("1 club, 0 players")).to_be_visible()
        press(page, "Replace everything")
        page.get_by_text(outcome).wait_for()
    page.goto(desktop.site.url)
    expect(page.get_by_role("link", name="The Crown")).to_be_visible()
    assert (desktop.data / "secret-key").read_text() == key
    stop(page, desktop)


def test_a_port_in_use_is_explained_and_another_can_be_taken(desktop, page):
    with socket.create_server(("127.0.0.1", desktop.port)):
        page.goto(desktop.double_click())
        page.get_by_role("heading", name=f"Port {desktop.port} is in use").wait_for()
        expect(page.get_by_role("alert")).to_contain_text(f"“{psutil.Process().name()}”")
        assert fits_the_screen(page)
        press(page, "from now on")
        page.get_by_label("Club name").wait_for()
    assert f":{Choices.load(desktop.data).port}/" in page.url
    assert len(desktop.addresses) == 1


def test_a_failure_to_start_is_explained_and_can_be_tried_again(desktop, page):
    (desktop.data / "league.sqlite3").write_bytes(b"<b>not a database</b>" * 100)
    page.goto(desktop.double_click())
    page.get_by_text("The database is damaged").wait_for()
    (desktop.data / "league.sqlite3").unlink()
    desktop.site.copy_migrated_database()
    press(page, "Try again")
    page.get_by_label("Club name").wait_for()


def test_a_data_folder_that_cannot_be_made_is_explained(desktop, page):
    desktop.site.env["GARBAGE_DATA_DIR"] = str(desktop.data / "laptop.json/inside")
    page.goto(desktop.double_click())
    page.get_by_text("Cannot make").wait_for()


def test_a_site_that_dies_is_explained_in_a_new_tab(desktop, page):
    start_a_club(page, desktop)
    page.goto("about:blank")
    [serve] = psutil.Process(desktop.launchers[0].pid).children()
    serve.kill()
    page.goto(wait_for(lambda: desktop.addresses[1:])[0])
    press(page, "Try again")
    page.get_by_text("For the organiser").wait_for()


def test_closing_the_launchers_window_stops_the_site_with_a_backup(desktop, page):
    start_a_club(page, desktop)
    status_page = desktop.addresses[0]
    assert requests.get(status_page.rsplit("/", 2)[0] + "/").status_code == 404
    before = set((desktop.data / "backups").glob("*.zip"))
    desktop.launchers[0].send_signal(signal.SIGHUP)
    assert desktop.launchers[0].wait(60) == 0
    assert not listening(desktop.port)
    assert set((desktop.data / "backups").glob("*.zip")) > before

"""The installer, from a first night to an upgrade and an uninstall."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from zipfile import ZipFile

from playwright.sync_api import expect, sync_playwright

from league.hosting.laptop.records import Choices
from tests.support.browser import press
from tests.support.laptop import pretend_browser
from tests.support.published import faults_in, files_in
from tests.support.servers import free_port, wait_for
from tests.support.volunteer import score_and_close, seat_fourteen
from tests.wine import commands


class Windows:
    def __init__(self, work, installer):
        self.drive = work / "prefix/drive_c"
        [user] = [each for each in (self.drive / "users").iterdir() if each.name != "Public"]
        self.program = user / "AppData/Local/Programs/Garbage League"
        self.data = user / "AppData/Local/garbage-league"
        self.menu_entry = user / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Garbage League.lnk"
        self._installer = installer
        # Wine opens an address with the first xdg-open on the PATH.
        self._opened = pretend_browser(work, "xdg-open")
        self._env = os.environ | {"PATH": f"{work}:{os.environ['PATH']}", "GARBAGE_LOCAL_NAME": "false"}

    def _run(self, *command):
        return subprocess.run(["wine", *command], env=self._env, stderr=subprocess.DEVNULL).returncode

    def install(self):
        return self._run(self._installer, "/S")

    def uninstall(self):
        self._run(self.program / "uninstall.exe", "/S")
        wait_for(lambda: not self.program.exists())

    def start_from_the_menu(self, page):
        self._opened.write_text("")
        self._run("start", "/unix", self.menu_entry)
        page.goto(wait_for(lambda: self._opened.read_text().strip()))


def stop(page):
    press(page, "This laptop")
    press(page, "Stop Garbage League")
    page.get_by_text("Garbage League has stopped").wait_for()
    subprocess.run(["wineserver", "--wait"], check=True, timeout=120)


def standings(page):
    press(page, "Standings")
    expect(page.locator("#standings tbody tr:not(.remarks)")).to_have_count(14)
    return page.locator("#standings").inner_text()


def publish_and_download(windows, page):
    press(page, "The Crown")
    press(page, "Publish the results")
    with page.expect_download() as download:
        press(page, "Download a zip")
    assert "tables/1.html" in ZipFile(download.value.path()).namelist()
    (windows.drive / "Results").mkdir()
    press(page, "Choose a folder")
    page.get_by_label("type a path").fill(r"C:\Results")
    press(page, "Open")
    press(page, "Use this folder")
    page.get_by_text("Nothing is waiting to be sent").wait_for()
    assert faults_in(files_in(windows.drive / "Results")) == []
    assert "+10" in (windows.drive / "Results/tables/1.html").read_text()
    press(page, "The Crown")
    press(page, "Settings")
    with page.expect_download() as download:
        press(page, "Download the club file")
    assert "rounds.jsonl" in ZipFile(download.value.path()).namelist()
    print("It published a zip and a folder, and gave its club file.")


def read_in_french(page):
    press(page, "Français")
    page.get_by_role("link", name="Classement", exact=True).wait_for()
    press(page, "English")
    page.get_by_role("link", name="Standings", exact=True).wait_for()
    print("It spoke French.")


def use(windows, page):
    began = time.monotonic()
    assert windows.install() == 0
    print(f"It installed in {time.monotonic() - began:.0f} s.")
    windows.data.mkdir()
    Choices(port=free_port()).save(windows.data)
    began = time.monotonic()
    windows.start_from_the_menu(page)
    seat_fourteen(page)
    print(f"From the Start menu to a seated night took {time.monotonic() - began:.0f} s.")
    score_and_close(page)
    scored = standings(page)
    windows.start_from_the_menu(page)
    assert standings(page) == scored
    assert windows.install() != 0
    assert standings(page) == scored
    print("A night was scored. A second start opened the same site, and the installer left it alone.")
    read_in_french(page)
    publish_and_download(windows, page)

    press(page, "This laptop")
    press(page, "Let phones in")
    press(page, "Keep phones out")
    press(page, "Restore a backup")
    page.locator("#backups a").first.click()
    press(page, "Replace everything")
    page.get_by_text("The backup is restored").wait_for()
    stop(page)
    print("Phones were let in and kept out, a backup was restored, and it stopped.")

    left_over = windows.program / "python/Lib/site-packages/league/of_an_earlier_release.py"
    left_over.touch()
    assert (windows.install(), left_over.exists()) == (0, False)
    windows.start_from_the_menu(page)
    assert standings(page) == scored
    stop(page)
    windows.uninstall()
    assert not windows.menu_entry.exists()
    assert windows.install() == 0
    windows.start_from_the_menu(page)
    assert standings(page) == scored
    stop(page)
    print("The standings outlived a restart, an upgrade and an uninstall.")


def main(work, installer):
    windows = Windows(work, installer)
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(300_000)
        page.on("dialog", lambda dialog: dialog.accept())
        use(windows, page)
    commands.check(work, windows.program)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))

import os
import sqlite3
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.wifi import Wifi
from tests.support.browser import NAMES, add_account
from tests.support.servers import Site, program

PHONE = {"width": 390, "height": 844}
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# A name other than localhost, so that pages are not in a secure context, as on a laptop in a pub.
_ROOM = "--host-resolver-rules=MAP laptop.test 127.0.0.1"

expect.set_options(timeout=30_000)


# Not for the whole session: Django refuses database calls while Playwright's event loop runs.
@pytest.fixture(scope="package")
def browser():
    path = os.environ.get("CHROMIUM") or program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=[*_QUIET, _ROOM])
        yield browser
        browser.close()


@pytest.fixture
def new_page(browser):
    """Opens a page on a phone of its own. A script error, or a breach of the security policy, fails the test."""
    contexts, errors = [], []

    def new(**options):
        contexts.append(browser.new_context(**{"viewport": PHONE, **options}))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda said: "Content Security Policy" in said.text and errors.append(said.text))
        page.on("dialog", lambda dialog: dialog.accept())
        return page

    yield new
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture(scope="session")
def shared_site(tmp_path_factory):
    """Starting a site takes longer than most tests, so they share one. Its only account is pat's."""
    site = Site(tmp_path_factory.mktemp("shared"), GARBAGE_ALLOWED_HOSTS="laptop.test,127.0.0.1")
    site.start("--workers", "0")
    try:
        site.room = site.url.replace("127.0.0.1", "laptop.test")
        site.owner = add_account(site, "pat")
        with closing(sqlite3.connect(":memory:")) as site.snapshot:
            with closing(_database_of(site)) as database:
                database.backup(site.snapshot)
            yield site
    finally:
        site.stop()


def _database_of(site):
    return sqlite3.connect(site.folder / "data/league.sqlite3", timeout=30)


@pytest.fixture
def site(shared_site):
    """Put the shared site's database back and make a new club, so that every test's ids start from 1.

    Nothing that the site has cached can reach the next test, since its caches are keyed by random revisions.
    """
    site, api = shared_site, shared_site.owner
    if site.process.poll() is not None:
        # A test that restarts the site has failed halfway.
        site.start("--workers", "0", port=urlsplit(site.url).port)
    with closing(_database_of(site)) as database:
        site.snapshot.backup(database)
    club = api.post("clubs/", name="The Crown", visibility="listed", name_order="first_name_first")["id"]
    api.post(f"clubs/{club}/roster/", text="\n".join(NAMES))
    season = api.post("competitions/", club=club, name="Winter", format="season")["id"]
    api.post("nights/weekly/", competition=season, date="2027-01-05", time="19:30", weeks=3)
    return site


@pytest.fixture
def wifi(site):
    wifi = Wifi(site)
    yield wifi
    wifi.close()

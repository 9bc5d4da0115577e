"""What a person does in a browser."""

from tests.support.servers import Api

PASSWORD = "three blind mice"
_LONGEST_POLL_MS = 10_000
_ADD_ACCOUNT = """
from django.test import Client
from league.clubs.accounts import create_token
from league.clubs.models import User
user, _ = User.objects.get_or_create(username={username!r})
user.set_password({password!r})
user.save()
client = Client()
client.force_login(user)
print(create_token(user, "tests"), client.cookies["sessionid"].value)
"""
_sessions = {}


def press(page, name):
    """Press the button or follow the link with this name."""
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def sign_up(page, username):
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(PASSWORD)
    page.locator("main form button").click()


def make_club(page, name):
    page.get_by_label("Club name").fill(name)
    page.get_by_label("Listed").first.check()
    press(page, "Make the club")


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def add_account(site, username):
    """Make an account if need be, and return its API client. One process also gets it ready for `sign_in`."""
    token, session = site.shell(_ADD_ACCOUNT.format(username=username, password=PASSWORD)).split()
    _sessions[site, username] = session
    return Api(site.url, token)


def sign_in(page, site, username, url):
    """Give the browser a session's cookie, which is much quicker than the form."""
    if (site, username) not in _sessions:
        add_account(site, username)
    page.context.add_cookies([{"name": "sessionid", "value": _sessions[site, username], "url": url}])


def sign_in_by_form(page, username, url):
    page.goto(f"{url}/accounts/login/")
    page.get_by_label("Login").fill(username)
    page.get_by_label("Password").fill(PASSWORD)
    page.locator("main form button").click()


def skip_to_next_poll(*pages):
    """Save a wait for a timer. Each page needs `clock.install()` before it is opened."""
    for page in pages:
        page.clock.fast_forward(_LONGEST_POLL_MS)


def tap_and_save(pad, *seats):
    for seat in seats:
        pad.locator("#pad-keys .key").nth(seat - 1).click()
    pad.locator("#pad-save").click()


def link_of(site, table):
    return f"{site.room}/pad/#{site.owner.get(f'tables/{table}/link/')['key']}"


def saved_rounds(site, table):
    return [row["cleared"] for row in site.owner.get(f"tables/{table}/")["sheet"]["rounds"]]


NAMES = [f"{letter}{ending} Surname" for letter in "ABCDEFGHJKLMN" for ending in ("da", "ena")]

"""What a person does in a browser."""


def press(page, name):
    """Press the button or follow the link with this name."""
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def sign_up(page, username):
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill("three blind mice")
    page.locator("main form button").click()


def make_club(page, name):
    page.get_by_label("Club name").fill(name)
    page.get_by_label("Listed").first.check()
    press(page, "Make the club")


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def sign_in(page, site, username, url):
    script = (
        f"user = User.objects.get(username={username!r}); user.set_password('three blind mice'); user.save()"
    )
    site.run("shell", "-c", script)
    page.goto(f"{url}/accounts/login/")
    page.get_by_label("Login").fill(username)
    page.get_by_label("Password").fill("three blind mice")
    page.locator("main form button").click()


def tap_and_save(pad, *seats):
    for seat in seats:
        pad.locator("#pad-keys .key").nth(seat - 1).click()
    pad.locator("#pad-save").click()


def link_of(site, table):
    return f"{site.room}/pad/#{site.owner.get(f'tables/{table}/link/')['key']}"


def saved_rounds(site, table):
    return [row["cleared"] for row in site.owner.get(f"tables/{table}/")["sheet"]["rounds"]]


NAMES = [f"{letter}{ending} Surname" for letter in "ABCDEFGHJKLMN" for ending in ("da", "ena")]

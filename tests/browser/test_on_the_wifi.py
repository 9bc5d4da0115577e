"""Phones that reach a laptop over plain HTTP, and what happens when its address changes."""

from playwright.sync_api import expect

from tests.support.browser import fits_the_screen, link_of, press, saved_rounds, sign_in_by_form, tap_and_save

# The site takes a request that has come through a proxy for one from another machine.
FROM_A_PHONE = {"extra_http_headers": {"X-Forwarded-For": "192.168.1.9"}}


def seat_a_table(site):
    ids = [player["id"] for player in site.owner.all("players/")]
    site.owner.call("PUT", "nights/1/draft/", tables=[ids[:4]])
    site.owner.post("sittings/", night=1)


def test_the_organisers_password_never_leaves_their_phone_and_a_code_signs_it_in(site, new_page):
    laptop, phone = new_page(), new_page(**FROM_A_PHONE)
    posts = []
    phone.on("request", lambda request: request.post_data and posts.append(request.post_data))
    sign_in_by_form(phone, "pat", site.room)
    assert "site made for you" in phone.get_by_label("Password").get_attribute("title")
    assert (phone.locator("input:invalid").count(), posts) == (1, [])

    sign_in_by_form(laptop, "pat", site.url)
    press(laptop, "Account")
    press(laptop, "Sign in a phone")
    assert fits_the_screen(laptop)
    phone.goto(laptop.locator(".qr").get_attribute("data-address"))
    press(phone, "Sign in as pat")
    expect(phone.get_by_text("For the organiser")).to_be_visible()

    press(laptop, "See what is signed in")
    press(laptop, "End it")
    expect(laptop.get_by_text("pat is signed out")).to_be_visible()
    phone.reload()
    expect(phone.get_by_role("link", name="Sign in")).to_be_visible()


def test_a_deputy_gets_in_with_a_password_that_the_site_makes(site, new_page):
    phone, next_week = new_page(**FROM_A_PHONE), new_page(**FROM_A_PHONE)
    phone.goto(site.owner.post("clubs/1/invitations/")["url"])
    press(phone, "Make an account")
    phone.get_by_label("Username").fill("dee")
    password = phone.locator("#made-password").inner_text()
    assert fits_the_screen(phone)
    press(phone, "Sign up")
    press(phone, "Become a deputy")
    expect(phone.get_by_text("For the organiser")).to_be_visible()

    next_week.goto(f"{site.room}/accounts/login/?next=/clubs/1/share/")
    next_week.get_by_label("Login").fill("dee")
    next_week.get_by_label("Password").fill(password.upper())
    next_week.locator("main form button").click()
    press(next_week, "Leave this club")
    expect(next_week.get_by_text("You are no longer a deputy of The Crown")).to_be_visible()


def test_waiting_rounds_can_be_read_out_or_taken_to_the_new_address(site, wifi, new_page):
    seat_a_table(site)
    pad = new_page()
    pad.goto(wifi.to(link_of(site, 1)))
    tap_and_save(pad, 1)
    expect(pad.locator("#pad-status")).to_have_text("All saved")
    wifi.cut()
    tap_and_save(pad, 2)
    tap_and_save(pad, 3)
    pad.get_by_text("Still no connection?").click()
    expect(pad.locator("#pad-unsent li")).to_contain_text(["Line 2 of the sheet", "Line 3 of the sheet"])
    assert fits_the_screen(pad)
    pad.get_by_label("type the new one").fill(site.url.removeprefix("http://"))
    press(pad, "Go there with these rounds")
    pad.wait_for_url(link_of(site, 1).replace(site.room, site.url))
    expect(pad.locator("#pad-status")).to_have_text("All saved")
    assert saved_rounds(site, 1) == [[1], [2], [3]]

    # The old address still has its copies, and sends them if it ever works again.
    wifi.restore()
    pad.goto(wifi.to(link_of(site, 1)))
    expect(pad.locator("#pad-status")).to_have_text("All saved")
    assert saved_rounds(site, 1) == [[1], [2], [3]]

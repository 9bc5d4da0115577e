"""A night at phone size, over plain HTTP on a name that is not localhost, and a correction weeks later."""

from playwright.sync_api import expect

from tests.support.browser import (
    NAMES,
    fits_the_screen,
    link_of,
    press,
    saved_rounds,
    sign_in,
    sign_in_by_form,
    tap_and_save,
)


def box(page, line, seat):
    return page.locator("#entry-grid tbody tr").nth(line - 1).get_by_role("textbox").nth(seat - 1)


def test_a_messy_night(site, wifi, new_page):
    page, wall = new_page(), new_page(viewport={"width": 1280, "height": 720})
    sign_in_by_form(page, "pat", site.room)
    wall.goto(f"{site.room}/nights/1/projector/")

    # 23 of 26 turn up, and a walk-in. Two people are swapped before the seating is published.
    page.goto(f"{site.room}/nights/1/")
    press(page, "Tick off who came")
    press(page, "Tick everyone")
    for name in NAMES[:3]:
        page.get_by_label(name).uncheck()
    page.get_by_label("Somebody new").fill("Walt Walker")
    press(page, "Add")
    expect(page.locator("#ticked")).to_have_text("24 here")
    press(page, "Seat them")
    expect(page.locator("#summary")).to_contain_text("6 tables, which need 6 decks")
    people = page.locator(".draft .choice")
    moved = people.nth(4).inner_text()
    people.nth(0).click()
    people.nth(4).click()
    press(page, "Swap")
    expect(people.nth(0)).to_have_text(moved)
    assert fits_the_screen(page)
    expect(wall.locator("#seating")).to_have_count(0)
    press(page, "Publish")
    expect(wall.locator("#seating li")).to_have_count(24)
    assert wall.evaluate("document.documentElement.scrollHeight <= innerHeight")

    press(page, "Print sheets and codes")
    expect(page.get_by_alt_text("QR code")).to_have_count(6)
    for paper in ("A4", "Letter"):
        assert page.pdf(format=paper, margin={"top": "1cm", "bottom": "1cm"}).count(b"/Type /Page\n") == 6

    page.go_back()
    # A round is two taps.
    pad, other = new_page(), new_page()
    link = wifi.to(link_of(site, 1))
    pad.goto(link)
    other.goto(link_of(site, 1))
    assert not pad.evaluate("isSecureContext")
    tap_and_save(pad, 2)
    expect(pad.locator("#pad-status")).to_have_text("All saved")
    expect(page.locator(".tile").first).to_contain_text("Round 2 of 10")
    expect(other.locator("#pad-prompt")).to_contain_text("Round 2")

    # The wifi drops. Scoring goes on, and the page is closed and opened again.
    phone = pad.context
    wifi.cut()
    tap_and_save(pad, 3, 2, 4)
    press(pad, "Blocked deal")
    tap_and_save(pad, 1)
    press(pad, "Undo")
    tap_and_save(pad, 2)
    pad.close()
    pad = phone.new_page()
    pad.on("dialog", lambda dialog: dialog.accept())
    pad.goto(link)
    expect(pad.locator("#pad-status")).to_contain_text("5 waiting")
    expect(pad.locator("#pad-rounds .tag")).to_have_text(["Waiting"] * 3 + ["Saved"])
    forecast = pad.locator("#pad-round").inner_text()
    assert saved_rounds(site, 1) == [[2]]
    assert fits_the_screen(pad)
    pad.close()
    wifi.restore()
    pad = phone.new_page()
    pad.goto(link)
    expect(pad.locator("#pad-status")).to_have_text("All saved")
    assert saved_rounds(site, 1) == [[2], [3, 4, 2], [], [2]]
    assert pad.locator("#pad-round").inner_text() == forecast

    # Two phones disagree about round 4.
    expect(other.locator("#pad-prompt")).to_contain_text("Round 4")
    phone.set_offline(True)
    tap_and_save(pad, 1)
    tap_and_save(pad, 3)
    tap_and_save(other, 3)
    expect(other.locator("#pad-rounds .tag")).to_have_text(["Saved"] * 5)
    phone.set_offline(False)
    for each in (pad, other):
        expect(each.locator(".conflict")).to_contain_text("disagree about round 4")
    assert saved_rounds(site, 1)[-1] == [3]
    other.locator(".conflict button").last.click()
    expect(pad.locator(".conflict")).to_have_count(0)
    assert saved_rounds(site, 1)[-1] == [1]
    expect(pad.get_by_text("It follows a disputed round")).to_be_visible()
    pad.on("dialog", lambda dialog: dialog.accept())
    press(pad, "Discard it")
    expect(pad.locator("#pad-status")).to_have_text("All saved")

    # A latecomer and a leaver.
    page.goto(f"{site.room}/nights/1/")
    press(page, "Latecomer")
    page.get_by_label("Who?").select_option(NAMES[0])
    page.get_by_label("Where?").select_option("1")
    press(page, "Seat them")
    expect(pad.locator("#pad-keys .key").nth(4)).to_contain_text("Ada S.10 cards")
    page.goto(f"{site.room}/tables/1/")
    press(page, "Leaver or substitute")
    page.get_by_role("button", name="Leaves").nth(1).click()
    expect(pad.locator("#pad-keys .key")).to_have_count(4)

    # One table kept to paper.
    page.goto(f"{site.room}/tables/2/")
    press(page, "Type in or correct the sheet")
    for line, cleared in enumerate([[1], [2, 3], [], [4, 1], [1], [2], [3], [4], [1], [2], [3]], 1):
        for seat in cleared:
            box(page, line, seat).click()
    page.get_by_label("Line 3 was blocked").check()
    expect(box(page, 4, 1)).to_have_value("2")
    assert fits_the_screen(page)
    press(page, "Preview")
    press(page, "Save")
    expect(page.locator("#sheet tfoot tr").first.locator("td")).to_have_text(["34", "27", "27", "19"])

    # Last round, and closing time.
    page.goto(f"{site.room}/nights/1/")
    press(page, "Call last round")
    expect(pad.get_by_text("Last round!")).to_be_visible()
    tap_and_save(pad, 4)
    expect(other.get_by_text("The game is over.")).to_be_visible()
    press(page, "Close the night")
    expect(page.get_by_label("Do not count it")).to_have_count(4)
    press(page, "Close the night")
    expect(page.locator("#standings tbody tr").first).to_contain_text("34")
    expect(pad.get_by_text("This link has expired")).to_be_visible()


def test_a_wrong_round_is_corrected_two_weeks_later(site, new_page):
    api = site.owner
    players = [player["id"] for player in api.all("players/")[:3]]
    for night, rounds in [(1, [[1], [], *[[1]] * 4, *[[2]] * 5]), (2, [[3]] * 2), (3, [[3]])]:
        api.call("PUT", f"nights/{night}/draft/", tables=[players])
        api.post("sittings/", night=night)
        api.call("PUT", f"tables/{night}/sheet/", rounds=rounds)
        api.post(f"nights/{night}/close/", score=[night])

    page = new_page()
    sign_in(page, site, "pat", site.url)
    page.goto(f"{site.url}/tables/1/")
    press(page, "Correct the sheet")
    page.get_by_label("Line 2 was blocked").uncheck()
    box(page, 2, 3).fill("1")
    press(page, "Preview")
    expect(page.get_by_role("alert")).to_contain_text("line 11 no longer fits")
    page.get_by_label("Leave them out").check()
    press(page, "Preview")
    expect(page.locator("#sheet tfoot")).to_contain_text("34was 40")
    expect(page.locator("#moves")).to_contain_text("125 → 150")
    assert fits_the_screen(page)
    assert saved_rounds(site, 1)[1] == []
    page.get_by_label("Reason").fill("The paper sheet says so")
    press(page, "Save")
    expect(page.get_by_text("The paper sheet says so")).to_be_visible()

    visitor = new_page()
    visitor.goto(f"{site.url}/tables/1/")
    expect(visitor.get_by_text("Corrected")).to_be_visible()
    expect(visitor.get_by_text("The paper sheet says so")).to_have_count(0)
    rows = api.all("competitions/1/standings/")
    assert [(row["score"], row["tournament_points"]) for row in rows] == [(200, 39), (150, 40), (100, 34)]


def test_enter_neither_redraws_a_draft_nor_sends_a_latecomer_home(site, new_page):
    api, page = site.owner, new_page()
    players = [player["id"] for player in api.all("players/")]
    draft = api.call("PUT", "nights/1/draft/", tables=[players[:4]])
    sign_in(page, site, "pat", site.url)
    page.goto(f"{site.url}/nights/1/draft/")
    page.locator(".draft input").first.press("Enter")
    press(page, "Publish")
    expect(page.locator(".tile.table")).to_have_count(1)
    assert [seat["player"] for seat in api.get("tables/1/")["seats"]] == draft["tables"][0]

    api.post("nights/1/latecomer/", player=players[4], first_round=2)
    page.goto(f"{site.url}/tables/1/people/")
    page.get_by_label("Joined for round").fill("3")
    page.get_by_label("Joined for round").press("Enter")
    expect(page.locator("#seats")).to_contain_text("joined for round 3")
    assert api.get("tables/1/")["seats"][4]["left_after"] is None

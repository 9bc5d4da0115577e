"""The organiser's pages on a bad night."""

import pytest

from league.competitions.nights.attendance import change_attendance
from league.competitions.nights.drafts import draft_of, draw_draft, set_draft
from league.competitions.scoring.endings import stop_game
from league.competitions.setup.settings import update_competition
from tests.support.api import call
from tests.support.tables import everything_but


@pytest.fixture
def page(client, owner):
    client.force_login(owner)
    return client


def test_publishing_asks_about_anyone_ticked_since_the_draw(page, owner, night, walk_in):
    draft = draw_draft(owner, night)
    change_attendance(owner, night, arrived=[walk_in.pk])
    url = f"/nights/{night.pk}/draft/"
    page.post(url, {"revision": draft.revision, "swap": "", "player": draft.players[:2]})
    form = {"revision": draft_of(night).revision, "publish": ""}
    assert ("not in this draft: Zed" in page.post(url, form).text, night.sittings.count()) == (True, 0)
    page.post(url, form | {"unseated": "sit_out"})
    assert night.sittings.get().sitting_out.get().name == "Zed"


@pytest.mark.parametrize("button", ["seat", "by_hand"])
def test_a_draft_is_replaced_only_after_asking(page, owner, night, button):
    revision = draw_draft(owner, night).revision
    url = f"/nights/{night.pk}/attendance/"
    assert "already a draft" in page.post(url, {button: ""}).text
    page.post(url, {button: "", "draft": "keep"})
    assert draft_of(night).revision == revision
    page.post(url, {button: "", "draft": "replace"})
    assert draft_of(night).revision != revision


def test_a_team_draft_shows_who_partners_whom(page, owner, season, night, players):
    update_competition(owner, season, preset="team")
    set_draft(owner, night, [[player.pk for player in players[:4]]])
    assert 'Ada<small class="muted">partners Carys' in page.get(f"/nights/{night.pk}/draft/").text


def test_a_second_tap_on_a_walk_in_adds_nobody_and_moves_nobody(page, club, night, tonight, table):
    for url, form in [
        (f"/nights/{night.pk}/attendance/", {"walk_in": "Xia", "add": ""}),
        (f"/nights/{night.pk}/latecomer/", {"walk_in": "Yan"}),
        (f"/tables/{table.pk}/people/", {"walk_in": "Zed", "seat": 1}),
    ]:
        page.post(url, form)
        before = everything_but()
        assert page.post(url, form).status_code == 302
        assert (club.players.filter(name=form["walk_in"]).count(), everything_but()) == (1, before)


def test_a_walk_in_between_sittings_is_kept_for_the_next(page, owner, night, sitting):
    for table in sitting.tables.all():
        stop_game(owner, table)
    shown = page.post(f"/nights/{night.pk}/latecomer/", {"walk_in": "Zed"}, follow=True)
    assert "Zed is ticked off for the next game" in shown.text
    assert night.attendance.filter(name="Zed").exists()


def test_moving_someone_says_that_their_old_sheet_needs_reprinting(page, night, tonight, sitting, table):
    form = {"player": table.seats.first().entry.player_id, "table": sitting.tables.last().pk}
    assert "print it again" in page.post(f"/nights/{night.pk}/latecomer/", form, follow=True).text


def test_the_same_weeks_at_another_hour_are_asked_about(page, season, night):
    url = f"/competitions/{season.pk}/nights/weekly/?date=2027-01-05&time=20:00&weeks=2"
    form = {"on_1": "on", "date_1": "2027-01-05", "on_2": "on", "date_2": "2027-01-12"}
    assert ("already a night" in page.post(url, form).text, season.nights.count()) == (True, 1)
    page.post(url, form | {"same_day": "move"})
    assert [f"{each.date.day} {each.time:%H}" for each in season.nights.all()] == ["5 20", "12 20"]


def test_the_api_publishes_as_drafted_and_says_who_is_left_out(api, owner, night, walk_in):
    draw_draft(owner, night)
    change_attendance(owner, night, arrived=[walk_in.pk])
    assert call(api, "post", "sittings/", 201, night=night.pk)["left_out"] == [walk_in.pk]

"""Which night is tonight, and moving, cancelling and closing one."""

import datetime as dt

import pytest

from league.competitions.models import Night
from league.competitions.nights.closing import close_night
from league.competitions.nights.drafts import draw_draft, set_draft
from league.competitions.nights.publishing import publish
from league.competitions.nights.schedule import schedule_night
from league.competitions.setup.tonight import start_tonight
from league.competitions.standings.happening import night_under_way
from tests.support.api import call, pad_of
from tests.support.tables import score, totals


@pytest.fixture
def clock(monkeypatch):
    """Sets the time, on a day of January 2027. The club is on UTC then."""

    def set_to(day, hour, minute=0):
        now = dt.datetime(2027, 1, day, hour, minute, tzinfo=dt.UTC)
        monkeypatch.setattr("django.utils.timezone.now", lambda: now)

    set_to(12, 19, 30)
    return set_to


@pytest.fixture
def page(client, owner, clock):
    client.force_login(owner)
    return client


@pytest.fixture
def on(owner, season):
    return lambda day, hour=19: schedule_night(owner, season, dt.date(2027, 1, day), dt.time(hour, 30))


@pytest.fixture
def play(owner, players):
    def play(night):
        set_draft(owner, night, [[player.pk for player in players[:2]]])
        score(owner, publish(owner, night).tables.get(), [1], stop=True)
        return night

    return play


def scene(client, club):
    return client.get(f"/clubs/{club.pk}/screen/")


def test_after_midnight_start_tonight_opens_last_evenings_unseated_night(
    page, clock, owner, club, players, on
):
    late, _ = on(12), on(19)
    clock(13, 0, 10)
    assert "Start tonight" in page.get(club.get_absolute_url()).text
    assert (start_tonight(owner, club), Night.objects.count()) == (late, 2)


def test_by_day_start_tonight_leaves_a_night_that_was_not_held(clock, owner, club, on):
    on(12)
    clock(13, 18)
    assert start_tonight(owner, club).date == dt.date(2027, 1, 13)


def test_a_night_that_runs_past_midnight_carries_on(clock, owner, club, on, play):
    night = play(on(12))
    clock(13, 1)
    play(night)
    assert start_tonight(owner, club) == night


@pytest.mark.parametrize(("day", "hour"), [(5, 19), (11, 19), (12, 10)])
def test_an_old_night_that_is_entered_during_play_does_not_take_over(clock, club, on, play, day, hour):
    tonight = play(on(12))
    clock(12, 20)
    play(on(day, hour))
    assert night_under_way(club) == tonight


@pytest.mark.parametrize("day", [5, 11])
def test_an_old_night_is_not_tonight_while_it_is_entered_or_once_it_is_closed(
    page, owner, club, on, play, day
):
    old = play(on(day))
    assert "Tonight" not in page.get(club.get_absolute_url()).text
    close_night(owner, old, {})
    assert scene(page, club).templates[0].name == "screen/welcome.html"


def test_closing_a_forgotten_night_leaves_tonights_podium_up(page, clock, owner, club, on, play):
    tonight = play(on(12))
    forgotten = play(on(5))
    clock(12, 22)
    close_night(owner, tonight, {})
    close_night(owner, forgotten, {})
    assert scene(page, club).context["night"] == tonight


def test_a_played_night_cannot_be_moved_into_the_future(api, page, on, play):
    night = play(on(5))
    assert "still to come" in call(api, "patch", f"nights/{night.pk}/", 400, date="2028-01-05")["detail"]
    form = {"date": "2028-01-05", "time": "19:30", "anyway": "move"}
    assert "still to come" in page.post(f"/nights/{night.pk}/move/", form).text
    assert call(api, "patch", f"nights/{night.pk}/", date="2027-01-12")["date"] == "2027-01-12"


def test_a_night_that_was_scored_ahead_of_its_day_cannot_be_put_off_past_another(api, clock, on, play):
    night = play(on(19))
    play(on(26))
    call(api, "patch", f"nights/{night.pk}/", date="2027-01-20")
    assert "still to come" in call(api, "patch", f"nights/{night.pk}/", 400, date="2028-01-20")["detail"]


@pytest.mark.parametrize(
    ("to", "stake"), [(8, "already a night on Friday 8 January"), (11, "changes the order of the nights")]
)
def test_a_move_says_what_is_at_stake(page, on, play, to, stake):
    night = play(on(5))
    on(8)
    play(on(10))
    url, form = f"/nights/{night.pk}/move/", {"date": f"2027-01-{to:02}", "time": "20:00"}
    assert stake in page.post(url, form).text
    assert Night.objects.get(pk=night.pk).date.day == 5
    page.post(url, form | {"anyway": "move"})
    assert Night.objects.get(pk=night.pk).date.day == to


def test_moving_tonight_while_its_tables_are_in_play_asks_first(page, owner, tonight, sitting):
    url, form = f"/nights/{tonight.pk}/move/", {"date": "2027-02-13", "time": "19:30"}
    assert "may be playing on paper" in page.post(url, form).text
    assert Night.objects.get().date == tonight.date
    assert page.post(url, form | {"date": tonight.date, "time": "20:00"}).status_code == 302


def test_a_move_with_nothing_at_stake_is_not_asked_about(page, on, play):
    night = play(on(5))
    page.post(f"/nights/{night.pk}/move/", {"date": "2027-01-06", "time": "19:30"})
    assert Night.objects.get().date.day == 6


def test_cancelling_a_night_with_a_draft_says_what_would_be_lost(page, owner, night):
    draw_draft(owner, night)
    url = f"/nights/{night.pk}/cancel/"
    assert "its draft seating and the ticks of 11 players" in page.post(url).text
    assert Night.objects.count() == 1
    page.post(url, {"anyway": "cancel"})
    assert Night.objects.count() == 0


@pytest.fixture
def left_for_later(api, owner, night, players):
    """A table whose one round arrived after the night was closed and reopened."""
    set_draft(owner, night, [[player.pk for player in players[:2]]])
    table = publish(owner, night).tables.get()
    pad = pad_of(api, table)
    call(api, "post", f"nights/{night.pk}/close/", later=[table.pk])
    call(api, "post", f"nights/{night.pk}/reopen/")
    call(pad, "post", "pad/rounds/", deal=1, cleared=[2])
    return table


def test_closing_again_asks_about_a_sheet_that_was_left_for_later(page, night, left_for_later):
    url = f"/nights/{night.pk}/close/"
    form = page.get(url).text
    assert "1 round saved, and left for later" in form
    assert "Every table has finished" not in form
    page.post(url, {f"table_{left_for_later.pk}": "score"})
    assert totals(left_for_later) == [(0, 2), (10, 1)]


def test_the_api_can_score_such_a_sheet_at_closing(api, night, left_for_later):
    call(api, "post", f"nights/{night.pk}/close/", score=[left_for_later.pk])
    assert totals(left_for_later) == [(0, 2), (10, 1)]


def test_the_reminder_of_a_sheet_that_has_rounds_can_place_it(api, page, night, left_for_later):
    call(api, "post", f"nights/{night.pk}/close/")
    stop = f"/tables/{left_for_later.pk}/stop/"
    assert f'action="{stop}"' in page.get(night.get_absolute_url()).text
    page.post(stop)
    assert totals(left_for_later) == [(0, 2), (10, 1)]

"""The minimum attendance, and finishing a season."""

import datetime as dt

import pytest

from league.competitions.nights import publishing
from league.competitions.nights.closing import close_night
from league.competitions.nights.drafts import set_draft
from league.competitions.nights.schedule import schedule_night
from league.competitions.setup.settings import update_competition
from tests.support.tables import by_name, ranks, wins


@pytest.fixture
def hold(owner, club, season, players):
    """Holds a night some days from today. The first player named wins."""
    update_competition(owner, season, min_nights=2)
    ids = {player.name: player.pk for player in players}

    def hold(days, *names, rounds=1, close=True):
        night = schedule_night(owner, season, club.today() + dt.timedelta(days=days), dt.time(19, 30))
        if names:
            set_draft(owner, night, [[ids[name] for name in names]])
            wins(owner, publishing.publish(owner, night).tables.get(), names[0], rounds)
            if close:
                close_night(owner, night, {})
        return night

    hold(-21, "Ada", "Bao", rounds=5)
    return hold


def test_a_past_night_that_was_never_held_is_not_still_to_come(client, season, hold):
    hold(-14, "Bao", "Carys")
    hold(-7)
    assert (ranks(season)["Bao"], by_name(season)["Ada"].qualified) == (1, False)
    for path in ("nights/", "export/standings.csv"):
        assert "Too few nights" in client.get(season.get_absolute_url() + path).text


def test_the_last_night_counts_as_to_come_while_it_is_open(owner, season, hold):
    tonight = hold(0, "Bao", "Carys", close=False)
    assert (ranks(season)["Ada"], by_name(season)["Ada"].notes) == (1, ["Needs 1 more night"])
    close_night(owner, tonight, {})
    assert ranks(season)["Ada"] == 2


def test_finishing_first_shows_what_will_change_and_cancels_the_nights_left_over(client, owner, season, hold):
    hold(-14, "Bao", "Carys")
    left_over = hold(7)
    client.force_login(owner)
    url = season.get_absolute_url() + "finish/"
    preview = client.get(url).context["preview"]
    assert [(now.entry.name, was.rank, now.rank) for was, now in preview.effects.moves] == [
        ("Bao", 2, 1),
        ("Ada", 1, 2),
    ]
    assert (preview.cancelled, ranks(season)["Ada"], season.is_finished) == ([left_over], 1, False)
    client.post(url)
    assert (ranks(season)["Ada"], season.nights.count()) == (2, 2)

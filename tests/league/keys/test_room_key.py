"""A room key scores one night's tables, and does nothing else."""

import datetime as dt

import pytest
from rest_framework.test import APIClient

from league.clubs.services import update_club
from league.competitions.nights.attendance import set_attendance
from league.competitions.nights.closing import close_night, reopen_night
from league.competitions.nights.publishing import publish, unpublish
from league.competitions.nights.schedule import schedule_night
from league.competitions.scoring.links import replace_room_key, revoke_all_links
from league.keys.tables import room_key
from tests.support.tables import score


def holding(key):
    return APIClient(headers={"Authorization": f"Bearer {key}"})


def games(key):
    return holding(key).get("/api/v1/pad/room/").json()["games"]


def save_round(key):
    return holding(key).post("/api/v1/pad/rounds/", {"deal": 1, "cleared": [1]}).status_code


def test_it_lists_the_latest_game_and_scores_any_of_its_tables(owner, night):
    key = room_key(night)
    assert games(key) == []
    first = publish(owner, night)
    assert [(game["title"], game["number"]) for game in games(key)] == [
        ("Game 1", number) for number in (1, 2, 3)
    ]
    assert [save_round(game["key"]) for game in games(key)] == [200] * 3
    for table in first.tables.all():
        assert table.rounds_played == 1
        score(owner, table, stop=True)
    publish(owner, night)
    assert {game["title"] for game in games(key)} == {"Game 2"}


def test_it_does_not_follow_the_club_or_score_another_night(owner, club, season, players, night, sitting):
    update_club(owner, club, visibility="unlisted")
    key = room_key(night)
    game_key = games(key)[0]["key"]
    for each in (key, game_key):
        reply = holding(each).post("/pad/follow/")
        assert (reply.status_code, list(reply.cookies)) == (403, [])
    close_night(owner, night, dict.fromkeys(sitting.tables.values_list("pk", flat=True), "void"))
    next_week = schedule_night(owner, season, dt.date(2027, 1, 12), dt.time(19, 30))
    set_attendance(owner, next_week, [player.pk for player in players])
    assert save_round(f"{publish(owner, next_week).tables.first().pk}-{key}") == 401


def test_it_ends_at_the_close_and_works_again_if_the_night_is_reopened(owner, night, sitting):
    key = room_key(night)
    game_key = games(key)[0]["key"]
    close_night(owner, night, dict.fromkeys(sitting.tables.values_list("pk", flat=True), "later"))
    assert "night has closed" in holding(key).get("/api/v1/pad/room/").json()["detail"]
    assert save_round(game_key) == 401
    reopen_night(owner, night)
    assert save_round(game_key) == 200


def test_waiting_rounds_follow_a_seating_that_is_published_again(owner, night, sitting):
    game_key = games(room_key(night))[0]["key"]
    unpublish(owner, sitting)
    assert save_round(game_key) == 401
    publish(owner, night)
    assert save_round(game_key) == 200


@pytest.mark.parametrize("everything", [False, True])
def test_it_can_be_revoked(owner, club, night, sitting, everything):
    key = room_key(night)
    game_key = games(key)[0]["key"]
    revoke_all_links(owner, club) if everything else replace_room_key(owner, night)
    night.refresh_from_db()
    assert (holding(key).get("/api/v1/pad/room/").status_code, save_round(game_key)) == (401, 401)
    assert save_round(games(room_key(night))[0]["key"]) == 200

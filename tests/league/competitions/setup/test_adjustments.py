import datetime as dt
from decimal import Decimal

import pytest
from django.urls import reverse

from league.competitions.models import Adjustment
from league.competitions.nights import publishing
from league.competitions.nights.attendance import set_attendance
from league.competitions.nights.schedule import schedule_night
from league.competitions.setup.adjustments import adjust, remove_adjustment
from league.competitions.setup.finishing import finish_season
from league.competitions.setup.settings import update_competition
from league.competitions.setup.wishes import add_group_wish, remove_wish
from league.core.errors import RefusedError
from league.identities.erasing import erase_player
from league.identities.merging import merge_players
from tests.support.api import call
from tests.support.invariants import everything_stored
from tests.support.tables import by_name, champion_names, scores, seats


def test_each_kind_changes_the_score_and_is_noted(api, owner, season, players, two_nights):
    ada, bao, _, dev = (player.pk for player in players[:4])
    adjust(owner, season, "bonus", "Set the room up", {ada: Decimal("2.5")})
    [penalty] = adjust(owner, season, "penalty", "Peeked", {bao: 10})
    call(
        api,
        "post",
        "adjustments/",
        201,
        competition=season.pk,
        player=dev,
        kind="brought_forward",
        points=100,
        reason="Old",
    )
    assert scores(season) == {"Dev": 100, "Carys": 20, "Ada": 12.5, "Bao": 9}
    assert "penalty of 10" in " ".join(by_name(season)["Bao"].notes)
    remove_adjustment(owner, penalty)
    assert scores(season)["Bao"] == 19


def test_a_second_tap_gives_no_second_bonus(owner, season, players):
    adjust(owner, season, "bonus", "Helped", {players[0].pk: 5})
    with pytest.raises(RefusedError, match="already has"):
        adjust(owner, season, "bonus", "Helped", {players[0].pk: 5})


def test_points_brought_forward_are_never_a_night_that_is_dropped(owner, season, players, two_nights):
    update_competition(owner, season, best_nights=1)
    adjust(owner, season, "brought_forward", "Old", {players[0].pk: 3})
    assert scores(season)["Ada"] == 13


def test_nights_brought_forward_count_towards_the_minimum(owner, season, players, two_nights):
    update_competition(owner, season, min_nights=4)
    adjust(owner, season, "brought_forward", "Old", {players[0].pk: 0}, {players[0].pk: 2})
    finish_season(owner, season)
    assert champion_names(season) == ["Ada"]


def test_the_form_saves_only_the_rows_that_were_changed(client, owner, season, players):
    ada, bao, carys = (player.pk for player in players[:3])
    adjust(owner, season, "brought_forward", "From another phone", {ada: 7, carys: 9})
    client.force_login(owner)
    typed = {"reason": "Old", f"points_{bao}": "120", f"points_{carys}": "", f"initial-points_{carys}": "9"}
    client.post(reverse("brought_forward", args=[season.pk]), typed)
    assert {name: score for name, score in scores(season).items() if score} == {"Bao": 120, "Ada": 7}


def test_a_finished_season_takes_none(owner, season, players, two_nights):
    finish_season(owner, season)
    with pytest.raises(RefusedError, match="finished"):
        adjust(owner, season, "bonus", "Late", {players[0].pk: 50})


def test_merging_keeps_the_points_and_erasing_removes_the_reason(owner, season, players, walk_in):
    adjust(owner, season, "bonus", "Her mother ran the raffle", {walk_in.pk: 5})
    merge_players(owner, players[0], walk_in)
    assert scores(season) == {"Ada": 5}
    erase_player(owner, players[0])
    assert list(scores(season).values()) == [5]
    assert "raffle" not in str(everything_stored())


def test_a_group_is_kept_apart_or_together_by_one_wish(owner, season, players):
    family = players[:3]
    names = {player.name for player in family}
    for day, kind, most_at_a_table in [(5, "apart", 1), (12, "together", 3)]:
        wish = add_group_wish(owner, season, kind, family)
        night = schedule_night(owner, season, dt.date(2027, 1, day), dt.time(19, 30))
        set_attendance(owner, night, [player.pk for player in players])
        tables = publishing.publish(owner, night).tables.all()
        assert max(len(names & set(seats(table))) for table in tables) == most_at_a_table
        remove_wish(owner, wish)
        assert not season.wishes.exists()


def test_merging_adds_two_rows_brought_forward_into_one(owner, season, players, walk_in):
    adjust(owner, season, "brought_forward", "Old", {players[0].pk: 100, walk_in.pk: 20})
    merge_players(owner, players[0], walk_in)
    assert [each.points for each in Adjustment.objects.all()] == [120]


def test_a_bonus_alone_makes_no_champion(client, owner, season, players, two_nights):
    adjust(owner, season, "bonus", "Helped", {players[5].pk: 500})
    finish_season(owner, season)
    assert champion_names(season) == []
    assert "hampion" not in client.get(season.get_absolute_url()).text

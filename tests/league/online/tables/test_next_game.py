"""A night that seats its own games, and what the end of a game says of the next."""

import pytest

from league.clubs.audit import Action
from league.clubs.models import AuditEntry
from league.competitions.nights import drafts, publishing
from league.competitions.nights.closing import close_night
from league.competitions.setup.creating import create_competition
from league.competitions.setup.finishing import finish_season
from league.core.errors import RefusedError
from league.online.next_game import COUNTDOWN_SECONDS
from league.online.uptime import note_site_is_up
from tests.support.api import call
from tests.support.online import Chair, chairs_at, play_until, play_with_clocks, post_to_table
from tests.support.tables import outcomes, seats


@pytest.fixture
def season(owner, club):
    return create_competition(owner, club, name="Winter", format="season", options={"rounds": 1})


@pytest.fixture
def seat(api, owner, night, players, wait):
    """Returns a function that seats a night's first game from indexes of players, and returns its tables."""

    def seat(*tables, sitting_out=(), planned_games=2):
        call(api, "post", f"nights/{night.pk}/online/", move_seconds=20, planned_games=planned_games)
        night.attendance.clear()
        ids = [[players[index].pk for index in group] for group in (sitting_out, *tables)]
        drafts.set_draft(owner, night, ids[1:], ids[0])
        return list(publishing.publish(owner, night).tables.all())

    return seat


def _seated_last(night):
    return sorted(name for table in night.sittings.last().tables.all() for name in seats(table))


def test_the_next_game_is_seated_after_a_countdown_and_the_last_says_so(api, night, seat, wait):
    first, second = (chairs_at(api, table) for table in seat([0, 1], [2, 3]))
    second[0].move()
    assert play_until(first)["expects_more_games"]
    wait(0)
    assert first[0].look()["next_game_in"] is None

    play_until(second)
    wait(0)
    assert first[0].look()["next_game_in"] == COUNTDOWN_SECONDS
    wait(COUNTDOWN_SECONDS - 1)
    assert night.sittings.count() == 1
    wait(1)
    assert AuditEntry.objects.filter(action=Action.SITTING_SEATED).latest("pk").actor is None

    everyone = [Chair(chair.look()["next_key"]) for chair in first + second]
    assert not play_until(everyone)["expects_more_games"]
    wait(3600)
    wait(3600)
    assert night.sittings.count() == 2


def test_those_away_at_the_end_are_not_seated_again_unless_they_come_back(api, night, seat, wait):
    [table] = seat([0, 1, 2, 3])
    ada, bao, carys, dev = chairs_at(api, table)
    ada.move()
    play_with_clocks([bao, carys], wait)
    assert outcomes(table) == ["played", "played", "played", "absent"]
    assert [chair.look()["may_rejoin"] for chair in (ada, bao, carys, dev)] == [True, False, False, True]

    for _ in range(2):
        assert not dev.call("post", "play/rejoin/")["may_rejoin"]
    wait(0)
    wait(COUNTDOWN_SECONDS)
    assert _seated_last(night) == seats(table)[1:]
    assert (ada.look()["next_key"], bool(dev.look()["next_key"])) == (None, True)


def test_someone_whom_the_organiser_marked_as_leaving_cannot_rejoin_by_themselves(api, night, players, seat):
    [table] = seat([0, 1, 2])
    ada, *others = chairs_at(api, table)
    post_to_table(api, table, "leave", seat=1)
    play_until(others)
    ada.call("post", "play/rejoin/")
    assert players[0] not in night.attendance.all()


def test_someone_who_sits_out_has_a_link_that_watches_and_leads_to_their_game(api, players, seat, wait):
    [table] = seat([0, 1], sitting_out=[2])
    [link] = call(api, "get", f"tables/{table.pk}/online/")["sitting_out"]
    sitter = Chair(link["key"])
    state = sitter.look()
    assert (link["player"], state["seat"], state["is_sitting_out"]) == (players[2].pk, None, True)
    sitter.call("post", "play/", 403, step=state["step"], move="stock")

    play_until(chairs_at(api, table))
    wait(0)
    wait(COUNTDOWN_SECONDS)
    next_game = Chair(sitter.look()["next_key"]).look()
    assert next_game["players"][next_game["seat"] - 1]["name"] == "Carys"


def test_a_table_to_which_nobody_came_holds_up_no_night(api, client, season, night, seat, wait):
    played, empty = seat([0, 1], [2, 3])
    play_until(chairs_at(api, played))
    wait(0)
    wait(COUNTDOWN_SECONDS)
    assert outcomes(empty) == ["absent", "absent"]
    assert _seated_last(night) == seats(played)

    close_night(season.club.organisers.get().user, night, {night.sittings.last().tables.get().pk: "score"})
    assert ">1 game<" in client.get(season.get_absolute_url()).text


def test_when_everyone_has_gone_no_table_is_ended(api, night, seat, wait):
    tables = seat([0, 1], [2, 3])
    for table in tables:
        chairs_at(api, table)[0].move()
    for _ in range(12):
        wait(60)
    assert [outcomes(table) for table in tables] == [["playing", "playing"]] * 2
    assert night.sittings.count() == 1


@pytest.mark.parametrize(
    ("method", "path", "body", "words"),
    [
        ("post", "pause", {}, "once the night is resumed"),
        ("post", "draft", {}, "once you publish your draft"),
        ("put", "attendance", {"players": []}, "once enough players for a table are ticked off"),
        ("post", "online", {}, "Seat the next game"),
    ],
)
def test_the_organiser_can_hold_a_countdown_at_its_last_moment(
    api, client, owner, night, seat, wait, method, path, body, words
):
    [table] = seat([0, 1])
    chairs = chairs_at(api, table)
    play_until(chairs)
    wait(0)
    client.force_login(owner)
    assert "data-until" in client.get(night.get_absolute_url()).text
    wait(COUNTDOWN_SECONDS, with_workers=False)
    call(api, method, f"nights/{night.pk}/{path}/", **body)
    wait(0)
    assert (night.sittings.count(), chairs[0].look()["next_game_in"]) == (1, None)
    assert words in client.get(night.get_absolute_url()).text


def test_a_game_that_is_seated_during_a_pause_is_paused(api, night, seat):
    call(api, "post", f"nights/{night.pk}/pause/")
    [table] = seat([0, 1])
    state = chairs_at(api, table)[0].look()
    assert (state["paused"], state["table"]["round"]) == ("organiser", 1)


def test_an_outage_does_not_use_up_the_countdown(api, night, seat, wait):
    [table] = seat([0, 1])
    chairs = chairs_at(api, table)
    play_until(chairs)
    wait(0)
    note_site_is_up()
    wait(3600)
    note_site_is_up()
    assert (night.sittings.count(), chairs[0].look()["next_game_in"]) == (1, COUNTDOWN_SECONDS)


def test_a_seating_that_is_refused_pauses_the_night(api, night, seat, wait, monkeypatch):
    def refuse(*arguments):
        raise RefusedError("No.")

    [table] = seat([0, 1])
    play_until(chairs_at(api, table))
    monkeypatch.setattr("league.online.next_game.publish", refuse)
    wait(0)
    wait(COUNTDOWN_SECONDS)
    night.refresh_from_db()
    assert (night.is_paused, night.next_game_at) == (True, None)


@pytest.mark.parametrize("ending", ["the night closes", "the season finishes"])
def test_no_more_games_are_promised_once_there_can_be_none(api, owner, season, night, seat, ending):
    [table] = seat([0, 1], planned_games=None)
    chairs = chairs_at(api, table)
    assert play_until(chairs)["expects_more_games"]
    if ending == "the night closes":
        close_night(owner, night, {})
    else:
        finish_season(owner, season)
    assert not chairs[0].look()["expects_more_games"]

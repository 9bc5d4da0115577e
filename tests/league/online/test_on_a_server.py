"""Online games with real servers: races, the clock, streams and backups."""

from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

from tests.support.servers import Api, wait_for
from tests.support.streams import events

AN_HOUR_GOES_BY = """
import datetime as dt
from django.db.models import F
hour = dt.timedelta(hours=1)
Uptime.objects.update(seen_at=F("seen_at") - hour)
OnlineGame.objects.update(**{name: F(name) - hour for name in ("clock_set_at", "move_by", "due_at")})
"""


def _online_table(site, **limit):
    """The organiser, the table's id, and a client for each of its two seats."""
    api = site.api("pat")
    club = api.post("clubs/", name="The Crown")["id"]
    players = [api.post("players/", club=club, name=name)["id"] for name in ("Ada", "Bao")]
    season = api.post("competitions/", club=club, name="Winter", format="season", options={"rounds": 2})["id"]
    night = api.post("nights/", competition=season, date="2027-01-05", time="19:30")["id"]
    api.call("PUT", f"nights/{night}/draft/", tables=[players])
    table = api.post("sittings/", night=night)["tables"][0]["id"]
    seats = api.post(f"tables/{table}/online/", **limit)["seats"]
    return api, table, [Api(site.url, seat["key"]) for seat in seats]


def _send_move(seats, state):
    turn = state["turn"]
    return seats[turn["seat"] - 1].post("play/", step=state["step"], move=turn["moves"][-1])


def test_every_move_sent_four_times_at_once_is_played_once(site_of_each_size):
    api, table, seats = _online_table(site_of_each_size.start("--workers", "0"))
    with ThreadPoolExecutor(4) as threads:
        while not (state := seats[0].get("play/"))["over"]:
            replies = threads.map(_send_move, [seats] * 4, [state] * 4)
            assert sorted(reply["played"] for reply in replies) == [False, False, False, True]

    deals = seats[0].get("play/record/")["deals"]
    assert [row["cleared"] for row in api.get(f"tables/{table}/")["sheet"]["rounds"]] == [
        deal["cleared"] for deal in deals
    ]


def test_a_worker_moves_when_time_runs_out(new_site):
    api, table, seats = _online_table(new_site().start("--workers", "1"), move_seconds=5)
    step = seats[0].get("play/")["step"]
    api.post(f"tables/{table}/start-clock/")
    wait_for(lambda: seats[0].get("play/")["step"] > step)


def test_a_stream_tells_of_each_move_as_the_view_would_and_ends_when_its_key_is_replaced(new_site):
    site = new_site().start("--workers", "0")
    api, table, seats = _online_table(site)
    watcher = Api(site.url, seats[0].get("play/")["watch_key"])
    stream = events(f"{site.url}/api/v1/play/?recent=true", headers=watcher.headers)
    state = next(stream)["json"]
    for _ in range(3):
        _send_move(seats, state)
        state = next(stream)["json"]
        assert state == watcher.get("play/?recent=true")

    api.post(f"tables/{table}/replace-link/", seat=1)
    assert list(stream) == [{"gone": True}]


def test_a_stream_of_changes_adds_up_to_what_the_view_says(site_of_each_size):
    site = site_of_each_size.start("--workers", "0")
    _, _, seats = _online_table(site)
    watcher = Api(site.url, seats[0].get("play/")["watch_key"])
    stream = events(f"{site.url}/api/v1/play/?recent=true&changes=true", headers=watcher.headers)
    state = next(stream)["json"]
    steps = state["recent"]["steps"]
    while not state["over"]:
        reply = _send_move(seats, state)
        while state["revision"] != reply["revision"]:
            changes = next(stream)["changes"]
            assert (changes["recent"]["after"], "options" in changes) == (state["step"], False)
            steps += changes["recent"]["steps"]
            state |= changes
        whole = watcher.get("play/?recent=true")
        assert state | {"recent": None} == whole | {"recent": None}
        assert steps[whole["recent"]["after"] :] == whole["recent"]["steps"]


def test_a_clock_that_would_have_run_out_while_the_site_was_down_carries_on(site_of_each_size):
    site = site_of_each_size.start("--workers", "1")
    api, table, seats = _online_table(site, move_seconds=600)
    api.post(f"tables/{table}/start-clock/")
    step = seats[0].get("play/")["step"]
    wait_for(lambda: site.shell("print(Uptime.objects.count())") == "1")
    site.stop()
    site.shell(AN_HOUR_GOES_BY)

    site.start("--workers", "1", port=urlsplit(site.url).port)
    wait_for(lambda: site.shell("print(Heartbeat.objects.filter(role='worker').count())") == "1")
    state = seats[0].get("play/")
    assert (state["step"], state["seconds_left"] > 400) == (step, True)


def test_a_game_in_play_is_migrated_with_its_stand_in(new_site):
    site = new_site().start("--workers", "0")
    api, table, seats = _online_table(site, move_seconds=600)
    _send_move(seats, seats[0].get("play/"))
    api.post(f"tables/{table}/stand-in/", seat=1, bot="greedy")
    site.stop()
    site.run("migrate", "online", "0002")
    site.run("migrate", "competitions", "0018")

    site.start("--workers", "1", port=urlsplit(site.url).port)
    wait_for(lambda: seats[1].get("play/")["seconds_left"])
    assert "a bot is playing for them" in seats[1].get("play/")["players"][0]["remark"]
    assert _send_move(seats, seats[1].get("play/"))["played"]


def test_a_game_carries_on_from_a_backup(new_site):
    site = new_site().start("--workers", "0")
    _, _, seats = _online_table(site)
    for _ in range(3):
        _send_move(seats, seats[0].get("play/"))
    before = seats[0].get("play/")
    site.run("backup", str(site.folder / "backup.zip"))

    restored = new_site()
    restored.run("restore", str(site.folder / "backup.zip"))
    restored.start("--workers", "0")
    for seat in seats:
        seat.url = restored.url
    assert seats[0].get("play/") == before
    assert _send_move(seats, before)["played"]

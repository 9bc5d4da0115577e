"""The order in which live pages are brought up to date."""

import asyncio

from league.clubs.models import Club
from league.live.audiences import Audience, Groups
from league.live.channels import Channel
from league.live.priority import Priority
from league.live.views import ON_WATCH, Watch
from tests.support.event_loop import run_async

PATHS = [*(f"/players/{number}/" for number in range(30)), "/screen/"]


def test_pages_that_a_round_leaves_as_they_were_do_not_hold_up_the_big_screen(monkeypatch):
    monkeypatch.setattr("league.live.channels._LONGEST_REST", 0)
    called = []

    async def view(scope, receive, send):
        has_changed = scope["path"] == "/screen/" or scope["path"] not in called
        called.append(scope["path"])
        scope[ON_WATCH](Watch(Club(pk=1), recheck_seconds=60, seldom_changes=scope["path"] != "/screen/"))
        headers = [(b"etag", str(len(called)).encode()), (b"content-type", b"application/json")]
        await asyncio.sleep(0)
        await send({"status": 200 if has_changed else 304, "headers": headers})
        await send({"body": str(len(called)).encode()})

    async def until_all_are_called(times):
        while len(called) < times * len(PATHS):
            await asyncio.sleep(0.01)
        await asyncio.sleep(0.05)

    async def test():
        priority, groups, channels = Priority(), Groups(), []
        for path in PATHS:
            scope = {"path": path, "headers": [], "query_string": b""}
            channels.append(Channel(view, priority, groups, Audience.of(scope), scope))
            channels[-1].stream_count = 1
        running = [asyncio.create_task(channel.run()) for channel in channels]
        await until_all_are_called(1)
        for channel in channels:
            channel.note_revision([2], read_at=1)
        await until_all_are_called(2)
        assert not any(task.done() for task in running)

    run_async(test)
    assert called[-len(PATHS) :].index("/screen/") <= 1

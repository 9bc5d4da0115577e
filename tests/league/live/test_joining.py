"""What a stream is sent when it joins with the ETag of the page that it has just opened."""

import asyncio
import json

import pytest

from league.clubs.models import Club
from league.live.audiences import Audience, Groups
from league.live.channels import Channel
from league.live.priority import Priority
from league.live.streams import _send_events
from league.live.views import ON_WATCH, Watch
from tests.support.event_loop import run_async


def page(first, second):
    return f'<!--part--><p id="a">{first}</p><!--/part--><!--part--><p id="b">{second}</p><!--/part-->'


def first_update(replies):
    """Give a channel these replies in turn, and return the first data sent to a stream that joined with ETag 1."""
    sent = []

    async def view(scope, receive, send):
        etag, html = replies.pop(0) if replies else ("2", None)
        scope[ON_WATCH](Watch(Club(pk=1), recheck_seconds=0))
        await asyncio.sleep(0.01)
        await send({"status": 200 if html else 304, "headers": [(b"etag", etag.encode())]})
        await send({"body": (html or "").encode()})

    async def receive_event(message):
        if message.get("body", b"").startswith(b"data: "):
            sent.append(json.loads(message["body"].removeprefix(b"data: ")))

    async def test():
        scope = {"path": "/", "headers": [(b"last-event-id", b"1")], "query_string": b""}
        channel = Channel(view, Priority(), Groups(), Audience.of(scope), scope)
        channel.stream_count = 1
        tasks = [channel.run(), _send_events(channel, scope, receive_event)]
        running = [asyncio.create_task(task) for task in tasks]
        async with asyncio.timeout(10):
            while not sent:
                await asyncio.sleep(0.01)
        assert not any(task.done() for task in running)

    run_async(test)
    return sent[0]


@pytest.fixture(autouse=True)
def no_rest(monkeypatch):
    monkeypatch.setattr("league.live.channels._LONGEST_REST", 0)


@pytest.mark.parametrize("second", ["old", "new"])
def test_a_change_saved_while_the_channel_first_renders_still_reaches_it(second):
    replies = [("1", page("new", "old")), ("2", page("new", second))]
    assert first_update(replies) == {"etag": "2", "html": page("new", second)}


def test_once_its_etag_is_found_unchanged_it_is_sent_only_the_parts_that_change():
    replies = [("1", page("old", "old")), ("1", None), ("2", page("old", "new"))]
    assert first_update(replies) == {"etag": "2", "parts": ['<p id="b">new</p>']}

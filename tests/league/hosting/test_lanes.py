"""Which requests wait for which, and the short way in for online games."""

import asyncio
import os
import time
from io import BytesIO
from threading import Event

import psutil
import pytest
import requests
from django.db import connection
from django.http import HttpResponse

from league.hosting.web.lanes import Lanes
from tests.support.event_loop import run_async
from tests.support.servers import Api, wait_for


async def _ask(lanes, method, path, *, is_reading=True):
    sent = []

    async def send(message):
        sent.append(message)
        if not is_reading:
            await asyncio.Event().wait()

    scope = {"type": "http", "http_version": "1.1", "query_string": b"", "headers": []}
    await lanes.answer({**scope, "method": method, "path": path}, BytesIO(), send)
    return sent[0]["status"]


@pytest.mark.parametrize(("method", "path"), [("POST", "/api/v1/pad/rounds/"), ("GET", "/api/v1/pad/table/")])
def test_a_crowd_of_slow_pages_holds_up_no_save_and_no_pad(method, path):
    released = Event()

    def application(environ, start_response):
        if environ["PATH_INFO"].startswith("/players/"):
            released.wait(60)
        start_response("200 OK", [])
        return [b""]

    async def test():
        lanes = Lanes(application)
        pages = asyncio.gather(*(_ask(lanes, "GET", f"/players/{number}/") for number in range(50)))
        try:
            await asyncio.sleep(0.1)
            assert (await _ask(lanes, method, path), pages.done()) == (200, False)
        finally:
            released.set()
        assert await pages == [200] * 50

    run_async(test)


def test_pages_are_rendered_one_at_a_time(monkeypatch):
    monkeypatch.setattr("league.live.priority._LONGEST_TURN_SECONDS", 60)
    order = []

    def application(environ, start_response):
        order.append("began")
        time.sleep(0.02)
        order.append("ended")
        start_response("200 OK", [])
        return [b""]

    async def test():
        lanes = Lanes(application)
        await asyncio.gather(*(_ask(lanes, "GET", f"/players/{number}/") for number in range(5)))

    run_async(test)
    assert order == ["began", "ended"] * 5


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("longest_save", "longest_wait", "expected"),
    [(60, 60, ["saved", "read"]), (0.01, 60, ["read", "saved"]), (60, 0.01, ["read", "saved"])],
    ids=["until it ends", "unless it is a long one", "but not for ever"],
)
def test_a_page_that_has_begun_waits_for_a_save(monkeypatch, longest_save, longest_wait, expected):
    monkeypatch.setattr("league.live.priority._LONGEST_SAVE_SECONDS", longest_save)
    monkeypatch.setattr("league.live.priority._LONGEST_WAIT_SECONDS", longest_wait)
    page_began, save_began, page_ended = Event(), Event(), Event()
    order = []

    def application(environ, start_response):
        if environ["REQUEST_METHOD"] == "GET":
            page_began.set()
            save_began.wait(20)
            connection.cursor().execute("SELECT 1")
            connection.close()
            order.append("read")
            page_ended.set()
        else:
            save_began.set()
            page_ended.wait(0.5 if expected[0] == "saved" else 20)
            order.append("saved")
        start_response("200 OK", [])
        return [b""]

    async def test():
        lanes = Lanes(application)
        page = asyncio.ensure_future(_ask(lanes, "GET", "/players/1/"))
        await asyncio.to_thread(page_began.wait, 20)
        await asyncio.gather(page, _ask(lanes, "POST", "/api/v1/pad/rounds/"))

    run_async(test)
    assert order == expected


def test_phones_that_are_slow_to_download_hold_up_no_page():
    def application(environ, start_response):
        start_response("200 OK", [])
        return [b""]

    async def test():
        lanes = Lanes(application)
        downloads = [
            asyncio.ensure_future(_ask(lanes, "GET", "/export/", is_reading=False)) for _ in range(20)
        ]
        await asyncio.sleep(0.1)
        assert await _ask(lanes, "GET", "/players/1/") == 200
        assert not any(download.done() for download in downloads)

    run_async(test)


def test_a_move_that_is_stuck_holds_up_no_later_one():
    released = Event()

    def respond(request):
        if request.method == "POST":
            released.wait(60)
        return HttpResponse()

    async def test():
        lanes = Lanes(None)
        lanes._moves._respond = respond
        stuck = asyncio.ensure_future(_ask(lanes, "POST", "/api/v1/play/"))
        try:
            await asyncio.sleep(0.3)
            assert (await _ask(lanes, "GET", "/api/v1/play/"), stuck.done()) == (200, False)
        finally:
            released.set()
        assert await stuck == 200

    run_async(test)


def test_the_short_way_answers_as_the_usual_way_does(new_site):
    site = new_site().start("--workers", "0")
    first, second = site.api().post("friendlies/", seats=["person", "person"])["keys"]
    step = Api(site.url, first).get("play/")["step"]
    requests_to_try = [
        ("GET", first, {}, "{}"),
        ("GET", "1-1-wrong", {}, "{}"),
        ("GET", first, {"Host": "elsewhere.test"}, "{}"),
        ("PUT", first, {}, "{}"),
        ("POST", first, {}, "{not json"),
        ("POST", first, {"Content-Type": "text/plain"}, "{}"),
        ("POST", first, {}, '{"step": -1, "move": true}'),
        ("POST", first, {}, '{"step": 0, "move": "stock"}'),
        ("POST", second, {}, f'{{"step": {step}, "move": "stock"}}'),
    ]
    statuses = []
    for method, key, headers, body in requests_to_try:
        headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json", **headers}
        # A long body goes the usual way, and the spaces change nothing else.
        short, usual = (
            requests.request(method, f"{site.url}/api/v1/play/", data=data, headers=headers, timeout=60)
            for data in (body, body + " " * 2000)
        )
        assert (short.status_code, short.text) == (usual.status_code, usual.text)
        assert short.headers["X-Content-Type-Options"] == "nosniff"
        statuses.append(short.status_code)
        assert ("Content-Security-Policy" in short.headers, "Content-Security-Policy" in usual.headers) == (
            False,
            True,
        )
    assert statuses == [200, 401, 400, 405, 400, 415, 400, 200, 409]


def test_a_request_that_offers_an_upgrade_keeps_its_body(new_site):
    site = new_site().start("--workers", "0")
    api = site.api()
    api.headers = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": ""}
    assert len(api.post("friendlies/", seats=["person", "greedy"])["keys"]) == 2


def test_a_worker_plays_contests_at_a_lower_priority_than_online_moves(new_site):
    site = new_site().start("--workers", "1")
    usual = psutil.Process(site.process.pid).nice()
    [worker] = wait_for(psutil.Process(site.process.pid).children)
    wait_for(lambda: worker.nice() > usual)
    assert usual in [os.getpriority(os.PRIO_PROCESS, thread.id) for thread in worker.threads()]

"""Event streams, on a real server and each database."""

import resource
import socket
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

import psutil
import pytest
import requests

from tests.support.servers import wait_for
from tests.support.streams import events, open_stream, seat_a_night


def test_a_round_reaches_pages_and_pads_and_only_its_table_is_sent(site_of_each_size):
    site = site_of_each_size.start("--workers", "0")
    api = seat_a_night(site)
    key = api.get("tables/2/link/")["key"]
    # The night's first round also changes the organiser's buttons.
    api.post("tables/1/rounds/", cleared=[1])
    pages = [
        events(f"{site.url}/nights/1/"),
        events(f"{site.url}/nights/1/?utm_source=chat", headers={"Accept-Encoding": "identity"}),
        events(f"{site.url}/nights/1/", session=site.signed_in("pat")),
    ]
    pad = events(f"{site.url}/api/v1/pad/table/", headers={"Authorization": f"Bearer {key}"})
    first = [next(page)["html"] for page in pages]
    assert ["Close the night" in html for html in first] == [False, False, True]
    assert next(pad)["json"]["sheet"]["rounds"] == []

    api.post("tables/2/rounds/", cleared=[1])
    for page in pages:
        [part] = next(page)["parts"]
        assert ('id="table-2"' in part, "Round 2 of 10" in part, "Zimmerman" in part) == (True, True, False)
    assert next(pad)["json"]["sheet"]["rounds"][0]["cleared"] == [1]
    api.post("tables/2/link/")
    assert list(pad) == [{"gone": True}]


def test_a_stream_is_refused_as_its_page_is_and_ends_when_access_does(new_site):
    site = new_site().start("--workers", "0")
    api = seat_a_night(site, "unlisted")
    url = f"{site.url}/nights/1/"
    member = requests.Session()
    member.get(api.get("clubs/1/link/")["url"])
    stream = events(url, session=member)
    assert "Table 1" in next(stream)["html"]
    wrong_key = {"Authorization": "Bearer 1-guess"}
    refused = [
        open_stream(url),
        open_stream(f"{site.url}/api/v1/pad/table/", headers=wrong_key),
        open_stream(site.url),
    ]
    assert [reply.status_code for reply in refused] == [404, 401, 204]
    api.post("clubs/1/link/")
    api.post("tables/1/rounds/", cleared=[1])
    assert list(stream) == [{"gone": True}]


def test_stalled_uploads_hold_no_thread(new_site):
    site = new_site().start("--workers", "0")
    with ExitStack() as stack:
        for _ in range(30):
            phone = stack.enter_context(socket.create_connection(("127.0.0.1", urlsplit(site.url).port)))
            head = "POST /accounts/login/ HTTP/1.1\r\nHost: localhost\r\nCookie: csrftoken=" + "a" * 32
            phone.sendall(
                f"{head}\r\nContent-Type: application/x-www-form-urlencoded\r\nContent-Length: 99\r\n\r\na".encode()
            )
        assert requests.get(f"{site.url}/healthz", timeout=60).status_code == 200


@pytest.mark.parametrize(("hard_limit", "all_get_a_stream"), [(256, False), (4096, True)])
def test_with_few_open_files_allowed_the_site_keeps_serving(new_site, hard_limit, all_get_a_stream):
    site = new_site().start(
        "--workers", "0", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (256, hard_limit))
    )
    api = seat_a_night(site)
    with ExitStack() as stack:
        streams = [stack.enter_context(open_stream(f"{site.url}/nights/1/")) for _ in range(300)]
        for _ in range(300):
            stack.enter_context(socket.create_connection(("127.0.0.1", urlsplit(site.url).port)))
        assert {reply.status_code for reply in streams} == ({200} if all_get_a_stream else {200, 204})
        assert psutil.Process(site.process.pid).num_threads() < 20

        def score():
            with suppress(requests.ConnectionError):
                return api.post("tables/1/rounds/", deal=1, cleared=[1])

        assert wait_for(score)["rounds_played"] == 1
    assert ("Traceback" in site.output, "ERROR" in site.output) == (False, False)

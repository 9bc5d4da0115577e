"""Reading an event stream."""

import json
import time
from itertools import takewhile

import requests


def open_stream(url, session=requests, headers=None, **options):
    headers = {"Accept": "text/event-stream", **(headers or {})}
    return session.get(url, headers=headers, stream=True, timeout=60, **options)


def events(url, **options):
    """The data of each event. The stream is open by the time that this returns."""
    response = open_stream(url, **options)
    assert response.status_code == 200
    # The site keeps a quiet stream open for ever, so a test that waits for the wrong thing would never end.
    give_up_at = time.monotonic() + 180
    lines = takewhile(lambda _: time.monotonic() < give_up_at, response.iter_lines(chunk_size=None))
    return (json.loads(line.removeprefix(b"data: ")) for line in lines if line.startswith(b"data: "))

"""Reading an event stream, and setting up a night to watch."""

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


def seat_a_night(site, visibility="listed"):
    """Two tables of four."""
    api = site.api("pat")
    club = api.post("clubs/", name="The Crown", visibility=visibility)["id"]
    api.post(f"clubs/{club}/roster/", text="\n".join(f"Child{number} Zimmerman" for number in range(8)))
    season = api.post("competitions/", club=club, name="Winter", format="season")["id"]
    night = api.post("nights/", competition=season, date="2027-01-05", time="19:30")["id"]
    api.call(
        "PUT",
        f"nights/{night}/attendance/",
        players=[player["id"] for player in api.all(f"players/?club={club}")],
    )
    api.post("sittings/", night=night)
    return api

"""A class that watches its ladder shares one rendering of the standings, and nothing else."""

import json

import requests

from tests.support.servers import ROOT
from tests.support.streams import events, open_stream

START = f"""
import json, sys; sys.path.insert(0, {str(ROOT)!r})
from tests.support.many_ladders import class_ladder
print(json.dumps(class_ladder(3)))
Club.objects.update(visibility="private")
"""
PLAY = """
from django.db import transaction
from league.competitions.locking import lock
with transaction.atomic():
    lock(Competition.objects.get())
    Ladder.objects.update(games={})
"""


def _until(stream, words):
    return next(event for event in stream if words in json.dumps(event))


def test_followers_get_the_leaders_standings_and_their_own_entries_until_they_are_removed(new_site):
    site = new_site().start("--workers", "0")
    ladder, sessions = json.loads(site.shell(START))
    url = f"{site.url}/competitions/{ladder}/"
    cookies = [{"sessionid": session, "csrftoken": "a" * 32} for session in sessions]
    with open_stream(url, cookies=cookies[0]) as leader:
        follower, removed = (events(url, cookies=own) for own in cookies[1:])
        assert leader.status_code == 200
        for number, stream in enumerate((follower, removed), 1):
            own_part = next(stream)["html"].partition('id="own-entries"')[2]
            assert [f"{other}pu bot" in own_part for other in range(3)] == [
                other == number for other in range(3)
            ]

        site.shell(PLAY.format(1234))
        shared = [_until(stream, "1,234 games played") for stream in (follower, removed)]
        # A follower's own rendering would have an ETag.
        assert shared[0] == shared[1]
        assert shared[0]["etag"] == '""'
        assert [words for words in ("yours", "Withdraw", "csrf", "0pupil") if words in str(shared[0])] == []

        # A second tab is sent the page as it is now, and not as the follower's own view last gave it.
        assert "1,234 games played" in next(events(url, cookies=cookies[1]))["html"]

        teacher = site.api("teacher")
        teacher.call("DELETE", f"entrants/{teacher.all('entrants/')[2]['id']}/")
        site.shell(PLAY.format(2345))
        assert [event for event in removed if "2,345" in str(event)] == []
        _until(follower, "2,345 games played")

    site.shell(PLAY.format(3456))
    _until(follower, "3,456 games played")
    assert requests.get(url, timeout=60).status_code == 404

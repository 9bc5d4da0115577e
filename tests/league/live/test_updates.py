"""For every topic: a page that has had the pushed updates applied to it is the same as one that is fetched afresh."""

import json
import re

import pytest
from django.test import Client
from django.urls import reverse

from games.rules import PRESETS
from league.arena.practices import start_practice
from league.bots.services import create_bot
from league.clubs.services import add_players, update_club
from league.competitions.brackets.entries import enter_bots, enter_players
from league.competitions.brackets.starting import start_bracket
from league.competitions.models import Table
from league.competitions.nights.closing import call_last_round, close_night
from league.competitions.scoring.endings import stop_game
from league.competitions.scoring.table_pad import TablePad
from league.competitions.setup.creating import create_competition
from league.competitions.setup.groups import split_into_groups, start_groups
from league.keys.tables import key_of
from league.live.events import JsonRendering, PageRendering
from league.live.topics import TOPICS, read_revisions
from league.live.views import ON_WATCH, etag_of
from league.online.friendly_pad import FriendlyPad, open_pad
from league.online.organising import replace_link
from tests.support.bots import GREEDY, house, work_a_little
from tests.support.online import go_online
from tests.support.tables import score

COVERED = {"Club", "Competition", "Event", "Table", "OnlineGame", "FriendlySheet", "Practice", "Trial"}


class OpenPage:
    """A page that is told of changes as a channel tells it, but with no rechecks, which could hide a missed change."""

    def __init__(self, path, user=None, key=None):
        self.path = path
        self.client = Client(headers={"Authorization": f"Bearer {key}"} if key else {})
        if user:
            self.client.force_login(user)
        self.rendering = self._call_view()
        self.revision = read_revisions([self.watch.row])
        self.shown = self.fresh()
        self.updates = []

    def _call_view(self, **headers):
        scope = {ON_WATCH: lambda watch: setattr(self, "watch", watch)}
        reply = self.client.get(self.path, headers={"X-Refresh": "true", **headers}, **{"asgi.scope": scope})
        assert reply.status_code in (200, 304)
        if reply.status_code == 304:
            return None
        if "json" in reply["Content-Type"]:
            return JsonRendering(reply["ETag"], reply.json(), self.watch.find_changes)
        return PageRendering.of(reply["ETag"], reply.text)

    def fresh(self):
        reply = self.client.get(self.path)
        if "json" in reply["Content-Type"]:
            return reply.json()
        return re.search("<!--live-->(.*)<!--/live-->", reply.text, re.DOTALL)[1]

    def catch_up(self):
        earlier_revision, self.revision = self.revision, read_revisions([self.watch.row])
        if self.revision == earlier_revision:
            return
        if self.watch.shortcut and (update := self.watch.shortcut()):
            self.updates.append("shortcut")
            rendering = JsonRendering(etag_of(update.revision), update.data, self.watch.find_changes)
        else:
            rendering = self._call_view(**{"If-None-Match": self.rendering.etag})
        if rendering:
            if event := rendering.changes_since(self.rendering):
                self._apply(json.loads(event.plain.removeprefix(b"data: ")))
            self.rendering = rendering

    def _apply(self, event):
        [kind] = event.keys() - {"etag"}
        self.updates.append(kind)
        if kind != "parts":
            self.shown = event[kind]
        for part in event.get("parts", []):
            start = self.shown.index(re.match(r'<\w+ id="[\w-]+"', part)[0])
            self.shown = self.shown[:start] + part + self.shown[self.shown.index("<!--/part-->", start) :]


def without_tokens(shown):
    return re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", str(shown))


def follow(pages, changes, topics):
    """Make each change in turn, checking every page after each."""
    assert {page.watch.row.model.__name__ for page in pages} == topics
    for number, change in enumerate(changes):
        change()
        for page in pages:
            page.catch_up()
            assert without_tokens(page.shown) == without_tokens(page.fresh()), (page.path, number)
    assert [page.path for page in pages if not page.updates] == []


def test_every_topic_is_covered_here():
    assert {model.__name__ for model in TOPICS} == COVERED


@pytest.mark.slow
def test_a_night_of_real_cards(owner, club, season, tonight, sitting):
    first, *others = Table.objects.all()
    player = first.seats.first().entry.player
    night = OpenPage(tonight.get_absolute_url())
    paths = [each.get_absolute_url() for each in (club, season, first, player)]
    paths += [reverse("screen", args=[club.pk]), reverse("seating", args=[club.pk])]
    pages = [night, *map(OpenPage, paths), OpenPage(tonight.get_absolute_url(), owner)]
    pad = OpenPage("/api/v1/pad/table/", key=key_of(first))
    while_open = [
        lambda: score(owner, first, [1]),
        lambda: score(owner, others[0], [2]),
        lambda: TablePad(owner, others[0]).undo_round(1),
        lambda: update_club(owner, club, name="The Anchor", full_names=True),
        lambda: add_players(owner, club, ["Zed"]),
        lambda: call_last_round(owner, tonight),
        lambda: stop_game(owner, first),
    ]
    follow([*pages, pad], while_open, {"Club", "Competition", "Table"})
    follow(
        pages,
        [lambda: close_night(owner, tonight, {each.pk: "void" for each in others})],
        {"Club", "Competition", "Table"},
    )
    assert "parts" in night.updates


def test_groups_and_their_knock_out(owner, club, players):
    cup = create_competition(owner, club, name="Cup", format="knockout", table_size=2)
    enter_players(owner, cup, players[:4])
    event = split_into_groups(owner, cup, groups=2, qualifiers=1)
    paths = [event.get_absolute_url(), reverse("event_projector", args=[event.pk])]

    def play_a_game():
        score(owner, Table.objects.filter(status="playing").first(), [1], stop=True)

    changes = [
        lambda: start_groups(owner, event),
        play_a_game,
        play_a_game,
        lambda: start_bracket(owner, cup),
        play_a_game,
    ]
    follow([OpenPage(path) for path in paths], changes, {"Club", "Event"})


def test_a_bracket_of_bots(owner, bracket):
    enter_bots(owner, bracket, house("greedy", "random"))
    page = OpenPage(bracket.get_absolute_url())
    follow([page], [lambda: start_bracket(owner, bracket)], {"Competition"})
    follow(
        [page, OpenPage(Table.objects.get().get_absolute_url())],
        [work_a_little] * 3,
        {"Competition", "Table"},
    )
    assert "spotlight champion" in page.shown


def ending(sitting):
    return {table.pk: "void" for table in sitting.tables.filter(status="playing")}


def test_an_online_game(api, owner, club, table):
    chairs = go_online(api, table)
    watcher = OpenPage("/api/v1/play/?recent=true", key=chairs[0].look()["watch_key"])
    pages = [
        watcher,
        OpenPage("/api/v1/play/", key=chairs[0].key),
        OpenPage(reverse("watched_state", args=[table.pk])),
    ]
    moves = [lambda: any(chair.move() for chair in chairs)] * 4
    changes = [*moves, lambda: update_club(owner, club, visibility="listed", name="The Anchor"), *moves]
    follow(pages, [*changes, lambda: stop_game(owner, table)], {"OnlineGame"})
    follow(pages, [lambda: close_night(owner, table.sitting.night, ending(table.sitting))], {"OnlineGame"})
    assert (watcher.updates.count("shortcut"), watcher.updates.count("json")) == (11, 11)

    replace_link(owner, table, 1)
    assert watcher.watch.shortcut() is None


def test_a_friendlys_pad(db):
    pad = FriendlyPad(open_pad("kids", PRESETS["kids"], ["Mum", "Sam"]))
    changes = [
        lambda: pad.record_round([1]),
        lambda: pad.record_round([1], deal=1, key="a"),
        lambda: pad.undo_round(1),
    ]
    follow([OpenPage("/api/v1/pad/table/", key=pad.game.key)], changes, {"FriendlySheet"})


@pytest.mark.slow
def test_a_trial_and_a_challenge(owner):
    version = create_bot(owner, "Mine", source=GREEDY)
    follow([OpenPage(version.get_absolute_url(), owner)], [work_a_little] * 2, {"Trial"})
    practice = start_practice(owner, version, "challenge", *house("random"), None)
    follow([OpenPage(practice.get_absolute_url(), owner)], [work_a_little] * 2, {"Practice"})

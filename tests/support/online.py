"""Playing online games through the API, in process, and searching what was sent for hidden cards."""

import json
import re

from rest_framework.test import APIClient

from games import verify
from tests.support import invariants
from tests.support.api import call
from tests.support.bots import do_all_work
from tests.support.tables import totals

_CARD = re.compile(r"\b(?:(?:[2-9AJQK]|10)[SHDC]|Joker)\b")


class Chair:
    """Whoever holds a key. It keeps every state that it is sent."""

    def __init__(self, key):
        self.key = key
        self.client = APIClient(headers={"Authorization": f"Bearer {key}"})
        self.replies = []

    def call(self, method, path, status=200, **body):
        return call(self.client, method, path, status, **body)

    def look(self):
        self.replies.append(self.call("get", "play/?recent=true"))
        return self.replies[-1]

    def move(self):
        """Take a discard that fits, or make the only move. False if it is not this seat's turn."""
        state = self.look()
        if state["moves"]:
            reply = self.call("post", "play/?recent=true", step=state["step"], move=state["moves"][-1])
            self.replies.append(reply)
        return bool(state["moves"])

    def record(self):
        return self.call("get", "play/record/")


def friendly(*seats, preset="trash", **options):
    keys = call(APIClient(), "post", "friendlies/", 201, preset=preset, seats=seats, options=options)["keys"]
    return [Chair(key) for key in keys if key]


def chairs_at(api, table):
    # A test's transaction never commits, so it falls to a worker to deal.
    do_all_work()
    return [
        Chair(seat["key"]) for seat in call(api, "get", f"tables/{table.pk}/online/")["seats"] if seat["key"]
    ]


def go_online(api, table, **body):
    call(api, "post", f"tables/{table.pk}/online/", **body)
    table.refresh_from_db()
    return chairs_at(api, table)


def post_to_table(api, table, action, status=200, **body):
    reply = call(api, "post", f"tables/{table.pk}/{action}/", status, **body)
    do_all_work()
    table.refresh_from_db()
    return reply


def check_record(api, table, version):
    record = call(api, "get", f"tables/{table.pk}/games/1/record/")
    assert record["version"] == version
    assert list(verify(record).sheet.points) == [points for points, _ in totals(table)]
    invariants.check_totals_follow_from_the_rounds(table.competition)
    return record


def play_until(chairs, is_done=lambda state: state["over"]):
    while not is_done(state := chairs[0].look()):
        if not any(chair.move() for chair in chairs):
            do_all_work()
            assert chairs[0].look()["step"] > state["step"], "Nobody can move."
    return state


def play_with_clocks(chairs, wait, is_done=lambda state: state["over"]):
    """Play on, and let the clock run out on everyone else. Return how many times the table waited for it."""
    waits = 0
    while not is_done(state := chairs[0].look()):
        if not any(chair.move() for chair in chairs):
            wait(state["seconds_left"])
            waits += 1
    return waits


def play_to_round(chairs, number):
    return play_until(chairs, lambda state: state["table"]["round"] == number)


def _face_up_by_step(record):
    """For each number of steps, the cards of the deal then in play that everyone has seen."""
    face_up = [set()]
    for deal in record["deals"]:
        face_up.append({deal["discard"]})
        for move in deal["moves"]:
            face_up.append(face_up[-1] | {move.get("card"), move.get("took")})
    return face_up


def hidden_cards_in(states, record):
    """Every card named anywhere in these states that had not been face up by then, and the seed if it is there."""
    face_up = _face_up_by_step(record)
    # Steps that were abandoned before round 1 was dealt again are in no record.
    abandoned = max((state["step"] + 1 - len(face_up) for state in states if state["over"]), default=0)
    found = []
    for state in states:
        recent = state["recent"]
        assert recent["after"] + len(recent["steps"]) == state["step"]
        parts = [(state["step"], state | {"recent": None}), *enumerate(recent["steps"], recent["after"] + 1)]
        for step, part in parts:
            text = json.dumps(part)
            found += [(step, card) for card in _CARD.findall(text) if card not in face_up[step - abandoned]]
            if record["seed"] in text:
                found.append((step, "the seed"))
    return found

import re

import pytest
from django.core.exceptions import PermissionDenied
from rest_framework.test import APIClient

from games.rules import PRESETS
from league.clubs import rate_limits
from league.competitions.from_players.links import replace_link
from league.competitions.from_players.sign_ups import open_sign_ups
from league.competitions.scoring.links import make_cards
from league.keys import tables
from league.keys.kinds import KINDS, resolve
from league.online.friendlies import start_friendly
from league.online.friendly_pad import open_pad

#: The one address of these that each kind of key opens.
OPENS = {
    "table link": "pad/table/",
    "table card": "pad/card/",
    "one game at a table card": "pad/table/",
    "room key": "pad/room/",
    "one game in a room": "pad/table/",
    "organiser's own pad": "pad/table/",
    "online game": "play/",
    "friendly's pad": "pad/table/",
    "player's own link": "me/",
    "sign-up link": "sign-up/",
}


@pytest.fixture
def keys(owner, club, tonight, table):
    make_cards(owner, club, 1)
    card = club.table_cards.get()
    return {
        "table link": tables.key_of(table),
        "table card": tables.card_path(card).partition("#")[2],
        "one game at a table card": tables.key_by_card(table, card),
        "room key": tables.room_key(tonight),
        "one game in a room": tables.key_in_the_room(table, tonight),
        "organiser's own pad": tables.organiser_key(table),
        "online game": start_friendly("kids", PRESETS["kids"], ["person", "greedy"])[0],
        "friendly's pad": open_pad("kids", PRESETS["kids"], ["Mum", "Sam"]).key,
        "player's own link": replace_link(owner, club.players.first()).key,
        "sign-up link": open_sign_ups(owner, club, None).key,
    }


def status(path, key, user=None):
    client = APIClient(headers={"Authorization": f"Bearer {key}"})
    if user:
        client.force_login(user)
    return client.get(f"/api/v1/{path}").status_code


def test_each_kind_of_key_has_its_own_pattern_and_opens_only_its_own_views(owner, keys):
    assert keys.keys() == KINDS.keys()
    for name, key in keys.items():
        assert [other for other, kind in KINDS.items() if re.fullmatch(kind.pattern, key)] == [name]
        replies = {path: status(path, key, owner) for path in set(OPENS.values())}
        # A sign-up is only posted, so a key that is let in there is told that it has the wrong method.
        let_in = 405 if name == "sign-up link" else 200
        assert replies == {path: let_in if path == OPENS[name] else 401 for path in replies}


def test_a_key_that_is_altered_or_cut_short_opens_nothing(owner, keys):
    for key in keys.values():
        altered = key[:-1] + ("0" if key[-1] != "0" else "1")
        for wrong in (altered, key[:-1], f"{key}0", f"9{key}", f"{key}\n", f"{key}é"):
            with pytest.raises(PermissionDenied):
                resolve(wrong, owner)


def test_an_organisers_key_needs_their_sign_in_and_its_csrf_token(owner, outsider, keys):
    key = keys["organiser's own pad"]
    assert [status("pad/table/", key, user) for user in (None, outsider, owner)] == [401, 401, 200]
    client = APIClient(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {key}"})
    client.force_login(owner)
    assert client.post("/api/v1/pad/rounds/", {"deal": 1, "cleared": [1]}).status_code == 403
    assert client.post("/pad/follow/").status_code == 403


@pytest.mark.parametrize(
    "path", ["/api/v1/play/", "/api/v1/pad/card/", "/play/replay/1-2/", "/play/pad/links/1-2/"]
)
def test_wrong_keys_are_limited_wherever_they_are_sent(db, client, monkeypatch, path):
    monkeypatch.setattr(rate_limits, "WRONG_KEYS", rate_limits.WRONG_KEYS._replace(limit=0))
    assert client.get(path, headers={"Authorization": "Bearer 1-2"}).status_code == 429

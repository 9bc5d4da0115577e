"""Changes to the same people at once, and the order of names, on each database."""

from functools import partial
from uuid import uuid4

import pytest

from tests.faults.test_races import at_once

TRIES = 8


def new_player(stage, name):
    return stage.api.post("players/", club=stage.club, name=name)["id"]


def together(stage, *requests):
    """Each request is a method, a path and a body."""

    def send(client):
        method, path, body = requests[client]
        return stage.api.send(method, path, **body)

    return at_once(send, len(requests))


def test_an_erase_and_a_rename_leave_them_erased(stage):
    for _ in range(TRIES):
        player = new_player(stage, "Perpetua Quillon")
        replies = together(
            stage,
            ("POST", f"players/{player}/erase/", {}),
            ("PATCH", f"players/{player}/", {"name": "Pep Quillon"}),
        )
        saved = stage.api.get(f"players/{player}/")
        assert replies in ([200, 200], [200, 400])
        assert (saved["is_erased"], "Quillon" in str(saved)) == (True, False)


def test_of_two_opposite_merges_one_is_refused(stage):
    for _ in range(TRIES):
        one, other = new_player(stage, "Sam Tan"), new_player(stage, "Samuel Tan")
        done, refused = sorted(
            together(
                stage,
                ("POST", f"players/{one}/merge/", {"duplicate": other}),
                ("POST", f"players/{other}/merge/", {"duplicate": one}),
            )
        )
        assert (done, refused in (400, 404, 409)) == (200, True)
        assert sorted(stage.api.send("GET", f"players/{pk}/").status_code for pk in (one, other)) == [
            200,
            404,
        ]


def test_names_sort_and_match_as_people_expect(stage):
    club = stage.api.post("clubs/", name=uuid4().hex, full_names=True)["id"]
    names = [
        "Álvaro Paz",
        "ann lee",
        "Anna Bell",
        "Émile Roux",
        "Eve Ng",
        "Øyvind Lie",
        "Pia Holt",
        "Zoe Hart",
    ]
    stage.api.post(f"clubs/{club}/roster/", text="\n".join(reversed(names)))
    assert [player["name"] for player in stage.api.all(f"players/?club={club}")] == names
    assert stage.api.post(f"clubs/{club}/roster/", text="émile roux")["already_here"] == ["émile roux"]


def test_an_owner_who_has_just_handed_over_cannot_delete_the_club(stage):
    for _ in range(TRIES):
        club = stage.api.post("clubs/", name="Brief")["id"]
        stage.deputy.post("clubs/accept/", key=stage.api.post(f"clubs/{club}/invitations/")["key"])
        role = stage.api.all(f"organisers/?club={club}")[-1]["id"]
        replies = together(
            stage,
            ("POST", f"organisers/{role}/make-owner/", {}),
            ("POST", f"clubs/{club}/delete/", {"name": "Brief"}),
        )
        assert sorted(replies) in ([200, 403], [204, 404], [204, 409], [204, 403])


def _actions(stage):
    """One of each change to a night and its people, on fresh rows. Two of the people share a public name."""
    api = stage.api
    night = stage.new_night()
    about = api.get(f"nights/{night}/")
    family = uuid4().hex
    one, other = new_player(stage, f"Sam{family} Tan"), new_player(stage, f"Sam{family} Toms")
    api.call("PUT", f"nights/{night}/attendance/", players=[*about["attendance"], one, other])
    cup = api.post("competitions/", club=stage.club, name="Cup", format="knockout")["id"]
    wish = {"competition": about["competition"], "kind": "apart", "player": one, "other": other}
    return {
        "edit one": ("PATCH", f"players/{one}/", {"name": "Bo Park"}),
        "edit other": ("PATCH", f"players/{other}/", {"name": "Bo Pratt"}),
        "remove one": ("DELETE", f"players/{one}/", {}),
        "remove other": ("DELETE", f"players/{other}/", {}),
        "erase": ("POST", f"players/{one}/erase/", {}),
        "merge": ("POST", f"players/{other}/merge/", {"duplicate": one}),
        "tick": ("PUT", f"nights/{night}/attendance/", {"players": [one, other]}),
        "publish": ("POST", "sittings/", {"night": night}),
        "enter": ("POST", "entries/", {"competition": cup, "player": one}),
        "wish": ("POST", "wishes/", wish),
        "new season": ("POST", "competitions/", {"club": stage.club, "name": "Next", "format": "season"}),
    }


@pytest.mark.parametrize("first", ["edit one", "remove one", "erase", "merge"])
def test_no_pair_of_actions_at_once_is_a_server_error(server, first):
    for second in _actions(server):
        actions = _actions(server)
        assert max(together(server, actions[first], actions[second])) < 500, second


def test_a_merge_and_a_walk_in_at_once(server):
    session = server.site.signed_in(
        server.api.get(f"organisers/?club={server.club}")["results"][0]["username"]
    )
    token = session.cookies["csrftoken"]
    for _ in range(TRIES):
        actions = _actions(server)
        method, path, body = actions["merge"]
        url = f"{server.site.url}/nights/{actions['publish'][2]['night']}/attendance/"
        form = {"walk_in": uuid4().hex, "csrfmiddlewaretoken": token}
        sends = [partial(server.api.send, method, path, **body), partial(session.post, url, form)]
        assert at_once(lambda client, sends=sends: sends[client](), 2) == [200, 200]

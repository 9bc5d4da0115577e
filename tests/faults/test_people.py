"""Changes to the same people at once, and the order of names, on each database."""

from uuid import uuid4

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

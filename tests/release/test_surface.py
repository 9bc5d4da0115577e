"""No route, field, command flag or `games` export of a release has gone, and no optional input is now required."""

import json
from copy import deepcopy
from pathlib import Path

import pytest

from tests.release.compatibility import ApiComparison, broken_surface
from tests.release.surface import surface

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/surface.json"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def load(release, name):
    return json.loads((release / name).read_text())


@each_release
def test_routes_commands_and_the_library_are_kept(release):
    assert list(broken_surface(load(release, "surface.json"), surface())) == []


@each_release
def test_the_api_is_kept(release, client, db):
    today = client.get("/api/v1/schema/?format=json").json()
    assert list(ApiComparison(load(release, "openapi.json"), today).breaks()) == []


def test_a_broken_surface_is_noticed():
    old = load(RELEASES[0], "surface.json")
    new = deepcopy(old)
    new["routes"].remove("pad/")
    del new["commands"]["serve"]["--demo"]
    new["commands"]["series"]["--games"] = True
    del new["library"]["Sheet.cut"]
    new["library"]["house_bot"] = dict(reversed(new["library"]["house_bot"].items()))
    assert sorted(broken_surface(old, new)) == [
        "Sheet.cut has gone",
        "house_bot: the arguments are in another order",
        "series: --games is now required",
        "serve: --demo has gone",
        "the route pad/ has gone",
    ]


def test_a_broken_api_is_noticed():
    old = load(RELEASES[0], "openapi.json")
    new = deepcopy(old)
    schemas = new["components"]["schemas"]
    del new["paths"]["/api/v1/wishes/{id}/"]["delete"]
    del schemas["HeadToHead"]["properties"]["level"]
    schemas["LeaverRequest"]["required"].append("after_round")
    assert sorted(ApiComparison(old, new).breaks()) == [
        "DELETE /api/v1/wishes/{id}/ has gone",
        "GET /api/v1/players/{id}/head-to-head/ 200.results[]: level has gone",
        "POST /api/v1/tables/{id}/leave/ body: after_round is now required",
    ]

"""No page and no list asks the database more as a season grows."""

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from league.keys.tables import key_of
from tests.support.big_season import big_season

pytestmark = pytest.mark.slow

LISTS = (
    "clubs",
    "players",
    "competitions",
    "entries",
    "nights",
    "sittings",
    "tables",
    "wishes",
    "organisers",
    "bots",
    "divisions",
    "adjustments",
)


def queries_by_page(client, api, owner, players):
    night = big_season(owner, players)
    season, sitting = night.competition, night.sittings.last()
    table, player = season.sittings.first().tables.first(), season.club.players.first()
    paths = {
        "/": [""],
        season.club.get_absolute_url(): [
            "",
            "audit/",
            "share/",
            "players/",
            "seating/",
            "screen/",
            "honours/",
            "divisions/",
        ],
        season.get_absolute_url(): [
            "",
            "nights/",
            "nights.ics",
            "settings/",
            "wishes/",
            "points/",
            "points/brought-forward/",
        ],
        night.get_absolute_url(): [
            "",
            "?by=name",
            "?by=results",
            "projector/",
            "attendance/",
            "latecomer/",
            "close/",
        ],
        f"/sittings/{sitting.pk}/": ["paper/"],
        table.get_absolute_url(): ["", "sheet/"],
        player.get_absolute_url(): ["", "edit/"],
        "/api/v1/": [f"{rows}/" for rows in LISTS],
        f"/api/v1/competitions/{season.pk}/": ["standings/", "export/standings.csv/"],
        f"/api/v1/players/{player.pk}/": ["history/", "head-to-head/"],
    }
    counts = []
    for start, ends in paths.items():
        for end in ends:
            with CaptureQueriesContext(connection) as queries:
                assert (api if start.startswith("/api") else client).get(start + end).status_code == 200
            # The first request of a minute makes its count's row, at either size.
            counts.append(
                (
                    end,
                    sum(
                        "ratecount" not in each["sql"] and "SAVEPOINT" not in each["sql"] for each in queries
                    ),
                )
            )
    with CaptureQueriesContext(connection) as queries:
        headers = {"Authorization": f"Bearer {key_of(sitting.tables.first())}"}
        assert (
            client.post(
                "/api/v1/pad/rounds/", {"deal": 1, "cleared": [1]}, "application/json", headers=headers
            ).status_code
            == 200
        )
    return [
        *counts,
        (
            "a round",
            sum("ratecount" not in each["sql"] and "SAVEPOINT" not in each["sql"] for each in queries),
        ),
    ]


def test_queries_are_the_same_for_50_players_and_for_500(client, api, owner, monkeypatch):
    # Both sizes then count as large, and so take the same path.
    monkeypatch.setattr("league.competitions.standings.honours._MOST_RANKED_LIVE", 10)
    client.force_login(owner)
    counts = []
    for players in (50, 500):
        with transaction.atomic():
            counts.append(queries_by_page(client, api, owner, players))
            transaction.set_rollback(True)
    # A ranking reads who has met whom only if some are level, which is more likely among 500.
    assert [
        (small, large) for small, large in zip(*counts, strict=True) if not 0 <= large[1] - small[1] <= 1
    ] == []
    assert max(count for _, count in counts[1]) < 50

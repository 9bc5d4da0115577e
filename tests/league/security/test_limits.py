import time

import pytest
from django.urls import reverse
from rest_framework.test import APIClient

from league.clubs import rate_limits
from league.clubs.models import RateCount
from league.competitions.brackets.entries import enter_bots
from league.competitions.brackets.starting import start_bracket
from league.competitions.scoring.table_pad import TablePad
from league.competitions.setup.creating import create_competition
from league.core.errors import RefusedError
from league.keys.tables import key_of
from tests.support.api import call
from tests.support.bots import house


@pytest.fixture
def one_left(monkeypatch):
    """Uses up all but one of a rate, with the clock stopped."""
    now = time.time()
    monkeypatch.setattr(rate_limits.time, "time", lambda: now)

    def use_up(rate, who="127.0.0.1"):
        monkeypatch.setattr(rate_limits, "_in_memory", {})
        for _ in range(rate.limit - 1):
            rate_limits.spend(rate, who)

    return use_up


def twice(ask):
    first, second = ask(), ask()
    assert second.status_code == 429
    assert 0 < int(second["Retry-After"]) <= 60
    assert "The limit is" in second.text
    return first.status_code


def test_the_api_is_limited_by_address_and_an_account_has_its_own_count(api, api_as, owner, one_left):
    one_left(rate_limits.API_BY_ADDRESS)
    assert twice(lambda: api_as(None).get("/api/v1/clubs/", headers={"X-Forwarded-For": "10.1.2.3"})) == 200
    one_left(rate_limits.API_BY_ACCOUNT, owner.pk)
    assert twice(lambda: api.get("/api/v1/clubs/")) == 200


def test_one_tables_link_is_limited_and_the_next_table_is_not(sitting, one_left):
    first, second, _ = (
        APIClient(headers={"Authorization": f"Bearer {key_of(each)}"}) for each in sitting.tables.all()
    )
    one_left(rate_limits.TABLE_LINK, (TablePad, sitting.tables.first().pk))
    assert twice(lambda: first.get("/api/v1/pad/table/")) == 200
    one_left(rate_limits.WRONG_KEYS)
    assert (
        twice(lambda: APIClient(headers={"Authorization": "Bearer 1-guess"}).get("/api/v1/pad/table/")) == 401
    )
    assert second.get("/api/v1/pad/table/").status_code == 200


def test_uploads_changes_and_codes_are_limited(client, api, owner, club, one_left):
    client.force_login(owner)
    one_left(rate_limits.UPLOADS, owner.pk)
    assert twice(lambda: client.post(reverse("add_players", args=[club.pk]), {"names": "Eve"})) == 200
    assert api.post("/api/v1/bots/", {"name": "a", "source": "pass"}).status_code == 429
    one_left(rate_limits.CODES)
    assert twice(lambda: client.get("/join/BCDFGHJK/")) == 404
    one_left(rate_limits.CHANGES, owner.pk)
    assert twice(lambda: client.post(reverse("new_club"))) == 200


def test_the_next_minute_starts_afresh_and_old_counts_go(db, monkeypatch):
    for now in (0, 60):
        monkeypatch.setattr(rate_limits.time, "time", lambda now=now: now)
        rate_limits.spend(rate_limits.CODES._replace(limit=1), "someone")
    assert list(RateCount.objects.values_list("minute", "count")) == [(1, 1)]


def test_reading_writes_nothing(api, client, table, django_assert_max_num_queries):
    pad = APIClient(headers={"Authorization": f"Bearer {key_of(table)}"})
    export = reverse("export", args=[table.competition.pk, "standings.csv"])
    with django_assert_max_num_queries(100) as captured:
        replies = [
            api.get("/api/v1/clubs/"),
            pad.get("/api/v1/pad/table/"),
            client.get("/api/v1/tables/"),
            client.get(export),
        ]
    assert [reply.status_code for reply in replies] == [200] * 4
    assert {query["sql"].split()[0] for query in captured} == {"SELECT"}


def test_a_body_over_the_limit_is_told_so(api, club):
    assert "8 MB" in call(api, "post", f"clubs/{club.pk}/roster/", 413, text="x" * 8_000_000)["detail"]


def test_one_owner_can_queue_only_so_many_games(owner, club):
    def start():
        fields = {"format": "round_robin", "has_bots": True, "series_games": 20_000, "table_size": 2}
        bracket = create_competition(owner, club, name="Big", **fields)
        enter_bots(owner, bracket, house("greedy") * 24)
        start_bracket(owner, bracket)

    start()
    with pytest.raises(RefusedError, match="10,000,000 games under way"):
        start()

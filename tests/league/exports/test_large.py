import csv
import io

import pytest
from django.urls import reverse
from openpyxl import load_workbook

from league.competitions.nights.closing import close_night
from league.competitions.seating.tables import open_tables
from tests.support.big_season import big_season


@pytest.fixture
def get(client, owner, season, two_nights):
    client.force_login(owner)
    return lambda name: client.get(reverse("export", args=[season.pk, name]))


def test_a_large_export_is_streamed_and_says_the_same(get, monkeypatch):
    small = get("rounds.csv").content
    monkeypatch.setattr("league.exports.files.MANY_GAMES", 1)
    assert b"".join(get("rounds.csv").streaming_content) == small
    book = load_workbook(io.BytesIO(b"".join(get("rounds.xlsx").streaming_content)))
    lines = list(csv.reader(io.StringIO(small.decode("utf-8-sig"))))
    assert [["" if cell is None else str(cell) for cell in row[1:]] for row in book.active.values] == [
        line[1:] for line in lines
    ]
    page = b"".join(get("results.html").streaming_content).decode()
    assert ("Table 1: Ada 10, Bao 0, Carys 10" in page, "<details>" in page) == (True, False)


def test_only_two_large_exports_are_made_at_once(get, monkeypatch):
    monkeypatch.setattr("league.exports.files.MANY_GAMES", 1)
    replies = [get("rounds.csv") for _ in range(3)]
    assert [reply.status_code for reply in replies] == [200, 200, 429]
    for reply in replies[:2]:
        reply.getvalue()
    assert get("rounds.csv").getvalue()


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["score", "later", "void"])
def test_closing_a_night_takes_the_same_queries_for_more_tables(owner, django_assert_max_num_queries, ending):
    counts = []
    for players in (8, 80):
        night = big_season(owner, players, weeks=1)
        decisions = {table.pk: ending for table in open_tables(night)}
        with django_assert_max_num_queries(30) as captured:
            close_night(owner, night, decisions)
        counts.append(len(captured))
        assert not open_tables(night).exists()
    assert counts[0] == counts[1]

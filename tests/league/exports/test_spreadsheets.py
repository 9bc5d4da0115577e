import csv
import datetime as dt
import io

from django.urls import reverse
from openpyxl import load_workbook

from league.clubs.services import update_player


def test_exports_keep_a_name_that_looks_like_a_formula_as_text(client, owner, season, players, two_nights):
    update_player(owner, players[2], alias="=1+Zoë")
    client.force_login(owner)

    def get(name):
        return client.get(reverse("export", args=[season.pk, name])).content

    assert get("standings.csv").startswith("\ufeffRank,Name,Score".encode())
    rounds = list(csv.reader(io.StringIO(get("rounds.csv").decode("utf-8-sig"))))
    assert rounds[3] == ["2027-01-05", "1", "1", "1", "3", "'=1+Zoë", "10", "2", "10", "10", ""]
    rank, name, total = load_workbook(io.BytesIO(get("standings.xlsx"))).active[2][:3]
    assert (rank.value, name.value, name.data_type, total.value) == (1, "=1+Zoë", "s", 20)
    assert load_workbook(io.BytesIO(get("rounds.xlsx"))).active["A2"].value == dt.datetime.fromisoformat(
        "2027-01-05"
    )

    page = get("results.html").decode()
    assert (page.count("<details>"), "=1+Zoë" in page) == (2, True)
    assert [outside for outside in ("href=", "src=", "@import", "url(") if outside in page] == []


def test_a_bracket_has_no_column_for_nights(client, start):
    league = start(3, format="round_robin")
    assert "Nights" not in client.get(reverse("export", args=[league.pk, "standings.csv"])).text

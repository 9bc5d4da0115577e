import csv
import io

import pytest
from icalendar import Calendar
from openpyxl import load_workbook

from league.clubs.services import update_player
from league.competitions.scoring import typed_results
from league.competitions.setup.settings import update_competition
from tests.support import world
from tests.support.pages import crawl

pytestmark = pytest.mark.slow

HOSTILE = "=1\"'><img src=x>{{7*7}};,\\"


@pytest.fixture
def pages(db, client):
    w = world.build("listed", HOSTILE)
    update_player(w.owner, w.players[0], alias=HOSTILE)
    update_competition(w.owner, w.season, name=HOSTILE + "\r\nEND:VEVENT\r\nX-Evil: 1")
    typed_results.write_sheet(w.owner, w.table, [[2]], reason=HOSTILE)
    found = {}
    for user in (w.owner, w.entrant):
        client.force_login(user)
        found |= crawl(client)
    return found


def test_hostile_text_stays_text_in_pages_exports_feeds_and_headers(pages):
    kinds = set()
    for path, page in pages.items():
        kinds.add(kind := page["Content-Type"].split(";")[0])
        assert page.status_code == 200, path
        assert "<img" not in str(page.headers) and "X-Evil" not in page.headers
        assert (
            "script-src" not in page["Content-Security-Policy"]
            and "unsafe" not in page["Content-Security-Policy"]
        )
        if kind == "text/html":
            assert "<img src=x" not in page.text, path
        elif kind == "text/csv":
            cells = [
                cell for row in csv.reader(io.StringIO(page.content.decode("utf-8-sig"))) for cell in row
            ]
            assert [cell for cell in cells if cell.startswith("=")] == []
        elif "spreadsheetml" in kind:
            sheet = load_workbook(io.BytesIO(page.content)).active
            assert "f" not in {cell.data_type for row in sheet for cell in row}
        elif kind == "text/calendar":
            [event] = Calendar.from_ical(page.content).walk("VEVENT")
            assert HOSTILE in event["summary"] and "X-EVIL" not in event
    assert len(kinds) >= 6
    assert sum(b"&lt;img src=x&gt;" in page.getvalue() for page in pages.values()) > 50

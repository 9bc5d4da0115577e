"""What the pad keeps on a phone, so that it can open with no wifi."""

import json
import posixpath
import re

import pytest
from django.conf import settings

from league.pages.common.word_tags import catalogue_address
from tests.support.api import call, pad_of
from tests.support.node import call_in_node
from tests.support.servers import ROOT

_REFERENCE = re.compile(r'(?:from |import\(|@import )"([^"]+)"')
_READ_BACK = '({ storeTable, readTable }, table) => { storeTable("1", table); return readTable("1"); }'
_FIELDS_OF_THE_FIRST_RELEASE = (
    "title names seats places options planned_rounds last_call sheet conflicts revision"
)


def files_used_by(addresses):
    """Return the static files that these scripts and style sheets import."""
    return {
        posixpath.normpath(posixpath.join(address, "..", reference))
        for address in addresses
        for reference in _REFERENCE.findall(path_of(address).read_text("utf-8"))
    }


def path_of(address):
    return ROOT / "league/static" / address.removeprefix(settings.STATIC_URL)


def kept_by_the_worker(client):
    [listed] = re.findall(r"FILES = \[(.*), \]", client.get("/pad/worker.js").text)
    return set(json.loads(f"[{listed}]"))


def test_the_pad_loads_every_catalogue_and_the_service_worker_keeps_them(client, db):
    catalogues = set(re.findall(r'src="(/language/[^"]+)"', client.get("/pad/").text))
    assert {address.partition("?")[0] for address in catalogues} >= {"/language/es.js", "/language/fr.js"}
    assert catalogues <= kept_by_the_worker(client)


def test_a_phones_copy_of_the_pad_is_its_own_and_outlasts_a_change_of_cookies(client, db):
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = "fr"
    page = client.get("/pad/")
    assert '<html lang="fr">' in page.text
    assert page["Cache-Control"] == "private, max-age=43200"
    for response in (page, client.get(catalogue_address("fr"))):
        assert "Cookie" not in response.get("Vary", "")


def test_the_service_worker_keeps_every_file_that_the_pad_loads(client, db):
    kept = {address for address in kept_by_the_worker(client) if address.startswith(settings.STATIC_URL)}
    assert [address for address in kept if not path_of(address).is_file()] == []
    loading = set(re.findall(r'"(/static/[^"]+)"', client.get("/pad/").text))
    needed, round_trips = set(), 0
    while loading:
        needed |= loading
        loading = files_used_by(loading) - needed
        round_trips += 1
    assert needed <= kept
    # Each level of imports costs a phone one more round trip before the pad appears.
    assert 1 < round_trips <= 5


@pytest.mark.parametrize("release", ["this", "96b5801", "1095d5b"])
def test_a_stored_table_is_used_unless_it_is_too_old_to_draw(api, table, release):
    state = call(pad_of(api, table), "get", "pad/table/")
    if release == "96b5801":
        del state["table"], state["inserted"]
    elif release == "1095d5b":
        state = {name: state[name] for name in _FIELDS_OF_THE_FIRST_RELEASE.split()}
    assert call_in_node("pad/stored-table.js", _READ_BACK, state) == (None if release == "1095d5b" else state)

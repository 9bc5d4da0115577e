"""Asking a site for a recorded reply, and comparing the two."""

import csv
import io

from tests.support.servers import Api

SITE_URL = "http://league.test"


def fetch(url, keys, request):
    """The reply to a request such as "owner wishes/". A CSV file comes as rows, by their columns' headings."""
    who, path = request.split()
    response = Api(url, keys.get(who)).send("GET", path)
    assert response.ok, f"{request}: {response.text}"
    if "csv" in response.headers["Content-Type"]:
        return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))
    return response.json()


def differences(old, new, where=""):
    """Each place where a reply has changed, with its old and new values. A new field is no change."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            yield from differences(value, new.get(key, "(missing)"), f"{where}.{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, (old_item, new_item) in enumerate(zip(old, new, strict=True)):
            yield from differences(old_item, new_item, f"{where}[{index}]")
    elif old != new:
        yield where, old, new

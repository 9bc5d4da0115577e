"""Which of the site's pages are published, and what their files are called."""

import re
from functools import lru_cache
from urllib.parse import parse_qsl, urlsplit

from django.urls import Resolver404, resolve

FRONT_PAGE = "index.html"
#: By the name of each route. Links are sent round, so a name that has been published should not change.
_FILES = {
    "club": "index",
    # Some web hosts drop the ending, and would then take players.html for the folder of that name.
    "players": "all-players",
    "honours": "honours",
    "how_to_play": "how-to-play",
    "preset_rules": "rules/{name}",
    "preset_mat": "rules/{name}-mat",
    "competition": "competitions/{pk}",
    "night_by_night": "competitions/{pk}-nights",
    "competition_rules": "competitions/{pk}-rules",
    "competition_mat": "competitions/{pk}-mat",
    "certificates": "competitions/{pk}-certificates",
    "event": "events/{pk}",
    "night": "nights/{pk}",
    "table": "tables/{pk}",
    "table_rules": "tables/{pk}-rules",
    "table_mat": "tables/{pk}-mat",
    "player": "players/{pk}",
}
_FOLDERS = "rules|competitions|events|nights|tables|players|static|static/css|static/fonts"
_OUR_NAME = re.compile(rf"(({_FOLDERS})/)?[\w-]+\.(html|css|woff2|svg|png|txt)", re.ASCII)


def could_be_ours(name: str) -> bool:
    """Say whether publishing could have written a file of this name. No other is ever removed."""
    return _OUR_NAME.fullmatch(name) is not None


@lru_cache(maxsize=5000)
def file_for(address: str) -> str | None:
    """Return the file that stands for one of the site's addresses, or None if that page is not published."""
    parts = urlsplit(address)
    try:
        route = resolve(parts.path)
    except Resolver404:
        return None
    if route.url_name not in _FILES:
        return None
    query = sorted(parse_qsl(parts.query))
    # With no number, a competition's page opens on the sittings that are being played, which may not be the first.
    if route.url_name != "competition":
        query = [pair for pair in query if pair != ("page", "1")]
    # A sitting is shown by table whether or not its address says so.
    if "sitting" in dict(query):
        query = [pair for pair in query if pair != ("by", "table")]
    ending = "".join(f"-{name}-{value}" for name, value in query)
    return f"{_FILES[route.url_name].format(**route.kwargs)}{ending}.html"

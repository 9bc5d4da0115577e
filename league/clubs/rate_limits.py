"""Rate limits. Those by address leave room for a whole club on one pub's wifi."""

import time
from collections import Counter
from collections.abc import Callable
from functools import wraps
from threading import Lock
from typing import Any, NamedTuple, TypeVar, cast

from django.db import connection
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.messages import Wording
from league.clubs.models import RateCount
from league.core.addresses import address_of
from league.core.errors import TooFastError

_View = TypeVar("_View", bound=Callable[..., Any])

_SECONDS_PER_MINUTE = 60

_INCREMENT_COUNT_SQL = """
    INSERT INTO clubs_ratecount ("key", "minute", "count") VALUES (%s, %s, 1)
    ON CONFLICT ("key", "minute") DO UPDATE SET "count" = clubs_ratecount."count" + 1 RETURNING "count"
"""


_in_memory: dict[int, Counter[str]] = {}
_memory_lock = Lock()


class Rate(NamedTuple):
    #: How the limit is told to someone who has reached it. Its code is part of the counter's key.
    wording: Wording
    #: The most uses allowed in one minute.
    limit: int
    #: Whether uses are counted for each account. If not, `limited` counts them for each IP address.
    by_account: bool = False
    #: Whether the count is in the database, for every process. If not, counting writes nothing.
    is_shared: bool = False


API_BY_ADDRESS = Rate(
    Wording("rate_api_by_address", "The limit is %(limit)s API requests from one address in a minute."),
    6000,
)
API_BY_ACCOUNT = Rate(
    Wording("rate_api_by_account", "The limit is %(limit)s API requests from one account in a minute."),
    3000,
    by_account=True,
)
TABLE_LINK = Rate(
    Wording("rate_table_link", "The limit is %(limit)s requests with one table's link in a minute."),
    600,
)
PLAYING = Rate(
    Wording("rate_playing", "The limit is %(limit)s requests with one seat's link in a minute."),
    3000,
)
FRIENDLIES = Rate(
    Wording("rate_friendlies", "The limit is %(limit)s new friendlies from one address in a minute."),
    40,
    is_shared=True,
)
PLAYERS_LINK = Rate(
    Wording("rate_players_link", "The limit is %(limit)s requests with one player's link in a minute."),
    300,
)
PLAYERS_CHANGES = Rate(
    Wording(
        "rate_players_changes",
        "The limit is %(limit)s answers and results with one player's link in a minute.",
    ),
    60,
)
SIGN_UPS = Rate(
    Wording("rate_sign_ups", "The limit is %(limit)s sign-ups from one address in a minute."),
    40,
    is_shared=True,
)
WRONG_KEYS = Rate(
    Wording("rate_wrong_keys", "The limit is %(limit)s wrong tokens or links from one address in a minute."),
    600,
)
CODES = Rate(
    Wording(
        "rate_codes",
        "The limit is %(limit)s tries of a join code or an invitation from one address in a minute.",
    ),
    600,
    is_shared=True,
)
UPLOADS = Rate(
    Wording("rate_uploads", "The limit is %(limit)s uploads from one account in a minute."),
    30,
    by_account=True,
    is_shared=True,
)
TRIES = Rate(
    Wording("rate_tries", "The limit is %(limit)s runs of code from one account in a minute."),
    30,
    by_account=True,
)
PRACTICES = Rate(
    Wording("rate_practices", "The limit is %(limit)s challenges and reviews from one account in a minute."),
    6,
    by_account=True,
    is_shared=True,
)
PUBLISHING = Rate(
    Wording(
        "rate_publishing",
        "The limit is %(limit)s zips and tests of a destination from one account in a minute.",
    ),
    10,
    by_account=True,
    is_shared=True,
)
CLUB_FILES = Rate(
    Wording("rate_club_files", "The limit is %(limit)s club files from one account in a minute."),
    10,
    by_account=True,
    is_shared=True,
)
PASSWORDS = Rate(
    Wording("rate_passwords", "The limit is %(limit)s tries of a password from one account in a minute."),
    5,
    by_account=True,
    is_shared=True,
)
CHANGES = Rate(
    Wording("rate_changes", "The limit is %(limit)s changes from one account in a minute."),
    600,
    by_account=True,
)
HEAVY_PAGES = Rate(
    Wording("rate_heavy_pages", "The limit is %(limit)s exports and records from one address in a minute."),
    300,
)
ESTIMATES = Rate(
    Wording(
        "rate_estimates", "The limit is %(limit)s estimates of a game's length from one address in a minute."
    ),
    40,
)


def spend(rate: Rate, who: object) -> None:
    """Count one use by `who`, and raise TooFastError if it is over this minute's limit."""
    minute, second = divmod(int(time.time()), _SECONDS_PER_MINUTE)
    count_use = _count_in_database if rate.is_shared else _count_in_memory
    if count_use(f"{rate.wording.code}: {who}", minute) > rate.limit:
        advice = _("Try again shortly.")
        raise TooFastError(f"{rate.wording(limit=rate.limit)} {advice}", wait=_SECONDS_PER_MINUTE - second)


def _count_in_memory(key: str, minute: int) -> int:
    with _memory_lock:
        if minute not in _in_memory:
            _in_memory.clear()
            _in_memory[minute] = Counter()
        _in_memory[minute][key] += 1
        return _in_memory[minute][key]


def _count_in_database(key: str, minute: int) -> int:
    """Unlike an increment in Django's caches, one SQL upsert cannot lose a use when two requests come at once."""
    with connection.cursor() as cursor:
        cursor.execute(_INCREMENT_COUNT_SQL, [key, minute])
        [count] = cursor.fetchone()
    if count == 1:
        # Earlier minutes are cleared out whenever a new counter starts, so that no scheduled job is needed.
        RateCount.objects.filter(minute__lt=minute).delete()
    return int(count)


def limited(rate: Rate, *methods: str) -> Callable[[_View], _View]:
    """A decorator that applies a rate limit to a view. If HTTP methods are given, only those are counted."""

    def decorate(view: _View) -> _View:
        @wraps(view)
        def counted(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            if not methods or request.method in methods:
                who = request.user.pk if rate.by_account else address_of(request)
                spend(rate, who)
            return view(request, *args, **kwargs)

        return cast(_View, counted)

    return decorate

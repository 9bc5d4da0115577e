"""Rate limits. Those by address leave room for a whole club on one pub's wifi."""

import time
from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple, TypeVar, cast

from django.db import connection
from django.http import HttpRequest
from rest_framework.throttling import BaseThrottle

from league.clubs.models import RateCount
from league.core.errors import TooFastError

_View = TypeVar("_View", bound=Callable[..., Any])

_COUNT = """
    INSERT INTO clubs_ratecount ("key", "minute", "count") VALUES (%s, %s, 1)
    ON CONFLICT ("key", "minute") DO UPDATE SET "count" = clubs_ratecount."count" + 1 RETURNING "count"
"""


class Rate(NamedTuple):
    what: str
    limit: int  # in one minute


API_BY_ADDRESS = Rate("API requests from one address", 6000)
API_BY_ACCOUNT = Rate("API requests from one account", 3000)
TABLE_LINK = Rate("requests with one table's link", 600)
WRONG_KEYS = Rate("wrong tokens or links from one address", 600)
CODES = Rate("tries of a join code or an invitation from one address", 600)
UPLOADS = Rate("uploads from one account", 30)
CHANGES = Rate("changes from one account", 600)
HEAVY_PAGES = Rate("exports and records from one address", 300)
ESTIMATES = Rate("estimates of a game's length from one address", 40)


def address_of(request: HttpRequest) -> str:
    """The visitor's address, believing only as many proxies as the settings state."""
    return BaseThrottle().get_ident(request)[:64]  # type: ignore[arg-type]


def spend(rate: Rate, who: object) -> None:
    """Count one use, or refuse it.

    One upsert is shared by every process and, unlike Django's caches, never miscounts.
    """
    minute, second = divmod(int(time.time()), 60)
    with connection.cursor() as cursor:
        cursor.execute(_COUNT, [f"{rate.what}: {who}", minute])
        [count] = cursor.fetchone()
    if count == 1:
        RateCount.objects.filter(minute__lt=minute).delete()
    if count > rate.limit:
        raise TooFastError(
            f"The limit is {rate.limit:,} {rate.what} in a minute. Try again shortly.", 60 - second
        )


def limited(rate: Rate, *methods: str) -> Callable[[_View], _View]:
    """Count a page's requests, or those with some methods: by account if the rate is, and otherwise by address."""

    def decorate(view: _View) -> _View:
        @wraps(view)
        def counted(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            if not methods or request.method in methods:
                spend(rate, request.user.pk if rate is UPLOADS else address_of(request))
            return view(request, *args, **kwargs)

        return cast(_View, counted)

    return decorate

"""What the pages about online games share."""

from collections.abc import Callable
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from league.clubs import rate_limits
from league.core.addresses import address_of, for_others
from league.online.signing import play_path
from league.online.visitors import Visitor
from league.pages.common.qr_codes import qr_code


def visitor_at(request: HttpRequest, look_up: Callable[[str], Visitor], key: str) -> Visitor:
    """For a key in a page's address. A wrong one counts towards the same limit as in the API."""
    try:
        return look_up(key)
    except PermissionDenied:
        rate_limits.spend(rate_limits.WRONG_KEYS, address_of(request))
        raise


def shared_link(request: HttpRequest, name: str, key: str, *, with_qr: bool) -> dict[str, Any]:
    """For `online/seat_link.html`."""
    address = for_others(request, play_path(key))
    return {"name": name, "address": address, "qr": qr_code(address) if with_qr else None}

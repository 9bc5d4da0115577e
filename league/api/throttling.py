"""The API's rate limits."""

from typing import Any

from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from league.clubs import rate_limits
from league.clubs.models import TableCard
from league.core.addresses import address_of
from league.online.models import FriendlyPad
from league.online.visitors import Visitor


class Throttle(BaseThrottle):
    def allow_request(self, request: Request, view: Any) -> bool:
        if isinstance(request.auth, TableCard):
            rate_limits.spend(rate_limits.TABLE_LINK, f"card {request.auth.pk}")
        elif isinstance(request.auth, Visitor):
            rate_limits.spend(rate_limits.PLAYING, f"{request.auth.game.pk} {request.auth.chair}")
        elif isinstance(request.auth, FriendlyPad):
            rate_limits.spend(rate_limits.TABLE_LINK, f"friendly {request.auth.pk}")
        elif request.user is None:
            link, _ = request.auth
            rate_limits.spend(rate_limits.TABLE_LINK, link.table)
        elif request.user.is_authenticated:
            rate_limits.spend(rate_limits.API_BY_ACCOUNT, request.user.pk)
        else:
            rate_limits.spend(rate_limits.API_BY_ADDRESS, address_of(request))
        return True

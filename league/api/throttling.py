from typing import Any

from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from league.clubs import rates


class Throttle(BaseThrottle):
    def allow_request(self, request: Request, view: Any) -> bool:
        if request.user is None:
            rates.spend(rates.TABLE_LINK, request.auth[0].table)
        elif request.user.is_authenticated:
            rates.spend(rates.API_BY_ACCOUNT, request.user.pk)
        else:
            rates.spend(rates.API_BY_ADDRESS, rates.address_of(request))
        return True

"""Signing in to the API with a token, and the rate limit that each caller gets."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from league.clubs import rate_limits
from league.clubs.accounts import user_for_token
from league.core.addresses import address_of
from league.keys.grants import Grant


class TokenAuthentication(authentication.TokenAuthentication):
    """DRF's header parsing, with our hashed tokens."""

    keyword = "Bearer"

    def authenticate(self, request: Request) -> tuple[Any, Any] | None:
        try:
            return super().authenticate(request)
        except AuthenticationFailed:
            # DRF throttles only those who get past this point.
            rate_limits.spend(rate_limits.WRONG_KEYS, address_of(request))
            raise

    def authenticate_credentials(self, key: str) -> tuple[Any, Any]:
        if user := user_for_token(key):
            return user, None
        raise AuthenticationFailed(_("This token is not valid. It may have been revoked."))


class _Scheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = TokenAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, Any]:
        description = (
            "Put an account's API token in this box. Make one on your account page. It begins `gl_`."
        )
        return {"type": "http", "scheme": "bearer", "description": description}


class Throttle(BaseThrottle):
    def allow_request(self, request: Request, view: Any) -> bool:
        if isinstance(request.auth, Grant):
            request.auth.count_request()
        elif request.user.is_authenticated:
            rate_limits.spend(rate_limits.API_BY_ACCOUNT, request.user.pk)
        else:
            rate_limits.spend(rate_limits.API_BY_ADDRESS, address_of(request))
        return True

"""Taking a key from a request, for a page or for the API."""

from typing import Any, TypeVar

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import SessionAuthentication, get_authorization_header
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from league.clubs import rate_limits
from league.clubs.access import Actor
from league.core.addresses import address_of
from league.keys.grants import Grant
from league.keys.kinds import NOT_A_KEY, resolve

_G = TypeVar("_G", bound=Grant)


def require_grant(request: HttpRequest, key: str, needed: type[_G], actor: Actor | None = None) -> _G:
    """Return a key's grant, which must be of the class that is needed. Wrong keys are rate limited by address."""
    try:
        grant = resolve(key, actor)
        if not isinstance(grant, needed):
            raise PermissionDenied(NOT_A_KEY)
    except PermissionDenied:
        rate_limits.spend(rate_limits.WRONG_KEYS, address_of(request))
        raise
    return grant


def key_in_header(request: HttpRequest) -> str:
    """Return the key in `Authorization: Bearer KEY`. It is empty if there is none."""
    scheme, _, key = get_authorization_header(request).decode("latin-1").partition(" ")  # type: ignore[arg-type]
    return key.strip() if scheme.lower() == "bearer" else ""


class KeyRefusedError(AuthenticationFailed):
    """The API's 401 for a key. Unlike its `detail`, its `reason` can still be put into any language."""

    def __init__(self, reason: object) -> None:
        super().__init__(str(reason))
        self.reason = reason


class KeyAuthentication(SessionAuthentication):
    """Sets `request.auth` to a grant of the view's `grant_class`, or refuses the request with a 401."""

    def authenticate(self, request: Request) -> tuple[Any, Grant]:
        key = key_in_header(request)
        if not key:
            raise KeyRefusedError(NOT_A_KEY)
        view = request.parser_context["view"]
        try:
            grant = require_grant(request, key, view.grant_class, request._request.user)
        except PermissionDenied as refusal:
            raise KeyRefusedError(refusal) from None
        if grant.user:
            self.enforce_csrf(request)
        return grant.user, grant

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class _OpenApiScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = KeyAuthentication
    name = "key"

    def get_security_definition(self, auto_schema: Any) -> dict[str, Any]:
        return {
            "type": "http",
            "scheme": "bearer",
            "description": "Not for an account's token. This box takes what follows the # in a link.",
        }

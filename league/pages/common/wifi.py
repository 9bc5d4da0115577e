"""Sign-ins over the wifi, which means over plain HTTP from another machine.

Others on the network could copy such a sign-in. So it is short, can be ended, and cannot take over the account
or its clubs.
"""

import datetime as dt
from collections.abc import Callable
from typing import TYPE_CHECKING

from django.contrib.auth import SESSION_KEY
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from league.clubs.models import User, WifiSignIn
from league.core.addresses import address_of, is_encrypted_or_local

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_LIFE = dt.timedelta(days=1)
_MARK = "is_over_wifi"
NO_TOKENS = _("Others on this wifi could read what this page sends, so it cannot make a token.")
_NO_PASSWORD_CHANGES = _(
    "Others on this wifi could read what this page sends, so it cannot change a password."
)
_NO_CLUB_DOWNLOADS = _("Others on this wifi could read what this page sends, so it cannot download a club.")
#: What no sign-in over the wifi can do, by the name of its route.
_NEVER = {
    "account_change_password": _NO_PASSWORD_CHANGES,
    "account_set_password": _NO_PASSWORD_CHANGES,
    "account_reauthenticate": _(
        "Others on this wifi could read what this page sends, so it cannot ask for your password."
    ),
    "sign_in_phone": _(
        "Others on this wifi could read what this page sends, so it cannot sign another phone in."
    ),
    "download_club": _NO_CLUB_DOWNLOADS,
    "export_club": _NO_CLUB_DOWNLOADS,
    "import_club": _("Others on this wifi could read what this page sends, so it cannot import a club."),
    "publish_server": _(
        "Others on this wifi could read what this page sends, so it cannot take a web host's password."
    ),
    "delete_club": _("Others on this wifi could read what this page sends, so it cannot delete a club."),
    "hand_over": _("Others on this wifi could read what this page sends, so it cannot hand a club over."),
    "download_backup": _(
        "Others on this wifi could read what this page sends, so it cannot download a backup."
    ),
    "invite_organiser": _(
        "Others on this wifi could read what this page sends, so it cannot invite an organiser."
    ),
}
#: What only a pupil's can do.
_ONLY_PUPILS = {
    "account_email": _(
        "Others on this wifi could read what this page sends, so it cannot change an email address."
    ),
    "delete_account": _(
        "Others on this wifi could read what this page sends, so it cannot delete an account."
    ),
}


def is_over_wifi(request: HttpRequest) -> bool:
    """A sign-in that has crossed the wifi once stays marked, since a copy of it could be used anywhere."""
    return not is_encrypted_or_local(request) or _MARK in request.session


def is_limited(request: HttpRequest, user: User) -> bool:
    """Say whether this sign-in must leave the account itself alone.

    A pupil's need not: it can reach no club's data, and a class may have no other way in.
    """
    if not is_over_wifi(request):
        return False
    is_organiser = user.is_host or user.can_make_clubs or user.roles.exists()
    return is_organiser or not user.has_made_password


def refusal(reason: "StrOrPromise") -> PermissionDenied:
    advice = _("Do that on the laptop that runs the site, at its localhost address.")
    return PermissionDenied(f"{reason} {advice}")


class WifiMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self._get_response(request)
        session = request.session
        # This comes after the view, because allauth sets a sign-in's expiry last of all.
        is_unmarked = session.accessed and SESSION_KEY in session and _MARK not in session
        if is_unmarked and not is_encrypted_or_local(request):
            _mark(request)
        return response

    def process_view(self, request: HttpRequest, *view: object) -> None:
        route = request.resolver_match.url_name if request.resolver_match else None
        if route in _NEVER and request.user.is_authenticated and is_over_wifi(request):
            raise refusal(_NEVER[route])
        if route in _ONLY_PUPILS and isinstance(request.user, User) and is_limited(request, request.user):
            raise refusal(_ONLY_PUPILS[route])


def _mark(request: HttpRequest) -> None:
    session = request.session
    session[_MARK] = True
    session.set_expiry(timezone.now() + _LIFE)
    session.save()
    WifiSignIn.objects.get_or_create(
        session_id=session.session_key,
        defaults={"user_id": session[SESSION_KEY], "address": address_of(request).removeprefix("::ffff:")},
    )

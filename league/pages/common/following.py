"""The keys with which a phone follows a club, and the link that hands one on."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from league.clubs.access import is_organiser, key_held, share_keys
from league.clubs.models import Club
from league.core.addresses import for_others

_A_YEAR = timedelta(days=365)


def remember_key(request: HttpRequest, response: HttpResponse, key: str) -> None:
    keys = ".".join(dict.fromkeys([key, *share_keys(request)]))
    response.set_cookie(
        settings.KEYS_COOKIE_NAME,
        keys,
        _A_YEAR,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def key_to_hand_on(request: HttpRequest, club: Club) -> str | None:
    """A page gives away only a key that its reader already has."""
    if club.visibility != Club.Visibility.PRIVATE and is_organiser(request.user, club):
        return club.share_key
    return key_held(club, share_keys(request))


def follow_link(request: HttpRequest, club: Club) -> str | None:
    if key := key_to_hand_on(request, club):
        return for_others(request, reverse("read_by_link", args=[key]))
    if club.visibility == Club.Visibility.LISTED:
        return for_others(request, club.get_absolute_url())
    return None

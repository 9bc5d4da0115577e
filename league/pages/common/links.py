"""Links and QR codes to give to other people, and the keys with which a phone follows a club."""

from datetime import timedelta
from typing import Any, NamedTuple

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from league.clubs.access import is_organiser, key_held, share_keys
from league.clubs.models import Club
from league.core.addresses import for_others
from league.hosting.laptop import running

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
    """Return the key that a page may pass on for following the club. It is only one that its reader already has."""
    if club.visibility != Club.Visibility.PRIVATE and is_organiser(request.user, club):
        return club.share_key
    return key_held(club, share_keys(request))


def follow_link(request: HttpRequest, club: Club) -> str | None:
    if key := key_to_hand_on(request, club):
        return for_others(request, reverse("read_by_link", args=[key]))
    if club.visibility == Club.Visibility.LISTED:
        return for_others(request, club.get_absolute_url())
    return None


def qr_code(address: str) -> str:
    """Return a QR code as a data URL for an image."""
    return segno.make_qr(address, error="m").svg_data_uri(light="white", omitsize=True)


class PrintedLink(NamedTuple):
    """A link on paper that is kept for a season."""

    address: str
    #: The same link by the laptop's present number, if `address` has its `.local` name, which some phones cannot find.
    by_number: str = ""


def printed_link(link: str) -> PrintedLink:
    by_name = running.address_by_name()
    if not by_name:
        return PrintedLink(link)
    return PrintedLink(by_name + link.removeprefix(settings.SITE_URL), link)


def shared_link(request: HttpRequest, name: str, path: str, *, with_qr: bool = True) -> dict[str, Any]:
    """Return what `online/seat_link.html` needs to show a link with its Copy button."""
    address = for_others(request, path)
    return {"name": name, "address": address, "qr": qr_code(address) if with_qr else None}

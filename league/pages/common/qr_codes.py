"""QR codes and links for giving to other people."""

from typing import Any

import segno
from django.http import HttpRequest

from league.core.addresses import for_others


def qr_code(address: str) -> str:
    """Return a QR code as a data URL for an image."""
    return segno.make_qr(address, error="m").svg_data_uri(light="white", omitsize=True)


def shared_link(request: HttpRequest, name: str, path: str, *, with_qr: bool = True) -> dict[str, Any]:
    """Return what `online/seat_link.html` needs to show a link with its Copy button."""
    address = for_others(request, path)
    return {"name": name, "address": address, "qr": qr_code(address) if with_qr else None}

"""QR codes for pages and for paper."""

import segno


def qr_code(address: str) -> str:
    """As a data URL for an image."""
    return segno.make_qr(address, error="m").svg_data_uri(light="white", omitsize=True)

"""The site's languages: English, and one for each catalogue in `league/locale/`."""

from pathlib import Path

from babel import Locale

ENGLISH = "en-gb"
CATALOGUES = Path(__file__).resolve().parent.parent / "locale"


def available() -> list[tuple[str, str]]:
    """Return each language's code, and its name for itself."""
    folders = sorted(path.parent.parent.name for path in CATALOGUES.glob("*/LC_MESSAGES/django.mo"))
    others = [(folder.lower().replace("_", "-"), _own_name(folder)) for folder in folders]
    return [(ENGLISH, "English"), *others]


def _own_name(folder: str) -> str:
    name = Locale.parse(folder).get_display_name() or folder
    return name[0].upper() + name[1:]

"""The launcher's words. They come from the site's own catalogues, which need no Django to be read."""

import gettext
import re
from collections.abc import Mapping
from typing import NamedTuple

from babel import Locale, default_locale, negotiate_locale

from league.core.languages import CATALOGUES, ENGLISH, available

# A browser sends the site's cookies to the launcher too, since a cookie belongs to a host and not to a port.
_LANGUAGE_COOKIE = re.compile(r"(?:^|;)\s*django_language=([\w-]+)")
_ACCEPTED_LANGUAGE = re.compile(r"([a-z][\w-]*)\s*(?:;\s*q=(\d(?:\.\d*)?))?\s*(?:,|$)", re.IGNORECASE)


class Words(NamedTuple):
    """A message that waits for its reader's language to be known."""

    english: str
    values: Mapping[str, object]

    def in_language(self, language: str) -> str:
        folder = str(Locale.parse(language, sep="-"))
        catalogue = gettext.translation("django", CATALOGUES, [folder], fallback=True)
        return catalogue.gettext(self.english) % self.values


def gettext_lazy(english: str, **values: object) -> Words:
    """Mark a message. This has the name of Django's function so that its messages are found in the same way."""
    return Words(english, values)


def language_of_browser(cookies: str, accept_language: str) -> str:
    """Choose as the site does: the language that was chosen on its pages, or else the browser's favourite."""
    weights = {code: float(weight or 1) for code, weight in _ACCEPTED_LANGUAGE.findall(accept_language)}
    accepted = sorted((code for code in weights if weights[code] > 0), key=lambda code: -weights[code])
    return _first_on_offer([*_LANGUAGE_COOKIE.findall(cookies), *accepted])


def language_of_terminal() -> str:
    return _first_on_offer([default_locale("LC_MESSAGES") or ENGLISH])


def _first_on_offer(wanted: list[str]) -> str:
    codes = [code for code, _name in available()]
    # Without plain "en", an American browser would be given its second language.
    found = negotiate_locale([code.lower().replace("_", "-") for code in wanted], [*codes, "en"], sep="-")
    return found if found in codes else ENGLISH

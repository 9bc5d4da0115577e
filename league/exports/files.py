"""Which exports there are, and who may have them."""

from collections.abc import Iterator
from typing import Any

from django.http import HttpResponseBase
from django.utils.text import slugify
from django.utils.translation import get_language, override, pgettext_lazy
from django.utils.translation import gettext as _

from league.clubs.access import Actor, require_organiser
from league.competitions.formats import format_of
from league.competitions.formats.base import Layout
from league.competitions.models import Competition
from league.core.errors import NotFoundError
from league.exports.results_page import results_page
from league.exports.rows import MANY_GAMES, game_count, owner_rows, round_rows, standings_rows
from league.exports.spreadsheets import FILE_TYPES, FileType
from league.exports.streaming import file_response, in_language

_SPREADSHEETS = {"standings": standings_rows, "rounds": round_rows, "owners": owner_rows}
_RESULTS_PAGE = "results.html"
EXPORT_NAMES = [*(f"{what}.{ending}" for what in _SPREADSHEETS for ending in FILE_TYPES), _RESULTS_PAGE]
_FILE_NAMES = {
    "standings": pgettext_lazy("in a file's name", "standings"),
    "rounds": pgettext_lazy("in a file's name", "rounds"),
    "results": pgettext_lazy("in a file's name", "results"),
    "owners": pgettext_lazy("in a file's name", "owners"),
}


def export_response(
    actor: Actor, competition: Competition, name: str, *, sheet_language: str | None = None
) -> HttpResponseBase:
    """A spreadsheet is in the reader's language, unless one is given. The results page is in the club's."""
    if name not in EXPORT_NAMES:
        raise NotFoundError(_("The exports are %(names)s.") % {"names": ", ".join(EXPORT_NAMES)})
    what, ending = name.split(".")
    # Round histories are public page by page, but a whole one is too much work to make for anyone who asks.
    if what != "standings":
        require_organiser(actor, competition.club)
    if what in ("rounds", "results") and format_of(competition).layout == Layout.LADDER:
        raise NotFoundError(_("A ladder keeps no games. Export its standings, or its mark sheet."))
    with override(sheet_language or get_language()):
        file_name = f"{slugify(str(competition)) or 'competition'}-{slugify(_FILE_NAMES[what])}.{ending}"
    is_large = what in ("rounds", "results") and game_count(competition) > MANY_GAMES
    if name == _RESULTS_PAGE:
        page = in_language(competition.club.language, results_page(competition, with_sheets=not is_large))
        return file_response(file_name, "text/html; charset=utf-8", page, is_large=is_large)
    file_type = FILE_TYPES[ending]
    sheet = _written(file_type, _SPREADSHEETS[what](competition))
    pieces = in_language(sheet_language or get_language(), sheet)
    return file_response(file_name, file_type.media_type, pieces, is_large=is_large)


def _written(file_type: FileType, rows: Iterator[list[Any]]) -> Iterator[bytes]:
    header = next(rows)
    yield from file_type.write(header, rows)

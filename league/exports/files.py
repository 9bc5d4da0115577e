"""Which exports there are, and who may have them."""

from typing import NamedTuple

from django.utils.http import content_disposition_header
from django.utils.text import slugify

from league.clubs.access import Actor, require_organiser
from league.competitions.models import Competition
from league.core.errors import NotFoundError
from league.exports.results_page import results_page
from league.exports.rows import owner_rows, round_rows, standings_rows
from league.exports.spreadsheets import FILE_TYPES

_SPREADSHEETS = {"standings": standings_rows, "rounds": round_rows, "owners": owner_rows}
_RESULTS_PAGE = "results.html"
EXPORT_NAMES = [*(f"{what}.{ending}" for what in _SPREADSHEETS for ending in FILE_TYPES), _RESULTS_PAGE]


class ExportedFile(NamedTuple):
    name: str
    media_type: str
    content: bytes

    @property
    def headers(self) -> dict[str, str]:
        """Those that make a browser save it."""
        disposition = content_disposition_header(as_attachment=True, filename=self.name)
        return {"Content-Type": self.media_type, "Content-Disposition": str(disposition)}


def export_file(actor: Actor, competition: Competition, name: str) -> ExportedFile:
    if name not in EXPORT_NAMES:
        raise NotFoundError(f"The exports are {', '.join(EXPORT_NAMES)}.")
    what, ending = name.split(".")
    # Round histories are public page by page, but a whole one is too much work to make for anyone who asks.
    if what != "standings":
        require_organiser(actor, competition.club)
    file_name = f"{slugify(competition.name) or 'competition'}-{name}"
    if name == _RESULTS_PAGE:
        return ExportedFile(file_name, "text/html; charset=utf-8", results_page(competition))
    rows = _SPREADSHEETS[what](competition)
    header = next(rows)
    file_type = FILE_TYPES[ending]
    return ExportedFile(file_name, file_type.media_type, file_type.write(header, rows))

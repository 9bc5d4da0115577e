"""Which exports there are, and who may have them."""

from django.http import HttpResponseBase
from django.utils.text import slugify

from league.clubs.access import Actor, require_organiser
from league.competitions.formats import format_of
from league.competitions.formats.base import Layout
from league.competitions.models import Competition
from league.core.errors import NotFoundError
from league.exports.results_page import results_page
from league.exports.rows import MANY_GAMES, game_count, owner_rows, round_rows, standings_rows
from league.exports.spreadsheets import FILE_TYPES
from league.exports.streaming import file_response

_SPREADSHEETS = {"standings": standings_rows, "rounds": round_rows, "owners": owner_rows}
_RESULTS_PAGE = "results.html"
EXPORT_NAMES = [*(f"{what}.{ending}" for what in _SPREADSHEETS for ending in FILE_TYPES), _RESULTS_PAGE]


def export_response(actor: Actor, competition: Competition, name: str) -> HttpResponseBase:
    if name not in EXPORT_NAMES:
        raise NotFoundError(f"The exports are {', '.join(EXPORT_NAMES)}.")
    what, ending = name.split(".")
    # Round histories are public page by page, but a whole one is too much work to make for anyone who asks.
    if what != "standings":
        require_organiser(actor, competition.club)
    if what in ("rounds", "results") and format_of(competition).layout == Layout.LADDER:
        raise NotFoundError("A ladder keeps no games. Export its standings, or its mark sheet.")
    file_name = f"{slugify(competition.name) or 'competition'}-{name}"
    is_large = what in ("rounds", "results") and game_count(competition) > MANY_GAMES
    if name == _RESULTS_PAGE:
        page = results_page(competition, with_sheets=not is_large)
        return file_response(file_name, "text/html; charset=utf-8", page, is_large=is_large)
    rows = _SPREADSHEETS[what](competition)
    header = next(rows)
    file_type = FILE_TYPES[ending]
    return file_response(file_name, file_type.media_type, file_type.write(header, rows), is_large=is_large)

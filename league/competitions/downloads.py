"""Who may have which export, and the file that they get."""

from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from league.clubs.access import Actor, require_organiser
from league.competitions import exports
from league.competitions.models import Competition
from league.competitions.results_file import results_file
from league.exports.spreadsheets import FORMATS

_SPREADSHEETS = {
    "standings": exports.standings_rows,
    "rounds": exports.round_rows,
    "owners": exports.by_owner,
}
NAMES = [*(f"{what}.{ending}" for what in _SPREADSHEETS for ending in FORMATS), "results.html"]


def download(actor: Actor, competition: Competition, name: str) -> HttpResponse:
    if name not in NAMES:
        raise Http404(f"The exports are {', '.join(NAMES)}.")
    what, ending = name.split(".")
    # Round histories are public page by page, but a whole one is too much work to make for anyone who asks.
    if what != "standings":
        require_organiser(actor, competition.club)
    if what == "results":
        media_type, content = "text/html; charset=utf-8", results_file(competition)
    else:
        media_type, write = FORMATS[ending]
        rows = _SPREADSHEETS[what](competition)
        content = write(next(rows), rows)
    disposition = content_disposition_header(True, f"{slugify(competition.name) or 'competition'}-{name}")
    return HttpResponse(content, media_type, headers={"Content-Disposition": disposition})

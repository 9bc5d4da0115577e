"""Results as rows for a spreadsheet."""

from collections.abc import Callable, Iterator
from typing import Any

from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from league.clubs.access import Actor, require_organiser
from league.competitions.models import Competition
from league.competitions.standings import standings
from league.spreadsheets import FORMATS


def by_owner(competition: Competition) -> Iterator[list[Any]]:
    """Every entrant's results, including those who entered nothing. For organisers only."""
    yield ["Owner", "Bot", "Version", "Trial", "Rank", "Series", "Won"]
    ranked = {row.entry.pk: row for row in standings(competition)}
    rows: list[list[Any]] = []
    entered = set()
    for entry in competition.entries.select_related("version__bot__owner", "version__trial"):
        if (version := entry.version) and (owner := version.bot.owner):
            entered.add(owner.pk)
            result = [row.rank, row.played, row.wins] if (row := ranked.get(entry.pk)) else [None] * 3
            rows.append([owner.username, version.bot.name, version.number, version.status, *result])
    for entrant in competition.entrants.exclude(user__in=entered).select_related("user"):
        rows.append([entrant.user.username, *[None] * 6])
    yield from sorted(rows, key=lambda row: row[0].casefold())


EXPORTS: dict[str, Callable[[Competition], Iterator[list[Any]]]] = {"owners": by_owner}


def download(actor: Actor, competition: Competition, what: str, ending: str) -> HttpResponse:
    if what not in EXPORTS or ending not in FORMATS:
        raise Http404("There is no such export.")
    if what == "owners":
        require_organiser(actor, competition.club)
    media_type, write = FORMATS[ending]
    rows = EXPORTS[what](competition)
    disposition = content_disposition_header(
        True, f"{slugify(competition.name) or 'competition'}-{what}.{ending}"
    )
    return HttpResponse(write(next(rows), rows), media_type, headers={"Content-Disposition": disposition})

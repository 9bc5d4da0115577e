"""A competition's public results as one HTML file that needs nothing else, and is small enough to mail."""

import re
from collections.abc import Iterator
from importlib.resources import files
from typing import Any

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from league.competitions.models import Competition, Seat
from league.competitions.sheets.grid import sheet_grid
from league.competitions.standings.competitions import how_it_ranks, small_print, standings
from league.exports import rows

_WHERE_THE_GAMES_GO = "<!--games-->"


def results_page(competition: Competition, *, with_sheets: bool) -> Iterator[bytes]:
    styles = "".join(
        (files("league") / "static/league/css" / name).read_text("utf-8")
        for name in ("base.css", "results.css")
    )
    context = {
        "competition": competition,
        "standings": list(standings(competition)),
        "how_it_ranks": how_it_ranks(competition),
        "small_print": small_print(competition),
        "styles": styles,
        "saved_on": timezone.localdate(),
        "standalone": True,
        "with_sheets": with_sheets,
    }
    top, bottom = render_to_string("competitions/results_file.html", context).split(_WHERE_THE_GAMES_GO)
    yield _without_indents(top)
    for sitting, played in rows.played_sittings(competition):
        about: dict[str, Any] = {"sitting": sitting, "standalone": True}
        if with_sheets:
            sheets = rows.with_sheets(sitting, played)
            about["games"] = [
                (_summary(each), sheet_grid(game, names))
                for each, (_, names, game) in zip(played, sheets, strict=True)
            ]
        else:
            about["games"] = [(_summary(each), None) for each in played]
        yield _without_indents(render_to_string("competitions/results_sitting.html", about))
    yield _without_indents(bottom)


def _summary(played: rows.PlayedTable) -> str:
    table, seats = played
    if table.is_void:
        names = ", ".join(seat.entry.name for seat in seats)
        return _("Table %(number)s (not counted): %(names)s") % {"number": table.number, "names": names}
    if table.typed_totals:
        summary = _("Table %(number)s (totals only): %(scores)s")
    elif table.is_corrected:
        summary = _("Table %(number)s (corrected): %(scores)s")
    else:
        summary = _("Table %(number)s: %(scores)s")
    return summary % {"number": table.number, "scores": ", ".join(map(_score, seats))}


def _score(seat: Seat) -> str:
    if seat.is_absent:
        return pgettext("in a list of scores", "%(name)s absent") % {"name": seat.entry}
    return f"{seat.entry} {seat.points}"


def _without_indents(html: str) -> bytes:
    return re.sub(r"\n\s+", "\n", html).encode()

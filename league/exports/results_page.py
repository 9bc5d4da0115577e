"""A competition's public results as one HTML file that needs nothing else."""

import re
from importlib.resources import files

from django.template.loader import render_to_string
from django.utils import timezone

from league.competitions.models import Competition
from league.competitions.sheets.grid import sheet_grid
from league.competitions.standings.competitions import how_it_ranks, small_print, standings
from league.exports.rows import scored_tables


def results_page(competition: Competition) -> bytes:
    styles = (files("league") / "static/league/site.css").read_text("utf-8")
    context = {
        "competition": competition,
        "standings": list(standings(competition)),
        "how_it_ranks": how_it_ranks(competition),
        "small_print": small_print(competition),
        "games": (
            {"table": table, "grid": sheet_grid(game, names)}
            for table, names, game in scored_tables(competition)
        ),
        "styles": re.sub(r"@import .*\n", "", styles),
        "saved_on": timezone.localdate(),
        "standalone": True,
    }
    html = render_to_string("competitions/results_file.html", context)
    without_indents = re.sub(r"\n\s+", "\n", html)
    return without_indents.encode()

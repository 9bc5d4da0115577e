"""Filling the short tables of a knock-out of bots with house bots that cannot advance.

At a table of two, luck decides between good bots. A bot is also tried only at the contest's full table.
"""

from collections.abc import Sequence

from django.db.models import Max

from league.bots.models import Version
from league.competitions.models import Competition, Entry
from league.planning.elimination import Fixture

_FILLER = "counter"


def add_fillers(bracket: Competition, fixtures: Sequence[Fixture]) -> None:
    """Enter as many guests as the shortest table has empty seats. Each can sit at any number of tables."""
    if not bracket.has_bots:
        return
    empty_seats = bracket.entries_at_a_table - min(len(fixture.sources) for fixture in fixtures)
    version = Version.objects.get(bot__owner=None, bot__name=_FILLER)
    copies = bracket.entries.filter(version__bot__name=_FILLER).aggregate(last=Max("copy", default=0))["last"]
    for copy in range(copies + 1, copies + 1 + empty_seats):
        Entry.objects.create(competition=bracket, version=version, copy=copy, is_guest=True)


def fillers_of(bracket: Competition) -> list[int]:
    return list(bracket.entries.filter(is_guest=True).values_list("pk", flat=True))

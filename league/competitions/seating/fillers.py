"""Filling the short tables of a bracket of bots with house bots that have no place and cannot advance.

At a table of two, luck decides between good bots. A bot is also tried only at the contest's full table.
"""

from django.db.models import Max
from django.utils.translation import gettext as _

from league.bots.models import Version
from league.competitions.models import Competition, Entry
from league.planning.seating import Seating

_FILLER = "counter"


def add_fillers(bracket: Competition, shortest_table: int) -> None:
    """Enter guests until there is one for each empty seat at the shortest table. Each can sit at many tables."""
    if not bracket.has_bots:
        return
    missing = bracket.entries_at_a_table - shortest_table - len(fillers_of(bracket))
    version = Version.objects.get(bot__owner=None, bot__name=_FILLER)
    copies = bracket.entries.filter(version__bot__name=_FILLER).aggregate(last=Max("copy", default=0))["last"]
    for copy in range(copies + 1, copies + 1 + missing):
        Entry.objects.create(competition=bracket, version=version, copy=copy, is_guest=True)


def fillers_of(bracket: Competition) -> list[int]:
    return list(bracket.entries.filter(is_guest=True).values_list("pk", flat=True))


def filled(bracket: Competition, seating: Seating) -> Seating:
    """Enter any fillers that a seating of bots needs, and return it with them in its empty seats."""
    if not bracket.has_bots:
        return seating
    add_fillers(bracket, min(len(table) for table in seating.tables))
    fillers = fillers_of(bracket)
    tables = [[*table, *fillers[: bracket.entries_at_a_table - len(table)]] for table in seating.tables]
    return Seating(tables, seating.sitting_out)


def about_fillers(bracket: Competition) -> list[str]:
    if not fillers_of(bracket):
        return []
    return [_("The house bots marked “(bot)” only fill empty seats. They have no place, and cannot win.")]

"""A competition's standings and champion, whatever its format."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from league.competitions.formats import format_of
from league.competitions.models import Competition, Entry
from league.competitions.ranking.rows import Standing


def standings(competition: Competition) -> Sequence[Standing]:
    return format_of(competition).standings(competition)


def champions(rows: Sequence[Standing]) -> list[Entry]:
    return [row.entry for row in rows if row.is_champion]


def how_it_ranks(competition: Competition) -> str:
    return format_of(competition).how_it_ranks(competition)


def small_print(competition: Competition) -> list[str]:
    lines = format_of(competition).small_print(competition)
    if competition.keeps_earlier_titles:
        return [*lines, _("It finished before some of these rules were made, and its titles stand.")]
    return lines

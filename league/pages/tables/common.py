"""What the pages about one table share."""

from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse

from league.competitions.models import Table
from league.competitions.modes import MODES
from league.pages.common.finding import show

TABLES = Table.objects.select_related("sitting__night", "sitting__competition__club")
_WITH_A_GAME = TABLES.exclude(Q(status=Table.Status.WAITING) | Q(is_bye=True))
WITH_A_SHEET = _WITH_A_GAME.filter(mode__in=[name for name, mode in MODES.items() if mode.has_sheet])
SCORED_BY_HAND = _WITH_A_GAME.filter(
    mode__in=[name for name, mode in MODES.items() if mode.is_scored_by_hand]
)


def about(table: Table) -> dict[str, Any]:
    return {"competition": table.competition, "night": table.sitting.night, "table": table}


def show_table(request: HttpRequest, template: str, table: Table, **context: Any) -> HttpResponse:
    return show(request, template, table, **about(table), **context)

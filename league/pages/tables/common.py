"""What the pages about one table share."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import escape
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from league.competitions.models import Table
from league.competitions.modes import MODES
from league.pages.common.lookups import find_own, show

TABLES = Table.objects.select_related("sitting__night", "sitting__competition__club")
_WITH_A_GAME = TABLES.exclude(Q(status=Table.Status.WAITING) | Q(is_bye=True))
WITH_A_SHEET = _WITH_A_GAME.filter(mode__in=[name for name, mode in MODES.items() if mode.has_sheet])
SCORED_BY_HAND = _WITH_A_GAME.filter(
    mode__in=[name for name, mode in MODES.items() if mode.is_scored_by_hand]
)


def find_to_score(request: HttpRequest, pk: int) -> Table:
    """A table whose score the visitor may type. It may have gone online since their page was opened."""
    table = find_own(request, SCORED_BY_HAND | TABLES.filter(mode=Table.Mode.ONLINE), pk)
    if table.is_online:
        raise PermissionDenied(_("This table is online, so it scores itself."))
    return table


def about(table: Table) -> dict[str, Any]:
    return {"competition": table.competition, "night": table.sitting.night, "table": table}


def show_table(request: HttpRequest, template: str, table: Table, **context: Any) -> HttpResponse:
    return show(request, template, table, **about(table), **context)


def remind_to_send_link(request: HttpRequest, table: Table) -> None:
    """For someone who has just been given a seat at an online table."""
    links = reverse("table_online", args=[table.pk])
    reminder = _('They play online, so <a href="%(links)s">send them their link</a>.')
    messages.warning(request, mark_safe(reminder % {"links": escape(links)}))

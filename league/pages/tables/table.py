"""A table's own page, which depends on how it is played."""

from collections.abc import Callable, Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html_join
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from league.competitions.formats import bracket_format_of
from league.competitions.models import Table
from league.competitions.modes import mode_of
from league.competitions.seating.tables import tables_of
from league.competitions.sheets.loading import seats_of
from league.live.views import Watch
from league.pages.common.lookups import find, show_live
from league.pages.tables.common import TABLES, about
from league.pages.tables.series import series_page
from league.pages.tables.sheet import sheet_page

_PAGES: Mapping[str, Callable[[HttpRequest, Table], HttpResponse]] = {
    Table.Mode.CARDS: sheet_page,
    Table.Mode.ONLINE: sheet_page,
    Table.Mode.SERIES: series_page,
}


@require_safe
def table(request: HttpRequest, pk: int) -> HttpResponse:
    table = find(request, TABLES, pk)
    page = _PAGES[table.mode] if table.has_game else _page_without_a_game
    return page(request, table)


def _page_without_a_game(request: HttpRequest, table: Table) -> HttpResponse:
    def context() -> dict[str, Any]:
        keys = bracket_format_of(table.competition).waiting_for(table)
        missing = [
            each for each in tables_of(table.competition).select_related("sitting") if each.key in keys
        ]
        return about(table) | {
            "missing": missing,
            "links_to_missing": format_html_join(", ", '<a href="{}">{}</a>', map(_link_to, missing)),
            "seats": seats_of(table),
            "seed_hash": mode_of(table).seed_hash(table),
        }

    return show_live(
        request,
        "tables/bye.html" if table.is_bye else "tables/waiting.html",
        table,
        Watch(table.competition),
        table.competition.revision,
        context,
    )


def _link_to(table: Table) -> tuple[str, str]:
    name = _("stage %(stage)s table %(table)s") % {"stage": table.sitting.number, "table": table.number}
    return table.get_absolute_url(), name

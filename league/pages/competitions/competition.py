"""A competition's own page, in the layout of its format, and its exports."""

from collections.abc import Callable, Mapping

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from league.clubs import rate_limits
from league.competitions.formats import format_of
from league.competitions.formats.base import Layout
from league.competitions.models import Competition
from league.exports.files import export_response
from league.pages.brackets.bracket import bracket_page
from league.pages.brackets.ladder import ladder_page
from league.pages.common.lookups import find
from league.pages.competitions.season import season_page

_PAGES: Mapping[Layout, Callable[[HttpRequest, Competition], HttpResponse]] = {
    Layout.NIGHTS: season_page,
    Layout.FIXTURES: bracket_page,
    Layout.SITTINGS: bracket_page,
    Layout.LADDER: ladder_page,
}


@require_safe
@gzip_page
def competition(request: HttpRequest, pk: int) -> HttpResponse:
    competition = find(request, Competition.objects.select_related("club"), pk)
    page = _PAGES[format_of(competition).layout]
    return page(request, competition)


@require_safe
@rate_limits.limited(rate_limits.HEAVY_PAGES)
def export(request: HttpRequest, pk: int, name: str) -> HttpResponseBase:
    return export_response(request.user, find(request, Competition.objects.all(), pk), name)

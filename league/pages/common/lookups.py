"""Finding what the visitor may see, and showing it."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from league.clubs.access import Publisher, is_organiser, key_held, require_organiser, share_keys, visible
from league.clubs.models import Club
from league.live.views import Watch, live_page

_M = TypeVar("_M", bound=Model)


def find(request: HttpRequest, rows: QuerySet[_M], pk: int) -> _M:
    """Return a row that the visitor may see. One that is hidden from them gets the same 404 as a missing one."""
    return get_object_or_404(visible(request.user, rows, share_keys(request)), pk=pk)


def find_own(request: HttpRequest, rows: QuerySet[_M], pk: int) -> _M:
    """Return a row of a club that the visitor organises."""
    row = find(request, rows, pk)
    require_organiser(request.user, row.club)  # type: ignore[attr-defined]
    return row


def show(request: HttpRequest, template: str, subject: Any, **context: Any) -> HttpResponse:
    """Render a page about something that belongs to a club."""
    club = subject.club
    can_edit = is_organiser(request.user, club)
    is_listed = club.visibility == Club.Visibility.LISTED
    has_link = key_held(club, share_keys(request)) is not None
    # An entrant may see one competition of a club that is otherwise closed to them.
    is_publishing = isinstance(request.user, Publisher)
    club_is_hidden = not (can_edit or is_listed or has_link or is_publishing)
    venue_is_public = club.venue_is_public and not club_is_hidden and not is_publishing
    about = {
        "club": club,
        "can_edit": can_edit,
        "club_is_hidden": club_is_hidden,
        "sees_venue": can_edit or has_link or venue_is_public,
    }
    return render(request, template, about | context)


def show_live(
    request: HttpRequest,
    template: str,
    subject: Any,
    watch: Watch,
    revision: object,
    context: Callable[[], dict[str, Any]],
) -> HttpResponse:
    """Do as `show` does, for a page that keeps itself up to date. `context` is called only if the page is rendered."""

    def render_page(live: dict[str, Any]) -> HttpResponse:
        return show(request, template, subject, **live, **context())

    return live_page(request, watch, (subject.club.revision, revision), render_page)


def page_of(request: HttpRequest, rows: Any, size: int = 50) -> Page:
    return Paginator(rows, size).get_page(request.GET.get("page"))

"""What every page needs: finding what the visitor may see, and turning refusals into messages."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.core.paginator import Page, Paginator
from django.db.models import Model, QuerySet
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from games.errors import GarbageError
from league.clubs.access import Actor, is_organiser, require_organiser, require_owner, share_keys, visible
from league.clubs.models import Club

_M = TypeVar("_M", bound=Model)


def find(request: HttpRequest, rows: QuerySet[_M], pk: int) -> _M:
    """A row that the visitor may see. One they may not see is as absent as one that never was."""
    return get_object_or_404(visible(request.user, rows, share_keys(request)), pk=pk)


def find_own(request: HttpRequest, rows: QuerySet[_M], pk: int, *, owner: bool = False) -> _M:
    """A row of a club that the visitor organises, or even owns."""
    row = find(request, rows, pk)
    (require_owner if owner else require_organiser)(request.user, row.club)  # type: ignore[attr-defined]
    return row


def show(request: HttpRequest, template: str, subject: Any, **context: Any) -> HttpResponse:
    """A page about something that belongs to a club."""
    club, can_edit = subject.club, is_organiser(request.user, subject.club)
    # An entrant may see one competition of a club that is otherwise closed to them.
    is_open = club.visibility == Club.Visibility.LISTED or (
        club.visibility == Club.Visibility.UNLISTED and club.share_key in share_keys(request)
    )
    about = {"club": club, "can_edit": can_edit, "club_is_hidden": not can_edit and not is_open}
    return render(request, template, about | context)


def form_page(
    request: HttpRequest,
    form_class: type[BaseForm],
    save: Callable[[dict[str, Any]], Any],
    *,
    initial: dict[str, Any] | None = None,
    template: str = "form.html",
    **context: Any,
) -> HttpResponse:
    """Show a form, or save it and go to whatever `save` returns. A refusal keeps what was typed."""
    form = form_class(
        request.POST if request.method == "POST" else None, request.FILES or None, initial=initial
    )
    with timezone.override(context["club"].time_zone if "club" in context else None):
        if form.is_valid():
            try:
                return redirect(save(form.cleaned_data))
            except GarbageError as error:
                form.add_error(None, str(error))
            except ValidationError as error:
                form.add_error(None, " ".join(error.messages))
        return render(request, template, {"form": form, **context})


def initial_from(row: Model, form_class: Any) -> dict[str, Any]:
    return {field: getattr(row, field) for field in form_class.base_fields if hasattr(row, field)}


@contextmanager
def refusals_shown(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except GarbageError as error:
        messages.error(request, str(error))
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))


def posted_numbers(request: HttpRequest, name: str) -> list[int]:
    """The whole numbers that one of our own forms posted under a name."""
    values = request.POST.getlist(name)
    if not all(value.isascii() and value.isdigit() and len(value) < 16 for value in values):
        raise GarbageError("That form could not be read. Reload the page and try again.")
    return list(map(int, values))


def posted_number(request: HttpRequest, name: str) -> int:
    return next(iter(posted_numbers(request, name)), 0)


def page_of(request: HttpRequest, rows: Any, size: int = 50) -> Page:
    return Paginator(rows, size).get_page(request.GET.get("page"))


def button(rows: QuerySet[Any], service: Callable[[Actor, Any], Any]) -> Callable[..., HttpResponse]:
    """The view behind a button that calls one service on a row, and then returns to the row's page."""

    @login_required
    @require_POST
    def view(request: HttpRequest, pk: int) -> HttpResponse:
        row = find_own(request, rows, pk)
        with refusals_shown(request):
            service(request.user, row)
        return redirect(row)

    return view

"""Calling a service from a form or a button, and turning its refusal into a message."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from games.errors import GarbageError
from league.clubs.access import Actor
from league.core.errors import QuestionError
from league.pages.common.lookups import find_own

_Action = Callable[[HttpRequest, Any], object]
_View = Callable[..., HttpResponse]


def form_page(
    request: HttpRequest,
    form_class: Callable[..., BaseForm],
    save: Callable[[dict[str, Any]], Any],
    *,
    initial: dict[str, Any] | None = None,
    template: str = "form.html",
    **context: Any,
) -> HttpResponse:
    """Show a form, or save it and go to whatever `save` returns. A refusal keeps what was typed."""
    data = request.POST if request.method == "POST" else None
    form = form_class(data, request.FILES or None, initial=initial)
    time_zone = context["club"].time_zone if "club" in context else None
    with timezone.override(time_zone):
        if form.is_valid():
            try:
                with _messages_dropped_on_error(request):
                    return redirect(save(form.cleaned_data))
            except QuestionError as question:
                return ask(request, question, back=request.get_full_path(), **context)
            except (GarbageError, ValidationError) as error:
                form.add_error(None, _message(error))
        return render(request, template, {"form": form, **context})


def ask(request: HttpRequest, question: QuestionError, *, back: str, **context: Any) -> HttpResponse:
    """A page with a button for each answer. It posts the same form again, with the answer added."""
    fields = [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if name not in ("csrfmiddlewaretoken", question.field)
    ]
    return render(request, "question.html", context | {"question": question, "fields": fields, "back": back})


@contextmanager
def refusals_shown(request: HttpRequest) -> Iterator[None]:
    """End the block at a refusal, and show that on the next page in place of the block's own messages."""
    try:
        with _messages_dropped_on_error(request):
            yield
    except (GarbageError, ValidationError) as error:
        messages.error(request, _message(error))


@contextmanager
def all_or_nothing(request: HttpRequest) -> Iterator[None]:
    """Run several services in one transaction. If it is rolled back, its messages are dropped too."""
    with _messages_dropped_on_error(request), transaction.atomic():
        yield


@contextmanager
def _messages_dropped_on_error(request: HttpRequest) -> Iterator[None]:
    # Django has no public way to take back a message. Those added in this request wait in this list.
    storage: Any = messages.get_messages(request)
    earlier = len(storage._queued_messages)
    try:
        yield
    except Exception:
        del storage._queued_messages[earlier:]
        raise


def _message(error: GarbageError | ValidationError) -> str:
    return " ".join(error.messages) if isinstance(error, ValidationError) else str(error)


def back_or(request: HttpRequest, usual: Any) -> Any:
    """Return where to go after a form: the page of this site that it names as `back`, or else the usual place."""
    back = request.POST.get("back", "")
    return back if back.startswith("/") and url_has_allowed_host_and_scheme(back, None) else usual


def organisers_post(
    rows: QuerySet[Any], back: Callable[[Any], Any] = lambda row: row
) -> Callable[[_Action], _View]:
    """Return a decorator that makes a view from an action on one of an organiser's rows.

    The action may return a response. If it returns none, or is refused, `back` says where to go.
    """

    def decorate(action: _Action) -> _View:
        @login_required
        @require_POST
        def view(request: HttpRequest, pk: int) -> HttpResponse:
            row = find_own(request, rows, pk)
            with refusals_shown(request):
                if isinstance(response := action(request, row), HttpResponse):
                    return response
            return redirect(back_or(request, back(row)))

        return view

    return decorate


def button(
    rows: QuerySet[Any], service: Callable[[Actor, Any], Any], then: Callable[[Any], Any] = lambda row: row
) -> _View:
    """Return the view for a button that only calls a service on a row. `then` says where to go afterwards."""
    return organisers_post(rows, then)(lambda request, row: service(request.user, row))

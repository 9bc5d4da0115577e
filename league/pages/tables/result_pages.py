"""The steps that typing in a sheet and typing in totals share: any question, then a preview, and then saving."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from games.errors import GarbageError
from league.competitions.limits import MAX_REASON
from league.competitions.models import Table
from league.competitions.scoring.typed_results import preview
from league.competitions.sheets.grid import sheet_grid
from league.competitions.sheets.loading import names_of, seats_of
from league.core.errors import ConflictError, QuestionError
from league.pages.common.forms import NumberField
from league.pages.tables.common import show_table


class ResultForm(forms.Form):
    """A result for one table. A subclass adds its boxes, and a field for each question that its service can ask."""

    #: The fields that hold the answers to those questions.
    questions: tuple[str, ...] = ("played",)

    revision = NumberField(widget=forms.HiddenInput)
    reason = forms.CharField(
        required=False, widget=forms.TextInput({"maxlength": MAX_REASON, "required": True})
    )
    played = forms.CharField(required=False)

    def __init__(self, table: Table, request: HttpRequest) -> None:
        data = request.POST if request.method == "POST" else None
        super().__init__(data, initial={"revision": table.revision}, auto_id=True)

    def clean_reason(self) -> str:
        return "".join(filter(str.isprintable, self.cleaned_data["reason"]))[:MAX_REASON]

    def answers(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.questions if self.cleaned_data[name]}

    def result(self) -> dict[str, Any]:
        """Return what was typed, as arguments for the service."""
        return {}


def result_page(
    request: HttpRequest,
    table: Table,
    form: ResultForm,
    write: Callable[..., bool],
    template: str,
    saved: str,
) -> HttpResponse:
    """Show the form, or what `write` would do with it. Only the preview's Save button calls it for good."""
    context: dict[str, Any] = {"form": form, "revision": form["revision"].value()}
    is_editing = "edit" in request.POST or "more" in request.POST
    if not form.is_bound or is_editing:
        return show_table(request, template, table, **context)
    if not form.is_valid():
        first = next(iter(form.errors.values()))
        return show_table(request, template, table, error=first[0], **context)

    arguments = form.result() | form.answers()
    try:
        shown = preview(request.user, table, write, **arguments)
        context["preview"] = shown
        context["grid"] = sheet_grid(shown.after, names_of(seats_of(table)), was=shown.before)
        if "save" in request.POST:
            data = form.cleaned_data
            write(request.user, table, reason=data["reason"], revision=data["revision"], **arguments)
            messages.success(request, saved)
            return redirect(table)
    except QuestionError as question:
        context["question"] = question
    except ConflictError as error:
        advice = _("Check what would change now, and then Save again.")
        context["error"] = f"{error} {advice}"
        # The preview compares what was typed with the table as it now is, so it may be saved once that is seen.
        context["revision"] = table.revision
    except GarbageError as error:
        context["error"] = error
    return show_table(request, template, table, **context)

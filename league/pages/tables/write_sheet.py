"""Typing in or correcting a whole sheet, with a preview."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.errors import GarbageError
from league.competitions.models import Table
from league.competitions.scoring import corrections
from league.competitions.sheets.grid import sheet_grid
from league.competitions.sheets.loading import names_of, seats_of
from league.core.errors import ConflictError, QuestionError
from league.pages.tables.common import find_to_score, show_table
from league.pages.tables.sheet_form import SheetForm


@login_required
def write_sheet(request: HttpRequest, pk: int) -> HttpResponse:
    table = find_to_score(request, pk)
    form = SheetForm(table, request.POST if request.method == "POST" else None)
    context: dict[str, Any] = {"form": form, "revision": form["revision"].value()}
    is_editing = "edit" in request.POST or "more" in request.POST
    if not form.is_bound or is_editing:
        return show_table(request, "tables/sheet_form.html", table, **context)

    if not form.is_valid():
        [first, *_] = form.errors.values()
        context["error"] = first[0]
        return show_table(request, "tables/sheet_form.html", table, **context)
    try:
        context |= _preview(request, table, form)
        if "save" in request.POST:
            _save(request, table, form)
            return redirect(table)
    except QuestionError as question:
        context["question"] = question
    except ConflictError as error:
        # The preview compares the typed sheet with the table as it now is, so it may be saved once that is seen.
        context["error"] = f"{error} Check what would change now, and then Save again."
        context["revision"] = table.revision
    except GarbageError as error:
        context["error"] = error
    return show_table(request, "tables/sheet_form.html", table, **context)


def _preview(request: HttpRequest, table: Table, form: SheetForm) -> dict[str, Any]:
    preview = corrections.preview_sheet(request.user, table, form.cleaned_data["rounds"], **form.answers())
    grid = sheet_grid(preview.after, names_of(seats_of(table)), was=preview.before)
    return {"preview": preview, "grid": grid}


def _save(request: HttpRequest, table: Table, form: SheetForm) -> None:
    data = form.cleaned_data
    corrections.write_sheet(
        request.user,
        table,
        data["rounds"],
        reason=data["reason"],
        revision=data["revision"],
        **form.answers(),
    )
    messages.success(request, "The sheet is saved.")

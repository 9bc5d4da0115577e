"""The form on which a whole sheet is typed in or corrected, and its preview."""

import re
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.errors import GarbageError
from league.competitions.limits import MAX_DEALS, MAX_REASON
from league.competitions.scoring import corrections
from league.competitions.sheets.grid import sheet_grid
from league.competitions.sheets.loading import names_of, rounds_of, seats_of
from league.core.errors import QuestionError, RefusedError
from league.pages.common.finding import find_own
from league.pages.common.forms import NumberField, posted
from league.pages.tables.common import SCORED_BY_HAND, show_table

_USUAL_RACE = 18  # rounds
_SPARE_LINES = 2


class SheetForm(forms.Form):
    revision = NumberField()
    reason = forms.CharField(
        required=False, widget=forms.TextInput({"maxlength": MAX_REASON, "required": True})
    )
    misfit = forms.CharField(required=False)
    played = forms.CharField(required=False)

    def clean_reason(self) -> str:
        return "".join(filter(str.isprintable, self.cleaned_data["reason"]))[:MAX_REASON]


@login_required
def sheet(request: HttpRequest, pk: int) -> HttpResponse:
    table = find_own(request, SCORED_BY_HAND, pk)
    saved = rounds_of(table)
    lines = [" ".join(map(str, cleared)) or "0" for cleared in saved]
    context: dict[str, Any] = {"names": names_of(seats_of(table)), "revision": table.revision, "saved": saved}
    if request.method == "POST":
        lines = [line.strip() for line in request.POST.getlist("line")[: MAX_DEALS + 1]]
        while lines and not lines[-1]:
            lines.pop()
        try:
            data = posted(request, SheetForm)
            answers = {name: data[name] for name in ("misfit", "played") if data[name]}
            context |= {"reason": data["reason"], "answers": answers, "revision": data["revision"]}
            context["form"] = SheetForm(initial=data, auto_id=True)
            rounds = [_read(number, line) for number, line in enumerate(lines, 1)]
            if "edit" not in request.POST:
                preview = corrections.preview_sheet(request.user, table, rounds, **answers)
                context["preview"] = preview
                context["grid"] = sheet_grid(preview.after, context["names"], was=preview.before)
            if "save" in request.POST:
                corrections.write_sheet(
                    request.user, table, rounds, reason=data["reason"], revision=data["revision"], **answers
                )
                messages.success(request, "The sheet is saved.")
                return redirect(table)
        except QuestionError as question:
            context["question"] = question
        except GarbageError as error:
            context["error"] = error
    blanks = max(3, (table.rules.rounds or _USUAL_RACE) + _SPARE_LINES - len(lines))
    return show_table(request, "tables/sheet_form.html", table, lines=lines + [""] * blanks, **context)


def _read(number: int, line: str) -> list[int]:
    """Seat numbers in order, with or without anything between them; 0 for a blocked deal."""
    digits = re.sub(r"[\s,.;>+-]", "", line)
    if digits.lower() in ("0", "b", "blocked"):
        return []
    advice = "Type the seats that cleared, such as 2 3, or 0 if it blocked."
    if not line:
        raise RefusedError(f"Line {number}: It is empty, but a later one is not. {advice}")
    if not re.fullmatch("[1-9]+", digits):
        raise RefusedError(f"Line {number}: “{line[:20]}” is not a list of seat numbers. {advice}")
    return [int(digit) for digit in digits]

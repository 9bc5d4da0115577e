"""The form on which a whole sheet is typed in or corrected, and its preview."""

import re
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.errors import GarbageError
from league.competitions import corrections
from league.competitions.sheet_grid import sheet_grid
from league.competitions.sheets import MAX_DEALS
from league.competitions.totals import names_of, rounds_of, seats_of
from league.core.errors import QuestionError, RefusedError
from league.pages.base import find_own, posted_number, show
from league.pages.tables import SEATED_PEOPLE, about


@login_required
def sheet(request: HttpRequest, pk: int) -> HttpResponse:
    table = find_own(request, SEATED_PEOPLE, pk)
    names, saved = names_of(seats_of(table)), rounds_of(table)
    lines = [" ".join(map(str, cleared)) or "0" for cleared in saved]
    context: dict[str, Any] = {"names": names, "revision": table.revision, "saved": saved}
    if request.method == "POST":
        lines = [line.strip() for line in request.POST.getlist("line")[: MAX_DEALS + 1]]
        while lines and not lines[-1]:
            lines.pop()
        answers: dict[str, Any] = {
            name: request.POST[name] for name in ("misfit", "played") if name in request.POST
        }
        reason = "".join(filter(str.isprintable, request.POST.get("reason", "")))[: corrections.MAX_REASON]
        context |= {"reason": reason, "answers": answers}
        try:
            context["revision"] = revision = posted_number(request, "revision")
            rounds = [_read(number, line) for number, line in enumerate(lines, 1)]
            if "edit" not in request.POST:
                preview = corrections.preview_sheet(request.user, table, rounds, **answers)
                grid = sheet_grid(preview.after, names, was=preview.before)
                context |= {"preview": preview, "grid": grid}
            if "save" in request.POST:
                corrections.write_sheet(
                    request.user, table, rounds, reason=reason, revision=revision, **answers
                )
                messages.success(request, "The sheet is saved.")
                return redirect(table)
        except QuestionError as question:
            context["question"] = question
        except GarbageError as error:
            context |= {"error": error}
    blanks = max(3, (table.rules.rounds or 18) + 2 - len(lines))
    return show(
        request, "tables/sheet_form.html", table, **about(table), lines=lines + [""] * blanks, **context
    )


def _read(number: int, line: str) -> list[int]:
    """Seat numbers in order, with or without anything between them; 0 for a blocked deal."""
    digits = re.sub(r"[\s,.;>+-]", "", line)
    if digits.lower() in ("0", "b", "blocked"):
        return []
    if not re.fullmatch("[1-9]+", digits):
        problem = (
            f"“{line[:20]}” is not a list of seat numbers" if line else "It is empty, but a later one is not"
        )
        raise RefusedError(
            f"Line {number}: {problem}. Type the seats that cleared, such as 2 3, or 0 if it blocked."
        )
    return list(map(int, digits))

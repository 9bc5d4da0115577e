"""The page on which the host looks through the laptop's folders, and chooses one."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import urlencode

from league.core.errors import QuestionError
from league.hosting.laptop import folders
from league.pages.common.actions import ask, refusals_shown
from league.pages.laptop.access import require_host_at_the_laptop


def choose_folder(
    request: HttpRequest, use: Callable[[Path], Any], template: str, **context: Any
) -> HttpResponse:
    """Show the folder in the address. Once one is chosen, give it to `use`, and go to whatever that returns."""
    require_host_at_the_laptop(request)
    if request.method == "POST":
        with refusals_shown(request):
            folder = folders.typed_path(request.GET.get("path", ""))
            if "new" in request.POST:
                made = folders.make_folder(folder, request.POST["new"].strip())
                return redirect(f"{request.path}?{urlencode({'path': str(made)})}")
            folders.require_writable(folder)
            try:
                return redirect(use(folder))
            except QuestionError as question:
                return ask(request, question, back=request.get_full_path(), **context)
        return redirect(request.get_full_path())
    return render(request, template, context | browsing(request))


def browsing(request: HttpRequest, file_ending: str = "") -> dict[str, Any]:
    """Return what `laptop/browser.html` needs to show the folder in the address, or the places to start from."""
    typed = request.GET.get("path", "")
    if typed:
        with refusals_shown(request):
            folder = folders.typed_path(typed)
            return {"typed": folder, "folder": folder, "listing": folders.listing(folder, file_ending)}
    return {"typed": typed, "places": folders.places()}

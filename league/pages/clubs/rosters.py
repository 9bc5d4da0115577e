"""Adding players from typed names or a file, with a preview."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core import signing
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games.errors import GarbageError
from league.clubs import importing, rate_limits, services
from league.clubs.models import Club
from league.clubs.rosters import reading
from league.core.errors import RefusedError
from league.pages.common.actions import refusals_shown
from league.pages.common.finding import find_own, show

_SHOWN = 500
_SALT = "roster preview"


class RosterForm(forms.Form):
    names = forms.CharField(
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6}),
        help_text="One on each line, or cells pasted from a spreadsheet.",
    )
    file = forms.FileField(
        required=False,
        label="or a file",
        help_text=f"CSV or xlsx, up to 5 MB and {reading.MAX_ROWS:,} rows. You will see a preview.",
    )

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        file = self.cleaned_data["file"]
        names = self.cleaned_data["names"]
        if file and names.strip():
            raise ValidationError("Type some names or choose a file, but not both.")
        if not file and not names.strip():
            raise ValidationError("Type some names or choose a file.")
        try:
            self.roster = (
                reading.read_file(file.read(reading.MAX_BYTES + 1)) if file else reading.read_text(names)
            )
        except GarbageError as error:
            raise ValidationError(str(error)) from None
        return self.cleaned_data


@login_required
@rate_limits.limited(rate_limits.UPLOADS, "POST")
def add_players(request: HttpRequest, pk: int) -> HttpResponse:
    club = find_own(request, Club.objects.all(), pk)
    form = RosterForm(request.POST, request.FILES) if request.method == "POST" else RosterForm()
    if not form.is_valid():
        return show(request, "form.html", club, form=form, title="Add players", button="Preview")
    people = form.roster.people
    matches = importing.match_roster(request.user, club, people)
    known = [match for match in matches if match.player]
    rows = [(person.name, person.email, person.row) for person in people]
    context = {
        "notes": form.roster.notes,
        "matches": matches[:_SHOWN],
        "unshown": len(matches[_SHOWN:]),
        "new": len(matches) - len(known),
        "known": len(known),
        # The rows travel in the form, so that no name is stored before the organiser says so.
        "signed": signing.dumps(rows, salt=_SALT, compress=True),
    }
    return show(request, "clubs/preview.html", club, **context)


@login_required
@require_POST
def import_players(request: HttpRequest, pk: int) -> HttpResponse:
    club = find_own(request, Club.objects.all(), pk)
    with refusals_shown(request):
        people = _previewed(request.POST.get("roster", ""))
        if "namesakes" in request.POST:
            names = [person.name for person in people]
            emails = [person.email for person in people]
            added = services.add_players(request.user, club, names, emails)
        else:
            added = importing.import_roster(request.user, club, people)
        messages.success(request, "Added 1 player." if len(added) == 1 else f"Added {len(added):,} players.")
    return redirect(club)


def _previewed(signed: str) -> list[reading.Person]:
    try:
        rows = signing.loads(signed, salt=_SALT)
    except signing.BadSignature:
        raise RefusedError("That preview could not be read. Add the players again.") from None
    return [reading.Person(*row) for row in rows]

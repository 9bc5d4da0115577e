"""Adding players from typed names or a file, with a preview in which the organiser says how to read it."""

import base64
from dataclasses import asdict, dataclass, replace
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
from league.clubs import importing, rate_limits
from league.clubs.file_orders import FileOrder, order_of
from league.clubs.models import Club
from league.clubs.names import Order, in_order
from league.clubs.rosters import files, reading
from league.clubs.rosters.guessing import Role
from league.clubs.rosters.layout import Choices
from league.clubs.rosters.reading import Roster
from league.clubs.rosters.rows import MAX_BYTES, MAX_ROWS, listed
from league.core.errors import ConflictError, RefusedError
from league.pages.clubs.names import posted_orders
from league.pages.clubs.roster_preview import ChoicesForm, preview_rows
from league.pages.common.actions import refusals_shown
from league.pages.common.forms import NumberListField
from league.pages.common.lookups import find_own, show

_SALT = "roster preview"
_UNREADABLE = "That preview could not be read. Add the players again."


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
        help_text=f"CSV or xlsx, up to 5 MB and {MAX_ROWS:,} rows. You will see a preview.",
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
        return self.cleaned_data


@dataclass(frozen=True)
class _Upload:
    """It travels in the preview's form, so that no name is stored before the organiser says so."""

    text: str
    file: str  # in base64
    choices: Choices
    #: The club's, when the preview was made.
    revision: int

    def signed(self) -> str:
        return signing.dumps(
            [self.text, self.file, asdict(self.choices), self.revision], salt=_SALT, compress=True
        )

    def read(self) -> Roster:
        if self.file:
            sheet = files.open_file(base64.b64decode(self.file), self.choices.sheet)
        else:
            sheet = files.open_text(self.text)
        return reading.read_sheet(sheet, self.choices)


def _unsigned(signed: str) -> _Upload:
    try:
        text, file, choices, revision = signing.loads(signed, salt=_SALT)
        if choices["columns"]:
            choices["columns"] = [Role(role) for role in choices["columns"]]
        return _Upload(text, file, Choices(**choices), revision)
    except (signing.BadSignature, ValueError, TypeError):
        raise RefusedError(_UNREADABLE) from None


@login_required
@rate_limits.limited(rate_limits.UPLOADS, "POST")
def add_players(request: HttpRequest, pk: int) -> HttpResponse:
    club = find_own(request, Club.objects.all(), pk)
    form = RosterForm(request.POST, request.FILES) if request.method == "POST" else RosterForm()
    if form.is_valid():
        file = form.cleaned_data["file"]
        data = base64.b64encode(file.read(MAX_BYTES + 1)).decode() if file else ""
        upload = _Upload(
            form.cleaned_data["names"], data, Choices(two_family_names=club.two_family_names), club.revision
        )
        try:
            return _preview(request, club, upload, upload.read(), {}, {})
        except GarbageError as error:
            form.add_error(None, str(error))
    return show(request, "form.html", club, form=form, title="Add players", button="Preview")


@login_required
@require_POST
@rate_limits.limited(rate_limits.HEAVY_PAGES)
def import_players(request: HttpRequest, pk: int) -> HttpResponse:
    club = find_own(request, Club.objects.all(), pk)
    with refusals_shown(request):
        upload = _unsigned(request.POST.get("roster", ""))
        roster = upload.read()
        file_order = _order_of(club, upload, roster)
        choices = ChoicesForm(roster, upload.choices, file_order, request.POST).chosen_now()
        ticks = _ticks(request)
        orders = posted_orders(request)
        is_only_the_answer = choices == replace(upload.choices, family_name_first=choices.family_name_first)
        if file_order.order is None and is_only_the_answer and choices != upload.choices:
            # The answer to an open question changes nobody's row or tick, so it needs no second look.
            upload = replace(upload, choices=choices)
            roster = upload.read()
            file_order = _order_of(club, upload, roster)
        if choices != upload.choices:
            # Nobody is added under a reading that the organiser has not seen.
            if choices.sheet != upload.choices.sheet:
                ticks, orders = {}, {}
            upload = replace(upload, choices=choices)
            return _preview(request, club, upload, upload.read(), ticks, orders)
        if "update" in request.POST or file_order.sign:
            return _preview(request, club, upload, roster, ticks, orders)
        try:
            return _import(request, club, upload, roster, file_order, ticks, orders)
        except ConflictError as error:
            messages.warning(request, str(error))
            # After a double tap, those who were ticked are already here.
            unticked = {row: False for row, is_ticked in ticks.items() if not is_ticked}
            return _preview(request, club, upload, roster, unticked, orders)
    return redirect("add_players", pk)


def _order_of(club: Club, upload: _Upload, roster: Roster) -> FileOrder:
    return order_of(club, roster, answers_for_the_club=upload.choices.family_name_first is not None)


def _ticks(request: HttpRequest) -> dict[int, bool]:
    """Only the boxes that the organiser has changed from how they are usually ticked."""
    ticked = set(NumberListField().clean(request.POST.getlist("add")))
    usual = set(NumberListField().clean(request.POST.getlist("usual")))
    return {row: row in ticked for row in ticked ^ usual}


def _preview(
    request: HttpRequest,
    club: Club,
    upload: _Upload,
    roster: Roster,
    ticks: dict[int, bool],
    orders: dict[int, Order],
) -> HttpResponse:
    if not roster.sheet.rows:
        raise RefusedError("There are no names. Put one person on each row.")
    club.refresh_from_db()
    file_order = _order_of(club, upload, roster)
    people = file_order.for_the_club([*roster.people, *roster.outside])
    matches = importing.match_roster(request.user, club, people)
    context = {
        "roster": roster,
        "file_order": file_order,
        "choices": ChoicesForm(roster, upload.choices, file_order),
        "signed": replace(upload, revision=club.revision).signed(),
        **preview_rows(club, file_order.style_to_show, matches, ticks, orders),
    }
    return show(request, "clubs/preview.html", club, **context)


def _import(
    request: HttpRequest,
    club: Club,
    upload: _Upload,
    roster: Roster,
    file_order: FileOrder,
    ticks: dict[int, bool],
    orders: dict[int, Order],
) -> HttpResponse:
    people = [
        person._replace(name_parts=in_order(person.name, orders[person.row], file_order.style))
        if person.row in orders
        else person
        for person in file_order.for_the_club([*roster.people, *roster.outside])
    ]
    added, returned = importing.import_roster(
        request.user, club, people, ticks=ticks, revision=upload.revision, style=file_order.style
    )
    if added or not returned:
        messages.success(request, "Added 1 player." if len(added) == 1 else f"Added {len(added):,} players.")
    if returned:
        messages.success(request, f"Playing here again: {listed([player.name for player in returned])}")
    if roster.unreadable:
        messages.warning(request, f"Left out, for being unreadable: {len(roster.unreadable):,} of the rows.")
    return redirect(club)

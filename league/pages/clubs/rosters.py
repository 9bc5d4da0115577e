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
from django.utils.functional import lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext, pgettext_lazy
from django.views.decorators.http import require_POST

from games.errors import GarbageError
from league.clubs import importing, rate_limits
from league.clubs.file_orders import order_of
from league.clubs.models import Club
from league.clubs.names import Order, in_order
from league.clubs.rosters import files, reading
from league.clubs.rosters.files import Sheet
from league.clubs.rosters.guessing import Role
from league.clubs.rosters.layout import Choices
from league.clubs.rosters.reading import Person, Roster
from league.clubs.rosters.rows import MAX_BYTES, MAX_ROWS, listed
from league.core.errors import ConflictError, RefusedError
from league.core.words import number
from league.pages.clubs.names import posted_orders
from league.pages.clubs.roster_preview import ChoicesForm, preview_rows
from league.pages.common.actions import refusals_shown
from league.pages.common.forms import NumberListField
from league.pages.common.lookups import find_own, show

_SALT = "roster preview"


def _limits_on_a_file() -> str:
    hint = _("CSV or xlsx, up to 5 MB and %(most)s rows. You will see a preview.")
    return hint % {"most": number(MAX_ROWS)}


class RosterForm(forms.Form):
    given_neither = gettext_lazy("Type some names or choose a file.")
    given_both = gettext_lazy("Type some names or choose a file, but not both.")

    names = forms.CharField(
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6}),
        label=pgettext_lazy("of players to add", "Names"),
        help_text=gettext_lazy("One on each line, or cells pasted from a spreadsheet."),
    )
    file = forms.FileField(
        required=False, label=gettext_lazy("or a file"), help_text=lazy(_limits_on_a_file, str)()
    )

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        file = self.cleaned_data["file"]
        names = self.cleaned_data["names"]
        if file and names.strip():
            raise ValidationError(self.given_both)
        if not file and not names.strip():
            raise ValidationError(self.given_neither)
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

    def sheet(self) -> Sheet:
        if self.file:
            return files.open_file(base64.b64decode(self.file), self.choices.sheet)
        return files.open_text(self.text)


def _unsigned(signed: str) -> _Upload:
    try:
        text, file, choices, revision = signing.loads(signed, salt=_SALT)
        if choices["columns"]:
            choices["columns"] = [Role(role) for role in choices["columns"]]
        return _Upload(text, file, Choices(**choices), revision)
    except (signing.BadSignature, ValueError, TypeError):
        raise RefusedError(_("That preview could not be read. Add the players again.")) from None


class RosterImport:
    """One request on the way from a file, through its preview, to the roster. A sheet of results extends it."""

    template = "clubs/preview.html"
    #: The name of the page on which the file is chosen.
    first_page = "add_players"

    def __init__(self, request: HttpRequest, club: Club) -> None:
        self.request = request
        self.club = club
        self.ticks: dict[int, bool] = {}
        self.orders: dict[int, Order] = {}

    def start(self, form: RosterForm) -> HttpResponse | None:
        """Return the preview of what a form was given, or None if the form has errors to show."""
        if not form.is_valid():
            return None
        file = form.cleaned_data["file"]
        data = base64.b64encode(file.read(MAX_BYTES + 1)).decode() if file else ""
        choices = Choices(two_family_names=self.club.two_family_names)
        try:
            self._load(_Upload(form.cleaned_data["names"], data, choices, self.club.revision))
            if self._is_first_list_with_two_family_names():
                self._load(replace(self.upload, choices=replace(choices, two_family_names=True)))
            return self.preview()
        except GarbageError as error:
            form.add_error(None, str(error))
            return None

    def _is_first_list_with_two_family_names(self) -> bool:
        """The setting is the whole club's, so a later list's headings must not change other players' public names."""
        has_two = self.roster.layout.suggests_two_family_names and self.file_order.may_have_two_family_names
        return has_two and not self.club.members.exists()

    def go_on(self) -> HttpResponse:
        """Answer the preview's form."""
        with refusals_shown(self.request):
            self._load(_unsigned(self.request.POST.get("roster", "")))
            self.ticks = _ticks(self.request)
            self.orders = posted_orders(self.request)
            if self._follow_choices() or "update" in self.request.POST or self.file_order.sign:
                return self.preview()
            try:
                return self.save()
            except ConflictError as error:
                messages.warning(self.request, str(error))
                # After a double tap, those who were ticked are already here.
                self.ticks = {row: False for row, is_ticked in self.ticks.items() if not is_ticked}
                return self.preview()
        return redirect(self.first_page, self.club.pk)

    def _load(self, upload: _Upload) -> None:
        self.upload = upload
        self.roster = self.read(upload.sheet(), upload.choices)
        is_answered = upload.choices.family_name_first is not None
        self.file_order = order_of(self.club, self.roster, answers_for_the_club=is_answered)

    def _follow_choices(self) -> bool:
        """Read the file as is now chosen, and return whether the organiser has yet to see the effect of that."""
        before = self.upload.choices
        choices = ChoicesForm(self.roster, before, self.file_order, self.request.POST).chosen_now()
        if choices == before:
            return False
        # The answer to an open question changes nobody's row or tick, so it needs no second look.
        is_only_the_answer = choices == replace(before, family_name_first=choices.family_name_first)
        needs_a_look = self.file_order.order is not None or not is_only_the_answer
        if choices.sheet != before.sheet:
            self.ticks, self.orders = {}, {}
        self._load(replace(self.upload, choices=choices))
        return needs_a_look

    def preview(self) -> HttpResponse:
        if not self.roster.sheet.rows:
            raise RefusedError(_("There are no names. Put one person on each row."))
        context = self.more_context()
        self.club.refresh_from_db()
        people = self.file_order.for_the_club(self.people())
        matches = importing.match_roster(self.request.user, self.club, people)
        context |= {
            "roster": self.roster,
            "file_order": self.file_order,
            "choices": ChoicesForm(self.roster, self.upload.choices, self.file_order),
            "signed": replace(self.upload, revision=self.club.revision).signed(),
            "first_page": self.first_page,
            **preview_rows(self.club, self.file_order.style_to_show, matches, self.ticks, self.orders),
        }
        return show(self.request, self.template, self.club, **context)

    def read(self, sheet: Sheet, choices: Choices) -> Roster:
        return reading.read_sheet(sheet, choices)

    def people(self) -> list[Person]:
        return [*self.roster.people, *self.roster.outside]

    def more_context(self) -> dict[str, Any]:
        return {}

    def people_as_chosen(self) -> list[Person]:
        """Return the people, with each doubtful name read as the organiser has picked."""
        style = self.file_order.style
        return [
            person._replace(name_parts=in_order(person.name, self.orders[person.row], style))
            if person.row in self.orders
            else person
            for person in self.file_order.for_the_club(self.people())
        ]

    def save(self) -> HttpResponse:
        request = self.request
        added, returned, _by_row = importing.import_roster(
            request.user,
            self.club,
            self.people_as_chosen(),
            ticks=self.ticks,
            revision=self.upload.revision,
            style=self.file_order.style,
        )
        if added or not returned:
            message = ngettext("Added %(count)s player.", "Added %(count)s players.", len(added))
            messages.success(request, message % {"count": number(len(added))})
        if returned:
            names = listed([player.name for player in returned])
            messages.success(request, _("Playing here again: %(names)s") % {"names": names})
        if unreadable := self.roster.unreadable:
            message = _("Left out, for being unreadable: %(count)s of the rows.")
            messages.warning(request, message % {"count": number(len(unreadable))})
        return redirect(self.club)


def _ticks(request: HttpRequest) -> dict[int, bool]:
    """Only the boxes that the organiser has changed from how they are usually ticked."""
    ticked = set(NumberListField().clean(request.POST.getlist("add")))
    usual = set(NumberListField().clean(request.POST.getlist("usual")))
    return {row: row in ticked for row in ticked ^ usual}


@login_required
@rate_limits.limited(rate_limits.UPLOADS, "POST")
def add_players(request: HttpRequest, pk: int) -> HttpResponse:
    club = find_own(request, Club.objects.all(), pk)
    form = RosterForm(request.POST, request.FILES) if request.method == "POST" else RosterForm()
    preview = RosterImport(request, club).start(form)
    return preview or show(
        request, "form.html", club, form=form, title=_("Add players"), button=pgettext("button", "Preview")
    )


@login_required
@require_POST
@rate_limits.limited(rate_limits.HEAVY_PAGES)
def import_players(request: HttpRequest, pk: int) -> HttpResponse:
    return RosterImport(request, find_own(request, Club.objects.all(), pk)).go_on()

"""Importing a spreadsheet of past results through the roster's preview, and undoing that."""

from collections import Counter
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext
from django.views.decorators.http import require_POST

from games.errors import GarbageError
from league.clubs import rate_limits
from league.clubs.models import Club
from league.clubs.rosters.files import Sheet
from league.clubs.rosters.layout import Choices
from league.clubs.rosters.reading import Person, Roster
from league.competitions.limits import YEARS
from league.competitions.models import Competition, ResultsImport
from league.competitions.past_results import saving, sheets, undoing
from league.competitions.past_results.dates import DateChoices
from league.competitions.standings.competitions import standings
from league.core.errors import ConflictError, QuestionError, RefusedError
from league.core.saving import max_length
from league.core.words import number
from league.pages.clubs.rosters import RosterForm, RosterImport
from league.pages.common.actions import organisers_post
from league.pages.common.lookups import find_own, show

_LEADERS = 5


class SheetForm(RosterForm):
    given_neither = gettext_lazy("Paste the cells or choose a file.")
    given_both = gettext_lazy("Paste the cells or choose a file, but not both.")
    field_order = ["file", "names"]

    file = forms.FileField(
        required=False,
        label=gettext_lazy("A spreadsheet"),
        help_text=gettext_lazy("CSV or xlsx, up to 5 MB."),
    )
    names = forms.CharField(
        required=False,
        strip=False,
        label=gettext_lazy("or its cells, pasted"),
        widget=forms.Textarea({"rows": 4}),
    )


class DestinationForm(forms.Form):
    season = forms.ModelChoiceField(
        Competition.objects.none(),
        required=False,
        label=gettext_lazy("Import into"),
        empty_label=gettext_lazy("A past season of its own"),
    )
    name = forms.CharField(
        required=False,
        max_length=max_length(Competition, "name"),
        label=gettext_lazy("Name of the past season"),
        help_text=gettext_lazy("Leave it empty to name it after its months."),
    )
    as_former = forms.BooleanField(
        required=False, label=gettext_lazy("The new names are people who no longer play here")
    )
    day_first = forms.NullBooleanField(required=False)
    year = forms.IntegerField(
        required=False, min_value=YEARS[0], max_value=YEARS[-1], label=gettext_lazy("Year of the first night")
    )

    def __init__(self, club: Club, data: Any) -> None:
        super().__init__(data, auto_id=True)
        seasons = club.competitions.filter(format=Competition.Format.SEASON, event=None, feeds=None)
        finished_here = {"status": Competition.Status.FINISHED, "imported_until": None}
        self.fields["season"].queryset = seasons.exclude(**finished_here)  # type: ignore[attr-defined]


class ResultsPreview(RosterImport):
    template = "clubs/results_preview.html"
    first_page = "past_results"

    def __init__(self, request: HttpRequest, club: Club) -> None:
        super().__init__(request, club)
        self.form = DestinationForm(club, request.POST)
        self.results: sheets.Results | None = None

    def read(self, sheet: Sheet, choices: Choices) -> Roster:
        return sheets.names_in(sheet, choices)

    def people(self) -> list[Person]:
        return [*self.results.people, *self.results.outside] if self.results else []

    def _import(self, revision: int | None) -> saving.Outcome:
        if not self.form.is_valid():
            raise RefusedError(_("Correct the choices above."))
        data = self.form.cleaned_data
        self.results = sheets.read_results(self.roster, DateChoices(data["day_first"], data["year"]))
        wanted = saving.Request(
            self.people_as_chosen(),
            self.results.scores,
            self.ticks,
            revision,
            self.file_order.style,
            data["as_former"],
        )
        if data["season"]:
            return saving.import_results(self.request.user, data["season"], wanted)
        return saving.import_past_season(self.request.user, self.club, data["name"], wanted)

    def more_context(self) -> dict[str, Any]:
        """The import really is made, and then rolled back, so the preview cannot differ from it."""
        context: dict[str, Any] = {
            "form": self.form,
            "questions": self._questions(),
            "fixed_columns": [f"column_{column}" for column in sheets.columns_of_results(self.roster)],
        }
        try:
            with transaction.atomic():
                outcome = self._import(revision=None)
                context |= {"outcome": outcome, "leaders": standings(outcome.season)[:_LEADERS]}
                transaction.set_rollback(True)
            self.ticks |= dict.fromkeys(outcome.recognised, False)
        except QuestionError:
            pass  # It is among the questions.
        except GarbageError as error:
            context["problem"] = str(error)
        if self.results:
            came = Counter(date for person in self.results.people for date in self.results.scores[person.row])
            context |= {"results": self.results, "nights": sorted(came.items())}
        return context

    def _questions(self) -> dict[str, QuestionError]:
        """Return what the dates leave open, by field. A question stays once it is answered, for a change of mind."""
        questions = {}
        for choices in (DateChoices(), DateChoices(day_first=True)):
            try:
                sheets.read_results(self.roster, choices)
            except QuestionError as question:
                questions[question.field] = question
            except GarbageError:
                break
            if "day_first" not in questions:
                break
        return questions

    def save(self) -> HttpResponse:
        try:
            outcome = self._import(self.upload.revision)
        except ConflictError:
            raise
        except GarbageError:
            return self.preview()
        if outcome.saved is None:
            messages.info(
                self.request, _("The season has all of these scores already, so nothing was changed.")
            )
        else:
            messages.success(self.request, _what_was_imported(outcome.new_scores, len(outcome.nights)))
        return redirect(outcome.season)


def _what_was_imported(scores: int, nights: int) -> str:
    """A night has at least one score, so several nights have several."""
    if nights == 1:
        message = ngettext(
            "Imported %(count)s score from 1 night.", "Imported %(count)s scores from 1 night.", scores
        )
        return message % {"count": number(scores)}
    message = ngettext(
        "Imported %(scores)s scores from %(count)s night.",
        "Imported %(scores)s scores from %(count)s nights.",
        nights,
    )
    return message % {"scores": number(scores), "count": number(nights)}


@login_required
@rate_limits.limited(rate_limits.UPLOADS, "POST")
def past_results(request: HttpRequest, pk: int) -> HttpResponse:
    club = find_own(request, Club.objects.all(), pk)
    form = SheetForm(request.POST, request.FILES) if request.method == "POST" else SheetForm()
    return ResultsPreview(request, club).start(form) or show(
        request,
        "clubs/past_results.html",
        club,
        form=form,
        title=_("Import past results"),
        button=pgettext("button", "Preview"),
        imports=undoing.described(ResultsImport.objects.filter(competition__club=club)),
    )


@login_required
@require_POST
@rate_limits.limited(rate_limits.HEAVY_PAGES)
def import_results(request: HttpRequest, pk: int) -> HttpResponse:
    return ResultsPreview(request, find_own(request, Club.objects.all(), pk)).go_on()


@organisers_post(
    ResultsImport.objects.select_related("competition__club"),
    back=lambda saved: reverse("past_results", args=[saved.club.pk]),
)
def undo(request: HttpRequest, saved: ResultsImport) -> None:
    undoing.undo_import(request.user, saved)
    messages.success(request, _("The import is undone."))

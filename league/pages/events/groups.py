"""Splitting a knock-out's field into groups, and starting them or taking them back."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.rules import TABLE_SIZES
from league.competitions.limits import MAX_GROUPS
from league.competitions.models import Event
from league.competitions.setup import groups
from league.pages.brackets.bracket import BRACKETS
from league.pages.common.actions import button, form_page, organisers_post
from league.pages.common.lookups import find_own
from league.pages.events.event import EVENTS

_SMALLEST_USUAL_GROUP = 4


class GroupsForm(forms.Form):
    groups = forms.IntegerField(
        label=gettext_lazy("How many groups?"),
        help_text=gettext_lazy("With 2, 4 or 8, and two from each, nobody gets a bye at tables of two."),
        min_value=2,
        max_value=MAX_GROUPS,
    )
    qualifiers = forms.IntegerField(
        label=gettext_lazy("How many go through from each?"), min_value=1, initial=2
    )
    table_size = forms.TypedChoiceField(
        choices=[(size, size) for size in TABLE_SIZES],
        coerce=int,
        label=gettext_lazy("Seats at a table in the groups"),
    )


@login_required
def new_groups(request: HttpRequest, pk: int) -> HttpResponse:
    knockout = find_own(request, BRACKETS, pk)
    if knockout.event:
        # This is where a second tap on the button arrives.
        return redirect(knockout.event)

    def save(data: dict[str, Any]) -> Event:
        return groups.split_into_groups(request.user, knockout, **data)

    entries = knockout.entries.count()
    usual = max(count for count in (2, 4, 8, 16) if count == 2 or entries // count >= _SMALLEST_USUAL_GROUP)
    return form_page(
        request,
        GroupsForm,
        save,
        initial={"groups": usual, "table_size": knockout.table_size},
        template="events/new_groups.html",
        title=_("Play groups first"),
        button=_("Make the groups"),
        club=knockout.club,
        competition=knockout,
        entries=entries,
    )


start_groups = button(EVENTS, groups.start_groups)


@organisers_post(EVENTS)
def undo_groups(request: HttpRequest, event: Event) -> HttpResponse:
    return redirect(groups.undo_groups(request.user, event))

"""Withdrawing someone from a competition that is under way, and reinstating them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from league.competitions.brackets.finals import has_reserve
from league.competitions.models import Competition, Entry
from league.competitions.ranking.rows import Standing
from league.competitions.seating.tables import name_tables, tables_in_play
from league.competitions.setup import withdrawals as services
from league.competitions.sheets.loading import seats_of
from league.competitions.standings.competitions import standings
from league.core.errors import QuestionError
from league.core.words import listed
from league.pages.common.actions import ask, refusals_shown
from league.pages.common.forms import NumberField, RoundField, posted
from league.pages.common.lookups import find_own, show
from league.pages.common.titles import change_minding_titles


class DropOutForm(forms.Form):
    player = NumberField(required=False)  # who had the entry when the page was shown
    after_round = RoundField(least=0)


def withdrawals_context(competition: Competition, rows: Sequence[Standing]) -> dict[str, Any]:
    """For competitions/withdrawal_list.html."""
    gone = {row.entry.pk for row in rows if row.is_out}
    entries = competition.entries.filter(is_guest=False).with_names().order_by("player__public_sort_key")
    return {
        "withdrawn": [(entry, services.can_be_reinstated(entry)) for entry in entries if entry.has_withdrawn],
        "still_in": [entry for entry in entries if not entry.has_withdrawn and entry.pk not in gone],
    }


@login_required
@require_safe
def withdrawals(request: HttpRequest, pk: int) -> HttpResponse:
    competition = find_own(request, Competition.objects.filter(has_bots=False), pk)
    context = withdrawals_context(competition, standings(competition))
    return show(request, "competitions/withdrawals.html", competition, competition=competition, **context)


@login_required
def drop_out(request: HttpRequest, pk: int) -> HttpResponse:
    entry = find_own(request, Entry.objects.filter(version=None), pk)
    competition = entry.competition
    if request.method != "POST":
        context = {
            "entry": entry,
            "seat": services.current_seat(entry),
            "has_reserve": has_reserve(entry),
            "form": DropOutForm(auto_id=True),
        }
        return show(request, "competitions/drop_out.html", competition, competition=competition, **context)

    def withdraw() -> None:
        services.drop_out(request.user, entry, **posted(request, DropOutForm))
        if entry.has_withdrawn:
            messages.success(request, _("%(name)s has withdrawn.") % {"name": entry})
        else:
            messages.success(request, _("%(name)s, the reserve, now has the place.") % {"name": entry})

    return _change_the_field(request, competition, withdraw)


@login_required
@require_POST
def reinstate(request: HttpRequest, pk: int) -> HttpResponse:
    entry = find_own(request, Entry.objects.all(), pk)

    def let_back_in() -> None:
        services.reinstate(request.user, entry)
        messages.success(request, _("%(name)s is back in.") % {"name": entry})

    return _change_the_field(request, entry.competition, let_back_in)


def _change_the_field(
    request: HttpRequest, competition: Competition, change: Callable[[], None]
) -> HttpResponse:
    with refusals_shown(request), new_tables_announced(request, competition):
        try:
            change_minding_titles(request, [competition], change)
        except QuestionError as question:
            back = competition.get_absolute_url()
            return ask(request, question, back=back, club=competition.club, competition=competition)
    return redirect(competition)


@contextmanager
def new_tables_announced(request: HttpRequest, competition: Competition) -> Iterator[None]:
    """Tell the organiser of any table in play that the block seats afresh, since its printed code stops working."""
    links_before = dict(tables_in_play(competition).values_list("pk", "link_number"))
    yield
    for table in tables_in_play(competition).filter(pk__in=links_before):
        if table.link_number != links_before[table.pk]:
            names = listed(seat.entry.name for seat in seats_of(table))
            warning = _("%(names)s now play at %(table)s, which has a new QR code.")
            messages.warning(request, warning % {"names": names, "table": name_tables([table.key])})

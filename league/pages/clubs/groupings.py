"""Making divisions and houses, and ticking who is in each."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy, pgettext_lazy

from league.clubs import groupings as services
from league.clubs.models import Club, Division, Grouping, House
from league.clubs.names import MAX_GROUPING_NAME
from league.pages.common.actions import button, form_page
from league.pages.common.forms import NumberListField
from league.pages.common.lookups import find_own

_TITLES = {Division: gettext_lazy("Divisions"), House: gettext_lazy("Houses")}
_ADD = {Division: gettext_lazy("Add the division"), House: gettext_lazy("Add the house")}
_DELETE = {Division: gettext_lazy("Delete this division"), House: gettext_lazy("Delete this house")}


class GroupingForm(forms.Form):
    name = forms.CharField(
        label=pgettext_lazy("of a division or a house", "Name"), max_length=MAX_GROUPING_NAME
    )
    players = NumberListField()


def _list_of(grouping: Grouping) -> str:
    return reverse(f"{grouping.WORD}s", args=[grouping.club_id])


@login_required
def groupings(request: HttpRequest, pk: int, kind: type[Grouping]) -> HttpResponse:
    """Those that the club has, and the form for another."""
    club = find_own(request, Club.objects.all(), pk)

    def save(data: dict[str, Any]) -> str:
        return _list_of(services.create_grouping(request.user, club, kind, **data))

    words = {"title": _TITLES[kind], "button": _ADD[kind]}
    existing = kind.of(club).annotate(size=Count("players")).order_by("pk")
    return _page(request, club, kind, save, {}, **words, existing=existing)


@login_required
def edit_grouping(request: HttpRequest, pk: int, kind: type[Grouping]) -> HttpResponse:
    grouping = find_own(request, kind._default_manager.select_related("club"), pk)

    def save(data: dict[str, Any]) -> str:
        return _list_of(services.update_grouping(request.user, grouping, **data))

    initial = {"name": grouping.name, "players": list(grouping.members.values_list("pk", flat=True))}
    remove = {"url": reverse(f"delete_{kind.WORD}", args=[pk]), "label": _DELETE[kind]}
    return _page(request, grouping.club, kind, save, initial, title=grouping.name, remove=remove)


def _page(
    request: HttpRequest,
    club: Club,
    kind: type[Grouping],
    save: Callable[[dict[str, Any]], str],
    initial: dict[str, Any],
    **context: Any,
) -> HttpResponse:
    own = initial.get("players", [])
    ticked = request.POST.getlist("players") if request.method == "POST" else own
    # A former player who is in one is listed too, or saving the form would take them out of it.
    listed = club.players.filter(Q(is_active=True) | Q(pk__in=own))
    context |= {
        "club": club,
        "word": kind.WORD,
        "edit_route": f"edit_{kind.WORD}",
        "players": listed.by_full_name(),
        "now_in": dict(listed.exclude(pk__in=own).values_list("pk", f"{kind.WORD}__name")),
        "ticked": {str(pk) for pk in ticked},
    }
    return form_page(request, GroupingForm, save, initial=initial, template="clubs/groupings.html", **context)


delete_division = button(Division.objects.all(), services.delete_grouping, then=_list_of)
delete_house = button(House.objects.all(), services.delete_grouping, then=_list_of)

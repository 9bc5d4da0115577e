"""An organiser's wishes for the seating."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from league.clubs.models import Player
from league.competitions.models import Competition, Wish
from league.competitions.wishes import add_wish, remove_wish
from league.pages.base import find_own, form_page, refusals_shown


class _PlayerField(forms.ModelChoiceField):
    def label_from_instance(self, obj: Player) -> str:
        return obj.name


@login_required
def wishes(request: HttpRequest, pk: int) -> HttpResponse:
    competition = find_own(request, Competition.objects.all(), pk)

    class WishForm(forms.Form):
        kind = forms.ChoiceField(choices=Wish.Kind.choices, label="Wish")
        player = _PlayerField(competition.club.roster)
        other = _PlayerField(competition.club.roster, required=False, label="and the other player")
        table = forms.IntegerField(required=False, min_value=1, max_value=2500, label="or the table's number")

    def save(data: dict[str, Any]) -> str:
        add_wish(request.user, competition, **data)
        return reverse("wishes", args=[pk])

    context: dict[str, Any] = {
        "club": competition.club,
        "competition": competition,
        "wishes": competition.wishes.select_related("player", "other"),
    }
    return form_page(
        request,
        WishForm,
        save,
        template="competitions/wishes.html",
        title="Seating wishes",
        button="Add the wish",
        **context,
    )


@login_required
@require_POST
def remove(request: HttpRequest, pk: int) -> HttpResponse:
    wish = find_own(request, Wish.objects.all(), pk)
    with refusals_shown(request):
        remove_wish(request.user, wish)
    return redirect("wishes", wish.competition_id)

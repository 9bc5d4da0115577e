"""Printing and revoking a club's table cards."""

from math import ceil

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from league.clubs.models import Club
from league.competitions.scoring import links
from league.core.addresses import for_others
from league.keys.tables import card_path
from league.pages.common.actions import refusals_shown
from league.pages.common.forms import NumberField, posted
from league.pages.common.links import printed_link
from league.pages.common.lookups import find_own, show

_SUGGESTED_TABLE_SIZE = 4


class CardsForm(forms.Form):
    count = forms.IntegerField(min_value=1, max_value=links.MAX_CARDS, label=gettext_lazy("How many tables?"))


class RevokeForm(forms.Form):
    revoke = NumberField()


@login_required
@never_cache
def cards(request: HttpRequest, pk: int) -> HttpResponse:
    club = find_own(request, Club.objects.all(), pk)
    if request.method == "POST":
        with refusals_shown(request):
            return _change(request, club)
        return redirect("table_cards", pk)
    made = list(club.table_cards.all())
    shown = [card for card in made if str(card.number) == request.GET.get("table")] or made
    suggested = max(1, len(made), ceil(club.roster.count() / _SUGGESTED_TABLE_SIZE))
    context = {
        "form": CardsForm(initial={"count": min(suggested, links.MAX_CARDS)}),
        "cards": [(card, printed_link(for_others(request, card_path(card)))) for card in shown],
        "shows_all": len(shown) == len(made),
    }
    return show(request, "clubs/table_cards.html", club, **context)


def _change(request: HttpRequest, club: Club) -> HttpResponse:
    if "revoke" in request.POST:
        number = posted(request, RevokeForm)["revoke"]
        links.revoke_card(request.user, club, number)
        done = _("The old card of table %(number)s no longer works. Print this one in its place.")
        messages.success(request, done % {"number": number})
        return redirect(reverse("table_cards", args=[club.pk], query={"table": number}))
    if "revoke_all" in request.POST:
        links.revoke_all_links(request.user, club)
        messages.success(request, _("No old card or sheet works any more. Print these in their place."))
    else:
        links.make_cards(request.user, club, **posted(request, CardsForm))
    return redirect("table_cards", club.pk)

"""What the public sees of players' names: one page to check them all, and a hint while one is typed."""

from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.http import require_POST

from league.clubs import services
from league.clubs.models import Club, Player
from league.clubs.names import Name, NameStyle, Order, in_order, lookalike_key, needs_an_order
from league.clubs.public_names import give_public_names, unnumbered_public_name, whole_names
from league.clubs.short_names import shortened
from league.core.errors import RefusedError
from league.pages.common.actions import refusals_shown
from league.pages.common.forms import NumberField, initial_from, posted
from league.pages.common.lookups import find_own, page_of, show

_NAMES_A_PAGE = 500
TWO_FAMILY_NAMES_LABEL = gettext_lazy("Our players have two family names")
TWO_FAMILY_NAMES_HINT = gettext_lazy("Then Sofía García López is shown as Sofía G., and not as Sofía L.")


class Reading(NamedTuple):
    """Another way to take a name apart, and what the public would then see."""

    order: Order
    shown: str


def other_readings(name: Name, shown: str, style: NameStyle, *, to_confirm: bool = False) -> list[Reading]:
    """With `to_confirm`, the reading that is already shown is among them."""
    readings = {shortened(in_order(name.full, order, style), style).text: order for order in Order}
    others = [Reading(order, text) for text, order in readings.items() if text != shown]
    if to_confirm and shown in readings:
        return [Reading(readings[shown], _("%(name)s is right") % {"name": shown}), *others]
    return others


def posted_orders(request: HttpRequest) -> dict[int, Order]:
    """From the selects of clubs/shown_as.html, by the number in each one's name."""
    orders = {}
    for field, value in request.POST.items():
        if field.startswith("order_") and value in list(Order):
            orders[NumberField().clean(field.removeprefix("order_"))] = Order(value)
    return orders


def doubt_about(club: Club, player: Player) -> str:
    if player.alias or club.full_names:
        return ""
    doubt = shortened(player.name_parts, club.name_style).doubt
    return doubt.words if doubt else ""


def lookalike_of(club: Club, player: Player) -> str | None:
    """The name of another player that looks like this one's."""
    key = lookalike_key(player.name)
    others = club.members.exclude(pk=player.pk).values_list("name", flat=True)
    return next((name for name in others if lookalike_key(name) == key), None)


def public_name_in_words(player: Player) -> str:
    return _("The public sees “%(name)s”.") % {"name": player.public_name}


def what_the_public_sees(club: Club, player: Player) -> str:
    seen = public_name_in_words(player)
    if doubt := doubt_about(club, player):
        return " ".join([seen, doubt, _("To change it, choose Public names on the club's page.")])
    return seen


class _Row(NamedTuple):
    player: Player
    doubt: str
    readings: list[Reading]


@login_required
def check_names(request: HttpRequest, pk: int) -> HttpResponse:
    club = find_own(request, Club.objects.all(), pk)
    if request.method == "POST":
        with refusals_shown(request):
            changed = services.set_name_orders(request.user, club, posted_orders(request))
            message = ngettext("Changed %(count)s name.", "Changed %(count)s names.", len(changed))
            messages.success(request, message % {"count": len(changed)})
        return redirect(request.get_full_path())
    players = club.members.by_full_name()
    doubtful_first = sorted(players, key=lambda player: not doubt_about(club, player))
    page = page_of(request, doubtful_first, _NAMES_A_PAGE)
    rows = []
    for player in page:
        is_shortened = not player.alias and not club.full_names
        shown = unnumbered_public_name(club, player)
        doubt = doubt_about(club, player)
        readings = []
        if is_shortened:
            readings = other_readings(player.name_parts, shown, club.name_style, to_confirm=bool(doubt))
        rows.append(_Row(player, doubt, readings))
    style_form = StyleForm(initial=initial_from(club, StyleForm))
    return show(request, "clubs/names.html", club, page=page, rows=rows, style_form=style_form)


class StyleForm(forms.ModelForm):
    class Meta:
        model = Club
        fields = ["name_order", "two_family_names"]
        labels = {
            "name_order": gettext_lazy("Whole names are written"),
            "two_family_names": TWO_FAMILY_NAMES_LABEL,
        }
        help_texts = {"name_order": "", "two_family_names": TWO_FAMILY_NAMES_HINT}
        widgets = {"name_order": forms.RadioSelect}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name_order"].required = True
        self.fields["name_order"].choices = Club._meta.get_field("name_order").choices  # type: ignore[attr-defined]


@login_required
@require_POST
def set_name_style(request: HttpRequest, pk: int) -> HttpResponse:
    """Take the answer to the question of order, from the Public names page or from wherever it was asked."""
    club = find_own(request, Club.objects.all(), pk)
    with refusals_shown(request):
        services.update_club(request.user, club, **posted(request, StyleForm))
        example = next(iter(whole_names(club)), None)
        player = club.players.filter(name=example, alias="").first()
        if player:
            message = _("Saved. The public sees %(name)s as “%(public_name)s”.")
            messages.success(request, message % {"name": player.name, "public_name": player})
        else:
            messages.success(request, _("Saved."))
    back = request.POST.get("back", "")
    is_on_this_site = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return redirect(back) if is_on_this_site else redirect("check_names", pk)


class HintForm(forms.Form):
    player = NumberField(required=False)
    name = forms.CharField(required=False)
    first_name = forms.CharField(required=False)
    family_name = forms.CharField(required=False)
    alias = forms.CharField(required=False)


@login_required
@require_POST
def name_hint(request: HttpRequest, pk: int) -> HttpResponse:
    """It is a POST so that the name reaches no log. Nothing is saved."""
    club = find_own(request, Club.objects.all(), pk)
    try:
        typed = posted(request, HintForm)
        player = club.players.filter(pk=typed.pop("player")).first() or Player(club=club)
        services.edit_in_memory(player, **typed)
    except RefusedError as refusal:
        return JsonResponse({"hint": str(refusal)})
    if not player.name:
        return JsonResponse({"hint": ""})
    like = None if player.pk else lookalike_of(club, player)
    if like:
        hint = _("%(name)s is already on the roster. Add this name only if it is someone else.")
        return JsonResponse({"hint": hint % {"name": like}})
    give_public_names(club, [player])
    sentences = [
        _("The public will see “%(name)s”.") % {"name": player.public_name},
        doubt_about(club, player),
    ]
    if club.name_order == Order.FAMILY_NAME_FIRST and needs_an_order(player.name_parts):
        sentences.append(_("This club writes the family name first."))
    return JsonResponse({"hint": " ".join(filter(None, sentences))})

"""Points brought forward, bonuses and penalties."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from league.clubs.models import Player
from league.competitions.limits import MAX_NIGHTS, MAX_REASON
from league.competitions.models import Adjustment, Competition
from league.competitions.setup import adjustments as services
from league.pages.common.actions import button, form_page
from league.pages.common.forms import FullNameField
from league.pages.common.lookups import find_own, page_of
from league.pages.competitions.number_fields import PointsField

_SEASONS = Competition.objects.filter(format=Competition.Format.SEASON)
_PLAYERS_A_PAGE = 200
_BROUGHT_FORWARD = Adjustment.Kind.BROUGHT_FORWARD


class AdjustmentForm(forms.Form):
    """`initial` gives the `club`."""

    kind = forms.ChoiceField(
        choices={each: each.label for each in (Adjustment.Kind.BONUS, Adjustment.Kind.PENALTY)},
        initial=Adjustment.Kind.BONUS,
        label=pgettext_lazy("a bonus or a penalty", "Give"),
        widget=forms.RadioSelect,
    )
    player = FullNameField(Player.objects.none(), label=gettext_lazy("Player"))
    points = PointsField(label=gettext_lazy("Points"))
    reason = forms.CharField(
        label=gettext_lazy("Reason"),
        max_length=MAX_REASON,
        help_text=gettext_lazy("The standings show the points. Only organisers see why."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["player"].queryset = self.initial["club"].roster  # type: ignore[attr-defined]


class BroughtForwardForm(forms.Form):
    """Points and nights for each of the `players` in `initial`, starting from any `saved` for them."""

    reason = forms.CharField(
        label=gettext_lazy("Reason"),
        max_length=MAX_REASON,
        required=False,
        empty_value=Adjustment.SCORED_EARLIER,
        widget=forms.TextInput({"placeholder": gettext_lazy("Scored before the season was kept here")}),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for player in self.initial["players"]:
            points = PointsField(required=False)
            nights = forms.IntegerField(min_value=0, max_value=MAX_NIGHTS, required=False)
            if saved := self.initial["saved"].get(player.pk):
                points.initial = saved.points
                nights.initial = saved.nights or None
            whose = {"name": player.name_for_organisers}
            points.widget.attrs["aria-label"] = _("%(name)s: points") % whose
            nights.widget.attrs["aria-label"] = _("%(name)s: nights") % whose
            for name, field in {"points": points, "nights": nights}.items():
                # What the page showed is posted too, so that only the rows that were changed on it are saved.
                field.show_hidden_initial = True
                self.fields[f"{name}_{player.pk}"] = field

    def rows(self) -> list[tuple[Player, forms.BoundField, forms.BoundField]]:
        return [
            (each, self[f"points_{each.pk}"], self[f"nights_{each.pk}"]) for each in self.initial["players"]
        ]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            raise ValidationError(_("Nothing was saved. Check the boxes that are marked."))
        changed = {int(name.partition("_")[2]) for name in self.changed_data if name != "reason"}
        players = [each.pk for each in self.initial["players"] if each.pk in changed]
        return {
            "reason": data["reason"],
            "points": {pk: data[f"points_{pk}"] for pk in players},
            "nights": {pk: data[f"nights_{pk}"] for pk in players if data[f"nights_{pk}"]},
        }


@login_required
def adjustments(request: HttpRequest, pk: int) -> HttpResponse:
    season = find_own(request, _SEASONS, pk)

    def save(data: dict[str, Any]) -> str:
        services.adjust(
            request.user, season, data["kind"], data["reason"], {data["player"].pk: data["points"]}
        )
        return reverse("adjustments", args=[pk])

    given = Adjustment.objects.filter(entry__competition=season).select_related("entry__player")
    return form_page(
        request,
        AdjustmentForm,
        save,
        initial={"club": season.club},
        template="competitions/adjustments.html",
        title=_("Extra points"),
        button=_("Give the points"),
        club=season.club,
        competition=season,
        page=page_of(request, given.order_by("-pk")),
    )


@login_required
def brought_forward(request: HttpRequest, pk: int) -> HttpResponse:
    season = find_own(request, _SEASONS, pk)
    page = page_of(request, season.club.roster, _PLAYERS_A_PAGE)
    rows = Adjustment.objects.filter(entry__competition=season, kind=_BROUGHT_FORWARD).select_related("entry")
    saved = {row.entry.player_id: row for row in rows}

    @transaction.atomic
    def save(data: dict[str, Any]) -> str:
        points = {player: amount for player, amount in data["points"].items() if amount is not None}
        for player in data["points"].keys() - points.keys():
            if player in saved:
                services.remove_adjustment(request.user, saved[player])
        if points or data["nights"]:
            services.adjust(request.user, season, _BROUGHT_FORWARD, data["reason"], points, data["nights"])
        return reverse("adjustments", args=[pk])

    return form_page(
        request,
        BroughtForwardForm,
        save,
        initial={"players": list(page), "saved": saved},
        template="competitions/brought_forward.html",
        title=_("Points brought forward"),
        club=season.club,
        competition=season,
        page=page,
    )


remove = button(
    Adjustment.objects.select_related("entry"),
    services.remove_adjustment,
    then=lambda adjustment: reverse("adjustments", args=[adjustment.entry.competition_id]),
)

"""An organiser's wishes for the seating."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.competitions.models import Competition, Wish
from league.competitions.setup.wishes import add_group_wish, add_wish, in_words, remove_wish
from league.pages.common.actions import button, form_page
from league.pages.common.forms import FullNameField, NumberListField, with_model_limits
from league.pages.common.lookups import find_own


class WishForm(forms.ModelForm):
    """`initial` gives the `club`."""

    class Meta:
        model = Wish
        fields = ["kind", "player", "other", "table"]
        formfield_callback = with_model_limits
        field_classes = {"player": FullNameField, "other": FullNameField}
        labels = {
            "kind": gettext_lazy("Wish"),
            "player": gettext_lazy("Player"),
            "other": gettext_lazy("and the other player"),
            "table": gettext_lazy("or the table's number"),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["kind"].choices = Wish.Kind.choices  # type: ignore[attr-defined]
        for name in ("player", "other"):
            self.fields[name].queryset = self.initial["club"].roster  # type: ignore[attr-defined]


@login_required
def wishes(request: HttpRequest, pk: int) -> HttpResponse:
    competition = find_own(request, Competition.objects.all(), pk)

    def save(data: dict[str, Any]) -> str:
        add_wish(request.user, competition, **data)
        return reverse("wishes", args=[pk])

    return form_page(
        request,
        WishForm,
        save,
        initial={"club": competition.club},
        template="competitions/wishes.html",
        title=_("Seating wishes"),
        button=_("Add the wish"),
        club=competition.club,
        competition=competition,
        wishes=in_words(competition.wishes.select_related("player", "other")),
    )


class GroupForm(forms.Form):
    kind = forms.ChoiceField(
        choices={each: each.label for each in (Wish.Kind.TOGETHER, Wish.Kind.APART)},
        initial=Wish.Kind.TOGETHER,
        label=gettext_lazy("Wish"),
        widget=forms.RadioSelect,
    )
    players = NumberListField()


@login_required
def group_wish(request: HttpRequest, pk: int) -> HttpResponse:
    competition = find_own(request, Competition.objects.all(), pk)
    roster = competition.club.roster

    def save(data: dict[str, Any]) -> str:
        add_group_wish(request.user, competition, data["kind"], list(roster.filter(pk__in=data["players"])))
        return reverse("wishes", args=[pk])

    return form_page(
        request,
        GroupForm,
        save,
        template="competitions/group_wish.html",
        title=_("A family or other group"),
        button=_("Add the wish"),
        club=competition.club,
        competition=competition,
        players=roster,
        ticked=request.POST.getlist("players"),
    )


remove = button(
    Wish.objects.all(), remove_wish, then=lambda wish: reverse("wishes", args=[wish.competition_id])
)

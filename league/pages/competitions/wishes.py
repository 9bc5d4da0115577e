"""An organiser's wishes for the seating."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from league.clubs.models import Player
from league.competitions.models import Competition, Wish
from league.competitions.setup.wishes import add_wish, remove_wish
from league.pages.common.actions import button, form_page
from league.pages.common.finding import find_own
from league.pages.common.forms import with_model_limits


class _FullNameField(forms.ModelChoiceField):
    def label_from_instance(self, obj: Player) -> str:
        return obj.name


class WishForm(forms.ModelForm):
    """`initial` gives the `club`."""

    class Meta:
        model = Wish
        fields = ["kind", "player", "other", "table"]
        formfield_callback = with_model_limits
        field_classes = {"player": _FullNameField, "other": _FullNameField}
        labels = {"kind": "Wish", "other": "and the other player", "table": "or the table's number"}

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
        title="Seating wishes",
        button="Add the wish",
        club=competition.club,
        competition=competition,
        wishes=competition.wishes.select_related("player", "other"),
    )


remove = button(
    Wish.objects.all(), remove_wish, then=lambda wish: reverse("wishes", args=[wish.competition_id])
)

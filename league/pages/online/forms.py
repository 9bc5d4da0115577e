"""The forms that start a friendly."""

from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from games.bots.house import HOUSE_BOTS
from games.bots.house_names import house_bot_name
from league.competitions.limits import MAX_SEATS
from league.online.friendlies import PERSON
from league.online.friendly_pad import MAX_NAME
from league.online.names import marked_as_bot
from league.pages.game.rules_form import RulesForm

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


def _seat_choices() -> list[tuple[str, Any]]:
    bots = [(code, marked_as_bot(house_bot_name(code))) for code in HOUSE_BOTS]
    return [
        ("", pgettext("who is in a seat", "Nobody")),
        (PERSON, pgettext("who is in a seat", "A friend")),
        (_("Bots, from the easiest to the hardest"), bots),
    ]


def _seat_label(number: int) -> str:
    return _("Seat %(number)s") % {"number": number}


class _FriendlyRulesForm(RulesForm):
    """The table is as large as the seats that are filled. It cleans to `seats` too."""

    too_few: "StrOrPromise"

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["table_size"]

    def filled_seats(self) -> list[str]:
        typed = (self.cleaned_data.get(f"seat_{number}") for number in range(1, MAX_SEATS + 1))
        return [seat for seat in typed if seat]

    def clean(self) -> dict[str, Any]:
        seats = self.filled_seats()
        if len(seats) < 2 and not self.errors:
            raise forms.ValidationError(self.too_few)
        self.cleaned_data |= {"seats": seats, "table_size": len(seats)}
        return super().clean()

    def option_fields(self) -> list[forms.BoundField]:
        """A friendly's length is asked for outside the fold."""
        return [field for field in super().option_fields() if field.name != "rounds"]


class FriendlyForm(_FriendlyRulesForm):
    too_few = gettext_lazy("Choose at least one opponent.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for number in range(2, MAX_SEATS + 1):
            self.fields[f"seat_{number}"] = forms.ChoiceField(
                choices=_seat_choices(), required=False, label=_seat_label(number)
            )

    def filled_seats(self) -> list[str]:
        return [PERSON, *super().filled_seats()]


class PadForm(_FriendlyRulesForm):
    too_few = gettext_lazy("Type at least two names.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for number in range(1, MAX_SEATS + 1):
            self.fields[f"seat_{number}"] = forms.CharField(
                max_length=MAX_NAME,
                required=False,
                label=_seat_label(number),
                widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "words"}),
            )

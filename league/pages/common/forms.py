"""Fields and helpers for forms."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Model
from django.forms import BoundField
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest
from django.utils.functional import lazy
from django.utils.timezone import get_current_timezone_name
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.clubs.access import require_account
from league.clubs.models import Player
from league.clubs.passwords import is_password_of
from league.clubs.times import zone_choices
from league.competitions.limits import MAX_DEALS
from league.core.addresses import is_encrypted_or_local
from league.core.errors import RefusedError
from league.hosting.account_forms import take_only_a_made_password

_UNREADABLE = gettext_lazy("That form could not be read. Reload the page and try again.")
_LARGEST_NUMBER = 10**15 - 1  # well within what either database can compare


def _in_the_clubs_zone() -> str:
    return _("In the club's time zone, %(zone)s.") % {
        "zone": dict(zone_choices())[get_current_timezone_name()]
    }


#: Help for a time's field. `form_page` makes the club's zone the current one.
IN_THE_CLUBS_ZONE = lazy(_in_the_clubs_zone, str)()


def with_model_limits(model_field: "models.Field[Any, Any]", **options: Any) -> forms.Field | None:
    """Make a model's form field with its limits, so that the browser checks them. Use it as `formfield_callback`."""
    for validator in model_field._validators:  # type: ignore[attr-defined]
        if isinstance(validator, MinValueValidator):
            options["min_value"] = validator.limit_value
        if isinstance(validator, MaxValueValidator):
            options["max_value"] = validator.limit_value
    return model_field.formfield(**options)


def initial_from(row: Model, form_class: Any) -> dict[str, Any]:
    return {name: getattr(row, name) for name in form_class.base_fields if hasattr(row, name)}


def posted(request: HttpRequest, form_class: type[forms.BaseForm]) -> dict[str, Any]:
    """Return the data of a form that its template lays out by hand. Its first error is raised as a refusal."""
    form = form_class(request.POST)
    if not form.is_valid():
        first = next(iter(form.errors.values()))
        raise RefusedError(str(first[0]))
    return form.cleaned_data


class NumberField(forms.IntegerField):
    """An id, or another whole number that the page filled in."""

    default_error_messages = {"required": _UNREADABLE, "invalid": _UNREADABLE}

    def validate(self, value: int | None) -> None:
        super().validate(value)
        if value is not None and not 0 <= value <= _LARGEST_NUMBER:
            raise ValidationError(_UNREADABLE)


class NumberListField(forms.Field):
    """The numbers of some ticked boxes."""

    widget = forms.MultipleHiddenInput

    def clean(self, value: Any) -> list[int]:
        number = NumberField()
        return [number.clean(each) for each in value or ()]


class RoundField(NumberField):
    """A round's number. The services check it, and say more than a field could."""

    def __init__(self, least: int = 1, *, required: bool = False, **attrs: Any) -> None:
        super().__init__(
            required=required, widget=forms.NumberInput({"min": least, "max": MAX_DEALS, **attrs})
        )


class FullNameField(forms.ModelChoiceField):
    """A player, for an organiser to choose."""

    def label_from_instance(self, obj: Player) -> str:
        return obj.name_for_organisers


class PasswordForm(forms.Form):
    """Asks someone who is signed in for their password again."""

    password = forms.CharField(label=gettext_lazy("Your password"), strip=False, widget=forms.PasswordInput)

    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._user = require_account(request.user)
        if not self._user.has_usable_password():
            # A laptop's host is signed in by the launcher, and may never have chosen one.
            del self.fields["password"]
        elif not is_encrypted_or_local(request):
            take_only_a_made_password(self.fields["password"])

    def clean_password(self) -> None:
        if not is_password_of(self._user, self.cleaned_data["password"]):
            raise ValidationError(_("That is not your password."))


class _Field(BoundField):
    @property
    def is_checkbox(self) -> bool:
        return self.widget_type == "checkbox"


class FormRenderer(TemplatesSetting):
    """Gives every form, the account pages' included, the site's own markup."""

    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
    bound_field_class = _Field

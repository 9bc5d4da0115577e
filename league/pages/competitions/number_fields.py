"""Fields for numbers that are typed with a comma in some countries, and with a point in others."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from league.competitions.setup.adjustments import MAX_POINTS

# "1,500" is fifteen hundred to some, and one and a half to others. So is "1.500".
_MAY_BE_THOUSANDS = re.compile(r"[.,]\d{3}")


def _require_no_thousands_mark(typed: str) -> None:
    if _MAY_BE_THOUSANDS.search(typed):
        raise ValidationError(_("That could be read in two ways. Write thousands with no mark, as in 1500."))


class PointsField(forms.DecimalField):
    """Takes "1,5" and "1.5" in every language."""

    def __init__(self, **options: Any) -> None:
        # In a box for numbers, some browsers drop a comma, so that "1,5" is sent as 15.
        box = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})
        super().__init__(
            min_value=0, max_value=MAX_POINTS, decimal_places=1, localize=True, widget=box, **options
        )

    def to_python(self, value: Any) -> Any:
        if isinstance(value, str):
            _require_no_thousands_mark(value)
            value = value.replace(",", ".")
        return super().to_python(value)


class LargeCountField(forms.IntegerField):
    """A whole number that can be in the thousands. Django's own field takes "2.000" for 2."""

    def to_python(self, value: Any) -> int | None:
        _require_no_thousands_mark(str(value))
        return super().to_python(value)

"""The part of a form that picks a preset and adjusts its options."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.errors import RulesError
from games.options import Limit, Option
from games.presets import preset_name
from games.rules import DECLARATIONS, OPTIONS, PRESETS, TABLE_SIZES, Rules

PRESET_WORDS = {
    "tournament": _("Most points after ten rounds"),
    "classic": _("A race from ten cards down to one"),
    "trash": _("One quick round, in which wilds give way"),
    "jokers": _("Trash, with jokers as extra wilds"),
    "easy": _("Trash, without queens and kings"),
    "reverse": _("A race from one card up to ten"),
    "kings-wild": _("Classic, with kings wild instead of jacks"),
    "kids": _("Six cards, no wilds, and a colour for each position"),
    "team": _("Partners share a double layout"),
    "speed": _("Everyone plays at once"),
}

#: A season's form and a new club's first night offer these first.
LEADING_PRESETS = ("tournament", "classic", "kids")


def _posted(value: Any) -> str:
    """The text that a browser posts for a value. It is never blank, because blank means "as the preset"."""
    return "none" if value in (None, "") else str(value)


def _is_short_number(text: str, option: Limit) -> bool:
    """Whether the text is a whole number with no more digits than the option's highest value."""
    most_digits = len(str(option.highest))
    return text.isascii() and text.isdigit() and len(text) <= most_digits


class RulesForm(forms.Form):
    """Cleans to `preset`, `table_size` and `options`. An option left blank follows the preset."""

    #: Fields that most organisers leave alone, under the titles that unfold them.
    folds: dict[str, list[str]] = {}

    table_size = forms.TypedChoiceField(
        choices=[(size, size) for size in TABLE_SIZES], coerce=int, label=_("Seats at a table")
    )
    preset = forms.ChoiceField(choices=[(name, preset_name(name)) for name in PRESETS], label=_("Rules"))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        changes = self.initial.get("changes", {})
        self._offered_values: dict[str, dict[str, Any]] = {}
        for name, option in DECLARATIONS.items():
            offered = self._values_to_offer(name, option, changes)
            choices = [(posted, option.words_for(value)) for posted, value in offered.items()]
            self._offered_values[name] = offered
            self.fields[name] = forms.ChoiceField(
                choices=[("", _("As the preset")), *choices],
                initial=_posted(changes[name]) if name in changes else "",
                label=str(option.label),
                required=False,
            )

    def _values_to_offer(self, name: str, option: Option, changes: dict[str, Any]) -> dict[str, Any]:
        """The values in an option's list, keyed by the text that is posted for each."""
        offered = {_posted(value): value for value in option.words}
        if isinstance(option, Limit):
            # The API may have set a higher limit than the list offers, and saving must not lose it.
            current = str(changes.get(name) or self.data.get(name, ""))
            if _is_short_number(current, option):
                offered[current] = int(current)
        return offered

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        options = {}
        for name in OPTIONS:
            posted = data.pop(name, "")
            if posted:
                options[name] = self._offered_values[name][posted]
        data["options"] = options
        if not self.errors:
            try:
                self.rules = Rules.preset(data["preset"]).with_options(data["options"])
                self.rules.sides(data["table_size"])
            except RulesError as error:
                raise forms.ValidationError(str(error)) from None
        return data

    def main_fields(self) -> list[forms.BoundField]:
        elsewhere = {"preset", *OPTIONS}
        for names in self.folds.values():
            elsewhere.update(names)
        return [field for field in self if field.name not in elsewhere]

    def folded(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [(title, [self[name] for name in names]) for title, names in self.folds.items()]

    def preset_choices(self) -> dict[str, Any]:
        """Each preset's name and words: the leading ones, and the others that are folded away."""
        others = {name: words for name, words in PRESET_WORDS.items() if name not in LEADING_PRESETS}
        return {
            "leading": {name: PRESET_WORDS[name] for name in LEADING_PRESETS},
            "others": others,
            "is_another": self["preset"].value() in others,
        }

    def option_fields(self) -> list[forms.BoundField]:
        return [self[option] for option in OPTIONS]

    def has_changes(self) -> bool:
        return any(field.value() for field in self.option_fields())

    def preset_values(self) -> dict[str, dict[str, str]]:
        """For each preset, the words for its value of each option."""
        return {
            preset: {name: DECLARATIONS[name].words_for(value) for name, value in rules.as_dict().items()}
            for preset, rules in PRESETS.items()
        }

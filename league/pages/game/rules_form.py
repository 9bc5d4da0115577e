"""The part of a form that picks a preset and adjusts its options."""

from typing import Any

from django import forms

from games.errors import RulesError
from games.rules import MAX_ROUNDS, PRESETS, TABLE_SIZES, Rules

PRESET_WORDS = {
    "tournament": "Most points after ten rounds",
    "classic": "A race from ten cards down to one",
    "trash": "One quick round, in which wilds give way",
    "jokers": "Trash, with jokers as extra wilds",
    "easy": "Trash, without queens and kings",
    "reverse": "A race from one card up to ten",
    "kings-wild": "Classic, with kings wild instead of jacks",
    "kids": "Six cards, no wilds, and a colour for each position",
    "team": "Partners share a double layout",
    "speed": "Everyone plays at once",
}

_SIZES = {size: f"{size} card{'s' * (size > 1)}" for size in range(1, 11)}
_YES_OR_NO = {True: "Yes", False: "No"}
_ROUNDS: dict[int | None, str] = {count or None: str(count or "No limit: a race") for count in range(31)}
_REMOVED = {
    "": "None",
    "J": "Jacks",
    "Q": "Queens",
    "K": "Kings",
    "JQ": "Jacks and queens",
    "JK": "Jacks and kings",
    "QK": "Queens and kings",
    "JQK": "All three",
}
#: Each option's label, and the words for its values.
OPTION_WORDS: dict[str, tuple[str, dict[Any, str]]] = {
    "first_layout": ("First layout", _SIZES),
    "last_layout": ("Last layout", _SIZES),
    "rounds": ("Rounds", _ROUNDS),
    "advance": ("Who moves on to the next layout", {"clearers": "Those who cleared", "everyone": "Everyone"}),
    "next_starter": (
        "Who starts the next round",
        {"rotate": "The next seat", "winner": "The first to clear"},
    ),
    "two_decks_from": ("Two decks from", {size: f"{size} players" for size in range(2, 6)}),
    "starter_discard": ("Turn up a first discard", _YES_OR_NO),
    "final_turn": ("A final turn after someone clears", _YES_OR_NO),
    "wild": ("Wild cards", {"J": "Jacks", "K": "Kings"}),
    "movable_wilds": ("A wild gives way to the real card", _YES_OR_NO),
    "jokers": ("Jokers are extra wilds", _YES_OR_NO),
    "removed": ("Picture cards taken out", _REMOVED),
    "teams": ("Play in pairs", _YES_OR_NO),
    "speed": ("Everyone plays at once", _YES_OR_NO),
}


def _posted(value: Any) -> str:
    return "none" if value in (None, "") else str(value)


def _words(option: str, value: Any) -> str:
    return OPTION_WORDS[option][1].get(value, str(value))


class RulesForm(forms.Form):
    """Cleans to `preset`, `table_size` and `options`. An option left blank follows the preset."""

    #: Fields that most organisers leave alone, under the titles that unfold them.
    folds: dict[str, list[str]] = {}

    table_size = forms.TypedChoiceField(
        choices=[(size, size) for size in TABLE_SIZES], coerce=int, label="Seats at a table"
    )
    preset = forms.ChoiceField(choices=[(name, name.capitalize()) for name in PRESETS], label="Rules")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        changes = self.initial.get("changes", {})
        for option, (label, words) in OPTION_WORDS.items():
            choices = {_posted(value): value for value in words}
            if option == "rounds":
                # The API may have set more rounds than the list offers, and saving must not lose them.
                more = str(changes.get(option) or self.data.get(option, ""))
                if more.isascii() and more.isdigit() and len(more) <= len(str(MAX_ROUNDS)):
                    choices[more] = int(more)
            self.fields[option] = forms.ChoiceField(
                choices=[
                    ("", "As the preset"),
                    *((key, _words(option, value)) for key, value in choices.items()),
                ],
                initial=_posted(changes[option]) if option in changes else "",
                label=label,
                required=False,
            )
            self.fields[option].values = choices  # type: ignore[attr-defined]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        chosen = {option: data.pop(option, "") for option in OPTION_WORDS}
        data["options"] = {
            option: self.fields[option].values[key]  # type: ignore[attr-defined]
            for option, key in chosen.items()
            if key
        }
        if not self.errors:
            try:
                self.rules = Rules.preset(data["preset"]).with_options(data["options"])
                self.rules.sides(data["table_size"])
            except RulesError as error:
                raise forms.ValidationError(str(error)) from None
        return data

    def main_fields(self) -> list[forms.BoundField]:
        elsewhere = {"preset", *OPTION_WORDS, *(name for names in self.folds.values() for name in names)}
        return [field for field in self if field.name not in elsewhere]

    def folded(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [(title, [self[name] for name in names]) for title, names in self.folds.items()]

    def option_fields(self) -> list[forms.BoundField]:
        return [self[option] for option in OPTION_WORDS]

    def has_changes(self) -> bool:
        return any(field.value() for field in self.option_fields())

    def preset_values(self) -> dict[str, dict[str, str]]:
        """For each preset, the words for its value of each option."""
        return {
            name: {option: _words(option, value) for option, value in rules.as_dict().items()}
            for name, rules in PRESETS.items()
        }

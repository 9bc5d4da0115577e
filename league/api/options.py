"""The game's options, with fields made from their declarations."""

from typing import Any

from rest_framework import serializers

from games.options import PICTURE_RANKS, Choice, Limit, Option, PictureRanks, Switch, WholeNumber
from games.rules import DECLARATIONS, OPTIONS


def _field_for(option: Option) -> serializers.Field:
    match option:
        case WholeNumber():
            return serializers.IntegerField(
                min_value=option.lowest,
                max_value=option.highest,
                allow_null=isinstance(option, Limit),
                required=False,
            )
        case Choice():
            return serializers.ChoiceField(option.choices, required=False)
        case Switch():
            return serializers.BooleanField(required=False)
        case PictureRanks():
            return serializers.CharField(allow_blank=True, max_length=len(PICTURE_RANKS), required=False)
    raise TypeError(f"The API has no field for an option of the kind {type(option).__name__}.")


class OptionsSerializer(serializers.Serializer):
    """The game's options. Send only those that differ from the preset."""

    def get_fields(self) -> dict[str, serializers.Field]:
        return {name: _field_for(option) for name, option in DECLARATIONS.items()}

    def to_internal_value(self, data: Any) -> Any:
        options = super().to_internal_value(data)
        # A mistyped option would otherwise be dropped in silence, and the club would play the wrong game.
        unknown = set(data) - set(OPTIONS)
        if unknown:
            raise serializers.ValidationError({option: ["There is no such option."] for option in unknown})
        return options

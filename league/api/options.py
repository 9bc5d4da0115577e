from typing import Any

from rest_framework import serializers

from games.rules import MAX_ROUNDS, OPTIONS


class OptionsSerializer(serializers.Serializer):
    """The game's options. Send only those that differ from the preset."""

    first_layout = serializers.IntegerField(min_value=1, max_value=10, required=False)
    last_layout = serializers.IntegerField(min_value=1, max_value=10, required=False)
    rounds = serializers.IntegerField(min_value=1, max_value=MAX_ROUNDS, allow_null=True, required=False)
    advance = serializers.ChoiceField(["clearers", "everyone"], required=False)
    next_starter = serializers.ChoiceField(["rotate", "winner"], required=False)
    two_decks_from = serializers.IntegerField(min_value=2, max_value=5, required=False)
    starter_discard = serializers.BooleanField(required=False)
    final_turn = serializers.BooleanField(required=False)
    wild = serializers.ChoiceField(["J", "K"], required=False)
    movable_wilds = serializers.BooleanField(required=False)
    jokers = serializers.BooleanField(required=False)
    removed = serializers.CharField(allow_blank=True, max_length=3, required=False)
    teams = serializers.BooleanField(required=False)
    speed = serializers.BooleanField(required=False)

    def to_internal_value(self, data: Any) -> Any:
        options = super().to_internal_value(data)
        # A mistyped option would otherwise be dropped in silence, and the club would play the wrong game.
        if unknown := set(data) - set(OPTIONS):
            raise serializers.ValidationError({option: ["There is no such option."] for option in unknown})
        return options

"""A whole sheet as the API takes it, and its preview."""

from typing import Any

from rest_framework import serializers

from league.api.sheets import SheetSerializer
from league.competitions.corrections import MAX_REASON, Preview
from league.competitions.sheets import MAX_DEALS


class TrySheetSerializer(serializers.Serializer):
    rounds = serializers.ListField(
        child=serializers.ListField(child=serializers.IntegerField(), max_length=6),
        max_length=MAX_DEALS,
        help_text="For every deal, the seat numbers that cleared, in order. Empty for a blocked deal.",
    )
    misfit = serializers.ChoiceField(
        ["drop", "stop", "reopen"],
        required=False,
        help_text="If the rounds no longer fit the game, the refusal lists the `answers` that can go here.",
    )
    played = serializers.ChoiceField(
        ["keep", "replay"],
        required=False,
        help_text="The same, if it changes who went on to tables already played.",
    )


class WriteSheetSerializer(TrySheetSerializer):
    reason = serializers.CharField(
        max_length=MAX_REASON, required=False, help_text="Needed to change saved rounds."
    )
    revision = serializers.IntegerField(
        required=False, help_text="The table's. With it, a changed table gets a 409."
    )


class MoveSerializer(serializers.Serializer):
    entry = serializers.IntegerField()
    name = serializers.CharField()
    rank_before = serializers.IntegerField(allow_null=True)
    rank = serializers.IntegerField()
    score_before = serializers.FloatField(allow_null=True)
    score = serializers.FloatField()


class PreviewSerializer(serializers.Serializer):
    sheet = SheetSerializer()
    places = serializers.ListField(
        child=serializers.IntegerField(), help_text="By seat, as the game would stand."
    )
    standings = MoveSerializer(many=True, help_text="The rows that would change.")

    def to_representation(self, instance: Preview) -> dict[str, Any]:
        moves = [
            {"entry": now.entry.pk, "name": now.entry.name, "rank": now.rank, "score": now.score}
            | {"rank_before": was and was.rank, "score_before": was and was.score}
            for was, now in instance.moves
        ]
        return super().to_representation(
            {"sheet": instance.after, "places": instance.after.places(), "standings": moves}
        )

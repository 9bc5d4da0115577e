"""A whole sheet as the API takes it, and its preview."""

from typing import get_args

from rest_framework import serializers

from league.api.common import seat_list
from league.api.sheets import SheetSerializer
from league.competitions.formats.base import IfPlayed
from league.competitions.limits import MAX_DEALS, MAX_REASON
from league.competitions.scoring.corrections import Preview
from league.competitions.scoring.misfits import Misfit


class TrySheetSerializer(serializers.Serializer):
    rounds = serializers.ListField(
        child=seat_list(),
        max_length=MAX_DEALS,
        help_text="For every deal, the seat numbers that cleared, in order. Empty for a blocked deal.",
    )
    misfit = serializers.ChoiceField(
        get_args(Misfit),
        required=False,
        help_text="If the rounds no longer fit the game, the refusal lists the `answers` that can go here.",
    )
    played = serializers.ChoiceField(
        get_args(IfPlayed),
        required=False,
        help_text="The same, if it changes who went on to tables already played.",
    )
    void = serializers.ChoiceField(["count"], required=False, help_text="The same, if the game is void.")


class WriteSheetSerializer(TrySheetSerializer):
    reason = serializers.CharField(
        max_length=MAX_REASON, required=False, help_text="Needed to change saved rounds."
    )
    revision = serializers.IntegerField(
        required=False, help_text="The table's. With it, a 409 if its rounds or players have changed."
    )


class MoveSerializer(serializers.Serializer):
    entry = serializers.IntegerField(source="now.entry.pk")
    name = serializers.CharField(source="now.entry.name")
    rank_before = serializers.IntegerField(source="was.rank", allow_null=True)
    rank = serializers.IntegerField(source="now.rank")
    score_before = serializers.FloatField(source="was.score", allow_null=True)
    score = serializers.FloatField(source="now.score")


class ReseatedSerializer(serializers.Serializer):
    sitting = serializers.IntegerField(help_text="Its number.")
    table = serializers.IntegerField(help_text="Its number.")
    names = serializers.ListField(child=serializers.CharField())


class PreviewSerializer(serializers.Serializer):
    sheet = SheetSerializer(source="after.sheet")
    places = serializers.SerializerMethodField(help_text="By seat, as the game would stand.")
    standings = MoveSerializer(source="moves", many=True, help_text="The rows that would change.")
    reseated = ReseatedSerializer(
        many=True, help_text="A bracket's later tables that would have other players."
    )

    def get_places(self, preview: Preview) -> list[int]:
        """A seat that has no place in the competition is given the scorer's."""
        sheet = preview.after.sheet
        by_scorer = sheet.places()
        return [preview.after.places[seat % sheet.sides] or place for seat, place in enumerate(by_scorer)]

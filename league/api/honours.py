"""Champions, awards and records, as the API gives them."""

from rest_framework import serializers

from league.competitions.standings.honours import Honour


class HonourSerializer(serializers.Serializer):
    title = serializers.CharField()
    figure = serializers.CharField(allow_blank=True, help_text="Such as “7 rounds”.")
    names = serializers.ListField(
        source="holders", child=serializers.CharField(), help_text="Those who share it."
    )
    players = serializers.SerializerMethodField()

    def get_players(self, honour: Honour) -> list[int]:
        return [player.pk for player in honour.players]

from rest_framework import serializers
from rest_framework.viewsets import ReadOnlyModelViewSet

from league.bots.models import Bot


class BotSerializer(serializers.ModelSerializer):
    class Meta:
        model = Bot
        fields = ["id", "name", "versions"]


class BotViewSet(ReadOnlyModelViewSet):
    """The house bots."""

    queryset = Bot.objects.prefetch_related("versions")
    serializer_class = BotSerializer

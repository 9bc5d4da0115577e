"""Points brought forward, bonuses and penalties."""

from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.common import ViewSet, VisibleId, id_filters
from league.clubs.access import organised
from league.clubs.models import Player
from league.competitions.limits import MAX_NIGHTS, MAX_REASON
from league.competitions.models import Adjustment, Competition
from league.competitions.setup import adjustments


class AdjustmentSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    competition = VisibleId(source="entry.competition", queryset=Competition.objects.all())
    player = VisibleId(source="entry.player", queryset=Player.objects.all())
    kind = serializers.ChoiceField(Adjustment.Kind.choices)
    points = serializers.DecimalField(
        max_digits=7,
        decimal_places=1,
        coerce_to_string=False,
        help_text="Of the kind that the season ranks on. A penalty's are taken away.",
    )
    nights = serializers.IntegerField(
        min_value=0,
        max_value=MAX_NIGHTS,
        default=0,
        help_text="Brought forward, towards the minimum attendance.",
    )
    reason = serializers.CharField(max_length=MAX_REASON)

    def to_representation(self, instance: Adjustment) -> dict[str, Any]:
        return super().to_representation(instance) | {"reason": instance.reason_in_words}


class AdjustmentViewSet(ViewSet):
    """Points that were not scored at a table, in the seasons that you organise."""

    queryset = Adjustment.objects.select_related("entry")
    serializer_class = AdjustmentSerializer
    permission_classes = [IsAuthenticated]
    filterset_class = id_filters(competition="entry__competition")

    def get_queryset(self) -> QuerySet[Adjustment]:
        return self.queryset.filter(entry__competition__club__in=organised(self.actor))

    def create(self, request: Request) -> Response:
        """Give a player points. Points brought forward replace any that they had."""
        body = self.read(AdjustmentSerializer)
        player = body["entry"]["player"].pk
        [given] = adjustments.adjust(
            self.actor,
            body["entry"]["competition"],
            body["kind"],
            body["reason"],
            {player: body["points"]},
            {player: body["nights"]},
        )
        return self.fresh(given, 201)

    def destroy(self, request: Request, pk: str) -> Response:
        """Take the points back."""
        adjustments.remove_adjustment(self.actor, self.get_object())
        return Response(status=204)

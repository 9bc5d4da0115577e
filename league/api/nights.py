from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import Serializer, ViewSet, id_filters
from league.api.tables import TableSummarySerializer
from league.competitions import nights
from league.competitions.models import Night, Sitting
from league.competitions.sheets import named_seats


class NightSerializer(Serializer):
    class Meta:
        model = Night
        fields = ["id", "competition", "date", "time", "attendance", "sittings"]
        read_only_fields = ["attendance", "sittings"]


class NightChangeSerializer(Serializer):
    class Meta:
        model = Night
        fields = ["date", "time"]


class AttendanceSerializer(serializers.Serializer):
    players = serializers.ListField(child=serializers.IntegerField(), max_length=20_000)


class SittingSerializer(Serializer):
    tables = TableSummarySerializer(many=True)

    class Meta:
        model = Sitting
        fields = ["id", "competition", "night", "number", "tables", "sitting_out"]


class NewSittingSerializer(Serializer):
    class Meta:
        model = Sitting
        fields = ["night"]
        extra_kwargs = {"night": {"required": True, "allow_null": False}}


class NightViewSet(ViewSet):
    """A season's dated meetings. Dates and times are in the club's time zone."""

    queryset = Night.objects.prefetch_related("attendance", "sittings")
    serializer_class = NightSerializer
    filterset_class = id_filters(competition="competition")

    def create(self, request: Request) -> Response:
        """Schedule a night."""
        return self.fresh(nights.schedule_night(self.actor, **self.read(NightSerializer)), 201)

    @extend_schema(request=NightChangeSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Move a night."""
        changes = self.read(NightChangeSerializer, partial=True)
        return self.fresh(nights.move_night(self.actor, self.get_object(), **changes))

    def destroy(self, request: Request, pk: str) -> Response:
        """Cancel a night at which nobody has been seated."""
        nights.cancel_night(self.actor, self.get_object())
        return Response(status=204)

    @extend_schema(request=AttendanceSerializer)
    @action(detail=True, methods=["put"])
    def attendance(self, request: Request, pk: str) -> Response:
        """Say who is here. The next sitting seats them."""
        return self.act(
            lambda actor, night: nights.set_attendance(
                actor, night, self.read(AttendanceSerializer)["players"]
            )
        )


class SittingViewSet(ViewSet):
    """Sets of tables played side by side: the parts of a night, or the steps of a bracket."""

    queryset = Sitting.objects.prefetch_related(named_seats("tables__seats"), "sitting_out")
    serializer_class = SittingSerializer
    filterset_class = id_filters(competition="competition", night="night")

    @extend_schema(request=NewSittingSerializer)
    def create(self, request: Request) -> Response:
        """Seat everyone who is at a night."""
        return self.fresh(nights.seat_sitting(self.actor, **self.read(NewSittingSerializer)), 201)

    def destroy(self, request: Request, pk: str) -> Response:
        """Take back a seating before any round is scored."""
        nights.unseat_sitting(self.actor, self.get_object())
        return Response(status=204)

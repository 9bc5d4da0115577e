"""Publishing sittings, and taking them back."""

from typing import Any, get_args

from django.db.models import Prefetch
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.common import Serializer, ViewSet, VisibleId, id_filters
from league.api.tables import TableSummarySerializer
from league.competitions.models import Night, Sitting, Table
from league.competitions.nights.attendance import players_here
from league.competitions.nights.publishing import Unseated, publish, unpublish
from league.competitions.seating.loading import players_as_seated
from league.competitions.sheets.loading import named_seats


class SittingSerializer(Serializer):
    tables = TableSummarySerializer(many=True)

    class Meta:
        model = Sitting
        fields = ["id", "competition", "night", "number", "tables", "sitting_out"]


class ListedSittingSerializer(Serializer):
    """With only the ids of its tables, which /tables/ lists in full."""

    class Meta(SittingSerializer.Meta):
        read_only_fields = SittingSerializer.Meta.fields


class NewSittingSerializer(serializers.Serializer):
    night = VisibleId(queryset=Night.objects.all())
    revision = serializers.IntegerField(
        required=False, help_text="The draft's, to be sure of what is published."
    )
    unseated = serializers.ChoiceField(
        get_args(Unseated),
        default="leave_out",
        help_text="What becomes of anyone who was ticked off after the draft was made.",
    )


class PublishedSittingSerializer(SittingSerializer):
    left_out = serializers.SerializerMethodField(help_text="The players who are here, and are not in it.")

    class Meta(SittingSerializer.Meta):
        fields = [*SittingSerializer.Meta.fields, "left_out"]

    def get_left_out(self, sitting: Sitting) -> list[int]:
        assert sitting.night
        seating = players_as_seated(sitting)
        return sorted(players_here(sitting.night).difference(seating.sitting_out, *seating.tables))


class SittingViewSet(ViewSet):
    """Sets of tables played side by side: the parts of a night, or the steps of a bracket."""

    queryset = Sitting.objects.prefetch_related(named_seats("tables__seats"), "sitting_out")
    serializer_class = SittingSerializer
    filterset_class = id_filters(competition="competition", night="night")

    @extend_schema(responses=ListedSittingSerializer(many=True))
    def list(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        tables = Prefetch("tables", Table.objects.only("sitting"))
        rows = self.get_queryset().prefetch_related(None).prefetch_related(tables, "sitting_out")
        return self.page(self.filter_queryset(rows), ListedSittingSerializer)

    @extend_schema(request=NewSittingSerializer, responses={201: PublishedSittingSerializer})
    def create(self, request: Request) -> Response:
        """Publish a night's draft. If it has none, everyone who is here is seated."""
        sitting = publish(self.actor, **self.read(NewSittingSerializer))
        return Response(PublishedSittingSerializer(self.get_queryset().get(pk=sitting.pk)).data, 201)

    def destroy(self, request: Request, pk: str) -> Response:
        """Turn a sitting back into a draft, before any round is scored."""
        unpublish(self.actor, self.get_object())
        return Response(status=204)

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
from league.competitions.nights.publishing import Unseated, publish, unpublish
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
        required=False,
        help_text="Needed if anyone was ticked off after the draft was made.",
    )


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

    @extend_schema(request=NewSittingSerializer)
    def create(self, request: Request) -> Response:
        """Publish a night's draft. If it has none, everyone who is here is seated."""
        return self.fresh(publish(self.actor, **self.read(NewSittingSerializer)), 201)

    def destroy(self, request: Request, pk: str) -> Response:
        """Turn a sitting back into a draft, before any round is scored."""
        unpublish(self.actor, self.get_object())
        return Response(status=204)

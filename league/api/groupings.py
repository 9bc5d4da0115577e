"""A club's divisions and its houses."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.common import Serializer, ViewSet, VisibleId, id_filters, id_list
from league.clubs import groupings
from league.clubs.models import Club, Division, House
from league.clubs.names import MAX_GROUPING_NAME


class DivisionChangeSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=MAX_GROUPING_NAME)
    players = id_list(required=False, help_text="Everyone in it. They leave any other of its kind.")


class NewDivisionSerializer(DivisionChangeSerializer):
    club = VisibleId(queryset=Club.objects.all())


class DivisionSerializer(Serializer):
    class Meta:
        model: Any = Division
        fields = ["id", "club", "name", "players"]
        read_only_fields = fields


class HouseSerializer(DivisionSerializer):
    class Meta(DivisionSerializer.Meta):
        model = House


class _GroupingViewSet(ViewSet):
    filterset_class = id_filters(club="club")

    @extend_schema(request=NewDivisionSerializer)
    def create(self, request: Request) -> Response:
        """Make one."""
        body = self.read(NewDivisionSerializer)
        return self.fresh(groupings.create_grouping(self.actor, kind=self.get_queryset().model, **body), 201)

    @extend_schema(request=DivisionChangeSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Rename one, or say who is in it. Finished seasons stay as they were."""
        grouping = self.get_object()
        changes = self.read(DivisionChangeSerializer, partial=True)
        return self.fresh(groupings.update_grouping(self.actor, grouping, **changes))

    def destroy(self, request: Request, pk: str) -> Response:
        """Delete one that is in no finished season."""
        groupings.delete_grouping(self.actor, self.get_object())
        return Response(status=204)


class DivisionViewSet(_GroupingViewSet):
    """Named parts of a club's players, each with its own standings and champion in a season."""

    queryset = Division.objects.prefetch_related("players")
    serializer_class = DivisionSerializer


class HouseViewSet(_GroupingViewSet):
    """Named parts of a club's players, whose scores are added together."""

    queryset = House.objects.prefetch_related("players")
    serializer_class = HouseSerializer

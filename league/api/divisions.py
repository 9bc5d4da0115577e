"""A club's divisions."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.common import Serializer, ViewSet, VisibleId, id_filters, id_list
from league.clubs import divisions
from league.clubs.models import Club, Division
from league.core.saving import max_length


class DivisionChangeSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=max_length(Division, "name"))
    players = id_list(required=False, help_text="Everyone in it. They leave any other division.")


class NewDivisionSerializer(DivisionChangeSerializer):
    club = VisibleId(queryset=Club.objects.all())


class DivisionSerializer(Serializer):
    class Meta:
        model = Division
        fields = ["id", "club", "name", "players"]
        read_only_fields = fields


class DivisionViewSet(ViewSet):
    """Named parts of a club's players, each with its own standings and champion in a season."""

    queryset = Division.objects.prefetch_related("players")
    serializer_class = DivisionSerializer
    filterset_class = id_filters(club="club")

    @extend_schema(request=NewDivisionSerializer)
    def create(self, request: Request) -> Response:
        """Make a division."""
        return self.fresh(divisions.create_division(self.actor, **self.read(NewDivisionSerializer)), 201)

    @extend_schema(request=DivisionChangeSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Rename a division, or say who is in it. Finished seasons stay as they were."""
        division = self.get_object()
        changes = self.read(DivisionChangeSerializer, partial=True)
        return self.fresh(divisions.update_division(self.actor, division, **changes))

    def destroy(self, request: Request, pk: str) -> Response:
        """Delete a division that is in no finished season."""
        divisions.delete_division(self.actor, self.get_object())
        return Response(status=204)

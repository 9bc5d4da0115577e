from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import Serializer, ViewSet, id_filters
from league.api.tables import SeatSerializer
from league.clubs import services
from league.clubs.models import Club, Player
from league.competitions.models import Seat
from league.competitions.standings import history


class ClubSerializer(Serializer):
    class Meta:
        model = Club
        fields = ["id", "name", "time_zone", "visibility", "is_demo"]


class PlayerSerializer(Serializer):
    class Meta:
        model = Player
        fields = ["id", "club", "name", "is_active"]
        read_only_fields = ["is_active"]


class PlayerChangeSerializer(Serializer):
    class Meta:
        model = Player
        fields = ["name", "is_active"]


class HistorySerializer(Serializer):
    competition = serializers.IntegerField(source="table.sitting.competition_id")
    night = serializers.IntegerField(source="table.sitting.night_id")
    date = serializers.DateField(source="table.sitting.night.date")
    seat = serializers.IntegerField(source="number")
    league_points = serializers.FloatField()
    seats = SeatSerializer(source="table.seats", many=True)

    class Meta:
        model = Seat
        fields = [
            "competition",
            "night",
            "date",
            "table",
            "seat",
            "points",
            "place",
            "league_points",
            "seats",
        ]


class ClubViewSet(ViewSet):
    """Listed clubs, and those that you organise."""

    queryset = Club.objects.all()
    serializer_class = ClubSerializer

    def create(self, request: Request) -> Response:
        """Make a club, with you as its owner."""
        return self.fresh(services.create_club(self.actor, **self.read(ClubSerializer)), 201)

    def partial_update(self, request: Request, pk: str) -> Response:
        """Change a club's settings."""
        return self.fresh(
            services.update_club(self.actor, self.get_object(), **self.read(ClubSerializer, partial=True))
        )


class PlayerViewSet(ViewSet):
    """The people on clubs' rosters."""

    queryset = Player.objects.all()
    serializer_class = PlayerSerializer
    filterset_class = id_filters(club="club")

    def create(self, request: Request) -> Response:
        """Add a player to a roster."""
        body = self.read(PlayerSerializer)
        [player] = services.add_players(self.actor, body["club"], [body["name"]])
        return self.fresh(player, 201)

    @extend_schema(request=PlayerChangeSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Rename a player, or say whether they still play."""
        changes = self.read(PlayerChangeSerializer, partial=True)
        return self.fresh(services.update_player(self.actor, self.get_object(), **changes))

    def destroy(self, request: Request, pk: str) -> Response:
        """Remove a player who has never been seated."""
        services.remove_player(self.actor, self.get_object())
        return Response(status=204)

    @extend_schema(responses=HistorySerializer(many=True), filters=False)
    @action(detail=True)
    def history(self, request: Request, pk: str) -> Response:
        """Every game that the player has sat at, latest first."""
        return self.page(history(self.get_object()), HistorySerializer)

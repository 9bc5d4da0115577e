from types import SimpleNamespace
from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import Serializer, ViewSet, id_filters, in_path
from league.api.options import OptionsSerializer
from league.api.sheets import GameDetailSerializer, GameSerializer, SeriesSerializer, SheetSerializer
from league.arena import results
from league.competitions import sheets
from league.competitions.models import Seat, Table


class SeatSerializer(Serializer):
    name = serializers.CharField(source="entry.name")
    player = serializers.IntegerField(source="entry.player_id", allow_null=True)
    league_points = serializers.FloatField()

    class Meta:
        model = Seat
        fields = ["number", "entry", "player", "name", "points", "place", "league_points"]


class TableSummarySerializer(Serializer):
    seats = SeatSerializer(many=True)

    class Meta:
        model = Table
        fields = ["id", "sitting", "number", "status", "rounds_played", "stopped_early", "seats"]


class TableSerializer(TableSummarySerializer):
    options = OptionsSerializer()
    sheet = serializers.SerializerMethodField()
    series = serializers.SerializerMethodField()

    class Meta(TableSummarySerializer.Meta):
        fields = [*TableSummarySerializer.Meta.fields, "preset", "options", "sheet", "series"]

    @extend_schema_field(SheetSerializer(allow_null=True))
    def get_sheet(self, table: Table) -> Any:
        if table.competition.has_bots:
            return None
        return SheetSerializer(sheets.sheet_of(table, list(table.seats.all()))).data

    @extend_schema_field(SeriesSerializer(allow_null=True))
    def get_series(self, table: Table) -> Any:
        return SeriesSerializer(table).data if results.series_of(table) else None


class NewRoundSerializer(serializers.Serializer):
    cleared = serializers.ListField(
        child=serializers.IntegerField(),
        max_length=6,
        default=list,
        help_text="Seat numbers, in the order of clearing.",
    )
    blocked = serializers.BooleanField(default=False)
    deal = serializers.IntegerField(
        required=False,
        help_text="The sheet's `next.deal`. With it a retry is stored once, and a different result gets a 409.",
    )


class TableViewSet(ViewSet):
    """Tables, with the score sheet of people's game or the series of bots."""

    queryset = Table.objects.select_related("sitting__competition", "series").prefetch_related(
        sheets.named_seats(), "rounds"
    )
    serializer_class = TableSerializer
    filterset_class = id_filters(
        competition="sitting__competition", night="sitting__night", sitting="sitting"
    )

    @extend_schema(request=NewRoundSerializer, responses={201: TableSerializer})
    @action(detail=True, methods=["post"])
    def rounds(self, request: Request, pk: str) -> Response:
        """Score the next round."""
        table = self.get_object()
        sheets.record_round(self.actor, table, **self.read(NewRoundSerializer))
        return self.fresh(table, 201)

    @extend_schema(parameters=in_path("deal"), responses=TableSerializer)
    @action(detail=True, methods=["delete"], url_path="rounds/(?P<deal>[0-9]{1,9})")
    def undo(self, request: Request, pk: str, deal: str) -> Response:
        """Undo the latest round."""
        return self.act(lambda actor, table: sheets.undo_round(actor, table, int(deal)))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def stop(self, request: Request, pk: str) -> Response:
        """End the game early. It is placed as it stands."""
        return self.act(sheets.stop_game)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def resume(self, request: Request, pk: str) -> Response:
        """Carry on with a game that was ended early."""
        return self.act(sheets.resume_game)

    @extend_schema(responses=GameSerializer(many=True), filters=False)
    @action(detail=True)
    def games(self, request: Request, pk: str) -> Response:
        """The games that the engine played here. Those of a series appear when it has ended."""
        table = self.get_object()
        games: Any = results.open_games(table)
        numbers = self.paginate_queryset(games) or []
        return self.get_paginated_response(GameSerializer(results.games_of(table, numbers), many=True).data)

    @extend_schema(parameters=in_path("number"), responses=GameDetailSerializer)
    @action(detail=True, url_path="games/(?P<number>[0-9]{1,9})")
    def game(self, request: Request, pk: str, number: str) -> Response:
        """One game of a series, round by round."""
        game = results.open_game(self.get_object(), int(number))
        return Response(GameDetailSerializer(SimpleNamespace(**vars(game), sheet=game.replay().sheet)).data)

    @extend_schema(parameters=in_path("number"), responses=OpenApiTypes.OBJECT)
    @action(detail=True, url_path="games/(?P<number>[0-9]{1,9})/record")
    def record(self, request: Request, pk: str, number: str) -> Response:
        """A game's record, with every deal and move. docs/records.md gives the format."""
        return Response(results.open_game(self.get_object(), int(number)).record())

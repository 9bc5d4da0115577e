"""Tables, their scoring and their games."""

from typing import Any, get_args

from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.clubs import LinkSerializer
from league.api.common import (
    OptionsSerializer,
    Serializer,
    VisibleId,
    id_filters,
    in_path,
    round_number,
    seat_list,
)
from league.api.corrections import (
    PreviewSerializer,
    TotalsSerializer,
    TryResultSerializer,
    WriteSheetSerializer,
)
from league.api.online_tables import (
    ChairSerializer,
    GoOnlineSerializer,
    GuestSerializer,
    PauseSerializer,
    SeatLinksSerializer,
    StandInSerializer,
    links_of,
)
from league.api.reports import ReportActions
from league.api.sheets import (
    ConflictSerializer,
    GameDetailSerializer,
    GameSerializer,
    KeepBothSerializer,
    NewRoundSerializer,
    SeriesSerializer,
    SettleSerializer,
    SheetSerializer,
)
from league.arena import results, stored_games
from league.clubs import rate_limits
from league.clubs.access import require_organiser
from league.clubs.models import Player
from league.competitions.formats.base import IfPlayed
from league.competitions.models import Seat, Table
from league.competitions.modes import mode_of
from league.competitions.nights.arrivals import substitute
from league.competitions.nights.guests import seat_guest
from league.competitions.nights.seat_changes import leave, set_rounds
from league.competitions.scoring import links, totals_only, typed_results
from league.competitions.scoring.endings import record_play_off, resume_game, stop_game, void_game
from league.competitions.scoring.table_pad import TablePad
from league.competitions.sheets.advancing import decide
from league.competitions.sheets.loading import named_seats, sheet_of
from league.core.addresses import address_of, for_others
from league.core.errors import RefusedError
from league.keys.tables import key_of, pad_path
from league.online import organising as online_tables
from league.online import supervising


class SeatSerializer(Serializer):
    name = serializers.CharField(source="entry.name")
    player = serializers.IntegerField(source="entry.player_id", allow_null=True)
    league_points = serializers.FloatField()
    is_guest = serializers.BooleanField(source="entry.is_guest", help_text="A bot, at a table of people.")

    class Meta:
        model = Seat
        fields = [
            "number",
            "entry",
            "player",
            "name",
            "points",
            "place",
            "league_points",
            "first_round",
            "left_after",
            "outcome",
            "has_withdrawn",
            "longest_run",
            "is_guest",
            "stand_in",
            "stand_in_rounds",
        ]


class TableSummarySerializer(Serializer):
    seats = SeatSerializer(many=True)

    class Meta:
        model = Table
        fields = [
            "id",
            "sitting",
            "number",
            "status",
            "mode",
            "rounds_played",
            "stopped_early",
            "is_corrected",
            "advancing",
            "order",
            "through",
            "seats",
        ]


class TableSerializer(TableSummarySerializer):
    options = OptionsSerializer()
    conflicts = ConflictSerializer(many=True)
    sheet = serializers.SerializerMethodField()
    series = serializers.SerializerMethodField()
    seed_hash = serializers.SerializerMethodField(help_text="For bots: SHA-256 of the series' seed.")
    level = serializers.SerializerMethodField(
        help_text="The seats that must play off before anyone advances."
    )

    class Meta(TableSummarySerializer.Meta):
        fields = [
            *TableSummarySerializer.Meta.fields,
            "preset",
            "options",
            "last_round",
            "last_call",
            "typed_totals",
            "finished_first",
            "revision",
            "sheet",
            "conflicts",
            "level",
            "seed_hash",
            "series",
        ]

    @extend_schema_field(SheetSerializer(allow_null=True))
    def get_sheet(self, table: Table) -> Any:
        if not mode_of(table).has_sheet or not table.has_game:
            return None
        return SheetSerializer(sheet_of(table, list(table.seats.all()))).data

    def get_level(self, table: Table) -> list[int]:
        if table.is_decided:
            return []
        return [seat.number for seat in decide(table, list(table.seats.all())).level]

    def get_seed_hash(self, table: Table) -> str | None:
        return mode_of(table).seed_hash(table)

    @extend_schema_field(SeriesSerializer(allow_null=True))
    def get_series(self, table: Table) -> Any:
        return SeriesSerializer(table).data if results.series_of(table) else None


class _AtSeatSerializer(serializers.Serializer):
    seat = serializers.IntegerField(source="number")


class _MayChangeResultSerializer(serializers.Serializer):
    played = serializers.ChoiceField(get_args(IfPlayed), required=False, help_text="As for a correction.")


class LeaverSerializer(_AtSeatSerializer, _MayChangeResultSerializer):
    after_round = round_number(least=0, required=False, help_text="By default, the latest.")


class PresenceSerializer(_AtSeatSerializer, _MayChangeResultSerializer):
    first_round = round_number(required=False)
    left_after = round_number(least=0, allow_null=True, help_text="Null if they stayed.")


class SubstituteSerializer(_AtSeatSerializer):
    player = VisibleId(queryset=Player.objects.all())


class PlayOffSerializer(_MayChangeResultSerializer):
    through = seat_list(help_text="Seat numbers.")


class TableViewSet(ReportActions):
    """Tables, with the score sheet of people's game or the series of bots."""

    queryset = Table.objects.select_related("sitting__competition", "series").prefetch_related(
        named_seats(), "rounds", "conflicts"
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
        TablePad(self.actor, table).record_round(**self.read(NewRoundSerializer))
        return self.fresh(table, 201)

    @extend_schema(parameters=in_path("deal"), responses=TableSerializer)
    @action(detail=True, methods=["delete"], url_path="rounds/(?P<deal>[0-9]{1,9})")
    def undo(self, request: Request, pk: str, deal: str) -> Response:
        """Undo the latest round."""
        return self.act(lambda actor, table: TablePad(actor, table).undo_round(int(deal)))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def stop(self, request: Request, pk: str) -> Response:
        """End the game early. It is placed as it stands."""
        return self.act(stop_game)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def resume(self, request: Request, pk: str) -> Response:
        """Take back whatever voided the game, cut it short or left it for later."""
        return self.act(resume_game)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def void(self, request: Request, pk: str) -> Response:
        """Let the game count for nothing."""
        return self.act(void_game)

    @extend_schema(request=PlayOffSerializer)
    @action(detail=True, methods=["post"], url_path="play-off")
    def play_off(self, request: Request, pk: str) -> Response:
        """Say who won the play-off."""
        return self.act(record_play_off, PlayOffSerializer)

    @extend_schema(request=SettleSerializer)
    @action(detail=True, methods=["post"])
    def settle(self, request: Request, pk: str) -> Response:
        """Choose between two accounts of a round."""
        return self.act(
            lambda actor, table, **body: TablePad(actor, table).settle_conflict(**body), SettleSerializer
        )

    @extend_schema(request=KeepBothSerializer)
    @action(detail=True, methods=["post"], url_path="keep-both")
    def keep_both(self, request: Request, pk: str) -> Response:
        """Say that a conflict's two accounts are different rounds. The one that was not saved goes in first."""
        return self.act(
            lambda actor, table, **body: TablePad(actor, table).keep_both(**body), KeepBothSerializer
        )

    @extend_schema(request=WriteSheetSerializer)
    @action(detail=True, methods=["put"])
    def sheet(self, request: Request, pk: str) -> Response:
        """Type in a whole sheet, or correct one."""
        return self.act(typed_results.write_sheet, WriteSheetSerializer)

    @extend_schema(request=TotalsSerializer)
    @action(detail=True, methods=["put"])
    def totals(self, request: Request, pk: str) -> Response:
        """Record a game of which only the totals were kept."""
        return self.act(totals_only.write_totals, TotalsSerializer)

    @extend_schema(responses={200: TableSerializer})
    @totals.mapping.delete
    def clear_totals(self, request: Request, pk: str) -> Response:
        """Clear the totals. The game has no result, and the next that is typed in needs a reason."""
        return self.act(totals_only.clear_totals)

    @extend_schema(request=TryResultSerializer, responses=PreviewSerializer)
    @action(detail=True, methods=["post"])
    def preview(self, request: Request, pk: str) -> Response:
        """What a sheet, or totals, would do to the places, the standings and the titles. Nothing is saved."""
        table = self.get_object()
        body = self.read(TryResultSerializer)
        write = totals_only.write_totals if "totals" in body else typed_results.write_sheet
        return Response(PreviewSerializer(typed_results.preview(self.actor, table, write, **body)).data)

    @extend_schema(request=LeaverSerializer)
    @action(detail=True, methods=["post"])
    def leave(self, request: Request, pk: str) -> Response:
        """A player leaves before the next round, and keeps their points."""
        return self.act(leave, LeaverSerializer)

    @extend_schema(request=PresenceSerializer)
    @action(detail=True, methods=["put"])
    def presence(self, request: Request, pk: str) -> Response:
        """Correct when a seat joined or left."""
        return self.act(set_rounds, PresenceSerializer)

    @extend_schema(request=SubstituteSerializer)
    @action(detail=True, methods=["post"])
    def substitute(self, request: Request, pk: str) -> Response:
        """A player takes over a seat. If they have one at another table and neither has begun, the two swap."""
        return self.act(substitute, SubstituteSerializer)

    @extend_schema(request=None, responses=LinkSerializer)
    @action(detail=True, methods=["get", "post"])
    def link(self, request: Request, pk: str) -> Response:
        """The link in the table's QR code. A POST revokes it and makes another."""
        table = self.get_object()
        require_organiser(self.actor, table.club)
        if not links.is_live(table):
            raise RefusedError(_("This table has no link, because nobody is playing at it with real cards."))
        if request.method == "POST":
            links.revoke_link(self.actor, table)
        return Response({"url": for_others(request, pad_path(table)), "key": key_of(table)})

    @extend_schema(responses=SeatLinksSerializer)
    @action(detail=True)
    def online(self, request: Request, pk: str) -> Response:
        """For organisers: each player's private link to their seat at an online table."""
        return Response(links_of(request, self.get_object()))

    @extend_schema(request=GoOnlineSerializer, responses=SeatLinksSerializer)
    @online.mapping.post
    def put_online(self, request: Request, pk: str) -> Response:
        """Put a table that has no round yet online, or change an online table's time limit."""
        table = self.get_object()
        online_tables.put_online(self.actor, table, **self.read(GoOnlineSerializer))
        return Response(links_of(request, table))

    @extend_schema(responses={200: TableSerializer})
    @online.mapping.delete
    def take_offline(self, request: Request, pk: str) -> Response:
        """Carry on with real cards."""
        return self.act(online_tables.take_offline)

    @extend_schema(request=ChairSerializer, responses=SeatLinksSerializer)
    @action(detail=True, methods=["post"], url_path="replace-link")
    def replace_link(self, request: Request, pk: str) -> Response:
        """Revoke a player's links to online tables, and make new ones."""
        table = self.get_object()
        online_tables.replace_link(self.actor, table, **self.read(ChairSerializer))
        return Response(links_of(request, table))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="start-clock")
    def start_clock(self, request: Request, pk: str) -> Response:
        """Apply an online table's time limit without waiting for its first move or its grace period."""
        return self.act(supervising.start_clock)

    @extend_schema(request=GuestSerializer)
    @action(detail=True, methods=["post"])
    def guest(self, request: Request, pk: str) -> Response:
        """Seat a bot at a season's online table. It is left out of the standings."""
        return self.act(seat_guest, GuestSerializer)

    @extend_schema(request=StandInSerializer)
    @action(detail=True, methods=["post"], url_path="stand-in")
    def stand_in(self, request: Request, pk: str) -> Response:
        """Hand a player's seat at an online table to a house bot, or hand it back."""
        return self.act(supervising.set_stand_in, StandInSerializer)

    @extend_schema(request=PauseSerializer)
    @action(detail=True, methods=["post"])
    def pause(self, request: Request, pk: str) -> Response:
        """Pause an online table and its clock, or let it go on."""
        return self.act(supervising.pause_table, PauseSerializer)

    @extend_schema(responses=GameSerializer(many=True), filters=False)
    @action(detail=True)
    def games(self, request: Request, pk: str) -> Response:
        """The games that the engine played here. Those of a series appear when it has ended."""
        table = self.get_object()
        games: Any = stored_games.open_games(table)
        numbers = self.paginate_queryset(games) or []
        return self.get_paginated_response(
            GameSerializer(stored_games.games_of(table, numbers), many=True).data
        )

    @extend_schema(parameters=in_path("number"), responses=GameDetailSerializer)
    @action(detail=True, url_path="games/(?P<number>[0-9]{1,9})")
    def game(self, request: Request, pk: str, number: str) -> Response:
        """One game of a series, round by round."""
        game = stored_games.open_game(self.get_object(), int(number))
        return Response(GameDetailSerializer(game).data)

    @extend_schema(parameters=in_path("number"), responses=OpenApiTypes.OBJECT)
    @action(detail=True, url_path="games/(?P<number>[0-9]{1,9})/record")
    def record(self, request: Request, pk: str, number: str) -> Response:
        """A game's record, with every deal and move. docs/records.md gives the format."""
        rate_limits.spend(rate_limits.HEAVY_PAGES, address_of(request))
        return Response(stored_games.open_game(self.get_object(), int(number)).record())

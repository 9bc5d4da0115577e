"""What a player can see and do with their own link."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.rules import MAX_COLUMNS
from league.api.common import KeyView, read_body, seat_list
from league.clubs import rate_limits
from league.clubs.models import Player
from league.competitions.from_players import answers, reports
from league.competitions.from_players.fixtures import Fixture, Game, fixtures_of
from league.competitions.limits import MAX_DEALS
from league.competitions.models import Table
from league.keys.grants import PlayerGrant
from league.keys.players import seat_key


class ReportSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="report.pk")
    reporter = serializers.IntegerField(source="report.reporter_id", help_text="A player.")
    is_disputed = serializers.BooleanField(source="report.is_disputed")
    totals = serializers.SerializerMethodField(
        help_text="By seat. If rounds were given, these follow from them."
    )
    rounds = serializers.ListField(source="report.rounds", child=seat_list())
    first = serializers.IntegerField(source="report.finished_first", allow_null=True)

    def get_totals(self, game: Game) -> list[int | None]:
        return [points for _, points in game.reported_points]


class FixtureSeatSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    name = serializers.CharField(source="entry.name")
    player = serializers.IntegerField(source="entry.player_id", allow_null=True)
    partner = serializers.IntegerField(source="entry.partner_id", allow_null=True)


class GameToPlaySerializer(serializers.Serializer):
    table = serializers.IntegerField(source="table.pk")
    competition = serializers.IntegerField(source="table.sitting.competition_id")
    competition_name = serializers.CharField(source="table.competition")
    night = serializers.IntegerField(source="table.sitting.night_id", allow_null=True)
    title = serializers.CharField(source="table.sitting.title")
    number = serializers.IntegerField(source="table.number", help_text="The table's.")
    status = serializers.ChoiceField(Table.Status.choices, source="table.status")
    due_on = serializers.DateField(source="table.sitting.due_on", allow_null=True)
    seats = FixtureSeatSerializer(many=True)
    report = serializers.SerializerMethodField()

    @extend_schema_field(ReportSerializer(allow_null=True))
    def get_report(self, game: Game) -> Any:
        return ReportSerializer(game).data if game.report else None


class FixtureSerializer(GameToPlaySerializer):
    can_report = serializers.BooleanField()
    can_confirm = serializers.BooleanField()
    can_dispute = serializers.BooleanField()
    play_key = serializers.SerializerMethodField(help_text="For /play/, if the table is online.")

    def get_play_key(self, fixture: Fixture) -> str | None:
        return seat_key(fixture.player, fixture.table)


class OwnNightSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="night.pk")
    competition = serializers.IntegerField(source="night.competition_id")
    competition_name = serializers.CharField(source="night.competition")
    date = serializers.DateField(source="night.date")
    time = serializers.TimeField(source="night.time")
    is_coming = serializers.BooleanField(allow_null=True, help_text="Null until they have said.")


class MeSerializer(serializers.Serializer):
    player = serializers.IntegerField()
    name = serializers.CharField(help_text="The public one.")
    club = serializers.IntegerField()
    nights = OwnNightSerializer(many=True)
    fixtures = FixtureSerializer(many=True)


class AnswerSerializer(serializers.Serializer):
    is_coming = serializers.BooleanField(allow_null=True, help_text="Null takes an answer back.")


class NewReportSerializer(serializers.Serializer):
    totals = serializers.ListField(
        child=serializers.IntegerField(allow_null=True),
        max_length=MAX_COLUMNS,
        required=False,
        help_text="Each player's or pair's, in seat order.",
    )
    rounds = serializers.ListField(
        child=seat_list(),
        max_length=MAX_DEALS,
        required=False,
        help_text="In place of `totals`: who cleared in each.",
    )
    first = serializers.IntegerField(
        min_value=1,
        max_value=MAX_COLUMNS,
        required=False,
        help_text="The seat that ended a race, if several did.",
    )


class ReportSeenSerializer(serializers.Serializer):
    report = serializers.IntegerField(
        source="report_id", required=False, help_text="Its id. With it, a report that has changed gets a 409."
    )


class _PlayersView(KeyView[PlayerGrant]):
    grant_class = PlayerGrant

    def begin_change(self) -> Player:
        rate_limits.spend(rate_limits.PLAYERS_CHANGES, self.grant.player.pk)
        return self.grant.player

    def own_table(self, pk: int) -> Table:
        """Another club's table gets the same answer as a missing one."""
        return get_object_or_404(Table, pk=pk, sitting__competition__club=self.grant.club)

    def state(self) -> Response:
        player = self.grant.player
        me = {
            "player": player.pk,
            "name": player.public_name,
            "club": player.club_id,
            "nights": answers.nights_of(player),
            "fixtures": fixtures_of(player),
        }
        return Response(MeSerializer(me).data, headers={"Cache-Control": "no-store"})


class MeView(_PlayersView):
    @extend_schema(responses=MeSerializer)
    def get(self, request: Request) -> Response:
        """The nights and the games that are still to come for the player whose link this is."""
        return self.state()


class AnswerView(_PlayersView):
    @extend_schema(request=AnswerSerializer, responses=MeSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Say whether the player is coming. An answer is never taken as attendance."""
        answers.answer(self.begin_change(), pk, **read_body(request, AnswerSerializer))
        return self.state()


class ReportView(_PlayersView):
    @extend_schema(request=NewReportSerializer, responses=MeSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Report the result of a bracket's game. It counts once an opponent has confirmed it."""
        reports.report_result(
            self.begin_change(), self.own_table(pk), **read_body(request, NewReportSerializer)
        )
        return self.state()


class ConfirmView(_PlayersView):
    @extend_schema(request=ReportSeenSerializer, responses=MeSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Confirm an opponent's report, which then counts."""
        reports.confirm(self.begin_change(), self.own_table(pk), **read_body(request, ReportSeenSerializer))
        return self.state()


class DisputeView(_PlayersView):
    @extend_schema(request=ReportSeenSerializer, responses=MeSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Dispute an opponent's report. It then waits for a new one, or for the organiser."""
        reports.dispute(self.begin_change(), self.own_table(pk), **read_body(request, ReportSeenSerializer))
        return self.state()

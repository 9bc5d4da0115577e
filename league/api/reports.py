"""The organiser's side of results that players report."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.common import ViewSet
from league.api.me import GameToPlaySerializer, ReportSeenSerializer
from league.competitions.from_players import reports


class HeldUpSerializer(serializers.Serializer):
    disputed = GameToPlaySerializer(many=True)
    unconfirmed = GameToPlaySerializer(many=True)
    overdue = GameToPlaySerializer(many=True, help_text="Past their due date, with no report.")
    play_offs = GameToPlaySerializer(many=True, help_text="Level, until you record a play-off.")


class ReportActions(ViewSet):
    """The part of the tables' view set that is about their reports."""

    @extend_schema(request=ReportSeenSerializer)
    @action(detail=True, methods=["post"], url_path="count-report")
    def count_report(self, request: Request, pk: str) -> Response:
        """Count the result that a player has reported, without waiting for an opponent."""
        return self.act(reports.count_report, ReportSeenSerializer)

    @extend_schema(request=ReportSeenSerializer)
    @action(detail=True, methods=["post"], url_path="discard-report")
    def discard_report(self, request: Request, pk: str) -> Response:
        """Throw away the result that a player has reported."""
        return self.act(reports.throw_away, ReportSeenSerializer)

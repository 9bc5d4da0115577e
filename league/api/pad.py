"""What a table's link can do. The key names the table, so there is no way to ask for another."""

from contextlib import suppress
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.authentication import SessionAuthentication
from rest_framework.decorators import action
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ViewSet

from league.api.authentication import HasKey, TokenAuthentication
from league.api.common import read_body, seat_list
from league.api.conflicts import KeepBothSerializer
from league.api.pad_state import PadSerializer, state_of
from league.api.sheets import NewRoundSerializer, SettleSerializer
from league.competitions.models import Receipt, Table
from league.competitions.scoring import links
from league.competitions.scoring.conflicts import keep_both, settle_conflict
from league.competitions.scoring.rounds import Known, record_round, undo_round
from league.competitions.scoring.table_cards import games_at
from league.competitions.sheets.loading import names_of
from league.core.errors import DisagreementError
from league.core.fields import max_length
from league.hosting.web.watching import WATCH_HEADER, Watch

# Only the hour after a bracket, or an organiser's login, can end without a change to the table.
_RECHECK_SECONDS = 120


class LinkAuthentication(TokenAuthentication):
    def authenticate(self, request: Request) -> tuple[Any, Any] | None:
        self.request = request
        return super().authenticate(request)

    def authenticate_credentials(self, key: str) -> tuple[Any, Any]:
        try:
            if not key.endswith(links.ORGANISER_KEY_ENDING):
                table = links.table_for_key(key)
                return None, (links.TableLink(table.pk, key), table)
            # The pad on an organiser's own page scores as them, with their login and its CSRF token.
            user, _ = SessionAuthentication().authenticate(self.request) or (AnonymousUser(), None)
            return user, (user, links.table_for_organiser(user, key))
        except PermissionDenied as refusal:
            raise AuthenticationFailed(str(refusal)) from None


class _Scheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = LinkAuthentication
    name = "tableLink"

    def get_security_definition(self, auto_schema: Any) -> dict[str, Any]:
        return {"type": "http", "scheme": "bearer", "description": "What follows the # in a table's link."}


class KnownSerializer(serializers.Serializer):
    seats = seat_list()
    last_call = serializers.BooleanField()
    planned_rounds = serializers.IntegerField(allow_null=True)
    saved_deals = serializers.IntegerField(
        required=False, help_text="How many deals the pad knew to be saved."
    )

    def validate(self, attrs: dict[str, Any]) -> Known:
        return Known(**attrs)


class PadRoundSerializer(NewRoundSerializer):
    deal = serializers.IntegerField(help_text="The sheet's `next.deal`.")
    known = KnownSerializer(
        required=False, help_text="The table as the pad showed it when the round was played."
    )
    follows = serializers.SlugField(
        max_length=max_length(Receipt, "key"),
        required=False,
        help_text="The key of the round before. If that is among `inserted`, this one goes in just after it.",
    )


class UndoSerializer(serializers.Serializer):
    deal = serializers.IntegerField()
    cleared = seat_list(help_text="What that deal says.")
    reports = serializers.IntegerField(
        min_value=1,
        max_value=2**31 - 1,
        required=False,
        help_text="That deal's, as the pad showed it; by default 1. A result that more phones have sent stays saved.",
    )
    key = serializers.SlugField(max_length=max_length(Receipt, "key"), required=False)


@extend_schema(responses=PadSerializer)
class PadViewSet(ViewSet):
    authentication_classes = [LinkAuthentication]
    permission_classes = [HasKey]

    def _change(self, service: Any, serializer_class: type[serializers.Serializer]) -> Response:
        scorer, table = self.request.auth  # type: ignore[misc]
        body = read_body(self.request, serializer_class)
        # The conflict is in the answer, and the phone need not send the round again.
        with suppress(DisagreementError):
            service(scorer, table, **body)
        return _state(table)

    @extend_schema(responses={200: PadSerializer, 304: None})
    @action(detail=False)
    def table(self, request: Request) -> Response:
        """The table as its pad shows it. With `Accept: text/event-stream`, it is sent again at each change."""
        _, table = request.auth  # type: ignore[misc]
        if request.headers.get("If-None-Match") == _etag(table):
            return Response(status=304)
        return _state(table)

    @extend_schema(request=PadRoundSerializer)
    @action(detail=False, methods=["post"])
    def rounds(self, request: Request) -> Response:
        """Score a round. One that differs from what is saved comes back among the conflicts."""
        return self._change(record_round, PadRoundSerializer)

    @extend_schema(request=UndoSerializer)
    @action(detail=False, methods=["post"])
    def undo(self, request: Request) -> Response:
        """Undo the latest round."""
        return self._change(undo_round, UndoSerializer)

    @extend_schema(request=SettleSerializer)
    @action(detail=False, methods=["post"])
    def settle(self, request: Request) -> Response:
        """Choose between two accounts of a round."""
        return self._change(settle_conflict, SettleSerializer)

    @extend_schema(request=KeepBothSerializer)
    @action(detail=False, methods=["post"], url_path="keep-both")
    def keep_both(self, request: Request) -> Response:
        """Say that a conflict's two accounts are different rounds. The one that was not saved goes in first."""
        return self._change(keep_both, KeepBothSerializer)


class CardAuthentication(TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[Any, Any]:
        try:
            return None, links.card_for_key(key)
        except PermissionDenied as refusal:
            raise AuthenticationFailed(str(refusal)) from None


class _CardScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = CardAuthentication
    name = "tableCard"

    def get_security_definition(self, auto_schema: Any) -> dict[str, Any]:
        return {
            "type": "http",
            "scheme": "bearer",
            "description": "What follows the # in a table card's link.",
        }


class CardGameSerializer(serializers.Serializer):
    key = serializers.CharField(help_text="It scores this one game, as a table's link does.")
    title = serializers.CharField()
    names = serializers.ListField(child=serializers.CharField())


class GamesAtCardSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    games = CardGameSerializer(
        many=True, help_text="Those in play, or else tonight's latest. Empty between nights."
    )


class CardViewSet(ViewSet):
    authentication_classes = [CardAuthentication]
    permission_classes = [HasKey]

    @extend_schema(responses=GamesAtCardSerializer)
    @action(detail=False)
    def card(self, request: Request) -> Response:
        """The game that is at a card's table now."""
        card: Any = request.auth
        games = [
            {
                "key": links.key_by_card(table, card),
                "title": table.sitting.title,
                "names": names_of(list(table.seats.all())),
            }
            for table in games_at(card)
        ]
        return Response(GamesAtCardSerializer({"number": card.number, "games": games}).data)


def _etag(table: Table) -> str:
    return f'"{table.club.revision}.{table.revision}"'


def _state(table: Table) -> Response:
    return Response(
        state_of(table),
        headers={"ETag": _etag(table), WATCH_HEADER: Watch.of(table, _RECHECK_SECONDS).as_header()},
    )

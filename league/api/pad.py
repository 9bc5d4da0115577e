"""What the key to a pad, a table card or a room can do. A pad's key names the game."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from django.conf import settings
from django.http import HttpResponse
from django.utils import translation
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ViewSetMixin

from games.errors import GarbageError
from league.api.common import KeyView, OptionsSerializer, read_body, seat_list
from league.api.sheets import (
    KeepBothSerializer,
    NewRoundSerializer,
    PadConflictSerializer,
    SettleSerializer,
    SheetSerializer,
)
from league.competitions.models import Receipt, Table
from league.competitions.scoring.links import games_at, games_in_the_room
from league.competitions.scoring.pad import Known, Pad
from league.competitions.sheets.loading import names_of
from league.core.errors import DisagreementError
from league.core.saving import max_length
from league.keys.authentication import KeyRefusedError
from league.keys.grants import CardGrant, Grant, PadGrant, RoomGrant
from league.keys.tables import key_by_card, key_in_the_room
from league.live.views import Watch, etag_of, live_json

_G = TypeVar("_G", bound=Grant)

# A game outside any club has these values, unless its pad describes others.
_WITHOUT_A_CLUB = {
    "needs_play_off": False,
    "is_void": False,
    "stopped_early": False,
    "last_call": False,
    "typed_totals": [],
    "people": [],
    "is_at_a_night": False,
    "coded_remarks": [],
}
# Only a key's expiry, or an organiser's sign-in, can end without a change to the game.
_RECHECK_SECONDS = 120


class _ViewForPads(ViewSetMixin, KeyView[_G]):
    def handle_exception(self, exc: Exception) -> Response:
        """Give a refusal in every language, since a pad keeps it, and can change language with no connection."""
        response = super().handle_exception(exc)
        if isinstance(exc, GarbageError | KeyRefusedError):
            reason = exc.reason if isinstance(exc, KeyRefusedError) else exc
            response.data["detail_by_language"] = _in_every_language(reason)
        return response


def _in_every_language(reason: object) -> dict[str, str]:
    words = {}
    for language in dict(settings.LANGUAGES):
        with translation.override(language):
            words[language] = str(reason)
    return words


class RemarkSerializer(serializers.Serializer):
    seat = serializers.IntegerField(help_text="Its number.")
    code = serializers.CharField(help_text="Such as `seat_left` or `seat_walkover`.")
    values = serializers.DictField(help_text="The numbers and names that its words need.")


class PersonSerializer(serializers.Serializer):
    player = serializers.IntegerField()
    name = serializers.CharField()
    next_table = serializers.CharField(
        allow_null=True, help_text="Such as “table 3”, once they have been given one."
    )
    next_table_number = serializers.IntegerField(allow_null=True)
    sits_out = serializers.BooleanField(help_text="They sit out the next game.")


class LinksSerializer(serializers.Serializer):
    """Pages for the players. The club's are null for a private club or a friendly."""

    rules = serializers.CharField()
    results = serializers.CharField(allow_null=True)
    standings = serializers.CharField(allow_null=True)
    club = serializers.CharField(allow_null=True)
    share = serializers.CharField(allow_null=True, help_text="A friendly's link and QR code.")
    again = serializers.CharField(
        allow_null=True, help_text="Another friendly with the same names and rules."
    )


class PadSerializer(serializers.Serializer):
    table = serializers.IntegerField(allow_null=True, help_text="Its id. Null for a friendly.")
    title = serializers.CharField()
    names = serializers.ListField(child=serializers.CharField(), help_text="By seat.")
    seats = serializers.ListField(
        child=serializers.IntegerField(), help_text="Their ids, which outlast a move."
    )
    places = serializers.ListField(
        child=serializers.IntegerField(allow_null=True), help_text="By seat, at the end."
    )
    first_rounds = serializers.ListField(child=serializers.IntegerField(), help_text="By seat.")
    left_after = serializers.ListField(child=serializers.IntegerField(allow_null=True), help_text="By seat.")
    remarks = serializers.ListField(
        child=serializers.CharField(allow_blank=True), help_text="By seat: absent, left, walkover and so on."
    )
    coded_remarks = RemarkSerializer(many=True, help_text="The same, as codes.")
    reports = serializers.ListField(
        child=serializers.IntegerField(), help_text="By deal, how many phones have sent the saved result."
    )
    is_void = serializers.BooleanField()
    stopped_early = serializers.BooleanField()
    options = OptionsSerializer()
    planned_rounds = serializers.IntegerField(allow_null=True)
    last_call = serializers.BooleanField(help_text="The organiser has called the last round.")
    sheet = SheetSerializer()
    conflicts = PadConflictSerializer(many=True)
    inserted = serializers.ListField(
        child=serializers.CharField(), help_text="The keys of the rounds that were put in before saved ones."
    )
    revision = serializers.IntegerField()
    heading = serializers.CharField(help_text="The title, in everyday words.")
    number = serializers.IntegerField(allow_null=True, help_text="The table's. Null for a friendly.")
    sitting_number = serializers.IntegerField(allow_null=True)
    is_at_a_night = serializers.BooleanField(help_text="Its sitting is a night's game, and not a stage.")
    winners = serializers.ListField(child=serializers.IntegerField(), help_text="Seat numbers, at the end.")
    needs_play_off = serializers.BooleanField()
    typed_totals = serializers.ListField(
        child=serializers.IntegerField(allow_null=True), help_text="If only totals were kept."
    )
    club = serializers.IntegerField(allow_null=True, help_text="Null if it is private.")
    people = PersonSerializer(many=True)
    links = LinksSerializer()


def state_of(pad: Pad) -> dict[str, Any]:
    rounds = list(pad.game.rounds.all())
    state = {
        "reports": [each.reports for each in rounds],
        "inserted": [each.inserted_key for each in rounds if each.inserted_key],
        "conflicts": pad.game.conflicts.all(),
        "options": pad.game.options,
        "revision": pad.game.revision,
    }
    return PadSerializer(_WITHOUT_A_CLUB | state | pad.describe([each.cleared for each in rounds])).data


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
class PadViewSet(_ViewForPads[PadGrant]):
    grant_class = PadGrant

    def _change(
        self, change: Callable[..., None], serializer_class: type[serializers.Serializer]
    ) -> Response:
        body = read_body(self.request, serializer_class)
        # The conflict is in the answer, and the phone need not send the round again.
        with suppress(DisagreementError):
            change(**body)
        return Response(state_of(self.grant.pad), headers={"ETag": etag_of(self.grant.pad.revision)})

    @extend_schema(responses={200: PadSerializer, 304: None})
    @action(detail=False)
    def table(self, request: Request) -> HttpResponse:
        """The game as its pad shows it. With `Accept: text/event-stream`, it is sent again at each change."""
        pad = self.grant.pad
        return live_json(
            request, Watch(pad.game, _RECHECK_SECONDS), pad.revision, lambda: Response(state_of(pad))
        )

    @extend_schema(request=PadRoundSerializer)
    @action(detail=False, methods=["post"])
    def rounds(self, request: Request) -> Response:
        """Score a round. One that differs from what is saved comes back among the conflicts."""
        return self._change(self.grant.pad.record_round, PadRoundSerializer)

    @extend_schema(request=UndoSerializer)
    @action(detail=False, methods=["post"])
    def undo(self, request: Request) -> Response:
        """Undo the latest round."""
        return self._change(self.grant.pad.undo_round, UndoSerializer)

    @extend_schema(request=SettleSerializer)
    @action(detail=False, methods=["post"])
    def settle(self, request: Request) -> Response:
        """Choose between two accounts of a round."""
        return self._change(self.grant.pad.settle_conflict, SettleSerializer)

    @extend_schema(request=KeepBothSerializer)
    @action(detail=False, methods=["post"], url_path="keep-both")
    def keep_both(self, request: Request) -> Response:
        """Say that a conflict's two accounts are different rounds. The one that was not saved goes in first."""
        return self._change(self.grant.pad.keep_both, KeepBothSerializer)


class CardGameSerializer(serializers.Serializer):
    key = serializers.CharField(help_text="It scores this one game, as a table's link does.")
    title = serializers.CharField()
    sitting_number = serializers.IntegerField()
    names = serializers.ListField(child=serializers.CharField())


class GamesAtCardSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    games = CardGameSerializer(
        many=True, help_text="Those in play, or else tonight's latest. Empty between nights."
    )


class CardViewSet(_ViewForPads[CardGrant]):
    grant_class = CardGrant

    @extend_schema(responses=GamesAtCardSerializer)
    @action(detail=False)
    def card(self, request: Request) -> Response:
        """The game that is at a card's table now."""
        card = self.grant.card
        games = [_game(table, key_by_card(table, card)) for table in games_at(card)]
        return Response(GamesAtCardSerializer({"number": card.number, "games": games}).data)


def _game(table: Table, key: str) -> dict[str, Any]:
    return {
        "key": key,
        "title": table.sitting.title,
        "sitting_number": table.sitting.number,
        "names": names_of(list(table.seats.all())),
        "number": table.number,
        "revision": table.revision,
    }


class RoomGameSerializer(CardGameSerializer):
    number = serializers.IntegerField(help_text="The table's.")
    revision = serializers.IntegerField(help_text="As its pad has it.")


class RoomSerializer(serializers.Serializer):
    games = RoomGameSerializer(
        many=True, help_text="The latest sitting's, and earlier ones that are still in play."
    )


class RoomViewSet(_ViewForPads[RoomGrant]):
    grant_class = RoomGrant

    @extend_schema(responses=RoomSerializer)
    @action(detail=False)
    def room(self, request: Request) -> Response:
        """The games that a night's room key can score now."""
        night = self.grant.night
        games = [_game(table, key_in_the_room(table, night)) for table in games_in_the_room(night)]
        return Response(RoomSerializer({"games": games}).data)

"""The shape of an online game's replies, for the OpenAPI document. `league.online.state` builds them."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.view import Move
from league.api.options import OptionsSerializer


@extend_schema_field({"oneOf": [{"type": "string", "enum": ["stock", "discard"]}, {"type": "integer"}]})
class MoveField(serializers.Field):
    def to_internal_value(self, data: Any) -> Move:
        # `True` is an int to Python, and would pass for position 1.
        if data in ("stock", "discard") or type(data) is int:
            move: Move = data
            return move
        raise serializers.ValidationError('A move is "stock", "discard" or the number of a position.')


def _cards(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(allow_null=True), **options)


class CardTableSerializer(serializers.Serializer):
    deal = serializers.IntegerField()
    round = serializers.IntegerField()
    layouts = serializers.ListField(
        child=_cards(),
        help_text="For each player or pair, by position, with null for a face-down card. "
        "A pair's lists every first copy and then every second.",
    )
    hands = _cards(help_text="By seat.")
    stock = serializers.IntegerField(help_text="How many cards it has.")
    discards = _cards(help_text="The top card is last.")
    points = serializers.ListField(child=serializers.IntegerField(), help_text="By seat.")


class TurnSerializer(serializers.Serializer):
    seat = serializers.IntegerField()
    moves = serializers.ListField(child=MoveField())
    hint = MoveField(allow_null=True, help_text="In a friendly, what `expert` would do.")


class OnlinePlayerSerializer(serializers.Serializer):
    name = serializers.CharField()
    is_bot = serializers.BooleanField()
    stand_in = serializers.CharField(allow_null=True, help_text="The house bot that is playing for them.")
    ran_out_of_time = serializers.BooleanField(help_text="Whether the clock made their latest move.")
    remark = serializers.CharField(allow_blank=True)
    fault = serializers.CharField(
        allow_null=True, help_text="The first that your own bot made in a friendly."
    )
    place = serializers.IntegerField(allow_null=True)
    won = serializers.BooleanField()


class RecentStepsSerializer(serializers.Serializer):
    after = serializers.IntegerField(help_text="The step that these follow.")
    steps = serializers.ListField(
        child=serializers.DictField(),
        help_text="A record's moves, and `deal` with the new `table`. The last of a deal has its `outcome` too.",
    )


class PlaySerializer(serializers.Serializer):
    step = serializers.IntegerField(help_text="Send it back with your move.")
    over = serializers.BooleanField()
    seat = serializers.IntegerField(allow_null=True, help_text="Yours, from 1. Null for a watcher.")
    moves = serializers.ListField(child=MoveField(), help_text="Empty unless you must act.")
    turn = TurnSerializer(allow_null=True)
    move_seconds = serializers.IntegerField(allow_null=True, help_text="The time limit.")
    seconds_left = serializers.IntegerField(allow_null=True)
    table = CardTableSerializer(allow_null=True, help_text="Null if nothing has been dealt.")
    is_redealt = serializers.BooleanField(help_text="This deal replaced one that was abandoned.")
    players = OnlinePlayerSerializer(many=True)
    title = serializers.CharField()
    is_friendly = serializers.BooleanField()
    preset = serializers.CharField()
    options = OptionsSerializer()
    planned_rounds = serializers.IntegerField(allow_null=True)
    last_call = serializers.BooleanField()
    is_void = serializers.BooleanField()
    needs_play_off = serializers.BooleanField()
    has_record = serializers.BooleanField()
    results = serializers.CharField(allow_null=True, help_text="A page, unless the club is private.")
    next_table = serializers.CharField(allow_null=True)
    next_key = serializers.CharField(allow_null=True, help_text="For your next game, if that is online too.")
    watch_key = serializers.CharField(allow_null=True, help_text="It can only watch.")
    revision = serializers.CharField()
    recent = RecentStepsSerializer(required=False, help_text="With `?recent=true`.")


class PlayedSerializer(PlaySerializer):
    played = serializers.BooleanField(help_text="False if that step had been played already.")

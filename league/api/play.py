"""Friendlies, and what a key to an online game can do. The key names the game and the seat."""

from functools import partial
from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.rules import PRESETS, Rules
from games.view import Move
from league.api.common import KeyView, OptionsSerializer, read_body
from league.arena.queue import heartbeats
from league.arena.stored_games import stored_online_game
from league.clubs import rate_limits
from league.competitions.limits import MAX_SEATS
from league.core.addresses import address_of
from league.keys.grants import GameGrant
from league.live.views import Watch, announce, live_json
from league.online import friendlies, moves
from league.online.finished import ask_for_review, points_in_words
from league.online.loading import Revision, Viewer, load
from league.online.models import OnlineGame
from league.online.state import Pause, changes_between, state_of, update_for_watchers, watchers_update

# Only a key's expiry comes without a change to the game.
_RECHECK_SECONDS = 120
_RECENT = OpenApiParameter(
    "recent", bool, description="Add the latest steps, for a client that shows each one."
)
_CHANGES = OpenApiParameter(
    "changes", bool, description="In a stream, send only the fields that changed, and the steps that are new."
)


@extend_schema_field({"oneOf": [{"type": "string", "enum": ["stock", "discard"]}, {"type": "integer"}]})
class MoveField(serializers.Field):
    def to_internal_value(self, data: Any) -> Move:
        # `True` is an int to Python, and would pass for position 1.
        if data in ("stock", "discard") or type(data) is int:
            move: Move = data
            return move
        raise serializers.ValidationError(_('A move is "stock", "discard" or the number of a position.'))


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
    hint_reason = serializers.CharField(allow_null=True, help_text="Why, if there is a choice to make.")


class OnlinePlayerSerializer(serializers.Serializer):
    name = serializers.CharField()
    is_bot = serializers.BooleanField()
    is_connected = serializers.BooleanField(help_text="Whether they have been heard from in the last 40 s.")
    has_moved = serializers.BooleanField(help_text="Whether they have made a move of their own.")
    has_gone = serializers.BooleanField(help_text="Whether they are marked as having left, or never come.")
    stand_in = serializers.CharField(allow_null=True, help_text="The house bot that is playing for them.")
    stand_in_name = serializers.CharField(allow_null=True, help_text="Its name, in the reader's language.")
    ran_out_of_time = serializers.BooleanField(help_text="Whether the clock made their latest move.")
    remark = serializers.CharField(allow_blank=True)
    fault = serializers.CharField(
        allow_null=True, help_text="The first that your own bot made in a friendly."
    )
    place = serializers.IntegerField(allow_null=True)
    points = serializers.IntegerField(help_text="Those that count, which can leave out what a bot scored.")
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
    paused = serializers.ChoiceField(
        list(Pause),
        allow_null=True,
        help_text="Why it is paused. `deserted` means that bots hold every seat.",
    )
    seat = serializers.IntegerField(allow_null=True, help_text="Yours, from 1. Null for a watcher.")
    is_sitting_out = serializers.BooleanField(help_text="You only watch this game, and may play the next.")
    moves = serializers.ListField(child=MoveField(), help_text="Empty unless you must act.")
    turn = TurnSerializer(allow_null=True)
    move_seconds = serializers.IntegerField(allow_null=True, help_text="The time limit.")
    seconds_left = serializers.IntegerField(allow_null=True)
    clock_starts_in = serializers.IntegerField(allow_null=True, help_text="Seconds of the grace period.")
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
    expects_more_games = serializers.BooleanField(help_text="It is over, but its night or bracket is not.")
    next_game_in = serializers.IntegerField(allow_null=True, help_text="Seconds until the site seats one.")
    may_rejoin = serializers.BooleanField(help_text="You were away at the end, and will not be seated again.")
    next_table = serializers.CharField(allow_null=True)
    next_key = serializers.CharField(allow_null=True, help_text="For your next game, if that is online too.")
    watch_key = serializers.CharField(allow_null=True, help_text="It can only watch.")
    revision = serializers.CharField()
    recent = RecentStepsSerializer(required=False, help_text="With `?recent=true`.")


class PlayedSerializer(PlaySerializer):
    played = serializers.BooleanField(help_text="False if that step had been played already.")


class FriendlySerializer(serializers.Serializer):
    preset = serializers.ChoiceField(list(PRESETS), default="classic")
    options = OptionsSerializer(default=dict)
    seats = serializers.ListField(
        child=serializers.CharField(),
        max_length=MAX_SEATS,
        help_text="Each is `person` or a house bot's name.",
    )


class KeysSerializer(serializers.Serializer):
    keys = serializers.ListField(
        child=serializers.CharField(allow_null=True), help_text="By seat. Null for a bot."
    )


class FriendliesView(APIView):
    authentication_classes: list[Any] = []
    permission_classes: list[Any] = []

    @extend_schema(request=FriendlySerializer, responses={201: KeysSerializer})
    def post(self, request: Request) -> Response:
        """Start a game that counts for nothing. It needs no account."""
        body = read_body(request, FriendlySerializer)
        rules = Rules.preset(body["preset"]).with_options(body["options"])
        rate_limits.spend(rate_limits.FRIENDLIES, address_of(request))
        return Response({"keys": friendlies.start_friendly(body["preset"], rules, body["seats"])}, 201)


class _AlwaysJson(DefaultContentNegotiation):
    """JSON is the only renderer, so no time is spent on reading what a client accepts."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        return renderers[0], renderers[0].media_type


class _SeatView(KeyView[GameGrant]):
    grant_class = GameGrant
    content_negotiation_class = _AlwaysJson

    @property
    def viewer(self) -> Viewer:
        return self.grant.viewer

    def state_after(self, saved: OnlineGame | None) -> dict[str, Any]:
        """Return the state of a game that has just been saved. If none was, the game is read again."""
        game = saved or load(pk=self.viewer.game.pk)[0]
        return state_of(self.viewer.of(game), with_recent=_wants_recent(self.request))


def _wants_recent(request: Request) -> bool:
    return request.GET.get("recent") == "true"


class StepSerializer(serializers.Serializer):
    step = serializers.IntegerField(min_value=0)


class MoveSerializer(StepSerializer):
    move = MoveField(help_text="One of `moves`.")


# One instance checks every move. Making a serializer copies its fields, which costs more than using it.
_MOVE = MoveSerializer()


class PlayView(_SeatView):
    @extend_schema(parameters=[_RECENT, _CHANGES], responses={200: PlaySerializer, 304: None})
    def get(self, request: Request) -> HttpResponse:
        """The game as this seat sees it. With `Accept: text/event-stream`, it is sent again at each change."""
        viewer = self.viewer.of(moves.note_arrival(self.viewer) or self.viewer.game)
        game = viewer.game
        with_recent = _wants_recent(request)
        is_watching = viewer.chair is None and viewer.sitter is None and with_recent
        watch = Watch(
            game,
            _RECHECK_SECONDS,
            shortcut=partial(watchers_update, game.pk, viewer.info.watch_key) if is_watching else None,
            find_changes=changes_between if request.GET.get("changes") == "true" else None,
        )

        def render() -> Response:
            return Response(state_of(viewer, with_recent=with_recent), headers={"Cache-Control": "no-store"})

        return live_json(request, watch, Revision.of(game), render)

    @extend_schema(parameters=[_RECENT], request=MoveSerializer, responses=PlayedSerializer)
    def post(self, request: Request) -> Response:
        """Make a move. The same step sent again plays nothing."""
        revision_before = Revision.of(self.viewer.game)
        saved = moves.make_move(self.viewer, **_MOVE.run_validation(request.data))
        if saved and (update := update_for_watchers(saved, self.viewer.info.watch_key)):
            announce(request, saved, revision_before, update)
        return Response({**self.state_after(saved), "played": saved is not None})


class ConnectedView(_SeatView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request) -> Response:
        """Say that you are still there. A move says so too, and either lasts for 40 seconds."""
        moves.say_connected(self.viewer)
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request) -> Response:
        """Say that you have closed the game."""
        moves.say_connected(self.viewer, is_connected=False)
        return Response(status=204)


class RejoinView(_SeatView):
    @extend_schema(parameters=[_RECENT], request=None, responses=PlaySerializer)
    def post(self, request: Request) -> Response:
        """Ask to be seated in the night's next game, if `may_rejoin` is true."""
        moves.rejoin_night(self.viewer)
        return Response(self.state_after(None))


class RecordView(_SeatView):
    @extend_schema(responses={200: OpenApiTypes.OBJECT, 409: OpenApiTypes.OBJECT})
    def get(self, request: Request) -> Response:
        """The game's record, once it is over. docs/records.md gives the format."""
        rate_limits.spend(rate_limits.HEAVY_PAGES, address_of(request))
        return Response(stored_online_game(self.viewer.game, self.viewer.info).record())


class AgainView(_SeatView):
    @extend_schema(request=None, responses=PlaySerializer)
    def post(self, request: Request) -> Response:
        """After a friendly, start another with the same seats. Everyone at the table is given its `next_key`."""
        if self.viewer.game.rematch_id is None:
            rate_limits.spend(rate_limits.FRIENDLIES, address_of(request))
        friendlies.play_again(self.viewer)
        return Response(self.state_after(None))


class StandInView(_SeatView):
    @extend_schema(parameters=[_RECENT], request=StepSerializer, responses=PlaySerializer)
    def post(self, request: Request) -> Response:
        """In a friendly, let a house bot play for the other person who is to move at this step."""
        return Response(
            self.state_after(moves.play_on_without(self.viewer, **read_body(request, StepSerializer)))
        )

    @extend_schema(parameters=[_RECENT], responses={200: PlaySerializer})
    def delete(self, request: Request) -> Response:
        """Take your seat back from the bot that is playing for you."""
        return Response(self.state_after(moves.take_seat_back(self.viewer)))


class TurningPointSerializer(serializers.Serializer):
    round = serializers.IntegerField()
    deal = serializers.IntegerField()
    move = serializers.IntegerField(help_text="How many moves of that deal came before it.")
    was_best = serializers.BooleanField()
    words = serializers.CharField()


class GameReviewSerializer(serializers.Serializer):
    ready = serializers.BooleanField()
    is_held_up = serializers.BooleanField(help_text="No worker is running, or it has failed at this.")
    points = TurningPointSerializer(many=True)


class ReviewView(_SeatView):
    @extend_schema(request=None, responses=GameReviewSerializer)
    def post(self, request: Request) -> Response:
        """The few choices of yours that mattered, once the game is over. Ask again until it is ready."""
        review = ask_for_review(self.viewer)
        is_being_made = not review.failures and heartbeats.workers_are_running()
        return Response(
            {
                "ready": review.done,
                "is_held_up": not review.done and not is_being_made,
                "points": points_in_words(review),
            }
        )

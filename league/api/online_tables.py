"""What organisers send and are sent about online tables."""

from typing import Any, get_args

from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.request import Request

from games.bots.house import HOUSE_BOTS
from league.api.common import VisibleId
from league.bots.models import Version
from league.competitions.limits import MOVE_SECONDS, PLANNED_GAMES
from league.competitions.models import Table
from league.competitions.nights.guests import possible_guests
from league.core.addresses import for_others
from league.keys.games import play_path
from league.online.organising import seat_links, sitters_links
from league.online.supervising import IfLast


class GoOnlineSerializer(serializers.Serializer):
    move_seconds = serializers.IntegerField(
        min_value=MOVE_SECONDS[0],
        max_value=MOVE_SECONDS[-1],
        allow_null=True,
        default=None,
        help_text="The time limit for a move. It applies from the first move, or the end of the grace period.",
    )


class NightOnlineSerializer(GoOnlineSerializer):
    planned_games = serializers.IntegerField(
        min_value=PLANNED_GAMES[0],
        max_value=PLANNED_GAMES[-1],
        allow_null=True,
        default=None,
        help_text="How many games the night has. With it, the site seats each after the first by itself.",
    )


class PauseSerializer(serializers.Serializer):
    paused = serializers.BooleanField(default=True, help_text="False resumes play.")


class SeatLinkSerializer(serializers.Serializer):
    seat = serializers.IntegerField()
    name = serializers.CharField()
    key = serializers.CharField(allow_null=True, help_text="Null for a bot.")
    url = serializers.CharField(allow_null=True)


class SitterLinkSerializer(serializers.Serializer):
    player = serializers.IntegerField()
    name = serializers.CharField()
    key = serializers.CharField()
    url = serializers.CharField()


class SeatLinksSerializer(serializers.Serializer):
    seats = SeatLinkSerializer(many=True)
    sitting_out = SitterLinkSerializer(
        many=True,
        help_text="At a night's table 1: links that watch it, and lead to these players' next game.",
    )


def links_of(request: Request, table: Table) -> dict[str, Any]:
    seats = [
        {
            "seat": link.number,
            "name": link.name,
            "key": link.key,
            "url": link.key and for_others(request, play_path(link.key)),
        }
        for link in seat_links(request.user, table)
    ]
    sitting_out = [
        {**sitter._asdict(), "url": for_others(request, play_path(sitter.key))}
        for sitter in sitters_links(request.user, table)
    ]
    return {"seats": seats, "sitting_out": sitting_out}


class _PossibleGuest(VisibleId):
    def get_queryset(self) -> QuerySet[Any]:
        request = self.context.get("request")
        return possible_guests(request.user) if request else Version.objects.none()


class GuestSerializer(serializers.Serializer):
    version = _PossibleGuest(queryset=Version.objects.all(), help_text="From /bots/.")


class ChairSerializer(serializers.Serializer):
    seat = serializers.IntegerField(source="number")


class StandInSerializer(ChairSerializer):
    bot = serializers.ChoiceField(list(HOUSE_BOTS), allow_null=True, help_text="Null hands the seat back.")
    if_last = serializers.ChoiceField(
        get_args(IfLast),
        required=False,
        help_text="The answer, if no other person holds a seat at the table.",
    )

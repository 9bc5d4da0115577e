"""Events: groups with their knock-out, and seasons in tiers."""

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.common import Serializer, ViewSet, VisibleId, id_filters, id_list
from league.api.competitions import CompetitionChangeSerializer
from league.clubs.models import Club
from league.competitions.limits import MAX_EVENT_NAME, MAX_GROUPS, MAX_MOVING, MAX_SEATS, MAX_TIERS
from league.competitions.models import Competition, Event
from league.competitions.setup import groups, tiers
from league.competitions.setup.creating import SEASON_SETTINGS
from league.competitions.setup.events import delete_event, update_event
from league.competitions.standings.tiers import members_of, moves_of, tiers_of
from league.core.errors import RefusedError


class EventSerializer(Serializer):
    competitions = serializers.SerializerMethodField(
        help_text="The tiers from the top, or the knock-out and then its groups."
    )

    class Meta:
        model = Event
        fields = ["id", "club", "kind", "name", "moving", "competitions"]
        read_only_fields = fields

    def get_competitions(self, event: Event) -> list[int]:
        return sorted(competition.pk for competition in event.competitions.all())


class EventChangeSerializer(Serializer):
    class Meta:
        model = Event
        fields = ["name", "moving"]


class NewTiersSerializer(CompetitionChangeSerializer):
    club = VisibleId(queryset=Club.objects.all())
    name = serializers.CharField(max_length=MAX_EVENT_NAME)
    tiers = serializers.IntegerField(min_value=2, max_value=MAX_TIERS)
    moving = serializers.IntegerField(min_value=1, max_value=MAX_MOVING, default=2)

    class Meta(CompetitionChangeSerializer.Meta):
        fields = ["club", "name", "tiers", "moving", "ranking", *SEASON_SETTINGS]


class NewGroupsSerializer(serializers.Serializer):
    knockout = VisibleId(
        queryset=Competition.objects.all(), help_text="It has its entries, and has not started."
    )
    groups = serializers.IntegerField(min_value=2, max_value=MAX_GROUPS)
    qualifiers = serializers.IntegerField(min_value=1, default=2, help_text="From each group.")
    table_size = serializers.IntegerField(
        min_value=2,
        max_value=MAX_SEATS,
        required=False,
        help_text="In the groups. By default, the knock-out's.",
    )


class TierSerializer(serializers.Serializer):
    competition = serializers.IntegerField()
    players = id_list()
    going_up = id_list(help_text="Players, if it finished now.")
    going_down = id_list()


class PlacePlayersSerializer(serializers.Serializer):
    competition = serializers.IntegerField(allow_null=True, help_text="A tier, or null for none.")
    players = id_list()


class FinishTiersSerializer(serializers.Serializer):
    next_name = serializers.CharField(
        max_length=MAX_EVENT_NAME, required=False, help_text="With it, the next seasons are opened."
    )


class EventViewSet(ViewSet):
    """Competitions that are run together: groups with their knock-out, or seasons in tiers."""

    queryset = Event.objects.prefetch_related("competitions")
    serializer_class = EventSerializer
    filterset_class = id_filters(club="club")

    @extend_schema(request=NewTiersSerializer, responses={201: EventSerializer})
    @action(detail=False, methods=["post"], url_path="tiers")
    def open_tiers(self, request: Request) -> Response:
        """Open seasons in tiers, and share the roster between them."""
        return self.fresh(tiers.open_tiers(self.actor, **self.read(NewTiersSerializer)), 201)

    @extend_schema(request=NewGroupsSerializer, responses={201: EventSerializer})
    @action(detail=False, methods=["post"])
    def groups(self, request: Request) -> Response:
        """Split a knock-out's entries into seeded groups that feed it."""
        return self.fresh(groups.split_into_groups(self.actor, **self.read(NewGroupsSerializer)), 201)

    @extend_schema(request=EventChangeSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Rename an event, or change how many move between its tiers."""
        event = self.get_object()
        return self.fresh(update_event(self.actor, event, **self.read(EventChangeSerializer, partial=True)))

    def destroy(self, request: Request, pk: str) -> Response:
        """Delete an event with its competitions, if it has no tables or is a finished knock-out's."""
        delete_event(self.actor, self.get_object())
        return Response(status=204)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def start(self, request: Request, pk: str) -> Response:
        """Start the groups. Once they have finished, start the knock-out as you would any bracket."""
        return self.act(groups.start_groups)

    @extend_schema(request=None, responses={204: None})
    @action(detail=True, methods=["post"])
    def undo(self, request: Request, pk: str) -> Response:
        """Give the knock-out its entries back, before any group has played."""
        groups.undo_groups(self.actor, self.get_object())
        return Response(status=204)

    @extend_schema(responses=TierSerializer(many=True), filters=False)
    @action(detail=True, pagination_class=None)
    def players(self, request: Request, pk: str) -> Response:
        """Who is in each tier, from the top, and who goes up and down."""
        event = self.get_object()
        if not event.has_tiers:
            raise RefusedError(_("%(event)s has no tiers.") % {"event": event})
        rows = []
        for tier in tiers_of(event):
            up, down = ([entry.player_id for entry in entries] for entries in moves_of(tier))
            rows.append(
                {"competition": tier.pk, "players": members_of(tier), "going_up": up, "going_down": down}
            )
        return Response(TierSerializer(rows, many=True).data)

    @extend_schema(request=PlacePlayersSerializer, responses=EventSerializer)
    @players.mapping.post
    def place_players(self, request: Request, pk: str) -> Response:
        """Move players who have not yet played to a tier."""
        event = self.get_object()
        body = self.read(PlacePlayersSerializer)
        tiers.place_players(self.actor, event, dict.fromkeys(body["players"], body["competition"]))
        return self.fresh(event)

    @extend_schema(request=FinishTiersSerializer)
    @action(detail=True, methods=["post"])
    def finish(self, request: Request, pk: str) -> Response:
        """Finish every tier. The reply is the next seasons' event if there is one, and otherwise this one."""
        event = self.get_object()
        return self.fresh(tiers.finish_tiers(self.actor, event, **self.read(FinishTiersSerializer)) or event)

"""Players and their histories."""

from typing import Any, get_args

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.common import Serializer, ViewSet, VisibleId, id_filters
from league.api.tables import SeatSerializer
from league.clubs import services
from league.clubs.access import organised
from league.clubs.models import Player
from league.competitions.from_players.links import replace_link
from league.competitions.models import Seat
from league.competitions.standings.careers import career_of
from league.competitions.standings.histories import entries_of, history
from league.core.addresses import for_others
from league.identities import erasing, merging


class PlayerSerializer(Serializer):
    """For anyone but the club's organisers, `name` is the public name, and the other names and `email` are empty."""

    class Meta:
        model = Player
        fields = [
            "id",
            "club",
            "name",
            "first_name",
            "family_name",
            "public_name",
            "alias",
            "email",
            "division",
            "house",
            "is_active",
            "is_erased",
            "visiting_from",
        ]
        read_only_fields = ["division", "house", "is_active"]

    def to_representation(self, instance: Player) -> dict[str, Any]:
        # The context is shared by a whole list, so the caller's clubs are read once.
        if "organised" not in self.context:
            self.context["organised"] = set(
                organised(self.context["request"].user).values_list("pk", flat=True)
            )
        shown = super().to_representation(instance) | {
            "name": instance.shown_name,
            "public_name": str(instance),
        }
        if instance.club_id not in self.context["organised"]:
            shown |= {
                "name": str(instance),
                "first_name": "",
                "family_name": "",
                "alias": "",
                "email": "",
            }
        return shown


class LeftoverSerializer(serializers.Serializer):
    where = serializers.CharField(source="place.label")
    text = serializers.CharField()


class ErasedPlayerSerializer(PlayerSerializer):
    leftovers = LeftoverSerializer(
        many=True, help_text="Text that still has a part of the name, to be checked."
    )

    class Meta(PlayerSerializer.Meta):
        fields = [*PlayerSerializer.Meta.fields, "leftovers"]


class PlayerChangeSerializer(Serializer):
    class Meta:
        model = Player
        fields = ["name", "first_name", "family_name", "alias", "email", "is_active"]


class MergeSerializer(serializers.Serializer):
    duplicate = VisibleId(queryset=Player.objects.all())
    wishes = serializers.ChoiceField(
        get_args(merging.WhoseWishes),
        required=False,
        help_text="Whose seating wishes stand, if they contradict.",
    )


class PlayerLinkSerializer(serializers.Serializer):
    key = serializers.CharField(help_text="For /me/.")
    url = serializers.CharField()


class HistorySerializer(Serializer):
    competition = serializers.IntegerField(source="table.sitting.competition_id")
    night = serializers.IntegerField(source="table.sitting.night_id", allow_null=True)
    date = serializers.DateField(source="table.sitting.night.date", allow_null=True)
    seat = serializers.IntegerField(source="number")
    league_points = serializers.FloatField()
    seats = SeatSerializer(source="table.seats", many=True)

    class Meta:
        model = Seat
        fields = [
            "competition",
            "night",
            "date",
            "table",
            "seat",
            "points",
            "place",
            "league_points",
            "outcome",
            "seats",
        ]


class HeadToHeadSerializer(serializers.Serializer):
    player = serializers.IntegerField(source="opponent.pk")
    name = serializers.CharField(source="opponent")
    ahead = serializers.IntegerField()
    level = serializers.IntegerField()
    behind = serializers.IntegerField()


class PlayerViewSet(ViewSet):
    """The people on clubs' rosters, in the order of their public names."""

    queryset = Player.objects.all()
    serializer_class = PlayerSerializer
    filterset_class = id_filters(club="club")

    def create(self, request: Request) -> Response:
        """Add a player to a roster."""
        body = self.read(PlayerSerializer)
        player = Player(club=body.pop("club"))
        services.edit_in_memory(player, **body)
        services.save_new_players(self.actor, player.club, [player])
        return self.fresh(player, 201)

    @extend_schema(request=PlayerChangeSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Rename a player, give them an alias, or say whether they still play."""
        player = self.get_object()
        changes = self.read(PlayerChangeSerializer, partial=True)
        return self.fresh(services.update_player(self.actor, player, **changes))

    def destroy(self, request: Request, pk: str) -> Response:
        """Remove a player who has never been seated."""
        erasing.remove_player(self.actor, self.get_object())
        return Response(status=204)

    @extend_schema(request=MergeSerializer)
    @action(detail=True, methods=["post"])
    def merge(self, request: Request, pk: str) -> Response:
        """Give a duplicate's history to this player, and remove the duplicate."""
        return self.act(merging.merge_players, MergeSerializer)

    @extend_schema(request=None, responses=ErasedPlayerSerializer)
    @action(detail=True, methods=["post"])
    def erase(self, request: Request, pk: str) -> Response:
        """Remove a player's identity everywhere, and keep everyone's results as they were."""
        player = self.get_object()
        leftovers = erasing.erase_player(self.actor, player).leftovers
        response = self.fresh(player)
        response.data["leftovers"] = LeftoverSerializer(leftovers, many=True).data
        return response

    @extend_schema(request=None, responses=PlayerLinkSerializer)
    @action(detail=True, methods=["post"])
    def link(self, request: Request, pk: str) -> Response:
        """Make the player's own link, in place of any that they had."""
        link = replace_link(self.actor, self.get_object())
        return Response({"key": link.key, "url": for_others(request, link.get_absolute_url())})

    @extend_schema(responses=HistorySerializer(many=True), filters=False)
    @action(detail=True)
    def history(self, request: Request, pk: str) -> Response:
        """Every game that the player has sat at, latest first."""
        return self.page(history(self.get_object()), HistorySerializer)

    @extend_schema(responses=HeadToHeadSerializer(many=True), filters=False)
    @action(detail=True, url_path="head-to-head")
    def head_to_head(self, request: Request, pk: str) -> Response:
        """How the player has placed against each opponent."""
        player = self.get_object()
        career = career_of(player, entries_of(player))
        return self.page(career.head_to_head(), HeadToHeadSerializer)

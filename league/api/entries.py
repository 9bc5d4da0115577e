"""Entries, the entrants behind bots, and seating wishes."""

from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.common import Serializer, ViewSet, VisibleId, id_filters, round_number
from league.bots.models import Version
from league.clubs.access import organised
from league.clubs.models import Player
from league.competitions.brackets.entrants import remove_entrant
from league.competitions.brackets.entries import enter_bots, enter_players, withdraw_entry
from league.competitions.models import Competition, Entrant, Entry, Wish
from league.competitions.setup import wishes, withdrawals
from league.core.errors import RefusedError


class EntrySerializer(Serializer):
    name = serializers.CharField(read_only=True)

    class Meta:
        model = Entry
        fields = [
            "id",
            "competition",
            "name",
            "player",
            "partner",
            "version",
            "seeding",
            "has_withdrawn",
            "is_guest",
        ]
        read_only_fields = fields


class _EnterableVersion(VisibleId):
    def get_queryset(self) -> QuerySet[Any]:
        request = self.context.get("request")
        caller = request.user.pk if request else None
        return Version.objects.filter(Q(bot__owner=None) | Q(bot__owner=caller))


class NewEntrySerializer(serializers.Serializer):
    competition = VisibleId(queryset=Competition.objects.all())
    version = _EnterableVersion(queryset=Version.objects.all(), required=False, help_text="From /bots/.")
    player = VisibleId(queryset=Player.objects.all(), required=False)
    partner = VisibleId(queryset=Player.objects.all(), required=False, help_text="In a team game.")


class DropOutSerializer(serializers.Serializer):
    after_round = round_number(least=0, required=False, help_text="Their last, if their table is on paper.")
    player = serializers.IntegerField(
        required=False,
        help_text="The entry's player. With it, a retry cannot withdraw the reserve who took over.",
    )


class EntrantSerializer(Serializer):
    username = serializers.CharField(source="user.username")
    versions = serializers.SerializerMethodField(
        help_text="Those entered. /versions/ says whether each works."
    )

    class Meta:
        model = Entrant
        fields = ["id", "competition", "username", "versions"]

    def get_versions(self, entrant: Entrant) -> list[int]:
        entered = (entry.version for entry in entrant.competition.entries.all())
        return [version.pk for version in entered if version and version.bot.owner_id == entrant.user_id]


class WishSerializer(Serializer):
    class Meta:
        model = Wish
        fields = ["id", "competition", "kind", "player", "other", "table", "group"]
        read_only_fields = ["group"]


class GroupWishSerializer(serializers.Serializer):
    competition = VisibleId(queryset=Competition.objects.all())
    kind = serializers.ChoiceField(Wish.Kind.choices, help_text="`together` or `apart`.")
    players = serializers.ListField(
        child=VisibleId(queryset=Player.objects.all()), max_length=wishes.MAX_GROUP
    )


class EntryViewSet(ViewSet):
    """What competitions rank. A player enters a season by being seated at one of its nights."""

    queryset = Entry.objects.with_names()
    serializer_class = EntrySerializer
    filterset_class = id_filters(competition="competition")

    @extend_schema(request=NewEntrySerializer)
    def create(self, request: Request) -> Response:
        """Enter a bot's version, a player or a pair in a bracket."""
        body = self.read(NewEntrySerializer)
        if ("version" in body) == ("player" in body):
            raise RefusedError(_("Give either a `version` or a `player`."))
        if "version" in body:
            [entry] = enter_bots(self.actor, body["competition"], [body["version"]])
        else:
            players = [body[name] for name in ("player", "partner") if name in body]
            if len(players) > 1 and not body["competition"].rules.teams:
                raise RefusedError(_("Only a team game takes a `partner`."))
            [entry] = enter_players(self.actor, body["competition"], players)
        return self.fresh(entry, 201)

    def destroy(self, request: Request, pk: str) -> Response:
        """Withdraw an entry before the start, or from a ladder at any time."""
        withdraw_entry(self.actor, self.get_object())
        return Response(status=204)

    @extend_schema(request=DropOutSerializer)
    @action(detail=True, methods=["post"], url_path="drop-out")
    def drop_out(self, request: Request, pk: str) -> Response:
        """Withdraw after the start. A final's qualifier who has not played gives the entry to the next reserve."""
        return self.act(withdrawals.drop_out, DropOutSerializer)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def reinstate(self, request: Request, pk: str) -> Response:
        """Take back a withdrawal. In a bracket, only until a later sitting has been played."""
        return self.act(withdrawals.reinstate)


class _ForOrganisers(ViewSet):
    queryset: QuerySet[Any]
    permission_classes = [IsAuthenticated]
    filterset_class = id_filters(competition="competition")

    def get_queryset(self) -> QuerySet[Any]:
        return self.queryset.filter(competition__club__in=organised(self.actor))


class EntrantViewSet(_ForOrganisers):
    """Who has joined the competitions that you organise."""

    queryset = Entrant.objects.select_related("user").prefetch_related("competition__entries__version__bot")
    serializer_class = EntrantSerializer

    def destroy(self, request: Request, pk: str) -> Response:
        """Remove an entrant and their entries, before the start."""
        remove_entrant(self.actor, self.get_object())
        return Response(status=204)


class WishViewSet(_ForOrganisers):
    """Wishes for the seating, in the competitions that you organise."""

    queryset = Wish.objects.all()
    serializer_class = WishSerializer

    def create(self, request: Request) -> Response:
        """Add a wish. One that contradicts the others is refused."""
        return self.fresh(wishes.add_wish(self.actor, **self.read(WishSerializer)), 201)

    @extend_schema(request=GroupWishSerializer, responses={201: WishSerializer})
    @action(detail=False, methods=["post"])
    def group(self, request: Request) -> Response:
        """Keep a family or other group together or apart. It makes a wish for each two, and answers the first."""
        return self.fresh(wishes.add_group_wish(self.actor, **self.read(GroupWishSerializer)), 201)

    def destroy(self, request: Request, pk: str) -> Response:
        """Remove a wish, and any others of its group."""
        wishes.remove_wish(self.actor, self.get_object())
        return Response(status=204)

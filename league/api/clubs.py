"""Clubs, their rosters, links and organisers."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponseBase
from django.urls import reverse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.common import Serializer, ViewSet, id_filters, in_path
from league.api.reports import HeldUpSerializer
from league.api.rosters import ImportSerializer, RosterSerializer, import_body
from league.clubs import rate_limits, services, sharing
from league.clubs.access import may_see_venue, organised, require_organiser, share_keys
from league.clubs.models import AuditEntry, Club, Organiser, TableCard
from league.competitions.from_players.fixtures import held_up
from league.competitions.scoring import links
from league.competitions.scoring.links import revoke_all_links
from league.competitions.standings import honours
from league.competitions.standings.honours import Honour
from league.core.addresses import address_of, for_others
from league.exports.club_data import club_data_response
from league.identities.leaving import delete_club
from league.keys.tables import card_path


class HonourSerializer(serializers.Serializer):
    title = serializers.CharField()
    kind = serializers.CharField(source="title.kind", help_text="The title as a code, such as `best_night`.")
    figure = serializers.CharField(allow_blank=True, help_text="Such as “7 rounds”.")
    names = serializers.ListField(
        source="holders", child=serializers.CharField(), help_text="Those who share it."
    )
    players = serializers.SerializerMethodField()

    def get_players(self, honour: Honour) -> list[int]:
        return [player.pk for player in honour.players]


class ClubSerializer(Serializer):
    """`venue` and `notice` are empty unless you organise the club, give its `key`, or it has made them public."""

    class Meta:
        model = Club
        fields = [
            "id",
            "name",
            "language",
            "time_zone",
            "visibility",
            "full_names",
            "name_order",
            "two_family_names",
            *services.PLAYERS_RIGHTS,
            "is_demo",
            "description",
            "venue",
            "notice",
            "venue_is_public",
        ]
        extra_kwargs = {
            "name_order": {"allow_blank": False},
            "language": {
                "help_text": "For the big screen, paper and published pages. By default it is English."
            },
        }

    def to_representation(self, instance: Club) -> dict[str, Any]:
        shown = super().to_representation(instance)
        request = self.context["request"]
        if (instance.venue or instance.notice) and not may_see_venue(
            request.user, instance, share_keys(request)
        ):
            shown |= {"venue": "", "notice": ""}
        return shown


class CardSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    url = serializers.SerializerMethodField()

    def get_url(self, card: TableCard) -> str:
        return for_others(self.context["request"], card_path(card))


class NewCardsSerializer(serializers.Serializer):
    count = serializers.IntegerField(help_text="Tables 1 to this get a card. Those that have one keep it.")


class LinkSerializer(serializers.Serializer):
    url = serializers.CharField()
    key = serializers.CharField(help_text="The secret part of the address.")


class KeySerializer(serializers.Serializer):
    key = serializers.SlugField(max_length=100)


class DeleteClubSerializer(serializers.Serializer):
    name = serializers.CharField(help_text="The club's name, so that no slip can delete it.")


class AuditSerializer(Serializer):
    actor = serializers.StringRelatedField(allow_null=True)  # type: ignore[var-annotated]

    class Meta:
        model = AuditEntry
        fields = ["at", "actor", "action", "details"]


class OrganiserSerializer(Serializer):
    username = serializers.CharField(source="user.username")

    class Meta:
        model = Organiser
        fields = ["id", "club", "username", "is_owner"]


class ClubViewSet(ViewSet):
    """Listed clubs, those that you organise, and an unlisted one whose `key` you give."""

    queryset = Club.objects.all()
    serializer_class = ClubSerializer

    def create(self, request: Request) -> Response:
        """Make a club, with you as its owner."""
        return self.fresh(services.create_club(self.actor, **self.read(ClubSerializer)), 201)

    def partial_update(self, request: Request, pk: str) -> Response:
        """Change a club's settings."""
        club = self.get_object()
        changes = self.read(ClubSerializer, partial=True)
        return self.fresh(services.update_club(self.actor, club, **changes))

    @extend_schema(request=RosterSerializer, responses=ImportSerializer)
    @action(detail=True, methods=["post"])
    def roster(self, request: Request, pk: str) -> Response:
        """Import a roster: all of it, or none. Those who are already here are not added again."""
        rate_limits.spend(rate_limits.UPLOADS, self.actor.pk)
        club = self.get_object()
        require_organiser(self.actor, club)
        return Response(import_body(self.actor, club, self.read(RosterSerializer)))

    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    @action(detail=True)
    def download(self, request: Request, pk: str) -> HttpResponseBase:
        """All of the club's data, as a zip of CSV files. For its owner."""
        rate_limits.spend(rate_limits.HEAVY_PAGES, address_of(request))
        return club_data_response(self.actor, self.get_object())

    @extend_schema(request=DeleteClubSerializer, responses={204: None})
    @action(detail=True, methods=["post"], url_path="delete", url_name="delete")
    def delete_for_good(self, request: Request, pk: str) -> Response:
        """Delete the club, with its players and all its results."""
        delete_club(self.actor, self.get_object(), **self.read(DeleteClubSerializer))
        return Response(status=204)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="replace-codes")
    def replace_codes(self, request: Request, pk: str) -> Response:
        """Revoke the link and the card of every table, and give each a new one."""
        return self.act(revoke_all_links)

    @extend_schema(request=NewCardsSerializer, responses=CardSerializer(many=True))
    @action(detail=True, methods=["get", "post"], pagination_class=None)
    def cards(self, request: Request, pk: str) -> Response:
        """The club's table cards, each of which opens whichever game is at its table. A POST makes more."""
        club = self.get_object()
        require_organiser(self.actor, club)
        if request.method == "POST":
            links.make_cards(self.actor, club, **self.read(NewCardsSerializer))
        return Response(CardSerializer(club.table_cards.all(), many=True, context={"request": request}).data)

    @extend_schema(parameters=in_path("number"), request=None, responses=CardSerializer)
    @action(detail=True, methods=["post"], url_path="cards/(?P<number>[0-9]{1,4})/revoke")
    def revoke_card(self, request: Request, pk: str, number: str) -> Response:
        """End all the access that a card gave, and give its table a new one."""
        club = self.get_object()
        links.revoke_card(self.actor, club, int(number))
        return Response(
            CardSerializer(club.table_cards.get(number=number), context={"request": request}).data
        )

    @extend_schema(responses=HeldUpSerializer)
    @action(detail=True)
    def reports(self, request: Request, pk: str) -> Response:
        """The results that are disputed, unconfirmed or overdue, in brackets that are played at home."""
        club = self.get_object()
        require_organiser(self.actor, club)
        return Response(HeldUpSerializer(held_up(club)).data)

    @extend_schema(responses=HonourSerializer(many=True))
    @action(detail=True, pagination_class=None)
    def records(self, request: Request, pk: str) -> Response:
        """The club's all-time records."""
        return Response(HonourSerializer(honours.records(self.get_object()), many=True).data)

    @extend_schema(request=None, responses=LinkSerializer)
    @action(detail=True, methods=["get", "post"])
    def link(self, request: Request, pk: str) -> Response:
        """The link that follows the club. A POST revokes it and makes another."""
        club = self.get_object()
        require_organiser(self.actor, club)
        if request.method == "POST":
            sharing.replace_share_key(self.actor, club)
        url = for_others(request, reverse("read_by_link", args=[club.share_key]))
        return Response({"url": url, "key": club.share_key})

    @extend_schema(request=None, responses={201: LinkSerializer})
    @action(detail=True, methods=["post"])
    def invitations(self, request: Request, pk: str) -> Response:
        """Make a link that lets one person become a deputy."""
        secret = sharing.invite_deputy(self.actor, self.get_object())
        url = for_others(request, reverse("invitation", args=[secret]))
        return Response({"url": url, "key": secret}, 201)

    @extend_schema(responses={204: None})
    @invitations.mapping.delete
    def cancel_invitations(self, request: Request, pk: str) -> Response:
        """Cancel every unused invitation."""
        sharing.cancel_invitations(self.actor, self.get_object())
        return Response(status=204)

    @extend_schema(request=KeySerializer)
    @action(detail=False, methods=["post"])
    def accept(self, request: Request) -> Response:
        """Accept an invitation to be a deputy."""
        return self.fresh(sharing.accept_invitation(self.actor, self.read(KeySerializer)["key"]))

    @extend_schema(responses=AuditSerializer(many=True))
    @action(detail=True)
    def audit(self, request: Request, pk: str) -> Response:
        """The audit trail, latest first. For organisers."""
        club = self.get_object()
        require_organiser(self.actor, club)
        return self.page(club.audit_entries.select_related("actor").order_by("-pk"), AuditSerializer)


class OrganiserViewSet(ViewSet):
    """The owners and deputies of the clubs that you organise."""

    queryset = Organiser.objects.select_related("user")
    serializer_class = OrganiserSerializer
    permission_classes = [IsAuthenticated]
    filterset_class = id_filters(club="club")

    def get_queryset(self) -> QuerySet[Organiser]:
        return self.queryset.filter(club__in=organised(self.actor))

    def destroy(self, request: Request, pk: str) -> Response:
        """Remove a deputy. A deputy can remove only themselves."""
        organiser = self.get_object()
        if organiser.user == self.actor:
            sharing.leave_club(self.actor, organiser.club)
        else:
            sharing.remove_deputy(self.actor, organiser)
        return Response(status=204)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="make-owner")
    def make_owner(self, request: Request, pk: str) -> Response:
        """Hand the club over to this deputy. You become a deputy."""
        return self.act(sharing.hand_over)

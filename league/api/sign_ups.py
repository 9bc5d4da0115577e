"""Sign-up links, the requests that come by them, and sending one."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.common import KeyView, Serializer, ViewSet, VisibleId, id_filters, read_body
from league.clubs import rate_limits
from league.clubs.access import organised
from league.clubs.importing import Likeness
from league.clubs.names import MAX_NAME
from league.competitions.from_players import sign_ups
from league.competitions.models import Competition, SignUpLink
from league.core.addresses import address_of, for_others
from league.keys.grants import SignUpGrant


class SignUpLinkSerializer(Serializer):
    competition = VisibleId(
        queryset=Competition.objects.all(),
        required=False,
        allow_null=True,
        help_text="Without it, the club's own.",
    )
    key = serializers.CharField(read_only=True)
    url = serializers.SerializerMethodField()

    class Meta:
        model = SignUpLink
        fields = ["id", "club", "competition", "limit", "is_open", "key", "url"]
        read_only_fields = ["is_open"]
        # Asking again for a link that exists opens it again.
        validators: list[Any] = []
        extra_kwargs: dict[str, Any] = {"club": {"validators": []}}

    def get_url(self, link: SignUpLink) -> str:
        return for_others(self.context["request"], link.get_absolute_url())


class SignUpLinkChangeSerializer(Serializer):
    class Meta:
        model = SignUpLink
        fields = ["limit", "is_open"]


class PendingSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="request.pk")
    name = serializers.CharField(source="match.person.name")
    email = serializers.CharField(source="request.email")
    has_a_place = serializers.BooleanField(help_text="Otherwise it is on the waiting list.")
    likeness = serializers.ChoiceField([likeness.value for likeness in Likeness], source="match.likeness")
    player = serializers.IntegerField(
        source="match.player.pk", allow_null=True, help_text="Whom it looks like."
    )


class RequestSerializer(serializers.Serializer):
    request = serializers.IntegerField(min_value=1, max_value=2**53, help_text="Its id.")


class AcceptSerializer(RequestSerializer):
    player = serializers.CharField(
        required=False, help_text="If a 409 asks who it is: a player's id, or `new`."
    )
    over_limit = serializers.ChoiceField(["accept"], required=False)


class AcceptedSerializer(serializers.Serializer):
    player = serializers.IntegerField()


class SignUpLinkViewSet(ViewSet):
    """The links with which people ask to join the clubs that you organise, or their competitions."""

    queryset = SignUpLink.objects.all()
    serializer_class = SignUpLinkSerializer
    permission_classes = [IsAuthenticated]
    filterset_class = id_filters(club="club", competition="competition")

    def get_queryset(self) -> QuerySet[Any]:
        return self.queryset.filter(club__in=organised(self.actor))

    def create(self, request: Request) -> Response:
        """Make the link for a club or a competition."""
        return self.fresh(sign_ups.open_sign_ups(self.actor, **self.read(SignUpLinkSerializer)), 201)

    @extend_schema(request=SignUpLinkChangeSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Change the limit, or close or open the link."""
        link = self.get_object()
        return self.fresh(
            sign_ups.update_link(self.actor, link, **self.read(SignUpLinkChangeSerializer, partial=True))
        )

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def replace(self, request: Request, pk: str) -> Response:
        """Give it a new key. The old one stops working."""
        return self.act(sign_ups.replace_link)

    @extend_schema(responses=PendingSerializer(many=True), filters=False)
    @action(detail=True)
    def requests(self, request: Request, pk: str) -> Response:
        """Those that await an answer, in the order in which they came."""
        return self.page(sign_ups.pending(self.actor, self.get_object()), PendingSerializer)

    @extend_schema(request=AcceptSerializer, responses=AcceptedSerializer)
    @action(detail=True, methods=["post"])
    def accept(self, request: Request, pk: str) -> Response:
        """Put someone on the roster, and in the link's competition."""
        requests = self.get_object().sign_ups
        body = self.read(AcceptSerializer)
        player = sign_ups.accept(self.actor, get_object_or_404(requests, pk=body.pop("request")), **body)
        return Response({"player": player.pk})

    @extend_schema(request=RequestSerializer, responses={204: None})
    @action(detail=True, methods=["post"])
    def decline(self, request: Request, pk: str) -> Response:
        """Delete a request."""
        requests = self.get_object().sign_ups
        sign_ups.decline(self.actor, get_object_or_404(requests, pk=self.read(RequestSerializer)["request"]))
        return Response(status=204)


class NewSignUpSerializer(serializers.Serializer):
    first_name = serializers.CharField(max_length=MAX_NAME)
    family_name = serializers.CharField(max_length=MAX_NAME, allow_blank=True, required=False)
    email = serializers.EmailField(max_length=254, allow_blank=True, required=False)


class SignedUpSerializer(serializers.Serializer):
    is_on_waiting_list = serializers.BooleanField()


class SignUpView(KeyView[SignUpGrant]):
    grant_class = SignUpGrant

    @extend_schema(request=NewSignUpSerializer, responses={202: SignedUpSerializer})
    def post(self, request: Request) -> Response:
        """Ask to join. Only organisers see the request, until one of them accepts it."""
        rate_limits.spend(rate_limits.SIGN_UPS, address_of(request))
        is_waiting = sign_ups.sign_up(self.grant.link, **read_body(request, NewSignUpSerializer))
        return Response({"is_on_waiting_list": is_waiting}, 202)

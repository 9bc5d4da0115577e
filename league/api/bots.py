"""Bots, their versions and the leaderboard."""

from typing import Any

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from games.bots import faults
from games.bots.languages import Language
from league.api.common import ViewSet, id_filters, in_path
from league.arena import results
from league.bots import services
from league.bots.models import Bot, Trial, Version
from league.clubs import rate_limits
from league.competitions.standings.ratings import ratings
from league.core.saving import max_length


class NewVersionSerializer(serializers.Serializer):
    source = serializers.CharField(  # type: ignore[assignment]
        required=False, trim_whitespace=False, help_text="Python or JavaScript that defines choose(view)."
    )
    language = serializers.ChoiceField(
        [language.value for language in Language],
        required=False,
        help_text="By default javascript if a line begins `function choose`, and otherwise python.",
    )
    url = serializers.CharField(required=False, help_text="For a remote bot, in place of `source`.")


class NewBotSerializer(NewVersionSerializer):
    name = serializers.CharField(max_length=max_length(Bot, "name"))
    about = serializers.CharField(max_length=max_length(Bot, "about"), required=False, allow_blank=True)


class BotSerializer(serializers.ModelSerializer):
    secret = serializers.SerializerMethodField(
        help_text="Signs the requests to a remote bot. Null for a house bot."
    )

    class Meta:
        model = Bot
        fields = ["id", "name", "about", "versions", "secret"]

    def to_representation(self, bot: Bot) -> dict[str, Any]:
        return super().to_representation(bot) | {"about": bot.description}

    def get_secret(self, bot: Bot) -> str | None:
        return None if bot.is_house else bot.secret


class _FaultMessageField(serializers.CharField):
    def to_representation(self, value: Any) -> str:
        return faults.in_words(value)


class FaultSerializer(serializers.Serializer):
    message = _FaultMessageField()
    line = serializers.IntegerField(allow_null=True)
    view = serializers.DictField(allow_null=True)


class LogSerializer(serializers.Serializer):
    faults = FaultSerializer(many=True)
    output = serializers.CharField(allow_blank=True)


class TrialSerializer(serializers.ModelSerializer):
    faults = FaultSerializer(many=True)

    class Meta:
        model = Trial
        fields = ["done", "games", "share", "faults", "output", "fuel", "failures"]


class VersionSerializer(serializers.ModelSerializer):
    kind = serializers.CharField(help_text="python, javascript or remote.")
    status = serializers.CharField(help_text="testing, working or faulty, at the tables of its contests.")
    trial = TrialSerializer()

    class Meta:
        model = Version
        fields = ["id", "bot", "number", "kind", "status", "source", "url", "created_at", "trial"]


class RatingSerializer(serializers.Serializer):
    version = serializers.IntegerField()
    name = serializers.SerializerMethodField()
    rating = serializers.FloatField(help_text="How often it finishes ahead of `counter`, out of 100.")
    skill = serializers.FloatField(help_text="The same as `rating`.")
    uncertainty = serializers.FloatField(help_text="One standard error of the rating.")
    series = serializers.IntegerField()

    def get_name(self, row: Any) -> str:
        return str(self.context["versions"][row.version])


class BotViewSet(ViewSet):
    """The house bots, and your own."""

    queryset = Bot.objects.prefetch_related("versions")
    serializer_class = BotSerializer

    def get_queryset(self) -> QuerySet[Bot]:
        return self.queryset.filter(Q(owner=None) | Q(owner=self.actor.pk))

    @extend_schema(request=NewBotSerializer)
    def create(self, request: Request) -> Response:
        """Register a bot with its first version, which plays a trial at once."""
        rate_limits.spend(rate_limits.UPLOADS, self.actor.pk)
        version = services.create_bot(self.actor, **self.read(NewBotSerializer))
        return self.fresh(version.bot, 201)

    def destroy(self, request: Request, pk: str) -> Response:
        """Delete a bot that is entered in no competition."""
        services.delete_bot(self.actor, self.get_object())
        return Response(status=204)

    @extend_schema(request=NewVersionSerializer, responses={201: VersionSerializer})
    @action(detail=True, methods=["post"])
    def versions(self, request: Request, pk: str) -> Response:
        """Add a version, which plays a trial at once."""
        rate_limits.spend(rate_limits.UPLOADS, self.actor.pk)
        version = services.add_version(self.actor, self.get_object(), **self.read(NewVersionSerializer))
        return Response(VersionSerializer(version).data, 201)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def secret(self, request: Request, pk: str) -> Response:
        """Replace the secret."""
        return self.act(services.replace_secret)

    @extend_schema(responses=RatingSerializer(many=True))
    @action(detail=False)
    def leaderboard(self, request: Request) -> Response:
        """The versions that have played in listed clubs, best first. The order allows for doubt, as a ladder's does."""
        rows: Any = ratings()
        page = self.paginate_queryset(rows) or []
        versions = Version.objects.select_related("bot").defer("source").in_bulk(row.version for row in page)
        # A version can have been deleted since a worker made the list.
        page = [row for row in page if row.version in versions]
        return self.get_paginated_response(
            RatingSerializer(page, many=True, context={"versions": versions}).data
        )


class VersionViewSet(ViewSet):
    """Your versions, and those entered in competitions that you organise."""

    queryset = Version.objects.all()
    serializer_class = VersionSerializer
    permission_classes = [IsAuthenticated]
    filterset_class = id_filters(bot="bot")

    def get_queryset(self) -> QuerySet[Version]:
        return services.readable_versions(self.actor)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def trial(self, request: Request, pk: str) -> Response:
        """Have a remote version play its trial again."""
        rate_limits.spend(rate_limits.UPLOADS, self.actor.pk)
        return self.act(services.repeat_trial)

    @extend_schema(responses=LogSerializer, parameters=in_path("table"))
    @action(detail=True, url_path="logs/(?P<table>[0-9]{1,15})")
    def log(self, request: Request, pk: str, table: str) -> Response:
        """The version's faults and printed output at a table, once its series has ended."""
        seat = get_object_or_404(
            results.seats_with_logs(self.actor), entry__version=self.get_object(), table=table
        )
        return Response(LogSerializer(results.log_of(seat)).data)

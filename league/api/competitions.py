"""Competitions, their standings and their exports."""

from typing import Any

from django.db import transaction
from django.http import Http404, HttpResponseBase
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from games.rules import PRESETS
from league.api.clubs import HonourSerializer
from league.api.common import OptionsSerializer, Serializer, VisibleId, id_filters, id_list
from league.api.feeds import FeedActions, FeedSerializer, pop_feeds, shorthand_for
from league.api.past_results import ImportedResultsSerializer, ResultsSheetSerializer, import_sheet
from league.clubs import rate_limits
from league.clubs.access import require_organiser
from league.competitions.brackets.entrants import MAX_TYPED_CODE, join, open_registration
from league.competitions.brackets.finals import marked_absent, set_absent
from league.competitions.brackets.seeding import order_entries
from league.competitions.brackets.starting import start_bracket
from league.competitions.limits import MAX_ENTRIES, MAX_FEEDS
from league.competitions.models import Competition
from league.competitions.ranking.houses import house_standings
from league.competitions.ranking.rows import Standing
from league.competitions.setup.creating import create_competition
from league.competitions.setup.feeds import set_feeds
from league.competitions.setup.finishing import delete_competition, finish, reopen_season
from league.competitions.setup.settings import update_competition
from league.competitions.standings.competitions import how_it_ranks, standings
from league.competitions.standings.honours import division_standings, divisions_of, honours_of
from league.competitions.standings.tiers import moves_of
from league.core.addresses import address_of
from league.core.languages import ENGLISH
from league.exports.files import EXPORT_NAMES, export_response
from league.exports.spreadsheets import FILE_TYPES
from league.planning.ranking import TIE_BREAKS

_EXPORT_TYPES = ["text/html", *(each.media_type.split(";")[0] for each in FILE_TYPES.values())]


class CompetitionChangeSerializer(Serializer):
    preset = serializers.ChoiceField(
        list(PRESETS),
        required=False,
        help_text="By default, tournament for people and classic for bots.",
    )
    options = OptionsSerializer(required=False)
    tie_breaks = serializers.ListField(
        child=serializers.ChoiceField(TIE_BREAKS), max_length=len(TIE_BREAKS), required=False
    )

    feeds = FeedSerializer(
        many=True,
        required=False,
        max_length=MAX_FEEDS,  # type: ignore[call-arg]
        help_text="The ranges of ranks in other competitions from which it takes its field.",
    )
    qualifiers = serializers.IntegerField(
        min_value=2,
        max_value=MAX_ENTRIES,
        required=False,
        help_text="The `to_rank` of a final that `follows` one competition.",
    )

    class Meta:
        model = Competition
        fields = [
            "name",
            "preset",
            "options",
            "table_size",
            "ranking",
            "best_nights",
            "min_nights",
            "tie_breaks",
            "house_ranking",
            "max_tables",
            "advancing",
            "third_place",
            "plate",
            "planned_sittings",
            "first_due",
            "days_a_stage",
            "seeding",
            "seeded_from",
            "feeds",
            "qualifiers",
            "series_games",
            "early_stop",
            "entries_per_owner",
            "registration_closes",
            "starts_at",
            "closes_at",
            "daily_games",
        ]
        extra_kwargs = {"table_size": {"required": False}}


class CompetitionSerializer(CompetitionChangeSerializer):
    follows = VisibleId(
        queryset=Competition.objects.all(),
        required=False,
        allow_null=True,
        help_text="Short for one feed from the top of that competition.",
    )
    absent = serializers.SerializerMethodField(help_text="The entries of its feeds that cannot come.")
    how_it_ranks = serializers.SerializerMethodField()

    class Meta(CompetitionChangeSerializer.Meta):
        fields = [
            "id",
            "club",
            "format",
            "has_bots",
            "event",
            "follows",
            "absent",
            "status",
            "how_it_ranks",
            *CompetitionChangeSerializer.Meta.fields,
        ]
        read_only_fields = ["status", "event"]

    def to_representation(self, instance: Competition) -> dict[str, Any]:
        return super().to_representation(instance) | shorthand_for(instance) | {"name": str(instance)}

    def get_absent(self, competition: Competition) -> list[int]:
        return marked_absent(competition)

    def get_how_it_ranks(self, competition: Competition) -> str:
        return how_it_ranks(competition)


class NightScoreSerializer(serializers.Serializer):
    night = serializers.IntegerField()
    score = serializers.FloatField()
    counts = serializers.BooleanField(help_text="Whether it is one of the best nights.")
    sit_outs = serializers.IntegerField()


class _InEnglish(serializers.CharField):
    """Words that programs take for codes, and that must therefore not follow the language."""

    def to_representation(self, value: object) -> str:
        with translation.override(ENGLISH):
            return str(value)


class StandingSerializer(serializers.Serializer):
    rank = serializers.IntegerField()
    name = serializers.CharField(source="entry.name")
    entry = serializers.IntegerField(source="entry.pk")
    player = serializers.IntegerField(source="entry.player_id", allow_null=True)
    played = serializers.IntegerField(help_text="Finished games, or series in a bracket of bots.")
    wins = serializers.IntegerField(help_text="A shared first place counts.")
    tournament_points = serializers.IntegerField(help_text="As scored at the tables.")
    league_points = serializers.FloatField()
    score = serializers.FloatField(
        help_text="What the rank follows, after best nights, sit-outs and walkovers. In a ladder, the rating."
    )
    interval = serializers.ListField(
        child=serializers.FloatField(), allow_null=True, help_text="In a ladder, the score's 95% interval."
    )
    is_yardstick = serializers.BooleanField(source="entry.is_yardstick")
    movement = serializers.IntegerField(allow_null=True, help_text="Places gained since the night before.")
    move = serializers.ChoiceField(
        ["up", "down"], allow_blank=True, help_text="In a tier, whether the place goes up or down."
    )
    separated_by = serializers.ListField(child=_InEnglish(), help_text="The tie-breaks that decided.")
    qualified = serializers.BooleanField(help_text="False once the minimum attendance is out of reach.")
    is_champion = serializers.BooleanField(
        help_text="Of a finished competition, which can have several or none."
    )
    has_withdrawn = serializers.BooleanField(source="entry.has_withdrawn")
    notes = serializers.ListField(
        child=serializers.CharField(), help_text="What the page says beside the name."
    )
    nights = serializers.SerializerMethodField()

    @extend_schema_field(NightScoreSerializer(many=True))
    def get_nights(self, row: Standing) -> Any:
        return [night._asdict() for night in row.nights]


class HouseStandingSerializer(serializers.Serializer):
    rank = serializers.IntegerField(help_text="By the competition's `house_ranking`.")
    house = serializers.IntegerField(source="house.pk")
    name = serializers.CharField(source="house.name")
    total = serializers.FloatField(help_text="Of its members' scores.")
    average = serializers.FloatField(help_text="For each member who played.")
    played = serializers.IntegerField(help_text="How many of its members did.")


class EntryIdsSerializer(serializers.Serializer):
    entries = id_list()


class CodeSerializer(serializers.Serializer):
    code = serializers.CharField(max_length=MAX_TYPED_CODE)


class ReopenSerializer(serializers.Serializer):
    divisions = serializers.ChoiceField(
        ["keep", "follow"],
        default="keep",
        help_text="Whether it follows players who have changed division or house since.",
    )


class CompetitionViewSet(FeedActions):
    """Seasons of people, brackets of people or bots, and ladders of bots, newest first."""

    queryset = Competition.objects.prefetch_related("feeds")
    serializer_class = CompetitionSerializer
    filterset_class = id_filters(club="club")

    def create(self, request: Request) -> Response:
        """Open a season, or set up a bracket. One that has `feeds` takes its field from other competitions."""
        # The body is read twice, since a time with no offset is on the clock of the club that it names.
        with timezone.override(self.read(CompetitionSerializer)["club"].time_zone):
            fields = self.read(CompetitionSerializer)
        feeds = pop_feeds(request, fields)
        return self.fresh(create_competition(self.actor, feeds=feeds, **fields), 201)

    @extend_schema(request=CompetitionChangeSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Change settings. Tables already seated keep their rules."""
        competition = self.get_object()
        with timezone.override(competition.club.time_zone):
            changes = self.read(CompetitionChangeSerializer, partial=True)
        feeds = pop_feeds(request, changes, competition) if changes.keys() & {"feeds", "qualifiers"} else None
        with transaction.atomic():
            update_competition(self.actor, competition, **changes)
            if feeds is not None:
                set_feeds(self.actor, competition, feeds)
        return self.fresh(competition)

    def destroy(self, request: Request, pk: str) -> Response:
        """Delete a competition that has no tables, or an unfinished bracket of bots."""
        delete_competition(self.actor, self.get_object())
        return Response(status=204)

    @extend_schema(
        parameters=[OpenApiParameter("division", int, description="Rank only this division of a season.")],
        responses=StandingSerializer(many=True),
        filters=False,
    )
    @action(detail=True)
    def standings(self, request: Request, pk: str) -> Response:
        """Everyone who has been seated, best first. Equal records share a rank."""
        competition = self.get_object()
        asked_for = request.query_params.get("division")
        if not asked_for:
            return self.page(moves_of(competition).mark(standings(competition)), StandingSerializer)
        division = next((each for each in divisions_of(competition) if str(each.pk) == asked_for), None)
        if division is None:
            raise Http404(_("Nobody in this competition is in that division."))
        return self.page(division_standings(competition, division), StandingSerializer)

    @extend_schema(responses=HouseStandingSerializer(many=True), filters=False)
    @action(detail=True)
    def houses(self, request: Request, pk: str) -> Response:
        """The houses that have anyone in it, best first. Tiers are added together."""
        return self.page(house_standings(self.get_object()), HouseStandingSerializer)

    @extend_schema(request=ResultsSheetSerializer, responses=ImportedResultsSerializer)
    @action(detail=True, methods=["post"])
    def results(self, request: Request, pk: str) -> Response:
        """Import a season's past nights from a sheet: all of it, or none. Scores that it has are not added again."""
        rate_limits.spend(rate_limits.UPLOADS, self.actor.pk)
        season = self.get_object()
        require_organiser(self.actor, season.club)
        return Response(import_sheet(self.actor, season, self.read(ResultsSheetSerializer)))

    @extend_schema(responses=HonourSerializer(many=True), filters=False)
    @action(detail=True, pagination_class=None)
    def honours(self, request: Request, pk: str) -> Response:
        """The champions, the other titles and a season's awards. It is empty until the competition has finished."""
        return Response(HonourSerializer(honours_of(self.get_object()), many=True).data)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def start(self, request: Request, pk: str) -> Response:
        """Start a bracket or a ladder. Workers play the bots."""
        return self.act(start_bracket)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def finish(self, request: Request, pk: str) -> Response:
        """Make the standings of a season or a ladder final.

        A season's nights that were not held are cancelled. A ladder stays `running` until every entry has settled.
        A tier is finished with the others, by its event.
        """
        return self.act(finish)

    @extend_schema(request=ReopenSerializer)
    @action(detail=True, methods=["post"])
    def reopen(self, request: Request, pk: str) -> Response:
        """Reopen a finished season."""
        return self.act(reopen_season, ReopenSerializer)

    @extend_schema(request=EntryIdsSerializer)
    @action(detail=True, methods=["put"])
    def seeding(self, request: Request, pk: str) -> Response:
        """Seed a bracket by hand, best first."""
        return self.act(order_entries, EntryIdsSerializer)

    @extend_schema(request=EntryIdsSerializer)
    @action(detail=True, methods=["put"])
    def absent(self, request: Request, pk: str) -> Response:
        """Before a final starts, say which entries of the competitions that feed it cannot come."""
        return self.act(set_absent, EntryIdsSerializer)

    @extend_schema(request=None, responses=CodeSerializer)
    @action(detail=True, methods=["post"])
    def code(self, request: Request, pk: str) -> Response:
        """Make a join code, in place of any earlier one."""
        competition = self.get_object()
        open_registration(self.actor, competition)
        return Response({"code": competition.join_code})

    @extend_schema(request=CodeSerializer)
    @action(detail=False, methods=["post"])
    def join(self, request: Request) -> Response:
        """Join a competition of bots. Its organisers can read the source and logs of what you then enter."""
        rate_limits.spend(rate_limits.CODES, address_of(request))
        return self.fresh(join(self.actor, **self.read(CodeSerializer)))

    @extend_schema(
        parameters=[OpenApiParameter("name", location="path", enum=EXPORT_NAMES)],
        responses={(200, media_type): OpenApiTypes.BINARY for media_type in _EXPORT_TYPES},
    )
    @action(detail=True, url_path="export/(?P<name>[a-z.]+)")
    def export(self, request: Request, pk: str, name: str) -> HttpResponseBase:
        """Results as a file. All but the standings are for organisers."""
        rate_limits.spend(rate_limits.HEAVY_PAGES, address_of(request))
        # A program reads these, so their headings and numbers must not change with the language.
        return export_response(self.actor, self.get_object(), name, sheet_language=ENGLISH)

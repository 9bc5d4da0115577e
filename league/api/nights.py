from typing import Any

from django.db.models import Prefetch
from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import Serializer, ViewSet, VisibleId, id_filters
from league.api.tables import TableSummarySerializer
from league.clubs.access import require_organiser
from league.clubs.models import Player
from league.competitions import comings, drafts, nights
from league.competitions.models import Competition, Draft, Night, Sitting, Table
from league.competitions.totals import named_seats
from league.core.errors import RefusedError


def _ids(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), max_length=25_000, **options)


class NightSerializer(Serializer):
    class Meta:
        model = Night
        fields = ["id", "competition", "date", "time", "is_closed", "last_round", "attendance", "sittings"]
        read_only_fields = ["is_closed", "last_round", "attendance", "sittings"]


class NightChangeSerializer(Serializer):
    class Meta:
        model = Night
        fields = ["date", "time"]


class WeeklySerializer(serializers.Serializer):
    competition = VisibleId(queryset=Competition.objects.all())
    date = serializers.DateField(help_text="The first.")
    time = serializers.TimeField()
    weeks = serializers.IntegerField(min_value=1, max_value=104)
    skip = serializers.ListField(child=serializers.DateField(), max_length=104, default=list)
    move = serializers.DictField(
        child=serializers.DateField(), default=dict, help_text="From one date to another."
    )


class AttendanceSerializer(serializers.Serializer):
    players = _ids(source="player_ids")


class DraftChangeSerializer(serializers.Serializer):
    tables = serializers.ListField(child=_ids(), max_length=12_500, help_text="Player ids, in seat order.")
    sitting_out = _ids(default=list)
    revision = serializers.IntegerField(
        required=False, help_text="With it, a draft that has changed gets a 409."
    )


class DraftSerializer(DraftChangeSerializer):
    decks = serializers.SerializerMethodField()
    problems = serializers.SerializerMethodField(help_text="What stands in the way of publishing.")
    repeats = serializers.SerializerMethodField(help_text="Pairs at a table who have met before.")
    unmet_wishes = serializers.SerializerMethodField()

    def get_repeats(self, draft: Draft) -> int:
        return drafts.repeats_in(draft)

    def get_unmet_wishes(self, draft: Draft) -> list[str]:
        return drafts.unmet_in(draft)

    def get_decks(self, draft: Draft) -> int:
        return drafts.decks_needed(draft)

    def get_problems(self, draft: Draft) -> list[str]:
        return drafts.problems(draft)


class DrawSerializer(serializers.Serializer):
    by_standing = serializers.BooleanField(
        default=False, help_text="Seat neighbours in the standings together."
    )


class LatecomerSerializer(serializers.Serializer):
    player = VisibleId(queryset=Player.objects.all())
    table = VisibleId(queryset=Table.objects.all(), required=False, help_text="By default, the smallest.")
    first_round = serializers.IntegerField(
        min_value=1, max_value=500, required=False, help_text="By default, the next."
    )


class ShortenSerializer(serializers.Serializer):
    last_round = serializers.IntegerField(min_value=1, max_value=500, allow_null=True)


class LastRoundSerializer(serializers.Serializer):
    called = serializers.BooleanField(default=True)


class CloseSerializer(serializers.Serializer):
    score = _ids(default=list, help_text="Open tables to score as they stand.")
    void = _ids(default=list, help_text="Open tables to void.")


class SittingSerializer(Serializer):
    tables = TableSummarySerializer(many=True)

    class Meta:
        model = Sitting
        fields = ["id", "competition", "night", "number", "tables", "sitting_out"]


class ListedSittingSerializer(Serializer):
    """With only the ids of its tables, which /tables/ lists in full."""

    class Meta(SittingSerializer.Meta):
        read_only_fields = SittingSerializer.Meta.fields


class NewSittingSerializer(serializers.Serializer):
    night = VisibleId(queryset=Night.objects.all())
    revision = serializers.IntegerField(
        required=False, help_text="The draft's, to be sure of what is published."
    )


class NightViewSet(ViewSet):
    """A season's dated meetings. Dates and times are in the club's time zone."""

    queryset = Night.objects.prefetch_related("attendance", "sittings")
    serializer_class = NightSerializer
    filterset_class = id_filters(competition="competition")

    def create(self, request: Request) -> Response:
        """Schedule a night."""
        return self.fresh(nights.schedule_night(self.actor, **self.read(NightSerializer)), 201)

    @extend_schema(request=WeeklySerializer, responses={201: NightSerializer(many=True)}, filters=False)
    @action(detail=False, methods=["post"], pagination_class=None)
    def weekly(self, request: Request) -> Response:
        """Schedule weekly nights, with dates skipped or moved."""
        body = self.read(WeeklySerializer)
        dates = nights.weekly_dates(body["date"], body["weeks"])
        if strays := {*map(str, body["skip"]), *body["move"]} - set(map(str, dates)):
            raise RefusedError(f"{min(strays)[:20]!r} is not one of these weekly dates.")
        chosen = [body["move"].get(str(date), date) for date in dates if date not in body["skip"]]
        made = nights.schedule_nights(self.actor, body["competition"], chosen, body["time"])
        return Response(
            NightSerializer(self.queryset.filter(pk__in=[each.pk for each in made]), many=True).data, 201
        )

    @extend_schema(request=NightChangeSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Move a night."""
        night = self.get_object()
        return self.fresh(
            nights.move_night(self.actor, night, **self.read(NightChangeSerializer, partial=True))
        )

    def destroy(self, request: Request, pk: str) -> Response:
        """Cancel a night at which nobody has been seated."""
        nights.cancel_night(self.actor, self.get_object())
        return Response(status=204)

    @extend_schema(request=AttendanceSerializer)
    @action(detail=True, methods=["put"])
    def attendance(self, request: Request, pk: str) -> Response:
        """Say who is here. The next draft seats them."""
        return self.act(nights.set_attendance, AttendanceSerializer)

    @extend_schema(responses=DraftSerializer)
    @action(detail=True)
    def draft(self, request: Request, pk: str) -> Response:
        """The next seating, which only organisers see. POST /sittings/ publishes it."""
        require_organiser(self.actor, (night := self.get_object()).club)
        if (draft := drafts.draft_of(night)) is None:
            raise Http404("This night has no draft.")
        return Response(DraftSerializer(draft).data)

    @extend_schema(request=DrawSerializer, responses=DraftSerializer)
    @draft.mapping.post
    def draw_draft(self, request: Request, pk: str) -> Response:
        """Draw a draft for everyone who is here."""
        return Response(
            DraftSerializer(
                drafts.draw_draft(self.actor, self.get_object(), **self.read(DrawSerializer))
            ).data
        )

    @extend_schema(request=DraftChangeSerializer, responses=DraftSerializer)
    @draft.mapping.put
    def set_draft(self, request: Request, pk: str) -> Response:
        """Enter or change the draft by hand."""
        draft = drafts.set_draft(self.actor, self.get_object(), **self.read(DraftChangeSerializer))
        return Response(DraftSerializer(draft).data)

    @extend_schema(request=LatecomerSerializer, responses=TableSummarySerializer)
    @action(detail=True, methods=["post"])
    def latecomer(self, request: Request, pk: str) -> Response:
        """Give a player a free seat, from the table's next round."""
        table = comings.seat_latecomer(self.actor, self.get_object(), **self.read(LatecomerSerializer))
        return Response(TableSummarySerializer(table).data)

    @extend_schema(request=ShortenSerializer)
    @action(detail=True, methods=["post"])
    def shorten(self, request: Request, pk: str) -> Response:
        """End tonight's games after a round, or with null give them their full length."""
        return self.act(nights.shorten_games, ShortenSerializer)

    @extend_schema(request=LastRoundSerializer)
    @action(detail=True, methods=["post"], url_path="last-round")
    def last_round(self, request: Request, pk: str) -> Response:
        """Tell every pad that the round being played is the last."""
        return self.act(nights.call_last_round, LastRoundSerializer)

    @extend_schema(request=CloseSerializer)
    @action(detail=True, methods=["post"])
    def close(self, request: Request, pk: str) -> Response:
        """Close the night. Every open table must be scored or voided."""
        night, body = self.get_object(), self.read(CloseSerializer)
        nights.close_night(
            self.actor, night, {table: what for what, tables in body.items() for table in tables}
        )
        return self.fresh(night)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def reopen(self, request: Request, pk: str) -> Response:
        """Reopen a closed night."""
        return self.act(nights.reopen_night)


class SittingViewSet(ViewSet):
    """Sets of tables played side by side: the parts of a night, or the steps of a bracket."""

    queryset = Sitting.objects.prefetch_related(named_seats("tables__seats"), "sitting_out")
    serializer_class = SittingSerializer
    filterset_class = id_filters(competition="competition", night="night")

    @extend_schema(responses=ListedSittingSerializer(many=True))
    def list(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        tables = Prefetch("tables", Table.objects.only("sitting"))
        rows = self.get_queryset().prefetch_related(None).prefetch_related(tables, "sitting_out")
        return self.page(self.filter_queryset(rows), ListedSittingSerializer)

    @extend_schema(request=NewSittingSerializer)
    def create(self, request: Request) -> Response:
        """Publish a night's draft. If it has none, everyone who is here is seated."""
        return self.fresh(drafts.publish(self.actor, **self.read(NewSittingSerializer)), 201)

    def destroy(self, request: Request, pk: str) -> Response:
        """Turn a sitting back into a draft, before any round is scored."""
        drafts.unpublish(self.actor, self.get_object())
        return Response(status=204)

"""Nights, from the calendar to closing time."""

from django.http import Http404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.common import Serializer, ViewSet, VisibleId, id_filters, id_list, round_number
from league.api.competitions import StandingSerializer
from league.api.online_tables import NightOnlineSerializer, PauseSerializer
from league.api.tables import TableSummarySerializer
from league.clubs.access import require_organiser
from league.clubs.models import Player
from league.clubs.services import MAX_PLAYERS
from league.competitions.from_players.answers import answers_for
from league.competitions.limits import MAX_WEEKS
from league.competitions.models import Competition, Draft, Night, Table
from league.competitions.nights import drafts
from league.competitions.nights.arrivals import people_at, seat_latecomer
from league.competitions.nights.attendance import set_attendance
from league.competitions.nights.closing import call_last_round, close_night, reopen_night, shorten_games
from league.competitions.nights.drafts import decks_needed, problems_in, repeats_in, unmet_in
from league.competitions.nights.schedule import (
    cancel_night,
    move_night,
    schedule_night,
    schedule_nights,
    weekly_dates,
)
from league.competitions.standings.honours import night_standings
from league.core.errors import RefusedError
from league.online.organising import put_night_online, take_night_offline
from league.online.supervising import pause_night


class NightSerializer(Serializer):
    class Meta:
        model = Night
        read_only_fields = [
            "is_closed",
            "is_imported",
            "last_round",
            "is_online",
            "move_seconds",
            "planned_games",
            "next_game_at",
            "is_paused",
            "attendance",
            "sittings",
        ]
        fields = ["id", "competition", "date", "time", *read_only_fields]


class NightChangeSerializer(Serializer):
    class Meta:
        model = Night
        fields = ["date", "time"]


class WeeklySerializer(serializers.Serializer):
    competition = VisibleId(queryset=Competition.objects.all())
    date = serializers.DateField(help_text="The first.")
    time = serializers.TimeField()
    weeks = serializers.IntegerField(min_value=1, max_value=MAX_WEEKS)
    skip = serializers.ListField(child=serializers.DateField(), max_length=MAX_WEEKS, default=list)
    move = serializers.DictField(
        child=serializers.DateField(), default=dict, help_text="From one date to another."
    )


class AttendanceSerializer(serializers.Serializer):
    players = id_list(source="player_ids")


class AnswersSerializer(serializers.Serializer):
    coming = id_list(help_text="Players.")
    not_coming = id_list()


class DraftChangeSerializer(serializers.Serializer):
    tables = serializers.ListField(
        child=id_list(), max_length=MAX_PLAYERS // 2, help_text="Player ids, in seat order."
    )
    sitting_out = id_list(default=list)
    revision = serializers.IntegerField(
        required=False, help_text="With it, a draft that has changed gets a 409."
    )


class DraftSerializer(DraftChangeSerializer):
    decks = serializers.SerializerMethodField()
    problems = serializers.SerializerMethodField(help_text="What stands in the way of publishing.")
    repeats = serializers.SerializerMethodField(help_text="Pairs at a table who have met before.")
    unmet_wishes = serializers.SerializerMethodField()

    def get_repeats(self, draft: Draft) -> int:
        return repeats_in(draft)

    def get_unmet_wishes(self, draft: Draft) -> list[str]:
        return unmet_in(draft)

    def get_decks(self, draft: Draft) -> int:
        return decks_needed(draft)

    def get_problems(self, draft: Draft) -> list[str]:
        return problems_in(draft)


class DrawSerializer(serializers.Serializer):
    by_standing = serializers.BooleanField(
        default=False, help_text="Seat neighbours in the standings together."
    )


class LatecomerSerializer(serializers.Serializer):
    player = VisibleId(queryset=Player.objects.all())
    table = VisibleId(
        queryset=Table.objects.all(),
        required=False,
        help_text="By default, the one with the fewest people at it.",
    )
    first_round = round_number(required=False, help_text="By default, the next.")


class JoinedTableSerializer(TableSummarySerializer):
    decks = serializers.SerializerMethodField(help_text="How many it needs for the people now at it.")

    class Meta(TableSummarySerializer.Meta):
        fields = [*TableSummarySerializer.Meta.fields, "decks"]

    def get_decks(self, table: Table) -> int:
        return table.rules.decks(people_at(table.seats.all()))


class ShortenSerializer(serializers.Serializer):
    last_round = round_number(allow_null=True)


class LastRoundSerializer(serializers.Serializer):
    called = serializers.BooleanField(default=True)


class CloseSerializer(serializers.Serializer):
    score = id_list(default=list, help_text="Open tables, or sheets left for later, to score as they stand.")
    later = id_list(default=list, help_text="Open tables whose sheets will be typed in later.")
    void = id_list(default=list, help_text="Open tables, or sheets left for later, to void.")


class NightViewSet(ViewSet):
    """A season's dated meetings. Dates and times are in the club's time zone."""

    queryset = Night.objects.prefetch_related("attendance", "sittings")
    serializer_class = NightSerializer
    filterset_class = id_filters(competition="competition")

    def create(self, request: Request) -> Response:
        """Schedule a night."""
        return self.fresh(schedule_night(self.actor, **self.read(NightSerializer)), 201)

    @extend_schema(request=WeeklySerializer, responses={201: NightSerializer(many=True)}, filters=False)
    @action(detail=False, methods=["post"], pagination_class=None)
    def weekly(self, request: Request) -> Response:
        """Schedule weekly nights, with dates skipped or moved."""
        body = self.read(WeeklySerializer)
        dates = weekly_dates(body["date"], body["weeks"])
        named = {str(date) for date in [*body["skip"], *body["move"]]}
        if strays := named - {str(date) for date in dates}:
            raise RefusedError(
                _("%(date)s is not one of these weekly dates.") % {"date": repr(min(strays)[:20])}
            )
        chosen = [body["move"].get(str(date), date) for date in dates if date not in body["skip"]]
        made = schedule_nights(self.actor, body["competition"], chosen, body["time"])
        saved = self.queryset.filter(pk__in=[night.pk for night in made])
        return Response(NightSerializer(saved, many=True).data, 201)

    @extend_schema(request=NightChangeSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Move a night. One that has scores cannot be put off to a day that is still to come."""
        night = self.get_object()
        changes = self.read(NightChangeSerializer, partial=True)
        return self.fresh(move_night(self.actor, night, **changes))

    def destroy(self, request: Request, pk: str) -> Response:
        """Cancel a night at which nobody has been seated."""
        cancel_night(self.actor, self.get_object())
        return Response(status=204)

    @extend_schema(responses=StandingSerializer(many=True), filters=False)
    @action(detail=True)
    def results(self, request: Request, pk: str) -> Response:
        """The standings of this night alone."""
        return self.page(night_standings(self.get_object()), StandingSerializer)

    @extend_schema(request=AttendanceSerializer)
    @action(detail=True, methods=["put"])
    def attendance(self, request: Request, pk: str) -> Response:
        """Say who is here. The next draft seats them."""
        return self.act(set_attendance, AttendanceSerializer)

    @extend_schema(responses=AnswersSerializer)
    @action(detail=True)
    def answers(self, request: Request, pk: str) -> Response:
        """What players have said with their own links. Only organisers see it, and it is not attendance."""
        night = self.get_object()
        require_organiser(self.actor, night.club)
        answers = answers_for(night)
        coming = [player for player, is_coming in answers.items() if is_coming]
        return Response(
            {"coming": coming, "not_coming": [player for player in answers if not answers[player]]}
        )

    @extend_schema(responses=DraftSerializer)
    @action(detail=True)
    def draft(self, request: Request, pk: str) -> Response:
        """The next seating, which only organisers see. POST /sittings/ publishes it."""
        night = self.get_object()
        require_organiser(self.actor, night.club)
        draft = drafts.draft_of(night)
        if draft is None:
            raise Http404(_("This night has no draft."))
        return Response(DraftSerializer(draft).data)

    @extend_schema(request=DrawSerializer, responses=DraftSerializer)
    @draft.mapping.post
    def draw_draft(self, request: Request, pk: str) -> Response:
        """Draw a draft for everyone who is here."""
        draft = drafts.draw_draft(self.actor, self.get_object(), **self.read(DrawSerializer))
        return Response(DraftSerializer(draft).data)

    @extend_schema(request=DraftChangeSerializer, responses=DraftSerializer)
    @draft.mapping.put
    def set_draft(self, request: Request, pk: str) -> Response:
        """Enter or change the draft by hand."""
        draft = drafts.set_draft(self.actor, self.get_object(), **self.read(DraftChangeSerializer))
        return Response(DraftSerializer(draft).data)

    @extend_schema(request=LatecomerSerializer, responses=JoinedTableSerializer)
    @action(detail=True, methods=["post"])
    def latecomer(self, request: Request, pk: str) -> Response:
        """Give a player a free seat, from the table's next round. Moving them renumbers the table that they leave."""
        seated = seat_latecomer(self.actor, self.get_object(), **self.read(LatecomerSerializer))
        return Response(JoinedTableSerializer(seated.table).data)

    @extend_schema(request=ShortenSerializer)
    @action(detail=True, methods=["post"])
    def shorten(self, request: Request, pk: str) -> Response:
        """End tonight's games after a round, or with null give them their full length."""
        return self.act(shorten_games, ShortenSerializer)

    @extend_schema(request=LastRoundSerializer)
    @action(detail=True, methods=["post"], url_path="last-round")
    def last_round(self, request: Request, pk: str) -> Response:
        """Tell every pad that the round being played is the last."""
        return self.act(call_last_round, LastRoundSerializer)

    @extend_schema(request=NightOnlineSerializer)
    @action(detail=True, methods=["post"])
    def online(self, request: Request, pk: str) -> Response:
        """Put the night's tables online: those that have no round yet, and those to come."""
        return self.act(put_night_online, NightOnlineSerializer)

    @extend_schema(responses={200: NightSerializer})
    @online.mapping.delete
    def take_offline(self, request: Request, pk: str) -> Response:
        """Go back to real cards, at tables to come and at those where nobody has moved."""
        return self.act(take_night_offline)

    @extend_schema(request=PauseSerializer)
    @action(detail=True, methods=["post"])
    def pause(self, request: Request, pk: str) -> Response:
        """Pause all the night's online tables and the seating of its next game, or let them go on."""
        return self.act(pause_night, PauseSerializer)

    @extend_schema(request=CloseSerializer)
    @action(detail=True, methods=["post"])
    def close(self, request: Request, pk: str) -> Response:
        """Close the night. Every open table must be scored, voided or left for later."""
        night = self.get_object()
        body = self.read(CloseSerializer)
        decisions = {table: decision for decision, tables in body.items() for table in tables}
        close_night(self.actor, night, decisions)
        return self.fresh(night)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def reopen(self, request: Request, pk: str) -> Response:
        """Reopen a closed night."""
        return self.act(reopen_night)

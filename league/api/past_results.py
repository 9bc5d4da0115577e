"""Importing a sheet of past results, and undoing that."""

from dataclasses import replace
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.common import Serializer, ViewSet, id_filters
from league.api.rosters import ImportSerializer, Listing, RosterSerializer, choices_in, file_in
from league.clubs.access import Actor, organised
from league.clubs.rosters.files import open_file, open_text
from league.competitions.limits import YEARS
from league.competitions.models import Competition, ResultsImport
from league.competitions.past_results import saving, sheets, undoing
from league.competitions.past_results.dates import DateChoices


class ResultsSheetSerializer(RosterSerializer):
    day_first = serializers.BooleanField(
        required=False,
        help_text="Whether 01/02 is the first of February. It is asked for if the dates leave it open.",
    )
    year = serializers.IntegerField(
        required=False,
        min_value=YEARS[0],
        max_value=YEARS[-1],
        help_text="Of the first night, if the dates have none.",
    )
    as_former = serializers.BooleanField(
        default=False, help_text="Add new names as players who no longer come."
    )


class ImportedResultsSerializer(ImportSerializer):
    id = serializers.IntegerField(
        allow_null=True,
        help_text="The import's, for undoing it. It is null for a preview, or if nothing was new.",
    )
    nights = serializers.ListField(child=serializers.DateField(), help_text="Those that are given scores.")
    new_scores = serializers.IntegerField()
    known_scores = serializers.IntegerField(help_text="Those that the season had already.")


@transaction.atomic
def import_sheet(actor: Actor, season: Competition, body: dict[str, Any]) -> dict[str, Any]:
    """Act on a `ResultsSheetSerializer`'s data, and give an `ImportedResultsSerializer`'s."""
    saving.require_takes_imports(season)
    choices = choices_in(season.club, body)
    sheet = open_text(body["text"]) if "text" in body else open_file(file_in(body), choices.sheet)
    roster = sheets.names_in(sheet, choices)
    results = sheets.read_results(roster, DateChoices(body.get("day_first"), body.get("year")))
    roster = replace(roster, people=results.people, outside=results.outside, notes=results.notes)
    listing = Listing(actor, season.club, body, roster)
    wanted = saving.Request(listing.people, results.scores, listing.ticks, as_former=body["as_former"])
    outcome = saving.import_results(actor, season, wanted)
    listing.ticks |= dict.fromkeys(outcome.recognised, False)
    reply = listing.reply()
    # A preview is a real import that is rolled back, so the two cannot differ.
    transaction.set_rollback(body["preview"])
    return reply | {
        "notes": [*results.cautions, *outcome.cautions, *reply["notes"]],
        "id": outcome.saved.pk if outcome.saved and not body["preview"] else None,
        "nights": outcome.nights,
        "new_scores": outcome.new_scores,
        "known_scores": outcome.known_scores,
    }


class ResultsImportSerializer(Serializer):
    scores = serializers.IntegerField(source="score_count", read_only=True)
    first_night = serializers.DateField(read_only=True)
    last_night = serializers.DateField(read_only=True)

    class Meta:
        model = ResultsImport
        fields = ["id", "competition", "at", "scores", "first_night", "last_night"]


class ResultsImportViewSet(ViewSet):
    """The sheets of past results that have been imported, newest first. For organisers."""

    queryset = undoing.described(ResultsImport.objects.all())
    serializer_class = ResultsImportSerializer
    permission_classes = [IsAuthenticated]
    filterset_class = id_filters(club="competition__club", competition="competition")

    def get_queryset(self) -> QuerySet[ResultsImport]:
        return self.queryset.filter(competition__club__in=organised(self.actor))

    def destroy(self, request: Request, pk: str) -> Response:
        """Undo an import. The nights, players and houses that only it brought go with its scores."""
        undoing.undo_import(self.actor, self.get_object())
        return Response(status=204)

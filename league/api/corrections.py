"""A whole sheet or its totals as the API takes them, and their preview."""

from typing import Any, get_args

from django.utils.translation import gettext as _
from rest_framework import serializers

from games.rules import MAX_COLUMNS
from league.api.common import seat_list
from league.api.sheets import SheetSerializer
from league.competitions.formats.base import IfPlayed
from league.competitions.limits import MAX_DEALS, MAX_REASON
from league.competitions.scoring.misfits import Misfit
from league.competitions.scoring.typed_results import Preview


def _rounds(**options: Any) -> serializers.ListField:
    help_text = "For every deal, the seat numbers that cleared, in order. Empty for a blocked deal."
    return serializers.ListField(child=seat_list(), max_length=MAX_DEALS, help_text=help_text, **options)


def _totals(**options: Any) -> serializers.ListField:
    help_text = "Each player's or pair's, in seat order. Null for one who never came."
    total = serializers.IntegerField(allow_null=True)
    return serializers.ListField(child=total, max_length=MAX_COLUMNS, help_text=help_text, **options)


class _Answers(serializers.Serializer):
    played = serializers.ChoiceField(
        get_args(IfPlayed),
        required=False,
        help_text="If it changes who went on to tables already played, the refusal lists the `answers` for this.",
    )
    void = serializers.ChoiceField(["count"], required=False, help_text="The same, if the game is void.")


class _SheetAnswers(_Answers):
    misfit = serializers.ChoiceField(
        get_args(Misfit), required=False, help_text="The same, if the rounds no longer fit the game."
    )


class _TotalsAnswers(_Answers):
    odd = serializers.ChoiceField(["keep"], required=False, help_text="To save totals that no game can give.")
    first = serializers.IntegerField(
        required=False,
        help_text="In a race in which several cleared the last layout, the seat that did so first.",
    )


class _Saving(serializers.Serializer):
    reason = serializers.CharField(
        max_length=MAX_REASON, required=False, help_text="Needed to change a saved result."
    )
    revision = serializers.IntegerField(
        required=False, help_text="The table's. With it, a 409 if its result or players have changed."
    )


class WriteSheetSerializer(_SheetAnswers, _Saving):
    rounds = _rounds()


class TotalsSerializer(_TotalsAnswers, _Saving):
    totals = _totals()


class TryResultSerializer(_SheetAnswers, _TotalsAnswers):
    rounds = _rounds(required=False)
    totals = _totals(required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("rounds" in attrs) == ("totals" in attrs):
            raise serializers.ValidationError(_("Give either `rounds` or `totals`."))
        unused = ("misfit",) if "totals" in attrs else ("odd", "first")
        return {name: value for name, value in attrs.items() if name not in unused}


class TitleChangeSerializer(serializers.Serializer):
    title = serializers.CharField(help_text="`Leader`, `Champion`, `Winning house` or a division's champion.")
    kind = serializers.CharField(
        source="title.kind", help_text="The same as a code, such as `division_champion`."
    )
    was = serializers.ListField(child=serializers.CharField())
    now = serializers.ListField(child=serializers.CharField())


class MoveSerializer(serializers.Serializer):
    entry = serializers.IntegerField(source="now.entry.pk")
    name = serializers.CharField(source="now.entry.name")
    rank_before = serializers.IntegerField(source="was.rank", allow_null=True)
    rank = serializers.IntegerField(source="now.rank")
    score_before = serializers.FloatField(source="was.score", allow_null=True)
    score = serializers.FloatField(source="now.score")


class ReseatedSerializer(serializers.Serializer):
    sitting = serializers.IntegerField(help_text="Its number.")
    table = serializers.IntegerField(help_text="Its number.")
    names = serializers.ListField(child=serializers.CharField())


class PreviewSerializer(serializers.Serializer):
    sheet = SheetSerializer(source="after.sheet")
    places = serializers.SerializerMethodField(help_text="By seat, as the game would stand.")
    standings = MoveSerializer(source="effects.moves", many=True, help_text="The rows that would change.")
    titles = TitleChangeSerializer(
        source="effects.titles", many=True, help_text="Those that would change hands."
    )
    field_changes = serializers.ListField(
        child=serializers.CharField(),
        source="effects.fields",
        help_text="What it would do to the competitions that this one feeds, or that it is too late to.",
    )
    reseated = ReseatedSerializer(
        many=True, help_text="A bracket's later tables that would have other players."
    )

    def get_places(self, preview: Preview) -> list[int]:
        """A seat that has no place in the competition is given the scorer's."""
        sheet = preview.after.sheet
        by_scorer = sheet.places()
        return [preview.after.places[seat % sheet.sides] or place for seat, place in enumerate(by_scorer)]

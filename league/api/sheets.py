"""Score sheets, their conflicts and series, as the API shows them."""

from typing import Any

from rest_framework import serializers

from games.scoring import Sheet
from games.series.judging import Verdict
from league.api.common import seat_list
from league.arena import results, stored_games
from league.competitions.models import Receipt, Table
from league.core.saving import max_length


def _numbers(help_text: str) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), help_text=help_text)


class NextRoundSerializer(serializers.Serializer):
    deal = serializers.IntegerField(help_text="From 1, counting blocked deals too.")
    round = serializers.IntegerField()
    starter = serializers.IntegerField(help_text="A seat number.")
    layouts = _numbers("Each seat's layout size.")


class RoundSerializer(NextRoundSerializer):
    blocked = serializers.BooleanField()
    cleared = _numbers("Seat numbers, in the order of clearing.")
    points = _numbers("Each seat's total after the round.")


class SheetSerializer(serializers.Serializer):
    rounds = RoundSerializer(many=True)
    next = NextRoundSerializer(allow_null=True, help_text="Null once the game is over.")

    def to_representation(self, instance: Sheet) -> dict[str, Any]:
        sheet = instance
        rounds = [
            row._asdict()
            | {
                "deal": deal,
                "starter": row.starter + 1,
                "blocked": not row.cleared,
                "cleared": [seat + 1 for seat in row.cleared],
            }
            for deal, row in enumerate(sheet.rows, 1)
        ]
        due = {
            "deal": len(rounds) + 1,
            "round": sheet.rounds + 1,
            "starter": sheet.starter + 1,
            "layouts": sheet.layouts,
        }
        return super().to_representation({"rounds": rounds, "next": None if sheet.over else due})


class BotResultSerializer(serializers.Serializer):
    entry = serializers.IntegerField(source="entry.pk")
    name = serializers.CharField(source="entry.name")
    share = serializers.FloatField(allow_null=True, help_text="Of opponents beaten, from 0 to 1.")
    interval = serializers.ListField(
        child=serializers.FloatField(), allow_null=True, help_text="95%, for the share."
    )
    faults = serializers.IntegerField()
    forfeited = serializers.BooleanField()


class SeriesSerializer(serializers.Serializer):
    games = serializers.IntegerField(help_text="Played and judged so far.")
    verdict = serializers.ChoiceField([verdict.value for verdict in Verdict], allow_null=True)
    bots = BotResultSerializer(many=True)
    seed = serializers.CharField(allow_null=True, help_text="Null until the series ends.")

    def to_representation(self, instance: Table) -> dict[str, Any]:
        series = instance.series
        tally = series.tally
        return super().to_representation(
            {
                "games": tally.games if tally else 0,
                "verdict": tally.verdict if tally else None,
                "bots": results.bot_results(instance),
                "seed": series.plan.seed if instance.is_finished else None,
            }
        )


class GameSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    entries = serializers.SerializerMethodField(help_text="By seat.")
    places = _numbers("By seat.")

    def get_entries(self, game: stored_games.StoredGame) -> list[int]:
        return [entry.pk for entry in game.entries]


class GameDetailSerializer(GameSerializer):
    sheet = SheetSerializer(source="replay.sheet")


class NewRoundSerializer(serializers.Serializer):
    cleared = seat_list(
        default=list,
        help_text="Seat numbers, in the order of clearing.",
    )
    blocked = serializers.BooleanField(default=False)
    deal = serializers.IntegerField(
        required=False,
        help_text="The sheet's `next.deal`. With it a retry is stored once, and a different result gets a 409.",
    )
    key = serializers.SlugField(
        max_length=max_length(Receipt, "key"),
        required=False,
        help_text="Your own id for it. A second use is ignored.",
    )


class ConflictSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    deal = serializers.IntegerField()
    cleared = _numbers("The account that differs from the saved one.")


class SettleSerializer(serializers.Serializer):
    conflict = serializers.IntegerField(min_value=0, max_value=2**53)
    keep_saved = serializers.BooleanField()


class PadConflictSerializer(ConflictSerializer):
    agreeing_deals = serializers.IntegerField(
        help_text="How many deals just before it the two phones gave alike, without seeing each other's."
    )


class KeepBothSerializer(serializers.Serializer):
    conflict = serializers.IntegerField(min_value=0, max_value=2**53)
    with_agreeing = serializers.BooleanField(
        default=False, help_text="The conflict's `agreeing_deals` were each played twice too."
    )

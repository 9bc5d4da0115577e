"""A game as its pad shows it."""

from typing import Any

from rest_framework import serializers

from league.api.options import OptionsSerializer
from league.api.sheets import PadConflictSerializer, SheetSerializer
from league.competitions.scoring.pad import Pad

# A game outside any club has these values, unless its pad describes others.
_WITHOUT_A_CLUB = {
    "needs_play_off": False,
    "is_void": False,
    "stopped_early": False,
    "last_call": False,
    "typed_totals": [],
    "people": [],
}


class PersonSerializer(serializers.Serializer):
    player = serializers.IntegerField()
    name = serializers.CharField()
    next_table = serializers.CharField(
        allow_null=True, help_text="Such as “table 3”, once they have been given one."
    )
    sits_out = serializers.BooleanField(help_text="They sit out the next game.")


class LinksSerializer(serializers.Serializer):
    """Pages for the players. The club's are null for a private club or a friendly."""

    rules = serializers.CharField()
    results = serializers.CharField(allow_null=True)
    standings = serializers.CharField(allow_null=True)
    club = serializers.CharField(allow_null=True)
    share = serializers.CharField(allow_null=True, help_text="A friendly's link and QR code.")
    again = serializers.CharField(
        allow_null=True, help_text="Another friendly with the same names and rules."
    )


class PadSerializer(serializers.Serializer):
    table = serializers.IntegerField(allow_null=True, help_text="Its id. Null for a friendly.")
    title = serializers.CharField()
    names = serializers.ListField(child=serializers.CharField(), help_text="By seat.")
    seats = serializers.ListField(
        child=serializers.IntegerField(), help_text="Their ids, which outlast a move."
    )
    places = serializers.ListField(
        child=serializers.IntegerField(allow_null=True), help_text="By seat, at the end."
    )
    first_rounds = serializers.ListField(child=serializers.IntegerField(), help_text="By seat.")
    left_after = serializers.ListField(child=serializers.IntegerField(allow_null=True), help_text="By seat.")
    remarks = serializers.ListField(
        child=serializers.CharField(allow_blank=True), help_text="By seat: absent, left, walkover and so on."
    )
    reports = serializers.ListField(
        child=serializers.IntegerField(), help_text="By deal, how many phones have sent the saved result."
    )
    is_void = serializers.BooleanField()
    stopped_early = serializers.BooleanField()
    options = OptionsSerializer()
    planned_rounds = serializers.IntegerField(allow_null=True)
    last_call = serializers.BooleanField(help_text="The organiser has called the last round.")
    sheet = SheetSerializer()
    conflicts = PadConflictSerializer(many=True)
    inserted = serializers.ListField(
        child=serializers.CharField(), help_text="The keys of the rounds that were put in before saved ones."
    )
    revision = serializers.IntegerField()
    heading = serializers.CharField(help_text="The title, in everyday words.")
    winners = serializers.ListField(child=serializers.IntegerField(), help_text="Seat numbers, at the end.")
    needs_play_off = serializers.BooleanField()
    typed_totals = serializers.ListField(
        child=serializers.IntegerField(allow_null=True), help_text="If only totals were kept."
    )
    club = serializers.IntegerField(allow_null=True, help_text="Null if it is private.")
    people = PersonSerializer(many=True)
    links = LinksSerializer()


def state_of(pad: Pad) -> dict[str, Any]:
    rounds = list(pad.game.rounds.all())
    state = {
        "reports": [each.reports for each in rounds],
        "inserted": [each.inserted_key for each in rounds if each.inserted_key],
        "conflicts": pad.game.conflicts.all(),
        "options": pad.game.options,
        "revision": pad.game.revision,
    }
    return PadSerializer(_WITHOUT_A_CLUB | state | pad.describe([each.cleared for each in rounds])).data

"""A table as its pad shows it."""

from collections.abc import Sequence
from typing import Any

from django.urls import reverse
from rest_framework import serializers

from games.rules import PRESETS
from league.api.conflicts import PadConflictSerializer
from league.api.options import OptionsSerializer
from league.api.sheets import SheetSerializer
from league.clubs.models import Club
from league.competitions.models import Seat, Table
from league.competitions.sheets.loading import names_of, seats_of, sheet_of
from league.competitions.standings.whereabouts import next_tables, sitting_out_next


class PersonSerializer(serializers.Serializer):
    player = serializers.IntegerField()
    name = serializers.CharField()
    next_table = serializers.CharField(
        allow_null=True, help_text="Such as “table 3”, once they have been given one."
    )
    sits_out = serializers.BooleanField(help_text="They sit out the next game.")


class LinksSerializer(serializers.Serializer):
    """Pages for the players. All but the rules are null in a private club."""

    rules = serializers.CharField()
    results = serializers.CharField(allow_null=True)
    standings = serializers.CharField(allow_null=True)
    club = serializers.CharField(allow_null=True)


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


def state_of(table: Table) -> dict[str, Any]:
    seats = seats_of(table)
    rounds = list(table.rounds.all())
    is_private = table.club.visibility == Club.Visibility.PRIVATE
    state = {
        "table": table.pk,
        "title": f"{table}, {table.sitting}".capitalize(),
        "heading": f"{table}, {table.sitting.title}".capitalize(),
        "names": names_of(seats),
        "seats": [seat.pk for seat in seats],
        "places": [seat.place for seat in seats],
        "winners": [seat.number for seat in seats if table.was_won_by(seat)],
        "needs_play_off": bool(table.advancing) and table.is_finished and not table.is_decided,
        "first_rounds": [seat.first_round for seat in seats],
        "left_after": [seat.left_after for seat in seats],
        "remarks": [seat.remark for seat in seats],
        "reports": [each.reports for each in rounds],
        "is_void": table.is_void,
        "stopped_early": table.stopped_early,
        "typed_totals": table.typed_totals,
        "sheet": sheet_of(table, seats, [each.cleared for each in rounds]),
        "conflicts": table.conflicts.all(),
        "inserted": [each.inserted_key for each in rounds if each.inserted_key],
        "options": table.options,
        "planned_rounds": table.planned_rounds,
        "last_call": table.last_call,
        "revision": table.revision,
        "club": None if is_private else table.club.pk,
        "people": _people(table, seats),
        "links": _links_of_a_private_club(table) if is_private else _links(table),
    }
    return PadSerializer(state).data


def _people(table: Table, seats: Sequence[Seat]) -> list[dict[str, Any]]:
    going_to = {} if table.is_playing else next_tables(table)
    sitters = set() if table.is_playing else sitting_out_next(table)
    return [
        {
            "player": player.pk,
            "name": player.public_name,
            "next_table": str(going_to[player.pk]).lower() if player.pk in going_to else None,
            "sits_out": player.pk in sitters,
        }
        for seat in seats
        for player in seat.entry.players
    ]


def _links(table: Table) -> dict[str, str | None]:
    night = table.sitting.night_id
    return {
        "rules": reverse("table_rules", args=[table.pk]),
        "results": reverse("night", args=[night], query={"by": "results"}) if night else None,
        "standings": table.competition.get_absolute_url(),
        "club": table.club.get_absolute_url(),
    }


def _links_of_a_private_club(table: Table) -> dict[str, str | None]:
    """A preset's page would mislead a table that has house rules."""
    is_the_preset = table.rules == PRESETS[table.preset]
    rules = reverse("preset_rules", args=[table.preset]) if is_the_preset else reverse("how_to_play")
    return {"rules": rules, "results": None, "standings": None, "club": None}

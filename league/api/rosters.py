"""A roster as the API takes it, and what became of its rows."""

import base64
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import serializers

from league.api.common import id_list
from league.clubs import importing
from league.clubs.access import Actor
from league.clubs.file_orders import order_of
from league.clubs.importing import Likeness, Match
from league.clubs.models import Club
from league.clubs.names import Order
from league.clubs.rosters import reading
from league.clubs.rosters.files import MAX_COLUMNS
from league.clubs.rosters.guessing import Role
from league.clubs.rosters.layout import Choices
from league.clubs.rosters.rows import RosterRow, note_on
from league.core.errors import QuestionError, RefusedError

_SOMEONE_WAS_ERASED = gettext_lazy(
    "Someone has been erased since the last import. Check that they are not among the new names."
)
_ORDER_NOTES = {
    None: gettext_lazy("Whole names are shown as initials until the club's `name_order` is set."),
    Order.FIRST_NAME_FIRST: gettext_lazy("The order of whole names is first name first."),
    Order.FAMILY_NAME_FIRST: gettext_lazy("The order of whole names is family name first."),
}


class RosterSerializer(serializers.Serializer):
    text = serializers.CharField(
        required=False, trim_whitespace=False, help_text="Lines, as they would be pasted."
    )
    file = serializers.CharField(
        required=False, help_text="A CSV or xlsx file in base64, in place of `text`."
    )
    preview = serializers.BooleanField(default=False, help_text="Only say what would happen.")
    sheet = serializers.CharField(
        required=False, trim_whitespace=False, help_text="The title of a workbook's sheet."
    )
    header_row = serializers.IntegerField(
        required=False, min_value=0, help_text="From 1, or 0 if there is none."
    )
    columns = serializers.ListField(
        child=serializers.ChoiceField([role.value for role in Role]),
        required=False,
        max_length=MAX_COLUMNS,
        help_text="What each column holds, from the left.",
    )
    family_name_first = serializers.BooleanField(
        required=False, help_text="For this list's whole names. By default the club's `name_order` is used."
    )
    skip = id_list(default=list, help_text="The numbers of rows to leave out.")
    add = id_list(
        default=list,
        help_text="The numbers of rows to add, or bring back, whatever their `likeness`, even from outside the list.",
    )


class ImportedRowSerializer(serializers.Serializer):
    row = serializers.IntegerField()
    name = serializers.CharField()
    public_name = serializers.CharField(help_text="Without any number that tells namesakes apart.")
    doubt = serializers.CharField(allow_null=True, help_text="Why the public name should be checked.")
    house = serializers.CharField(allow_blank=True, help_text="The name of the one that they are put in.")
    division = serializers.CharField(allow_blank=True)
    likeness = serializers.ChoiceField([likeness.value for likeness in Likeness])
    player = serializers.IntegerField(allow_null=True, help_text="Whom it stands for, or looks like.")


class ImportSerializer(serializers.Serializer):
    new = serializers.ListField(child=serializers.CharField())
    already_here = serializers.ListField(child=serializers.CharField())
    notes = serializers.ListField(child=serializers.CharField())
    rows = ImportedRowSerializer(many=True)


class Listing:
    """The people of a list, matched with a club's roster in the way that a request asks."""

    def __init__(self, actor: Actor, club: Club, body: dict[str, Any], roster: reading.Roster) -> None:
        self._club = club
        self._file_order = order_of(club, roster)
        if self._file_order.sign:
            question = " ".join([self._file_order.sign, _("Which part of each name comes first?")])
            answers = {"true": _("The family name"), "false": _("The first name")}
            raise QuestionError(question, answers, "family_name_first")
        self._roster_notes = roster.notes
        asked_for = set(body["add"])
        self.people = self._file_order.for_the_club(
            [*roster.people, *(each for each in roster.outside if each.row in asked_for)]
        )
        self._matches = importing.match_roster(actor, club, self.people)
        self._erasure_notes = [str(_SOMEONE_WAS_ERASED)] if club.has_erased_since_import else []
        # With nobody to ask, a lookalike is added and flagged, since it may be someone else.
        lookalikes = [match.person.row for match in self._matches if match.likeness == Likeness.LOOKALIKE]
        self.ticks = dict.fromkeys([*body["add"], *lookalikes], True)

    def reply(self) -> dict[str, Any]:
        """Return an `ImportSerializer`'s data."""
        new = []
        known = []
        for match in self._matches:
            is_ticked = self.ticks.get(match.person.row, match.is_added_unless_told)
            if is_ticked and match.likeness != Likeness.FORMER:
                new.append(match.person.name)
            else:
                known.append(match.person.name)
        notes = [
            *self._roster_notes,
            *_notes_on_lookalikes(self._matches),
            *(self._erasure_notes if new else []),
        ]
        if self._file_order.example:
            notes.append(str(_ORDER_NOTES[self._file_order.order]))
        rows = [_row(self._club, match) for match in self._matches]
        return {"new": new, "already_here": known, "notes": notes, "rows": rows}


def import_body(actor: Actor, club: Club, body: dict[str, Any]) -> dict[str, Any]:
    """Act on a `RosterSerializer`'s data, and give an `ImportSerializer`'s."""
    choices = choices_in(club, body)
    is_text = "text" in body
    roster = (
        reading.read_text(body["text"], choices) if is_text else reading.read_file(file_in(body), choices)
    )
    listing = Listing(actor, club, body, roster)
    if not body["preview"]:
        importing.import_roster(actor, club, listing.people, ticks=listing.ticks)
    return listing.reply()


def choices_in(club: Club, body: dict[str, Any]) -> Choices:
    if ("text" in body) == ("file" in body):
        raise RefusedError(_("Give either `text` or `file`."))
    columns = [Role(role) for role in body["columns"]] if "columns" in body else None
    return Choices(
        body.get("sheet"),
        body.get("header_row"),
        columns,
        body.get("family_name_first"),
        set(body["skip"]),
        club.two_family_names,
    )


def file_in(body: dict[str, Any]) -> bytes:
    try:
        return base64.b64decode(body["file"])
    except ValueError:
        raise RefusedError(_("`file` is not base64.")) from None


def _notes_on_lookalikes(matches: list[Match]) -> list[str]:
    def rows(likeness: Likeness) -> list[RosterRow]:
        people = [match.person for match in matches if match.likeness == likeness]
        return [RosterRow(person.row, {0: person.name}) for person in people]

    return [
        *note_on(
            rows(Likeness.LOOKALIKE),
            _("Looks like someone already here, but is added unless listed in `skip`: %(rows)s."),
        ),
        *note_on(rows(Likeness.OTHER_EMAIL), _("Already here, with another email, which is kept: %(rows)s.")),
        *note_on(
            rows(Likeness.FORMER), _("A former player, who comes back only if listed in `add`: %(rows)s.")
        ),
    ]


def _row(club: Club, match: Match) -> dict[str, Any]:
    shown, doubt = match.public_name(club, club.name_style)
    return {
        "row": match.person.row,
        "name": match.person.name,
        "public_name": shown,
        "doubt": doubt.words if doubt else None,
        "house": match.person.house,
        "division": match.person.division,
        "likeness": match.likeness,
        "player": match.player.pk if match.player else None,
    }

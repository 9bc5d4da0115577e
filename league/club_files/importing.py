"""Adding the club in a club file to this site. All that is slow is done before the transaction that adds its rows."""

import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any, NamedTuple

from django.db import connection, transaction
from django.db.models import Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from league.celery import wake_workers
from league.club_files import authors
from league.club_files.checking import check
from league.club_files.columns import COLUMNS
from league.club_files.parts import PARTS, Row
from league.club_files.reading import ClubFile, blaming, read_club_file
from league.clubs.access import Actor
from league.clubs.audit import Action, audit
from league.clubs.models import Club, Organiser, User
from league.clubs.names import sort_key
from league.clubs.services import require_maker_of_clubs, require_room_for_club
from league.competitions.formats import format_of
from league.competitions.formats.elimination import EliminationFormat
from league.competitions.limits import MAX_GAMES_QUEUED, MAX_LADDERS
from league.competitions.models import Competition, Night, Table
from league.competitions.seating.tables import tables_of
from league.competitions.standings.competitions import standings
from league.core.database import insert_statement
from league.core.errors import QuestionError, RefusedError
from league.core.words import listed, number
from league.hosting.backups.layout import reserve_ids
from league.online.models import OnlineGame
from league.planning.elimination import Place

_MOST_NAMED = 5


class Imported(NamedTuple):
    club: Club
    #: The names of the bots whose code did not come.
    bots_left_behind: list[str]
    #: How many online games were in play, and are now paused.
    paused_games: int

    @property
    def advice(self) -> list[str]:
        """What the new owner has to do, or to know."""
        advice = [
            _(
                "No link or code from the old site works here. Print the table cards and the poster again, send the "
                "follow link and any players' own links again, and invite any deputies again."
            )
        ]
        if self.club.visibility == Club.Visibility.LISTED:
            advice.append(
                _("The club is listed, so every visitor to this site can see it. Its settings change that.")
            )
        if self.bots_left_behind:
            names = listed(self.bots_left_behind[:_MOST_NAMED])
            advice.append(
                _(
                    "Bots that keep their results, but cannot play here: %(number)s, such as %(names)s. "
                    "Their authors can join with a new code and upload them again."
                )
                % {"number": number(len(self.bots_left_behind)), "names": names}
            )
        if self.paused_games:
            advice.append(
                _("Online games that were in play are paused. Send the players new links, and resume them.")
            )
        return advice


def import_club(actor: Actor, source: Path | IO[bytes], *, as_a_copy: bool = False) -> Imported:
    """Add the club, with the actor as its owner, or change nothing."""
    importer = require_maker_of_clubs(actor)
    file = read_club_file(source)
    [club_row] = file.rows["club"]
    if as_a_copy and Club.objects.filter(uid=club_row["uid"]).exists():
        # Otherwise each could publish over the other's pages.
        club_row["uid"] = uuid.uuid4()
    _ask_if_here_already(club_row)
    check(file.rows)
    arrival = authors.plan_arrival(file, importer)
    new_ids = _NewIds(file, arrival, importer)
    with blaming():
        inserts = [_prepare(name, file, new_ids) for name in PARTS]
    with blaming(), transaction.atomic(), connection.cursor() as cursor:
        require_room_for_club(importer)
        # A second tap on the button may have got here first.
        _ask_if_here_already(club_row)
        for statement, values in inserts:
            cursor.executemany(statement, values)
        club = Club.objects.get(pk=new_ids("club", 1))
        Organiser.objects.create(club=club, user=importer, is_owner=True)
        authors.add_trials(club, importer)
        _require_room_for_contests(importer)
        _check_brackets(club)
        paused = _pause_online_play(club)
        audit(importer, club, Action.CLUB_IMPORTED)
        wake_workers()
    return Imported(club, arrival.left_behind, paused)


def _ask_if_here_already(club_row: Row) -> None:
    if Club.objects.filter(uid=club_row["uid"]).exists():
        raise QuestionError(
            _("%(club)s is on this site already. Importing it again makes a second, separate club.")
            % {"club": club_row["name"]},
            {"yes": _("Import a second copy")},
            "as_a_copy",
        )


class _NewIds:
    """Translates a file's ids to this site's. They keep their order, on which lists and tie-breaks depend."""

    def __init__(self, file: ClubFile, arrival: authors.Arrival, importer: User) -> None:
        self.house = arrival.house
        self._reserved = {name: reserve_ids(part.model, len(file.rows[name])) for name, part in PARTS.items()}
        self._authors = {file.owner: importer.pk} if arrival.own else {}

    def __call__(self, part: str, pk: int) -> int:
        if pk < 0:
            # No row ever has such an id, so it stays gone.
            return pk
        if part == "authors":
            return self._authors.get(pk) or self._reserved["usernames"][pk - 1]
        return self.house.get(part, {}).get(pk) or self._reserved[part][pk - 1]


def _prepare(name: str, file: ClubFile, new_ids: _NewIds) -> tuple[str, list[list[Any]]]:
    """Return a part's statement and its values. `bulk_create` would stamp each row with the present time."""
    fields = PARTS[name].model._meta.concrete_fields
    database = transaction.get_connection()
    values = [
        [
            field.get_db_prep_save(row[field.name] if field.name in row else field.get_default(), database)
            for field in fields
        ]
        for row in _new_rows(name, file, new_ids)
    ]
    return insert_statement(PARTS[name].model._meta.db_table, [str(field.column) for field in fields]), values


def _new_rows(name: str, file: ClubFile, new_ids: _NewIds) -> Iterator[Row]:
    for old in file.rows[name]:
        if old["id"] in new_ids.house.get(name, {}):
            continue
        row = {column.name: column.translate(old[column.name], new_ids) for column in COLUMNS[name]}
        row["id"] = new_ids(name, old["id"])
        yield row | _derived_fields(name, row, new_ids("club", 1))


def _derived_fields(name: str, row: Row, club_id: int) -> Row:
    """Return the fields that the file leaves out, and that need more than their defaults."""
    match name:
        case "usernames":
            return authors.as_former_account(row, club_id)
        case "club":
            return {"sort_key": sort_key(row["name"])}
        case "players":
            return {"sort_key": sort_key(row["name"]), "public_sort_key": sort_key(row["public_name"])}
        case "series" | "ladders":
            return {"is_imported": True}
        case "chunks":
            return {"logs": [{"faults": [], "output": ""} for _bot in row["moves"]]}
    return {}


def _check_brackets(club: Club) -> None:
    """Raise an error for a bracket whose tables do not fit together. Only saved rows can be ranked."""
    started = club.competitions.exclude(status=Competition.Status.OPEN)
    for bracket in started.exclude(format=Competition.Format.SEASON):
        with blaming(_("the tables of %(name)s do not fit together") % {"name": bracket}):
            entries = len(standings(bracket))
            format = format_of(bracket)
            if isinstance(format, EliminationFormat):
                planned = {fixture.key: fixture for fixture in format.fixtures(bracket, entries)}
                present = set(tables_of(bracket).values_list("sitting__number", "number"))
                sources = [source for key in present for source in planned[key].sources]
                if not present.issuperset(source.table for source in sources if isinstance(source, Place)):
                    raise ValueError(_("one is missing"))


def _require_room_for_contests(owner: User) -> None:
    """Apply the limits that starting these contests here would have met."""
    clubs = owner.roles.filter(is_owner=True).values("club")
    running = Competition.objects.filter(club__in=clubs, has_bots=True, status=Competition.Status.RUNNING)
    if running.filter(format=Competition.Format.LADDER).count() > MAX_LADDERS:
        raise RefusedError(
            _("One owner's clubs can have %(most)s ladders under way. Close one first.")
            % {"most": MAX_LADDERS}
        )
    to_play = Table.objects.filter(sitting__competition__in=running).exclude(status=Table.Status.FINISHED)
    if (
        to_play.aggregate(games=Sum("sitting__competition__series_games", default=0))["games"]
        > MAX_GAMES_QUEUED
    ):
        raise RefusedError(
            _("One owner's clubs can have %(most)s games of bots under way.")
            % {"most": number(MAX_GAMES_QUEUED)}
        )


def _pause_online_play(club: Club) -> int:
    """Nobody has a link to their seat yet, so no clock may run and no game may seat itself."""
    Night.objects.filter(
        competition__club=club, is_closed=False, is_online=True, sittings__isnull=False
    ).update(is_paused=True)
    in_play = OnlineGame.objects.filter(
        table__sitting__competition__club=club, table__status=Table.Status.PLAYING
    )
    return in_play.update(paused_at=timezone.now())

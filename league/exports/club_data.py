"""All of a club's data, as a zip of CSV files, for its owner to keep."""

import json
from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import Model, QuerySet
from django.http import HttpResponseBase
from django.utils.text import slugify

from league.clubs.access import Actor, require_owner
from league.clubs.models import AuditEntry, Club, Division, FormerName, House, Organiser, Player
from league.competitions.models import (
    Adjustment,
    Answer,
    Competition,
    Entry,
    Event,
    Feed,
    ImportedScore,
    Night,
    Round,
    Seat,
    SignUp,
    Sitting,
    Table,
    Wish,
)
from league.core.languages import ENGLISH
from league.exports.rows import has_many_games, standings_rows
from league.exports.spreadsheets import as_csv
from league.exports.streaming import file_response, in_language, zipped


class _File(NamedTuple):
    model: type[Model]
    club_path: str
    #: Only these are written, so that a field added later, which might be a secret, stays out.
    fields: str


_FILES = {
    "club": _File(
        Club,
        "pk",
        "name time_zone visibility full_names description venue notice venue_is_public name_order "
        "two_family_names language",
    ),
    "divisions": _File(Division, "club", "id name"),
    "houses": _File(House, "club", "id name"),
    "adjustments": _File(Adjustment, Adjustment.CLUB_PATH, "entry kind points nights reason"),
    "organisers": _File(Organiser, "club", "user user__username is_owner"),
    "players": _File(
        Player,
        "club",
        "id name first_name family_name alias public_name email division is_active is_erased house visiting_from",
    ),
    "merged_names": _File(FormerName, "player__club", "player name email"),
    "competitions": _File(
        Competition,
        "club",
        "id name format has_bots status preset options table_size ranking best_nights min_nights tie_breaks "
        "max_tables advancing third_place plate planned_sittings event series_games daily_games closes_at finished_at",
    ),
    "events": _File(Event, "club", "id name kind moving"),
    "feeds": _File(Feed, "competition__club", "competition source from_rank to_rank"),
    "entries": _File(
        Entry,
        Entry.CLUB_PATH,
        "id competition player partner version__bot__name version__number seeding division has_withdrawn "
        "is_yardstick is_guest house",
    ),
    "wishes": _File(Wish, Wish.CLUB_PATH, "competition kind player other table group"),
    "nights": _File(
        Night, Night.CLUB_PATH, "id competition date time is_closed last_round is_online is_imported"
    ),
    "attendance": _File(Night.attendance.through, "night__competition__club", "night player"),
    "sittings": _File(Sitting, Sitting.CLUB_PATH, "id competition night number"),
    "sit_outs": _File(Sitting.sitting_out.through, "sitting__competition__club", "sitting entry"),
    "tables": _File(
        Table,
        Table.CLUB_PATH,
        "id sitting number status mode preset options rounds_played stopped_early typed_totals through",
    ),
    "seats": _File(
        Seat,
        Seat.CLUB_PATH,
        "table number entry first_round left_after outcome points place won longest_run stand_in stand_in_rounds",
    ),
    "rounds": _File(Round, "table__sitting__competition__club", "table deal cleared"),
    "imported_scores": _File(ImportedScore, ImportedScore.CLUB_PATH, "sitting entry points"),
    "answers": _File(Answer, "night__competition__club", "night player is_coming"),
    "sign_ups": _File(SignUp, SignUp.CLUB_PATH, "link__competition first_name family_name email player"),
    "audit_trail": _File(AuditEntry, "club", "at actor action details"),
}
#: These columns may hold a code, so each has a function that words it.
_NAMED_BY_THE_SITE: dict[type[Model], dict[str, Callable[[Any], str]]] = {
    Adjustment: {"reason": attrgetter("reason_in_words")},
    Competition: {"name": str},
    Player: {"name": attrgetter("shown_name"), "public_name": str},
}


def club_data_response(actor: Actor, club: Club) -> HttpResponseBase:
    require_owner(actor, club)
    name = f"{slugify(club.name) or 'club'}-{club.today()}.zip"
    # Programs read these files, so their headings and numbers are the same for every reader.
    pieces = in_language(ENGLISH, zipped(_files(club)))
    return file_response(name, "application/zip", pieces, is_large=has_many_games(club))


def _files(club: Club) -> Iterator[tuple[str, Iterator[bytes]]]:
    for name, (model, club_path, fields) in _FILES.items():
        columns = fields.split()
        rows = (
            model._base_manager.filter(**{club_path: club.pk}).order_by("pk").values_list(*columns).iterator()
        )
        header = [column.replace("__", "_") for column in columns]
        if model in _NAMED_BY_THE_SITE:
            rows = _with_names_in_words(
                model._base_manager.filter(**{club_path: club.pk}).order_by("pk"), columns
            )
        yield f"{name}.csv", as_csv(header, map(_cells, rows))
    for competition in club.competitions.all():
        header, *standings = standings_rows(competition)
        yield f"standings/{competition.pk}.csv", as_csv(header, standings)


def _with_names_in_words(rows: QuerySet[Any], columns: list[str]) -> Iterator[tuple[Any, ...]]:
    for row in rows.iterator():
        words = {column: word(row) for column, word in _NAMED_BY_THE_SITE[rows.model].items()}
        yield tuple(
            words[column] if column in words else row.serializable_value(column) for column in columns
        )


def _cells(row: tuple[Any, ...]) -> list[Any]:
    return [
        json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value for value in row
    ]

"""The parts of a club file. Each is one file in the zip, and holds the club's rows of one model.

A part has every field of its model, except those that it leaves out. A change to what is written needs a new VERSION,
and every later release must go on reading the earlier ones.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Field, Model

from games.rules import MAX_COLUMNS, PRESETS
from league.arena.models import Chunk
from league.bots.models import Bot, Version
from league.club_files import contents
from league.club_files.contents import BOT, CONTESTANT, COUNT, ENTRY, PLAYER, SEATS, TOTALS
from league.club_files.shapes import (
    Shape,
    all_of,
    as_text,
    dict_of,
    id_in,
    list_of,
    number,
    one_of,
    or_null,
    row_of,
    some_of,
    text,
)
from league.clubs.audit import Action
from league.clubs.models import AuditEntry, Club, Division, FormerName, House, Player, TableCard, User
from league.clubs.services import MAX_PLAYERS
from league.competitions.limits import MAX_COMPETITIONS
from league.competitions.models import (
    Adjustment,
    Answer,
    Competition,
    Conflict,
    Draft,
    Entry,
    Event,
    Feed,
    ImportedScore,
    Night,
    Report,
    ResultsImport,
    Round,
    Seat,
    SeatingPlan,
    Series,
    SignUp,
    SignUpLink,
    Sitting,
    Table,
    Wish,
)
from league.competitions.models.bot_play import Contestant, Ladder, Successor
from league.competitions.scoring.links import MAX_CARDS
from league.online.models import OnlineGame
from league.planning.ranking import TIE_BREAKS

FORMAT = "garbage-league club"
VERSION = 1
MANIFEST = "manifest.json"
MOST_ROWS = 600_000
MOST_BYTES = 200_000_000  # once unzipped
_MOST_ACCOUNTS = 5000

#: A row, by the names of its fields. Its ids are the file's own until it is given new ones.
Row = dict[str, Any]
#: The rows of each part, by the part's name.
Rows = dict[str, list[Row]]


@dataclass(frozen=True)
class Part:
    model: type[Model]
    #: The look-up from a row to its club. The parts about accounts and bots have none, and `authors.py` writes them.
    club_path: str = ""
    left_out: str = ""
    #: These are the only fields that are written, if any are named.
    only: str = ""
    #: Every JSON field has one. Other fields have one only if they need more than their model's own checks.
    shapes: Mapping[str, Shape] = field(default_factory=dict)
    most_rows: int = MOST_ROWS
    #: For a row that can join two clubs. It is written only if this leads to the same one.
    second_club_path: str = ""

    @property
    def fields(self) -> list["Field[Any, Any]"]:
        concrete = [each for each in self.model._meta.concrete_fields if not each.primary_key]
        wanted = [each for each in concrete if not self.only or each.name in self.only.split()]
        return [each for each in wanted if each.name not in self.left_out.split()]


_LEASE = "free_at failures error"
_RULES = {"preset": one_of(PRESETS), "options": contents.rules}
_PLAYERS_BY_TABLE = list_of(list_of(PLAYER, MAX_COLUMNS))
_SEATING = all_of({"tables": _PLAYERS_BY_TABLE, "sitting_out": list_of(PLAYER)})
_GROUPINGS = {"division": id_in("divisions"), "house": id_in("houses")}
_OF_A_COMPETITION = "competition__club"
_OF_A_TABLE = f"table__{Table.CLUB_PATH}"

PARTS: dict[str, Part] = {
    "usernames": Part(User, only="username", shapes={"username": text(150)}, most_rows=_MOST_ACCOUNTS),
    "bots": Part(Bot, left_out="secret", most_rows=_MOST_ACCOUNTS),
    "versions": Part(Version),
    "club": Part(
        Club,
        "pk",
        "share_key code_key former_address revision sort_key",
        shapes={"language": contents.language},
        most_rows=1,
    ),
    "divisions": Part(Division, "club", most_rows=Division.LIMIT),
    "houses": Part(House, "club", most_rows=House.LIMIT),
    "table_cards": Part(TableCard, "club", "key", most_rows=MAX_CARDS),
    "players": Part(Player, "club", "sort_key public_sort_key home", most_rows=MAX_PLAYERS),
    "former_names": Part(FormerName, "player__club"),
    "events": Part(Event, "club", "revision", most_rows=MAX_COMPETITIONS),
    "competitions": Part(
        Competition,
        "club",
        "join_code invitation_key revision",
        most_rows=MAX_COMPETITIONS,
        shapes={
            **_RULES,
            "tie_breaks": list_of(one_of(TIE_BREAKS), len(TIE_BREAKS)),
            "start_refusal": contents.start_refusal,
            "made_up_name": contents.made_up_name,
            "titles_at_reopening": dict_of(contents.title_code, list_of(ENTRY)),
        },
    ),
    "entries": Part(Entry, _OF_A_COMPETITION, "link_number takes_challenges"),
    # A feed between two clubs ends when either of them moves.
    "feeds": Part(
        Feed,
        _OF_A_COMPETITION,
        second_club_path="source__club",
        shapes={"absent": list_of(ENTRY), "entered": list_of(ENTRY), "reserves": list_of(list_of(ENTRY, 2))},
    ),
    "missed_sittings": Part(Entry.missed_sittings.through, f"entry__{_OF_A_COMPETITION}"),
    "adjustments": Part(Adjustment, Adjustment.CLUB_PATH),
    "wishes": Part(Wish, _OF_A_COMPETITION),
    "seating_plans": Part(SeatingPlan, "season__club", shapes={"sittings": list_of(_SEATING)}),
    "nights": Part(Night, _OF_A_COMPETITION, "next_game_at room_key_number"),
    "attendance": Part(Night.attendance.through, f"night__{_OF_A_COMPETITION}"),
    "answers": Part(Answer, f"night__{_OF_A_COMPETITION}"),
    "drafts": Part(
        Draft,
        f"night__{_OF_A_COMPETITION}",
        "revision",
        shapes={"tables": _PLAYERS_BY_TABLE, "sitting_out": list_of(PLAYER), "left_out": list_of(PLAYER)},
    ),
    "sittings": Part(Sitting, _OF_A_COMPETITION, "revision", shapes={"unticked": list_of(ENTRY)}),
    "sit_outs": Part(Sitting.sitting_out.through, f"sitting__{_OF_A_COMPETITION}"),
    "imports": Part(
        ResultsImport,
        _OF_A_COMPETITION,
        shapes={
            "players": list_of(PLAYER),
            "entries": list_of(ENTRY),
            "fixed_entries": list_of(ENTRY),
            "groupings": some_of({word: list_of(ids) for word, ids in _GROUPINGS.items()}),
            "members": some_of({word: list_of(row_of(PLAYER, ids)) for word, ids in _GROUPINGS.items()}),
        },
    ),
    "imported_scores": Part(ImportedScore, ImportedScore.CLUB_PATH),
    "tables": Part(
        Table,
        Table.CLUB_PATH,
        "link_number revision sheet_revision",
        shapes={
            **_RULES,
            "order": list_of(ENTRY, MAX_COLUMNS),
            "through": or_null(list_of(ENTRY, MAX_COLUMNS)),
            "play_off": SEATS,
            "typed_totals": TOTALS,
        },
    ),
    "seats": Part(Seat, _OF_A_TABLE),
    "rounds": Part(Round, _OF_A_TABLE, "inserted_key", shapes={"cleared": SEATS}),
    "conflicts": Part(Conflict, _OF_A_TABLE, "key", shapes={"cleared": SEATS}),
    "reports": Part(Report, _OF_A_TABLE, shapes={"rounds": contents.ROUNDS, "totals": TOTALS}),
    "sign_up_links": Part(SignUpLink, "club", "secret"),
    "sign_ups": Part(SignUp, SignUp.CLUB_PATH),
    "online_games": Part(
        OnlineGame,
        _OF_A_TABLE,
        f"{_LEASE} secret revision rematch clock_starts_at paused_at waiting_since move_by clock_set_at "
        "due_at bot_owner",
        shapes={
            **_RULES,
            "changes": contents.CHANGES,
            "chairs": list_of(contents.CHAIR, MAX_COLUMNS),
            "moved_for": list_of(COUNT),
        },
    ),
    "series": Part(
        Series,
        _OF_A_TABLE,
        "is_imported",
        shapes={"entries": list_of(ENTRY, MAX_COLUMNS), "tallies": list_of(contents.TALLY)},
    ),
    "chunks": Part(
        Chunk,
        f"series__{_OF_A_TABLE}",
        f"{_LEASE} logs",
        shapes={
            "forfeited": list_of(BOT, MAX_COLUMNS),
            "moves": list_of(COUNT, MAX_COLUMNS),
            "faults": list_of(COUNT, MAX_COLUMNS),
        },
    ),
    "ladders": Part(
        Ladder,
        _OF_A_COMPETITION,
        "kept_tables_that_day rests_until rested_at_revision is_paused is_imported",
        shapes={
            "ratings": dict_of(as_text(CONTESTANT), row_of(number, number, number)),
            "history": list_of(contents.LADDER_MOMENT, 100),
            "added_entries": list_of(ENTRY),
        },
    ),
    "contestants": Part(
        Contestant,
        f"ladder__{_OF_A_COMPETITION}",
        "faults",
        shapes={
            "key": contents.contestant_key,
            "against": dict_of(as_text(CONTESTANT), row_of(COUNT, COUNT)),
        },
    ),
    "successors": Part(Successor, f"entry__{_OF_A_COMPETITION}"),
    "audit_trail": Part(
        AuditEntry, "club", shapes={"action": one_of(list(Action)), "details": contents.audit_details}
    ),
}
PART_OF_MODEL = {part.model: name for name, part in PARTS.items()}


def member_name(part_name: str) -> str:
    return f"{part_name}.jsonl"

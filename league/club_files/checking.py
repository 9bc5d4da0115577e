"""Checking that a club file's rows agree with each other, and that its games could have been played.

Nothing here uses the database, so a large file holds no lock while it is checked.
"""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter
from typing import Any, TypeVar

from django.db.models import Model
from django.utils.translation import gettext_lazy as _

from games.engine import replay
from games.rules import Rules
from games.series.chunks import unpack
from league.club_files.parts import PARTS, Row, Rows, member_name
from league.club_files.reading import blaming, damaged
from league.club_files.shapes import ShapeError
from league.clubs.audit import Action
from league.clubs.models import Player
from league.competitions.limits import MAX_DEALS, MAX_NIGHTS
from league.competitions.models import SHARE_PARTS, Competition, Entry, Event, Seat, Table
from league.competitions.sheets.loading import sheet_of
from league.competitions.sheets.outcomes import results_at_a_night, results_in_a_bracket
from league.online.models import OnlineGame

_M = TypeVar("_M", bound=Model)
_MOST_BYTES_IN_A_CHUNK = 20_000_000
#: From a row of each part, the field that leads towards its competition, and the part that the field refers to.
_PARENTS = {
    "entries": ("competition", "competitions"),
    "nights": ("competition", "competitions"),
    "sittings": ("competition", "competitions"),
    "imports": ("competition", "competitions"),
    "ladders": ("competition", "competitions"),
    "contestants": ("ladder", "ladders"),
    "tables": ("sitting", "sittings"),
}
#: For a part, two of its fields and their parts. Both rows must be in one competition.
_IN_ONE_COMPETITION = [
    ("competitions", ("id", "competitions"), ("named_champion", "entries")),
    ("entries", ("id", "entries"), ("contestant", "contestants")),
    ("missed_sittings", ("entry", "entries"), ("sitting", "sittings")),
    ("sittings", ("id", "sittings"), ("night", "nights")),
    ("sit_outs", ("entry", "entries"), ("sitting", "sittings")),
    ("imported_scores", ("entry", "entries"), ("sitting", "sittings")),
    ("imported_scores", ("entry", "entries"), ("source", "imports")),
    ("seats", ("entry", "entries"), ("table", "tables")),
    ("successors", ("entry", "entries"), ("contestant", "contestants")),
]


def check(rows: Rows) -> None:
    file = _File(rows)
    for name, one, other in _IN_ONE_COMPETITION:
        for row in rows[name]:
            competitions = {
                file.competition_of(part, row[field])["id"] for field, part in (one, other) if row[field]
            }
            _require(len(competitions) == 1, name, row, _("it joins two competitions"))
    _check_competitions(file)
    _check_feeds(file)
    _check_events(file)
    _check_imported_nights(file)
    _check_audit_trail(rows["audit_trail"])
    for table in rows["tables"]:
        with blaming("tables.jsonl", table["id"]):
            _check_table(file, table)


class _File:
    def __init__(self, rows: Rows) -> None:
        self.rows = rows
        self._children: dict[tuple[str, str], dict[int, list[Row]]] = {}

    def row(self, part: str, pk: int) -> Row:
        return self.rows[part][pk - 1]

    def children(self, part: str, field: str, parent: Row) -> list[Row]:
        if (part, field) not in self._children:
            grouped = self._children[part, field] = defaultdict(list)
            for row in self.rows[part]:
                grouped[row[field]].append(row)
        return self._children[part, field][parent["id"]]

    def competition_of(self, part: str, pk: int) -> Row:
        while part != "competitions":
            field, parent = _PARENTS[part]
            part, pk = parent, self.row(part, pk)[field]
        return self.row(part, pk)


def _require(condition: object, part: str, row: Row, cause: object) -> None:
    if not condition:
        raise damaged(str(cause), member_name(part), row["id"])


def _check_competitions(file: _File) -> None:
    nights = Counter(night["competition"] for night in file.rows["nights"])
    for each in file.rows["competitions"]:
        is_season = each["format"] == Competition.Format.SEASON
        is_ladder = each["format"] == Competition.Format.LADDER
        has_started = each["status"] != Competition.Status.OPEN
        conditions = {
            _("it has no name"): each["name"].strip(),
            _("it has too many nights"): nights[each["id"]] <= (MAX_NIGHTS if is_season else 0),
            _("its format does not suit its entries"): each["has_bots"] != is_season
            or not (is_season or is_ladder),
            _("its ladder is missing"): not (is_ladder and has_started)
            or file.children("ladders", "competition", each),
        }
        if not is_season and not is_ladder:
            has_sittings = bool(file.children("sittings", "competition", each))
            conditions[_("only a bracket that has started has tables")] = has_sittings == has_started
        for cause, condition in conditions.items():
            _require(condition, "competitions", each, cause)
        with blaming("competitions.jsonl", each["id"]):
            Rules(**each["options"]).sides(each["table_size"])
    for entry in file.rows["entries"]:
        has_bots = file.competition_of("entries", entry["id"])["has_bots"]
        is_a_bot = entry["version"] is not None
        _require(is_a_bot == (entry["player"] is None), "entries", entry, _("it must be a player or a bot"))
        _require(is_a_bot == (has_bots or entry["is_guest"]), "entries", entry, _("it is of the wrong kind"))
    for sitting in file.rows["sittings"]:
        is_season = file.competition_of("sittings", sitting["id"])["format"] == Competition.Format.SEASON
        _require(
            is_season == (sitting["night"] is not None), "sittings", sitting, _("only a season has nights")
        )
    for name in ("club", "players", "divisions", "houses", "events", "bots"):
        for row in file.rows[name]:
            _require(row["name"].strip(), name, row, _("it has no name"))


def _check_feeds(file: _File) -> None:
    sources: dict[int, list[int]] = defaultdict(list)
    for feed in file.rows["feeds"]:
        target, source = (file.row("competitions", feed[field]) for field in ("competition", "source"))
        _require(feed["from_rank"] <= feed["to_rank"], "feeds", feed, _("its ranks are out of order"))
        _require(target["has_bots"] == source["has_bots"], "feeds", feed, _("it joins people and bots"))
        for owner, ids in [
            (target, feed["entered"]),
            (source, [*feed["absent"], *(pk for group in feed["reserves"] for pk in group)]),
        ]:
            are_its_own = all(file.competition_of("entries", pk) is owner for pk in ids if pk > 0)
            _require(are_its_own, "feeds", feed, _("it names an entry of another competition"))
        sources[target["id"]].append(source["id"])
    try:
        TopologicalSorter(sources).prepare()
    except CycleError:
        raise damaged(str(_("they go in a circle")), "feeds.jsonl") from None


def _check_events(file: _File) -> None:
    for event in file.rows["events"]:
        parts = file.children("competitions", "event", event)
        formats = Counter(each["format"] for each in parts)
        if event["kind"] == Event.Kind.TIERS:
            fits = formats.keys() == {Competition.Format.SEASON}
        else:
            groups = formats.pop(Competition.Format.ROUND_ROBIN, 0)
            knockouts = formats[Competition.Format.KNOCKOUT] + formats[Competition.Format.DOUBLE_ELIMINATION]
            fits = groups > 0 and knockouts == formats.total() == 1
        is_for_people = not any(each["has_bots"] for each in parts)
        _require(fits and is_for_people, "events", event, _("its competitions do not suit its kind"))


def _check_imported_nights(file: _File) -> None:
    for sitting in file.rows["sittings"]:
        night = file.row("nights", sitting["night"]) if sitting["night"] else {}
        scores = file.children("imported_scores", "sitting", sitting)
        if night.get("is_imported"):
            is_bare = sitting["number"] == 1 and not file.children("tables", "sitting", sitting)
            _require(
                is_bare and night["is_closed"],
                "sittings",
                sitting,
                _("an imported night is closed, with no tables"),
            )
        else:
            _require(not scores, "sittings", sitting, _("only an imported night has imported scores"))
        are_of_people = all(file.row("entries", score["entry"])["player"] for score in scores)
        _require(are_of_people, "sittings", sitting, _("only people have imported scores"))


def _check_audit_trail(entries: Iterable[Row]) -> None:
    """The trail follows each merge to the row that was kept, so merges that went in a circle would never end."""
    merged_away: set[tuple[str, int]] = set()
    for entry in entries:
        details = entry["details"]
        needed = {Action.PLAYERS_MERGED: "duplicate", Action.TOTALS_TYPED_IN: "totals"}.get(entry["action"])
        if needed and needed not in details:
            raise damaged(_("expected %(key)s") % {"key": needed}, "audit_trail.jsonl", entry["id"])
        if entry["action"] != Action.PLAYERS_MERGED:
            continue
        merges = [("player", details["duplicate"], details["player"])]
        merges += [("entry", gone, kept) for gone, kept in details.get("merged_entries", [])]
        for kind, gone, kept in merges:
            merged_away.add((kind, gone))
            _require((kind, kept) not in merged_away, "audit_trail", entry, _("its merges go in a circle"))


def _unsaved(model: type[_M], part: str, row: Row) -> _M:
    """Return a model's instance for a row, without the rows that it refers to."""
    return model(**{field.name: row[field.name] for field in PARTS[part].fields if not field.is_relation})


def _check_table(file: _File, row: Row) -> None:
    table = _unsaved(Table, "tables", row)
    seats = sorted(file.children("seats", "table", row), key=lambda seat: seat["number"])
    rounds = sorted(file.children("rounds", "table", row), key=lambda each: each["deal"])
    seated = {seat["entry"] for seat in seats}
    if not seated.issuperset([*table.order, *(table.through or [])]) and not table.order_is_kept:
        raise ShapeError(_("it places an entry that has no seat at it"))
    if (table.mode == Table.Mode.SERIES) != file.competition_of("tables", row["id"])["has_bots"]:
        raise ShapeError(_("only bots play a series"))
    is_reportable = table.is_playing and not file.row("sittings", row["sitting"])["night"]
    if file.children("reports", "table", row) and (not is_reportable or table.mode == Table.Mode.SERIES):
        raise ShapeError(_("only a bracket's game of people, in play, has a reported result"))
    if not table.has_game:
        if rounds or file.row("sittings", row["sitting"])["night"]:
            raise ShapeError(_("only a bracket's table can be without a game, and then it has no rounds"))
        return
    if not seats or [seat["number"] for seat in seats] != list(range(1, len(seats) + 1)):
        raise ShapeError(_("its seats are not numbered from 1"))
    if table.mode == Table.Mode.SERIES:
        _check_series(file, row, seated)
        return
    players = _check_sheet(file, row, table, seats, rounds)
    for report in file.children("reports", "table", row):
        _check_report(file, report, table, seats)
    if table.was_played_by_engine:
        replay(table.rules, players, table.seed, bytes(table.choices))
    games = file.children("online_games", "table", row)
    if len(games) != table.is_online:
        raise ShapeError(_("an online table has one online game, and any other has none"))
    for game in games:
        _unsaved(OnlineGame, "online_games", game).load_steps()


def _check_sheet(file: _File, row: Row, table: Table, seat_rows: list[Row], rounds: list[Row]) -> int:
    """Score the rounds again, and return how many players the table has."""
    if [each["deal"] for each in rounds] != list(range(1, len(rounds) + 1)) or len(rounds) > MAX_DEALS:
        raise ShapeError(_("its deals are not numbered from 1"))
    seats = [_seat(file, each) for each in seat_rows]
    sheet = sheet_of(table, seats, [each["cleared"] for each in rounds])
    if len(sheet.rows) != len(rounds):
        raise ShapeError(_("it has rounds after the end of its game"))
    if any(not 1 <= each["deal"] <= len(rounds) for each in file.children("conflicts", "table", row)):
        raise ShapeError(_("it has a conflict over a deal that was not played"))
    is_at_a_night = file.row("sittings", row["sitting"])["night"] is not None
    results = (results_at_a_night if is_at_a_night else results_in_a_bracket)(table, seats, sheet)
    for seat, result in zip(seats, results, strict=True):
        # Places are not compared, since those that an earlier release gave stand under today's rules.
        if seat.points != result.points:
            raise ShapeError(
                _("the score of seat %(number)s does not follow from its rounds") % {"number": seat.number}
            )
        if (seat.place or 0) > sheet.players or seat.share > SHARE_PARTS:
            raise ShapeError(
                _("seat %(number)s has a place that its table does not have") % {"number": seat.number}
            )
    return int(sheet.players)


def _check_report(file: _File, report: Row, table: Table, seat_rows: list[Row]) -> None:
    has_one_form = bool(report["rounds"]) != bool(report["totals"])
    fits = len(report["totals"]) in (0, len(seat_rows)) and (report["finished_first"] or 0) <= len(seat_rows)
    if not (has_one_form and fits):
        raise ShapeError(_("its reported result does not fit it"))
    sheet_of(table, [_seat(file, each) for each in seat_rows], report["rounds"])


def _seat(file: _File, row: Row) -> Seat:
    """Return a seat with as much of its entry as the scorer reads."""
    entry = file.row("entries", row["entry"])
    seat = _unsaved(Seat, "seats", row)
    player: Any = Player(pk=entry["id"], public_name=_("Seat %(number)s") % {"number": seat.number})
    seat.entry = Entry(
        pk=entry["id"], player=player, partner=entry["partner"] and player, is_guest=entry["is_guest"]
    )
    return seat


def _check_series(file: _File, table: Row, seated: set[int]) -> None:
    found = file.children("series", "table", table)
    if not found and table["status"] == Table.Status.FINISHED:
        raise ShapeError(_("its series is missing"))
    for series in found:
        bots = len(series["entries"])
        if sorted(series["entries"]) != sorted(seated):
            raise ShapeError(_("its series has other entries than its seats"))
        if not series["tallies"] and table["status"] == Table.Status.FINISHED:
            raise ShapeError(_("its series has no result"))
        for tally in series["tallies"]:
            is_by_bot = all(len(tally[key]) == bots for key in ("shares", "intervals", "faults"))
            if not is_by_bot or max([*tally["order"], *tally["forfeited"]]) >= bots:
                raise ShapeError(_("a tally of its series is for other bots"))
        played = [chunk for chunk in file.children("chunks", "series", series) if chunk["done"]]
        games = sum(_games_in(chunk, bots) for chunk in played)
        if series["tallies"] and games < series["tallies"][-1]["games"]:
            raise ShapeError(_("some games of its series are missing"))


def _games_in(chunk: Row, bots: int) -> int:
    unzipping = zlib.decompressobj()
    unzipping.decompress(chunk["packed"], _MOST_BYTES_IN_A_CHUNK)
    if not unzipping.eof:
        raise ShapeError(_("a chunk of its games is cut short, or too large"))
    return len(unpack(chunk["packed"], bots))

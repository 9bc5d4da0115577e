"""The audit trail in words. Its entries hold only ids, so names are looked up as they are now."""

import datetime as dt
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.text import capfirst

from league.clubs.audit import Action
from league.clubs.models import AuditEntry, Club, User
from league.competitions.models import Adjustment, Entry, Night, Table, Wish

_GONE = "someone no longer here"
_MOST_NAMES = 30
_PLAYER_KEYS = ("player", "players", "replaced")
_ENTRY_KEYS = ("entry", "entries", "seated", "guest")
_FIELD_WORDS = {
    "is_active": "whether they still play",
    "full_names": "show full names",
    "name_order": "the order of names",
    "options": "house rules",
}


class Subject(NamedTuple):
    words: str
    url: str


class Described(NamedTuple):
    entry: AuditEntry
    heading: str
    #: What it is about, each with a page: a competition, a night, a table.
    subjects: list[Subject]
    lines: list[str]


def described(club: Club, entries: Iterable[AuditEntry]) -> list[Described]:
    entries = list(entries)
    names = _Names(club, [entry.details for entry in entries])
    with timezone.override(club.time_zone):
        return [
            Described(entry, _heading(entry), names.subjects(entry.details), _lines(entry, names))
            for entry in entries
        ]


def _heading(entry: AuditEntry) -> str:
    if entry.action == Action.TOTALS_TYPED_IN and not entry.details["totals"]:
        return "Totals cleared"
    if entry.action == Action.TOTALS_TYPED_IN and "reason" in entry.details:
        return "Result corrected with totals"
    return str(capfirst(entry.action))


def _ids(details: Iterable[dict[str, Any]], *keys: str) -> list[int]:
    ids = []
    for value in (each[key] for each in details for key in keys if key in each):
        ids += value if isinstance(value, list) else [value]
    return ids


def _now(pk: int, became: dict[int, int]) -> int:
    """The id that a row has after any merges."""
    while pk in became:
        pk = became[pk]
    return pk


class _Names:
    """Every row that some entries mention, read in a few queries."""

    def __init__(self, club: Club, details: list[dict[str, Any]]) -> None:
        tables = Table.objects.select_related("sitting__night", "sitting__competition").prefetch_related(
            "seats"
        )
        self.tables = tables.in_bulk(_ids(details, "table"))
        self.nights = Night.objects.select_related("competition").in_bulk(_ids(details, "night", "nights"))
        self.competitions = club.competitions.in_bulk(_ids(details, "competition"))
        self.divisions = club.divisions.in_bulk(_ids(details, "division"))
        self.houses = club.houses.in_bulk(_ids(details, "house"))
        self.users = User.objects.in_bulk(_ids(details, "user"))
        merges = list(
            club.audit_entries.filter(action=Action.PLAYERS_MERGED).values_list("details", flat=True)
        )
        self._player_became = {merge["duplicate"]: merge["player"] for merge in merges}
        self._entry_became = {old: new for merge in merges for old, new in merge.get("merged_entries", [])}
        self._players = club.players.in_bulk(
            {_now(pk, self._player_became) for pk in _ids(details, *_PLAYER_KEYS)}
        )
        seated_now = [seat.entry_id for table in self.tables.values() for seat in table.seats.all()]
        mentioned = {_now(pk, self._entry_became) for pk in _ids(details, *_ENTRY_KEYS)}
        self._entries = Entry.objects.with_names().in_bulk({*mentioned, *seated_now})

    def subjects(self, details: dict[str, Any]) -> list[Subject]:
        table = self.tables.get(details.get("table", 0))
        night = table.sitting.night if table else self.nights.get(details.get("night", 0))
        owner = table or night
        competition = owner.competition if owner else self.competitions.get(details.get("competition", 0))
        subjects = [Subject(str(each), each.get_absolute_url()) for each in (competition, night) if each]
        if table:
            subjects.append(Subject(f"{table.sitting.title}, table {table.number}", table.get_absolute_url()))
        return subjects

    def player(self, pk: int) -> str:
        player = self._players.get(_now(pk, self._player_became))
        return player.name_for_organisers if player else _GONE

    def entry(self, pk: int) -> str:
        entry = self._entries.get(_now(pk, self._entry_became))
        if entry is None:
            return _GONE
        return entry.name_for_organisers

    def seats(self, details: dict[str, Any], numbers: Sequence[int]) -> list[str]:
        """The first release did not store who sat where, so its entries get whoever sits there now."""
        table = self.tables.get(details["table"])
        seated = details.get("seated") or [seat.entry_id for seat in (table.seats.all() if table else [])]
        # In a bracket a pair has one seat, and its partners have two numbers.
        return [self.entry(seated[(number - 1) % len(seated)]) if seated else _GONE for number in numbers]

    def cleared(self, details: dict[str, Any], numbers: Sequence[int] | None) -> str:
        if numbers is None:
            return "nothing"
        return ", then ".join(self.seats(details, numbers)) or "a blocked deal"


def _lines(entry: AuditEntry, names: _Names) -> list[str]:
    details = entry.details
    lines = [*_who(entry, names), *_settings(details)]
    if "adjustment" in details:
        lines.append(Adjustment.Kind(details["adjustment"]).label)
    if "card" in details:
        lines.append(f"Table {details['card']}")
    if "division" in details:
        lines.insert(0, str(names.divisions.get(details["division"], "A division since deleted")))
    if "house" in details:
        lines.insert(0, str(names.houses.get(details["house"], "A house since deleted")))
    if "kind" in details:
        lines.append(Wish.Kind(details["kind"]).label)
    if "nights" in details:
        lines.append(_some([str(names.nights.get(pk, "one since cancelled")) for pk in details["nights"]]))
    if "date" in details:
        lines.append(f"It was to be on {_value('date', details['date'])}")
    if "last_round" in details:
        last = details["last_round"]
        lines.append(f"Games end after round {last}" if last else "Games have their full length again")
    if "move_seconds" in details:
        seconds = details["move_seconds"]
        lines.append(f"{seconds} seconds for a move" if seconds else "No time limit for a move")
    if details.get("planned_games"):
        lines.append(f"The site seats the games by itself, {details['planned_games']} in all")
    if "stand_in" in details:
        lines.append(f"The bot is {details['stand_in']}")
    if "table" in details:
        lines += _at_the_table(details, names)
    return lines


def _some(words: list[str]) -> str:
    shown = ", ".join(words[:_MOST_NAMES])
    return f"{shown} and {len(words) - _MOST_NAMES:,} more" if len(words) > _MOST_NAMES else shown


def _who(entry: AuditEntry, names: _Names) -> list[str]:
    details = entry.details
    if "replaced" in details:
        return [f"{names.player(details['player'])} took the seat of {names.player(details['replaced'])}"]
    if "guest" in details:
        return [f"{names.player(details['player'])} took the seat of {names.entry(details['guest'])}"]
    if "duplicate" in details:
        return [f"A duplicate's history went to {names.player(details['player'])}"]
    people = [
        *(names.player(pk) for pk in _ids([details], "player", "players")),
        *(names.entry(pk) for pk in _ids([details], "entry", "entries")),
        *(str(names.users.get(pk, _GONE)) for pk in _ids([details], "user")),
    ]
    return [_some(people)] if people else []


def _settings(details: dict[str, Any]) -> list[str]:
    values = details.get("values", {})
    lines = []
    for field in details.get("fields", []):
        label = _label(field)
        if field == "options" and field in values:
            old, new = values[field]
            lines += [
                f"{_label(name)}: from {_value(name, old.get(name))} to {_value(name, new[name])}"
                for name in new
                if old.get(name) != new[name]
            ]
        elif field in values:
            old, new = values[field]
            lines.append(f"{label}: from {_value(field, old)} to {_value(field, new)}")
        elif field == "is_active" and field in details:
            lines.append("They play here again" if details[field] else "They no longer play here")
        else:
            lines.append(f"{label}: changed")
    return lines


def _label(field: str) -> str:
    return str(capfirst(_FIELD_WORDS.get(field, field.replace("_", " "))))


def _value(field: str, value: Any) -> str:
    if value is None or value in ("", []):
        return "none"
    if field in ("date", "first_due"):
        return date_format(dt.date.fromisoformat(value), "l j F Y")
    if field in ("starts_at", "registration_closes", "closes_at"):
        return date_format(timezone.localtime(dt.datetime.fromisoformat(value)), "j F Y, H:i")
    if field == "time":
        return f"{dt.time.fromisoformat(value):%H:%M}"
    if isinstance(value, bool):
        return "yes" if value else "no"
    text = ", ".join(value) if isinstance(value, list) else str(value)
    return text.replace("_", " ")


def _at_the_table(details: dict[str, Any], names: _Names) -> list[str]:
    if "reported" in details:
        return [_totals(details, details["reported"], None, names)]
    if "totals" in details:
        return _with_totals(details, names)
    if "before" in details:
        pairs = zip_longest(details["before"], details.get("after", []))
        return [
            f"Deal {deal}: {names.cleared(details, new)}"
            if old is None
            else f"Deal {deal} was {names.cleared(details, old)}; now {names.cleared(details, new)}"
            for deal, (old, new) in enumerate(pairs, 1)
            if old != new
        ]
    if "cleared" in details:
        return [f"Deal {details['deal']}: {names.cleared(details, details['cleared'])}"]
    if "kept_saved" in details:
        kept, dropped = ("saved", "other") if details["kept_saved"] else ("other", "saved")
        right, wrong = names.cleared(details, details[kept]), names.cleared(details, details[dropped])
        return [f"Deal {details['deal']}: {right}; not {wrong}"]
    if "through" in details:
        return [f"Won by {', '.join(names.seats(details, details['through']))}"]
    if "left_after" in details:
        [name] = names.seats(details, [details["seat"]])
        if details.get("walked_out"):
            return [f"{name} left during round {details['first_round']}"]
        return [_presence(name, details["first_round"], details["left_after"])]
    if "first_round" in details:
        return [f"From round {details['first_round']}"]
    return []


def _with_totals(details: dict[str, Any], names: _Names) -> list[str]:
    """Describe both versions of a result, when either of them is totals."""
    was = _rounds(details, details["before"], names) or _totals(
        details, details["totals_before"], details.get("finished_first_before"), names
    )
    now = _rounds(details, details.get("after", []), names) or _totals(
        details, details["totals"], details.get("finished_first"), names
    )
    lines = [f"Was: {was}"] if was else []
    return [*lines, f"Now: {now or 'no result'}"]


def _rounds(details: dict[str, Any], rounds: list[list[int]], names: _Names) -> str:
    deals = "; ".join(
        f"deal {deal}, {names.cleared(details, cleared)}" for deal, cleared in enumerate(rounds, 1)
    )
    points = _totals(details, details.get("sheet_points", []), None, names)
    return f"{points}, from a sheet: {deals}" if deals and points else deals


def _totals(details: dict[str, Any], totals: list[int | None], first: int | None, names: _Names) -> str:
    words = []
    for number, total in enumerate(totals, 1):
        [name] = names.seats(details, [number])
        if total is not None:
            words.append(f"{name} {total} (first to finish)" if number == first else f"{name} {total}")
    return ", ".join(words)


def _presence(name: str, first_round: int, left_after: int | None) -> str:
    if left_after is None:
        return f"{name} plays from round {first_round} to the end"
    if left_after < first_round:
        return f"{name} never came"
    return f"{name} plays rounds {first_round} to {left_after}"

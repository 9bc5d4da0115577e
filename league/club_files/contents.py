"""What the JSON columns of a club's rows hold."""

import datetime as dt
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from games.bots.house import HOUSE_BOTS
from games.rules import MAX_COLUMNS, OPTIONS, Rules
from games.series.judging import Verdict
from league.club_files.shapes import (
    Shape,
    ShapeError,
    Translate,
    all_of,
    always,
    as_text,
    boolean,
    dict_of,
    id_in,
    in_iso,
    list_of,
    number,
    one_of,
    or_null,
    row_of,
    some_of,
    text,
    whole,
)
from league.competitions.limits import MAX_DEALS
from league.competitions.models import Adjustment, Wish, made_up_names
from league.competitions.models.start_refusals import refusal_in_words
from league.competitions.standings.titles import Title
from league.core.languages import ENGLISH

PLAYER = id_in("players")
ENTRY = id_in("entries")
CONTESTANT = id_in("contestants")
COUNT = whole()
SEAT = whole(1, MAX_COLUMNS)
SEATS = list_of(SEAT, MAX_COLUMNS)
#: An index in a series' list of entries.
BOT = whole(0, MAX_COLUMNS)
TOTALS = list_of(or_null(whole(0, 100_000)), MAX_COLUMNS)
_ROUND = whole(0, MAX_DEALS + 1)
ROUNDS = list_of(SEATS, MAX_DEALS)
_HOUSE_BOT = one_of(["", *HOUSE_BOTS])


def rules(value: Any, translate: Translate) -> Any:
    """Options that a later release adds take their defaults, which play as before."""
    options = dict_of(one_of(OPTIONS), _plain)(value, translate)
    return Rules(**options).as_dict()


def language(value: Any, translate: Translate) -> Any:
    """A club whose language this site lacks arrives in English."""
    code = text(20)(value, translate)
    return code if code in dict(settings.LANGUAGES) else ENGLISH


def _plain(value: Any, translate: Translate) -> Any:
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, list):
        return list_of(text(40), 20)(value, translate)
    return text(100)(value, translate) if isinstance(value, str) else number(value, translate)


def made_up_name(value: Any, translate: Translate) -> Any:
    stored = dict_of(text(10), text(20))(value, translate)
    # This raises ValueError if a month is not one.
    made_up_names.in_words("", stored)
    return stored


def title_code(value: Any, translate: Translate) -> Any:
    return Title.from_code(text(120)(value, translate)).code


def start_refusal(value: Any, translate: Translate) -> Any:
    """It is text, or a message that this release can put into words."""
    if isinstance(value, str):
        return text(2000)(value, translate)
    stored = all_of({"code": text(100), "values": dict_of(text(40), _plain)})(value, translate)
    try:
        refusal_in_words(stored)
    except (LookupError, TypeError, ValueError):
        raise ShapeError(_("expected one of the values that this release knows")) from None
    return stored


TALLY = all_of(
    {
        "games": COUNT,
        "shares": list_of(number, MAX_COLUMNS),
        "intervals": list_of(row_of(number, number), MAX_COLUMNS),
        "faults": list_of(COUNT, MAX_COLUMNS),
        "forfeited": list_of(BOT, MAX_COLUMNS),
        "order": list_of(BOT, MAX_COLUMNS),
        "verdict": or_null(one_of(list(Verdict))),
    }
)
LADDER_MOMENT = all_of({"at": in_iso(dt.datetime), "games": COUNT, "shares": dict_of(as_text(ENTRY), number)})
CHANGES = some_of(
    {
        "first_rounds": list_of(_ROUND, MAX_COLUMNS),
        "left_after": list_of(or_null(_ROUND), MAX_COLUMNS),
        "last_round": or_null(_ROUND),
        "redealt": list_of(_ROUND, MAX_DEALS),
    }
)
CHAIR = some_of(
    {
        "holder": or_null(PLAYER),
        "house": _HOUSE_BOT,
        "version": or_null(id_in("versions")),
        "owner": or_null(id_in("authors")),
        "faults": COUNT,
        # What a bot said as it failed is for its author alone.
        "first_fault": always(None),
        "stand_in": _HOUSE_BOT,
        "stood_in": _HOUSE_BOT,
        "has_moved": boolean,
        "was_moved_for": boolean,
        "missed_moves": COUNT,
        "seen_at": always(None),
        "choices_before": whole(0, 1_000_000),
    }
)


def contestant_key(value: Any, translate: Translate) -> Any:
    first, _space, rest = text(100)(value, translate).partition(" ")
    if first == "house":
        return value
    if first == "remote":
        return f"remote {as_text(id_in('versions'))(rest, translate)}"
    return f"{as_text(id_in('authors'))(first, translate)} {text(64)(rest, translate)}"


_SETTINGS: dict[str, Shape] = {
    "seeded_from": id_in("competitions"),
    "date": in_iso(dt.date),
    "first_due": in_iso(dt.date),
    "time": in_iso(dt.time),
    "starts_at": in_iso(dt.datetime),
    "closes_at": in_iso(dt.datetime),
    "registration_closes": in_iso(dt.datetime),
}


def _old_and_new_settings(value: Any, translate: Translate) -> Any:
    pairs = dict_of(text(40), lambda pair, translate: pair)(value, translate)
    translated = {}
    for name, pair in pairs.items():
        setting = rules if name == "options" else or_null(_SETTINGS.get(name, _plain))
        translated[name] = row_of(setting, setting)(pair, translate)
    return translated


_DETAILS = some_of(
    {
        "adjustment": one_of(Adjustment.Kind.values),
        "after": ROUNDS,
        "before": ROUNDS,
        "card": COUNT,
        "cleared": SEATS,
        "competition": id_in("competitions"),
        "date": in_iso(dt.date),
        "deal": _ROUND,
        "division": id_in("divisions"),
        "duplicate": PLAYER,
        "entries": list_of(ENTRY),
        "entry": ENTRY,
        "fields": list_of(text(40), 100),
        "finished_first": or_null(SEAT),
        "finished_first_before": or_null(SEAT),
        "first_round": _ROUND,
        "guest": ENTRY,
        "house": id_in("houses"),
        "is_active": boolean,
        "kept_saved": boolean,
        "kind": one_of(Wish.Kind.values),
        "last_round": or_null(_ROUND),
        "left_after": or_null(_ROUND),
        "merged_entries": list_of(row_of(ENTRY, ENTRY)),
        "move_seconds": or_null(COUNT),
        "night": id_in("nights"),
        "nights": list_of(id_in("nights")),
        "other": SEATS,
        "planned_games": or_null(COUNT),
        "player": PLAYER,
        "players": list_of(PLAYER),
        # An erasure can leave a reason longer than one that is typed.
        "reason": text(5000),
        "replaced": PLAYER,
        "reported": TOTALS,
        "saved": SEATS,
        "seat": SEAT,
        "seated": list_of(ENTRY, MAX_COLUMNS),
        "sheet_points": TOTALS,
        "sitting": id_in("sittings"),
        "stand_in": _HOUSE_BOT,
        "table": id_in("tables"),
        "through": SEATS,
        "totals": TOTALS,
        "totals_before": TOTALS,
        "user": id_in("usernames"),
        "values": _old_and_new_settings,
        "walked_out": boolean,
        "wish": id_in("wishes"),
    }
)
#: Whatever reads the first of these keys in an audit entry reads the others too.
_NEEDED_WITH = {
    "cleared": ["deal"],
    "duplicate": ["player"],
    "guest": ["player"],
    "kept_saved": ["deal", "saved", "other"],
    "kind": ["players"],
    "left_after": ["seat", "first_round"],
    "reason": ["table"],
    "replaced": ["player"],
    "reported": ["table"],
    "totals": ["before", "totals_before"],
}


def audit_details(value: Any, translate: Translate) -> Any:
    details = _DETAILS(value, translate)
    for key in details.keys() & _NEEDED_WITH.keys():
        if not all(other in details for other in _NEEDED_WITH[key]):
            raise ShapeError(
                _("expected %(keys)s with %(key)s") % {"keys": ", ".join(_NEEDED_WITH[key]), "key": key}
            )
    return details

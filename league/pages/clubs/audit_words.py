"""The audit trail in words. Its entries hold only ids, so names are looked up as they are now."""

import datetime as dt
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext

from games.bots.house_names import house_bot_name
from league.clubs.audit import Action, Reason
from league.clubs.models import AuditEntry, Club, User
from league.competitions.models import Adjustment, Entry, Night, Table, Wish
from league.core.words import date_in_words, listed, number, one_after_another
from league.pages.clubs.audit_headings import HEADINGS
from league.pages.clubs.audit_settings import changed_settings, quoted

_GONE = gettext_lazy("someone no longer here")
_MOST_NAMES = 30
_PLAYER_KEYS = ("player", "players", "replaced")
_ENTRY_KEYS = ("entry", "entries", "seated", "guest")
_REASONS: dict[str, object] = {Reason.REPORTED: gettext_lazy("Reported by the players.")}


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
        return pgettext("audit trail", "Totals cleared")
    if entry.action == Action.TOTALS_TYPED_IN and "reason" in entry.details:
        return pgettext("audit trail", "Result corrected with totals")
    return str(HEADINGS[Action(entry.action)])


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
        subjects = []
        if competition:
            subjects.append(Subject(str(competition), competition.get_absolute_url()))
        if night:
            subjects.append(Subject(_date_of(night), night.get_absolute_url()))
        if table:
            # Translators: The title is one such as "Game 2" or "Stage 1".
            words = _("%(title)s, table %(table)s") % {"title": table.sitting.title, "table": table.number}
            subjects.append(Subject(words, table.get_absolute_url()))
        return subjects

    def player(self, pk: int) -> str:
        player = self._players.get(_now(pk, self._player_became))
        return player.name_for_organisers if player else str(_GONE)

    def entry(self, pk: int) -> str:
        entry = self._entries.get(_now(pk, self._entry_became))
        if entry is None:
            return str(_GONE)
        return entry.name_for_organisers

    def seats(self, details: dict[str, Any], numbers: Sequence[int]) -> list[str]:
        """The first release did not store who sat where, so its entries get whoever sits there now."""
        table = self.tables.get(details["table"])
        seated = details.get("seated") or [seat.entry_id for seat in (table.seats.all() if table else [])]
        # In a bracket a pair has one seat, and its partners have two numbers.
        return [self.entry(seated[(seat - 1) % len(seated)]) if seated else str(_GONE) for seat in numbers]

    def cleared(self, details: dict[str, Any], numbers: Sequence[int] | None) -> str:
        if numbers is None:
            return pgettext("who cleared in a deal", "nothing")
        if not numbers:
            return pgettext("who cleared in a deal", "a blocked deal")
        return one_after_another(self.seats(details, numbers))


def _date_of(night: Night) -> str:
    return str(capfirst(str(night)))


def _lines(entry: AuditEntry, names: _Names) -> list[str]:
    details = entry.details
    lines = [*_who(entry, names), *changed_settings(details)]
    if "adjustment" in details:
        lines.append(str(Adjustment.Kind(details["adjustment"]).label))
    if "card" in details:
        lines.append(_("Table %(number)s") % {"number": details["card"]})
    if "division" in details:
        lines.insert(0, str(names.divisions.get(details["division"], _("A division since deleted"))))
    if "house" in details:
        lines.insert(0, str(names.houses.get(details["house"], _("A house since deleted"))))
    if reason := details.get("reason"):
        lines.insert(0, quoted(_REASONS.get(reason, reason)))
    if "kind" in details:
        lines.append(str(Wish.Kind(details["kind"]).label))
    lines += _about_nights(details, names)
    if "stand_in" in details:
        lines.append(_("The bot is %(name)s") % {"name": house_bot_name(details["stand_in"])})
    if "table" in details:
        lines += _at_the_table(details, names)
    return lines


def _about_nights(details: dict[str, Any], names: _Names) -> list[str]:
    lines = []
    if "nights" in details:
        cancelled = pgettext("in a list of nights", "one since cancelled")
        nights = [names.nights.get(pk) for pk in details["nights"]]
        lines.append(_some([_date_of(night) if night else cancelled for night in nights]))
    if "date" in details:
        date = date_in_words(dt.date.fromisoformat(details["date"]), "EEEE d MMMM y")
        lines.append(_("It was to be on %(date)s") % {"date": date})
    if last := details.get("last_round"):
        lines.append(_("Games end after round %(round)s") % {"round": last})
    elif "last_round" in details:
        lines.append(_("Games have their full length again"))
    if seconds := details.get("move_seconds"):
        limit = ngettext("%(count)s second for a move", "%(count)s seconds for a move", seconds)
        lines.append(limit % {"count": seconds})
    elif "move_seconds" in details:
        lines.append(_("No time limit for a move"))
    if games := details.get("planned_games"):
        lines.append(_("The site seats the games by itself, %(count)s in all") % {"count": games})
    return lines


def _some(words: list[str]) -> str:
    shown = ", ".join(words[:_MOST_NAMES])
    more = len(words) - _MOST_NAMES
    if more <= 0:
        return shown
    counted = ngettext("%(names)s and %(count)s more", "%(names)s and %(count)s more", more)
    return counted % {"names": shown, "count": number(more)}


def _who(entry: AuditEntry, names: _Names) -> list[str]:
    details = entry.details
    if "replaced" in details or "guest" in details:
        other = names.player(details["replaced"]) if "replaced" in details else names.entry(details["guest"])
        return [
            _("%(name)s took the seat of %(other)s")
            % {"name": names.player(details["player"]), "other": other}
        ]
    if "duplicate" in details:
        return [_("A duplicate's history went to %(name)s") % {"name": names.player(details["player"])}]
    people = [
        *(names.player(pk) for pk in _ids([details], "player", "players")),
        *(names.entry(pk) for pk in _ids([details], "entry", "entries")),
        *(str(names.users.get(pk, _GONE)) for pk in _ids([details], "user")),
    ]
    return [_some(people)] if people else []


def _at_the_table(details: dict[str, Any], names: _Names) -> list[str]:
    if "reported" in details:
        return [_totals(details, details["reported"], None, names)]
    if "totals" in details:
        return _with_totals(details, names)
    if "before" in details:
        pairs = zip_longest(details["before"], details.get("after", []))
        return [
            _deal(details, deal, old, new, names) for deal, (old, new) in enumerate(pairs, 1) if old != new
        ]
    if "cleared" in details:
        return [_deal(details, details["deal"], None, details["cleared"], names)]
    if "kept_saved" in details:
        kept, dropped = ("saved", "other") if details["kept_saved"] else ("other", "saved")
        right, wrong = names.cleared(details, details[kept]), names.cleared(details, details[dropped])
        return [
            _("Deal %(deal)s: %(right)s; not %(wrong)s")
            % {"deal": details["deal"], "right": right, "wrong": wrong}
        ]
    if "through" in details:
        return [_("Won by %(names)s") % {"names": listed(names.seats(details, details["through"]))}]
    if "left_after" in details:
        [name] = names.seats(details, [details["seat"]])
        if details.get("walked_out"):
            return [
                _("%(name)s left during round %(round)s") % {"name": name, "round": details["first_round"]}
            ]
        return [_presence(name, details["first_round"], details["left_after"])]
    if "first_round" in details:
        return [_("From round %(round)s") % {"round": details["first_round"]}]
    return []


def _deal(
    details: dict[str, Any], deal: int, old: list[int] | None, new: list[int] | None, names: _Names
) -> str:
    now = names.cleared(details, new)
    if old is None:
        return _("Deal %(deal)s: %(cleared)s") % {"deal": deal, "cleared": now}
    return _("Deal %(deal)s was %(was)s; now %(now)s") % {
        "deal": deal,
        "was": names.cleared(details, old),
        "now": now,
    }


def _with_totals(details: dict[str, Any], names: _Names) -> list[str]:
    """Describe both versions of a result, when either of them is totals."""
    was = _rounds(details, details["before"], names) or _totals(
        details, details["totals_before"], details.get("finished_first_before"), names
    )
    now = _rounds(details, details.get("after", []), names) or _totals(
        details, details["totals"], details.get("finished_first"), names
    )
    lines = [_("Was: %(result)s") % {"result": was}] if was else []
    lines.append(_("Now: %(result)s") % {"result": now} if now else _("Now: no result"))
    return lines


def _rounds(details: dict[str, Any], rounds: list[list[int]], names: _Names) -> str:
    deals = "; ".join(
        _("deal %(deal)s, %(cleared)s") % {"deal": deal, "cleared": names.cleared(details, cleared)}
        for deal, cleared in enumerate(rounds, 1)
    )
    points = _totals(details, details.get("sheet_points", []), None, names)
    if deals and points:
        return _("%(points)s, from a sheet: %(deals)s") % {"points": points, "deals": deals}
    return deals


def _totals(details: dict[str, Any], totals: list[int | None], first: int | None, names: _Names) -> str:
    words = []
    for seat, total in enumerate(totals, 1):
        if total is None:
            continue
        [name] = names.seats(details, [seat])
        if seat == first:
            words.append(_("%(name)s %(points)s (first to finish)") % {"name": name, "points": total})
        else:
            words.append(f"{name} {total}")
    return ", ".join(words)


def _presence(name: str, first_round: int, left_after: int | None) -> str:
    if left_after is None:
        words = _("%(name)s plays from round %(first)s to the end")
    elif left_after < first_round:
        words = _("%(name)s never came")
    else:
        words = _("%(name)s plays rounds %(first)s to %(last)s")
    return words % {"name": name, "first": first_round, "last": left_after}

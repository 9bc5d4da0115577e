"""Changed settings in words, for the audit trail. Its entries hold only the names of fields, and plain values."""

import datetime as dt
from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext, pgettext_lazy

from games.presets import preset_name
from games.rules import DECLARATIONS, PRESETS
from league.clubs.models import Club
from league.competitions.models import Competition
from league.competitions.ranking.notes import TIE_BREAK_LABELS
from league.core.words import date_in_words, number

#: Every field of a club, a player, a night, an event or a competition that can be changed, or once could.
LABELS = {
    "name": pgettext_lazy("changed setting", "Name"),
    "description": pgettext_lazy("changed setting", "Description"),
    "venue": pgettext_lazy("changed setting", "Venue"),
    "notice": pgettext_lazy("changed setting", "Notice"),
    "venue_is_public": pgettext_lazy("changed setting", "Venue is public"),
    "time_zone": pgettext_lazy("changed setting", "Time zone"),
    "language": pgettext_lazy("changed setting", "Language"),
    "visibility": pgettext_lazy("changed setting", "Visibility"),
    "full_names": pgettext_lazy("changed setting", "Show full names"),
    "name_order": pgettext_lazy("changed setting", "The order of names"),
    "two_family_names": pgettext_lazy("changed setting", "Two family names"),
    "players_can_answer": pgettext_lazy("changed setting", "Players can answer"),
    "players_can_report": pgettext_lazy("changed setting", "Players can report"),
    "players_can_open_tables": pgettext_lazy("changed setting", "Players can open tables"),
    "first_name": pgettext_lazy("changed setting", "First name"),
    "family_name": pgettext_lazy("changed setting", "Family name"),
    "alias": pgettext_lazy("changed setting", "Alias"),
    "email": pgettext_lazy("changed setting", "Email"),
    "is_active": pgettext_lazy("changed setting", "Whether they still play"),
    "date": pgettext_lazy("changed setting", "Date"),
    "time": pgettext_lazy("changed setting", "Time"),
    "moving": pgettext_lazy("changed setting", "How many go up and down"),
    "format": pgettext_lazy("changed setting", "Format"),
    "preset": pgettext_lazy("changed setting", "Preset"),
    "options": pgettext_lazy("changed setting", "House rules"),
    "table_size": pgettext_lazy("changed setting", "Table size"),
    "ranking": pgettext_lazy("changed setting", "Ranking"),
    "best_nights": pgettext_lazy("changed setting", "Best nights"),
    "min_nights": pgettext_lazy("changed setting", "Minimum attendance"),
    "tie_breaks": pgettext_lazy("changed setting", "Tie-breaks"),
    "house_ranking": pgettext_lazy("changed setting", "House ranking"),
    "max_tables": pgettext_lazy("changed setting", "Tables in the room"),
    "advancing": pgettext_lazy("changed setting", "How many advance from a table"),
    "third_place": pgettext_lazy("changed setting", "Third place"),
    "plate": pgettext_lazy("changed setting", "Plate"),
    "planned_sittings": pgettext_lazy("changed setting", "Stages"),
    "first_due": pgettext_lazy("changed setting", "First stage due by"),
    "days_a_stage": pgettext_lazy("changed setting", "Days for each later stage"),
    "seeding": pgettext_lazy("changed setting", "Seeding"),
    "seeded_from": pgettext_lazy("changed setting", "Seeded from"),
    "qualifiers": pgettext_lazy("changed setting", "Qualifiers"),
    "series_games": pgettext_lazy("changed setting", "Most games in a series"),
    "early_stop": pgettext_lazy("changed setting", "Early stop"),
    "entries_per_owner": pgettext_lazy("changed setting", "Bots for each entrant"),
    "registration_closes": pgettext_lazy("changed setting", "Registration closes"),
    "starts_at": pgettext_lazy("changed setting", "Starts at"),
    "closes_at": pgettext_lazy("changed setting", "Closes at"),
    "daily_games": pgettext_lazy("changed setting", "Most games in a day"),
}

#: For each field that holds codes, the words for each code.
CHOICES: Mapping[str, Mapping[Any, object]] = {
    "language": dict(settings.LANGUAGES),
    "visibility": dict(Club.Visibility.choices),
    "name_order": dict(Club._meta.get_field("name_order").flatchoices),
    "format": dict(Competition.Format.choices),
    "preset": {preset: preset_name(preset) for preset in PRESETS},
    "ranking": dict(Competition.Ranking.choices),
    "house_ranking": dict(Competition.HouseRanking.choices),
    "seeding": dict(Competition.Seeding.choices),
    "tie_breaks": TIE_BREAK_LABELS,
}


def changed_settings(details: Mapping[str, Any]) -> list[str]:
    """Return a line for each setting that an entry says was changed."""
    values = details.get("values", {})
    lines = []
    for field in details.get("fields", []):
        # A club file can name any field.
        label = LABELS.get(field, _("Another setting"))
        if field == "options" and field in values:
            lines += _changed_options(*values[field])
        elif field in values:
            old, new = values[field]
            lines.append(_from_and_to(label, _value(field, old), _value(field, new)))
        elif field == "is_active" and field in details:
            lines.append(_("They play here again") if details[field] else _("They no longer play here"))
        else:
            lines.append(_("%(setting)s: changed") % {"setting": label})
    return lines


def _changed_options(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[str]:
    return [
        _from_and_to(option.label, _option_value(name, old.get(name)), _option_value(name, new[name]))
        for name, option in DECLARATIONS.items()
        if name in new and old.get(name) != new[name]
    ]


def _from_and_to(label: object, old: str, new: str) -> str:
    return _("%(setting)s: from %(old)s to %(new)s") % {"setting": label, "old": old, "new": new}


def _option_value(name: str, value: Any) -> str:
    words = DECLARATIONS[name].words
    if value in words and not isinstance(value, bool):
        return quoted(words[value])
    return _plain_value(value)


def _value(field: str, value: Any) -> str:
    if value in (None, "", []):
        return _plain_value(None)
    if isinstance(value, list):
        return ", ".join(_value(field, each) for each in value)
    if value in CHOICES.get(field, ()):
        return quoted(CHOICES[field][value])
    if field in ("date", "first_due"):
        return date_in_words(dt.date.fromisoformat(value), "EEEE d MMMM y")
    if field in ("starts_at", "registration_closes", "closes_at"):
        return date_in_words(timezone.localtime(dt.datetime.fromisoformat(value)), "d MMMM y, HH:mm")
    if field == "time":
        return date_in_words(dt.time.fromisoformat(value), "HH:mm")
    return _plain_value(value)


def _plain_value(value: object) -> str:
    if value is None:
        return pgettext("a setting's value", "none")
    if isinstance(value, bool):
        return pgettext("a setting's value", "yes") if value else pgettext("a setting's value", "no")
    if isinstance(value, int):
        return number(value)
    # A time zone's name has underscores for spaces.
    return str(value).replace("_", " ")


def quoted(words: object) -> str:
    return _("“%(words)s”") % {"words": words}

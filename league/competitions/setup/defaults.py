"""The settings that a new competition starts from. The forms show these, and the API fills them in."""

from typing import Any

from games.rules import PRESETS
from league.clubs.models import Club
from league.competitions.formats import FORMATS
from league.competitions.models import Competition
from league.competitions.modes import mode_for

_FROM_THE_LAST_SEASON = (
    "preset",
    "options",
    "table_size",
    "best_nights",
    "min_nights",
    "tie_breaks",
    "max_tables",
)
_FROM_BEFORE_A_FINAL = ("preset", "options", "table_size")


def last_season(club: Club) -> Competition | None:
    return club.competitions.filter(format=Competition.Format.SEASON).first()


def default_settings(
    club: Club, format: str, *, has_bots: bool = False, follows: Competition | None = None
) -> dict[str, Any]:
    """Return the settings that differ from the model's own defaults. `options` has every option's value."""
    settings = dict(mode_for(has_bots=has_bots).defaults)
    settings["options"] = PRESETS[settings["preset"]].as_dict()
    if follows:
        settings |= {name: getattr(follows, name) for name in _FROM_BEFORE_A_FINAL}
    elif FORMATS[format].has_nights and (last := last_season(club)):
        settings |= {name: getattr(last, name) for name in _FROM_THE_LAST_SEASON}
        if last.ranking_carries_over:
            settings["ranking"] = last.ranking
    return settings

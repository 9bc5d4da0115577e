"""Creating a competition, and the settings that it starts from. The forms and the API both use those."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction

from games.rules import PRESETS, Rules
from league.clubs.access import Actor, require_organiser
from league.clubs.audit import Action, audit
from league.clubs.models import Club
from league.clubs.services import lock_club
from league.competitions.formats import FORMATS
from league.competitions.limits import MAX_COMPETITIONS
from league.competitions.locking import lock
from league.competitions.models import Competition, Entry, Wish
from league.competitions.modes import mode_for
from league.competitions.setup.settings import check_new_values, check_settings
from league.core.errors import RefusedError
from league.core.saving import save_valid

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


@transaction.atomic
def create_competition(
    actor: Actor, club: Club, *, format: str, options: Mapping[str, Any] | None = None, **fields: Any
) -> Competition:
    """Open a season, or set up a bracket. `options` are changes to the preset.

    A season starts from the last one's settings, roster and wishes. A final starts from the rules, table size and
    wishes of what it follows.
    """
    require_organiser(actor, club)
    lock_club(club)
    if club.competitions.count() >= MAX_COMPETITIONS:
        raise RefusedError(f"A club can have {MAX_COMPETITIONS:,} competitions.")
    has_nights = FORMATS[format].has_nights
    last = last_season(club) if has_nights else None
    follows = fields.get("follows")
    if follows:
        lock(follows)
    has_bots = fields.setdefault("has_bots", follows.has_bots if follows else False)
    defaults = default_settings(club, format, has_bots=has_bots, follows=follows)
    usual_rules = Rules(**defaults.pop("options"))
    rules = Rules.preset(fields["preset"]) if "preset" in fields else usual_rules
    rules = rules.with_options(options or {})
    if FORMATS[format].is_head_to_head:
        defaults["table_size"] = 4 if rules.teams else 2

    fields = defaults | fields
    status = Competition.Status.RUNNING if has_nights else Competition.Status.OPEN
    competition = Competition(club=club, format=format, status=status, options=rules.as_dict(), **fields)
    save_valid(competition)
    check_new_values(fields)
    check_settings(competition)
    if last:
        _copy_players(last, competition)
    if earlier := last or follows:
        wishes = earlier.wishes.values("kind", "player_id", "other_id", "table", "group")
        Wish.objects.bulk_create(Wish(competition=competition, **wish) for wish in wishes)
    audit(actor, club, Action.COMPETITION_CREATED, competition=competition.pk)
    return competition


def _copy_players(last: Competition, season: Competition) -> None:
    still_playing = season.club.players.filter(entries__competition=last, is_active=True).order_by("pk")
    Entry.objects.bulk_create(Entry(competition=season, player=player) for player in still_playing)

"""Creating a competition, and the settings that it starts from. The forms and the API both use those."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from games.rules import PRESETS, Rules
from league.clubs.access import Actor, require_organiser
from league.clubs.audit import Action, audit
from league.clubs.models import Club
from league.clubs.services import lock_club
from league.competitions.brackets.entrants import carry_class_over
from league.competitions.formats import FORMATS
from league.competitions.limits import MAX_COMPETITIONS
from league.competitions.models import Competition, Entry, Wish
from league.competitions.modes import mode_for
from league.competitions.setup.feeds import Ranks, replace_feeds
from league.competitions.setup.settings import check_new_values, check_settings
from league.core.errors import RefusedError
from league.core.saving import save_valid
from league.core.words import number

#: A season takes these from the one before it.
SEASON_SETTINGS = (
    "preset",
    "options",
    "table_size",
    "best_nights",
    "min_nights",
    "tie_breaks",
    "house_ranking",
    "max_tables",
)
_FROM_BEFORE_A_FINAL = ("preset", "options", "table_size")


def last_season(club: Club) -> Competition | None:
    return club.competitions.filter(format=Competition.Format.SEASON).first()


def default_settings(
    club: Club, format: str, *, has_bots: bool = False, source: Competition | None = None
) -> dict[str, Any]:
    """Return the settings that differ from the model's own defaults. `options` has every option's value.

    `source` is the first competition that feeds it, if any does.
    """
    settings = dict(mode_for(has_bots=has_bots).defaults)
    settings["options"] = PRESETS[settings["preset"]].as_dict()
    has_nights = FORMATS[format].has_nights
    if source and not has_nights:
        settings |= {name: getattr(source, name) for name in _FROM_BEFORE_A_FINAL}
    elif has_nights and (last := last_season(club)) and not last.is_past_season:
        settings |= {name: getattr(last, name) for name in SEASON_SETTINGS}
        if last.ranking_carries_over:
            settings["ranking"] = last.ranking
    return settings


@transaction.atomic
def create_competition(
    actor: Actor,
    club: Club,
    *,
    format: str,
    options: Mapping[str, Any] | None = None,
    feeds: Sequence[Ranks] = (),
    class_from: Competition | None = None,
    **fields: Any,
) -> Competition:
    """Open a season, or set up a bracket. `options` are changes to the preset.

    A season starts from the last one's settings and wishes, and from its roster unless it has feeds or tiers.
    A final starts from the rules and table size of its first source, and the wishes of them all.
    A contest of bots starts with the entrants of `class_from`.
    """
    require_organiser(actor, club)
    lock_club(club)
    if club.competitions.count() >= MAX_COMPETITIONS:
        raise RefusedError(_("A club can have %(most)s competitions.") % {"most": number(MAX_COMPETITIONS)})
    has_nights = FORMATS[format].has_nights
    last = last_season(club) if has_nights else None
    sources = [ranks.source for ranks in feeds if ranks.source.club_id == club.pk]
    source = sources[0] if sources else None
    has_bots = fields.setdefault("has_bots", source.has_bots if source else False)
    defaults = default_settings(club, format, has_bots=has_bots, source=source)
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
    if feeds:
        replace_feeds(competition, feeds)
    elif last and not competition.is_tier:
        _copy_players(last, competition)
    if class_from:
        carry_class_over(class_from, competition)
    if earlier := sources or (last and last.tiers):
        copy_wishes(earlier, competition)
    audit(actor, club, Action.COMPETITION_CREATED, competition=competition.pk)
    return competition


def copy_wishes(earlier: Sequence[Competition], competition: Competition) -> None:
    fields = ("kind", "player_id", "other_id", "table", "group")
    wishes = dict.fromkeys(Wish.objects.filter(competition__in=earlier).values_list(*fields))
    Wish.objects.bulk_create(
        Wish(competition=competition, **dict(zip(fields, wish, strict=True))) for wish in wishes
    )


def _copy_players(last: Competition, season: Competition) -> None:
    still_playing = season.club.players.filter(entries__competition__in=last.tiers, is_active=True).order_by(
        "pk"
    )
    Entry.objects.bulk_create(Entry(competition=season, player=player) for player in still_playing)

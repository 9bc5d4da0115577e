"""Opening seasons in tiers, moving players between them, and finishing them into the next."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from league.clubs.access import Actor, require_organiser
from league.clubs.audit import Action, audit
from league.clubs.models import Club
from league.clubs.services import lock_club
from league.competitions.guards import require_unfinished
from league.competitions.limits import MAX_TIERS
from league.competitions.locking import lock
from league.competitions.models import Competition, Entry, Event, Feed, Night, made_up_names
from league.competitions.nights.tiers import fix_field
from league.competitions.setup.creating import SEASON_SETTINGS, create_competition, last_season
from league.competitions.setup.events import begin_event_change
from league.competitions.setup.feeds import Ranks, replace_feeds
from league.competitions.setup.finishing import finish_season
from league.competitions.standings.competitions import standings
from league.competitions.standings.honours import champions_of
from league.competitions.standings.tiers import Moves, moves_of, next_event, splits, tier_by_player, tiers_of
from league.core.errors import RefusedError
from league.core.saving import max_length, save_valid


@transaction.atomic
def open_tiers(actor: Actor, club: Club, *, name: str, tiers: int, moving: int = 2, **settings: Any) -> Event:
    """Open a season for each tier, and share out the roster evenly, by the last season's standings if there is one."""
    require_organiser(actor, club)
    lock_club(club)
    if not 2 <= tiers <= MAX_TIERS:
        raise RefusedError(_("There can be from 2 to %(most)s tiers.") % {"most": MAX_TIERS})
    players = _best_first(club)
    event = save_valid(Event(club=club, name=name, kind=Event.Kind.TIERS, moving=moving))
    seasons = [
        create_competition(
            actor,
            club,
            name=name,
            made_up_name=made_up_names.tier(number),
            format=Competition.Format.SEASON,
            event=event,
            **settings,
        )
        for number in range(1, tiers + 1)
    ]
    Entry.objects.bulk_create(
        Entry(competition=seasons[index * tiers // len(players)], player_id=player)
        for index, player in enumerate(players)
    )
    return event


def _best_first(club: Club) -> list[int]:
    last = last_season(club)
    rows = [row for tier in (last.tiers if last else []) for row in standings(tier)]
    position = {row.entry.player_id: index for index, row in enumerate(rows)}
    # Tiers are public, so they must not follow the order of family names.
    roster = club.players.filter(is_active=True).values_list("pk", flat=True)
    return sorted(roster, key=lambda player: position.get(player, len(rows)))


@transaction.atomic
def place_players(actor: Actor, event: Event, places: Mapping[int, int | None]) -> None:
    """Put each of these players in a tier, by its id, or in none. Someone who has played stays where they are."""
    tiers = {tier.pk: tier for tier in _begin_change_of_tiers(actor, event)}
    if not set(places.values()) <= {*tiers, None}:
        raise RefusedError(_("Choose tiers of %(event)s.") % {"event": event})
    if set(places) - set(event.club.members.values_list("pk", flat=True)):
        raise RefusedError(_("Choose players on this club's roster."))
    now = {player: tier.pk for player, tier in tier_by_player(list(tiers.values())).items()}
    moved = {player: tier for player, tier in places.items() if now.get(player) != tier}
    if not moved:
        return
    for tier in tiers.values():
        require_unfinished(tier)
        fix_field(tier)
    entries = Entry.objects.filter(competition__event=event, player__in=moved)
    if played := entries.exclude(pk__in=entries.without_results()).first():
        raise RefusedError(
            _("%(player)s has results in %(tier)s, so they stay there until it finishes.")
            % {"player": played, "tier": played.competition}
        )
    entries.delete()
    Entry.objects.bulk_create(
        Entry(competition_id=tier, player_id=player) for player, tier in moved.items() if tier
    )
    _move_ticks(event, moved)
    audit(actor, event.club, Action.TIERS_CHANGED, competition=min(tiers), players=sorted(moved))


def _move_ticks(event: Event, moved: Mapping[int, int | None]) -> None:
    ticks = Night.attendance.through.objects.filter(
        night__competition__event=event, night__is_closed=False, player__in=moved
    )
    for tick in ticks.select_related("night__competition"):
        tick.delete()
        for night in tick.night.in_the_room:
            if night.competition_id == moved[tick.player_id]:
                night.attendance.add(tick.player_id)


@transaction.atomic
def finish_tiers(actor: Actor, event: Event, next_name: str = "") -> Event | None:
    """Finish every tier. With a `next_name`, open the next seasons, with feeds that take players up and down."""
    tiers = _begin_change_of_tiers(actor, event)
    for tier in tiers:
        if not tier.is_finished:
            finish_season(actor, tier)
    later = next_event(event)
    if later is None and next_name:
        later = _open_next(actor, event, tiers, next_name)
    elif later and not Feed.objects.filter(competition__event=later, is_fixed=True).exists():
        # The tiers have been reopened, and may have other sizes now.
        for season, feeds in zip(tiers_of(later), _next_feeds(event, tiers), strict=True):
            lock(season)
            replace_feeds(season, feeds)
    if later:
        _leave_out_former_players(later)
    return later


def _leave_out_former_players(later: Event) -> None:
    """The ranges were sized without them. If one came back before the first night, they would push somebody out."""
    for feed in Feed.objects.filter(competition__event=later, from_rank=1, is_fixed=False):
        former = feed.source.entries.filter(player__is_active=False)
        save_valid(feed, absent=sorted(former.values_list("pk", flat=True)))


class TierPreview(NamedTuple):
    tier: Competition
    champions: list[Entry]
    moves: Moves
    cancelled: int


@transaction.atomic
def preview_finish(actor: Actor, event: Event) -> list[TierPreview]:
    """Show what `finish_tiers` would do. It really is done, and then rolled back, so the two cannot differ."""
    nights = {tier: tier.nights.count() for tier in _begin_change_of_tiers(actor, event)}
    finish_tiers(actor, event)
    previews = [
        TierPreview(tier, champions_of(standings(tier)), moves_of(tier), nights[tier] - tier.nights.count())
        for tier in tiers_of(event)
    ]
    transaction.set_rollback(True)
    return previews


def _begin_change_of_tiers(actor: Actor, event: Event) -> list[Competition]:
    begin_event_change(actor, event)
    if not event.has_tiers:
        raise RefusedError(_("%(event)s has no tiers.") % {"event": event})
    return tiers_of(event)


def _next_feeds(event: Event, tiers: list[Competition]) -> list[list[Ranks]]:
    """Return the feeds of each next tier, from the top."""
    feeds: list[list[Ranks]] = [[] for _ in tiers]
    split_of = splits(event)
    for level, tier in enumerate(tiers):
        first = 1
        for next_level, count in enumerate(split_of[tier.pk], level - 1):
            if count:
                feeds[next_level].append(Ranks(tier, first, first + count - 1))
                first += count
    return feeds


def _open_next(actor: Actor, event: Event, tiers: list[Competition], name: str) -> Event:
    later = save_valid(Event(club=event.club, name=name, kind=Event.Kind.TIERS, moving=event.moving))
    for tier, its_feeds in zip(tiers, _next_feeds(event, tiers), strict=True):
        # An organiser may have called a tier "Premier", or "Winter Premier".
        own_name = tier.name.replace(event.name, name) if event.name in tier.name else f"{name}, {tier.name}"
        create_competition(
            actor,
            event.club,
            name=own_name[: max_length(Competition, "name")],
            made_up_name=tier.made_up_name,
            format=Competition.Format.SEASON,
            event=later,
            feeds=its_feeds,
            ranking=tier.ranking,
            **{setting: getattr(tier, setting) for setting in SEASON_SETTINGS},
        )
    return later

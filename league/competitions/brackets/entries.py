"""Entering bots and people in a bracket, and taking them out again before it starts. A Swiss takes people late."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.seeds import derive, shuffled
from league.bots.models import Version
from league.clubs.access import Actor, is_organiser, require_account
from league.clubs.audit import Action, audit
from league.clubs.models import Player, User
from league.competitions.brackets.entrants import is_entrant
from league.competitions.brackets.trials import request_trials
from league.competitions.formats import bracket_format_of, format_of
from league.competitions.guards import (
    begin_change,
    require_bots,
    require_can_play,
    require_not_closed,
    require_not_started,
    require_own_entries,
    require_registration_open,
    require_taking_entries,
)
from league.competitions.limits import MAX_ENTRIES
from league.competitions.locking import lock
from league.competitions.models import Competition, Contestant, Entry
from league.competitions.seating.contestants import anchor_of
from league.competitions.seating.searching import atomic_but_for_searches
from league.core.errors import RefusedError
from league.core.saving import reread


@transaction.atomic
def enter_bots(actor: Actor, competition: Competition, versions: Sequence[Version]) -> list[Entry]:
    """Enter house bots, or versions of the actor's own. A version takes the place of another of the same bot."""
    organising = _begin_entry_change(actor, competition)
    require_bots(competition)
    require_not_closed(competition)
    user = require_account(actor)
    entries = [_enter_bot(user, competition, version, organising=organising) for version in versions]
    if competition.entries.count() > MAX_ENTRIES:
        raise RefusedError(
            ngettext(
                "A competition can have %(count)s entry.",
                "A competition can have %(count)s entries.",
                MAX_ENTRIES,
            )
            % {"count": MAX_ENTRIES}
        )
    format_of(competition).entries_changed(competition)
    request_trials(competition)
    entry_ids = [entry.pk for entry in entries]
    audit(actor, competition.club, Action.BOTS_ENTERED, competition=competition.pk, entries=entry_ids)
    return entries


def _enter_bot(user: User, competition: Competition, version: Version, *, organising: bool) -> Entry:
    bot = version.bot
    entries = competition.entries
    may_enter = organising if bot.is_house else bot.owner_id == user.pk
    if not may_enter:
        raise PermissionDenied(_("Only its owner can enter a bot, and only an organiser a house bot."))
    if not bot.is_house and (entry := entries.filter(version__bot=bot).first()):
        # A ladder that is already playing this bot chooses the version by itself.
        if entry.contestant_id is None:
            entry.version = version
            entry.save(update_fields=["version"])
        return entry
    limit = competition.entries_per_owner
    if not organising and entries.filter(version__bot__owner=user).count() >= limit:
        raise RefusedError(
            ngettext(
                "Each entrant can enter %(count)s bot. Withdraw one first.",
                "Each entrant can enter %(count)s bots. Withdraw one first.",
                limit,
            )
            % {"count": limit}
        )
    return Entry.objects.create(competition=competition, version=version, copy=entries.next_copy(bot.name))


@atomic_but_for_searches
def enter_players(actor: Actor, bracket: Competition, players: Sequence[Player]) -> list[Entry]:
    """Enter people. In a team game two make a fixed pair, and more are paired by a draw."""
    begin_change(actor, bracket)
    if not format_of(bracket).takes_late_entries:
        require_not_started(bracket)
    require_own_entries(bracket)
    if bracket.has_bots:
        raise RefusedError(_("%(name)s is for bots, not people.") % {"name": bracket})
    require_can_play(bracket, {player.pk for player in players if player.club_id == bracket.club_id})
    entered = {player for pair in bracket.entries.values_list("player", "partner") for player in pair}
    for player in players:
        if player.club_id != bracket.club_id:
            raise RefusedError(_("%(player)s is not on this club's roster.") % {"player": player})
        if player.pk in entered:
            raise RefusedError(_("%(player)s is already entered.") % {"player": player})
        entered.add(player.pk)
    ids = [player.pk for player in players]
    make_entries = _pairs if bracket.rules.teams else _singles
    entries = make_entries(bracket, ids)
    if bracket.entries.count() + len(entries) > MAX_ENTRIES:
        raise RefusedError(
            ngettext(
                "A bracket can have %(count)s entry.", "A bracket can have %(count)s entries.", MAX_ENTRIES
            )
            % {"count": MAX_ENTRIES}
        )
    audit(actor, bracket.club, Action.PLAYERS_ENTERED, competition=bracket.pk, players=ids)
    Entry.objects.bulk_create(entries)
    if entries and bracket.is_running:
        bracket_format_of(bracket).join_late(entries)
    return entries


def _singles(bracket: Competition, players: list[int]) -> list[Entry]:
    return [Entry(competition=bracket, player_id=player) for player in players]


def _pairs(bracket: Competition, players: list[int]) -> list[Entry]:
    if len(players) % 2:
        raise RefusedError(
            _("Pairs need an even number of players, not %(players)s.") % {"players": len(players)}
        )
    if len(players) > 2:
        players = shuffled(players, derive(bracket.seed, "pairs"))
    pairs = zip(players[::2], players[1::2], strict=True)
    return [Entry(competition=bracket, player_id=player, partner_id=partner) for player, partner in pairs]


@transaction.atomic
def withdraw_entry(actor: Actor, entry: Entry) -> None:
    organising = _begin_entry_change(actor, entry.competition)
    reread(entry)
    is_own_bot = entry.version is not None and entry.version.bot.owner_id == actor.pk
    if not organising and not is_own_bot:
        raise PermissionDenied(_("Only its owner or an organiser can withdraw an entry."))
    contestant = Contestant.objects.filter(entries=entry).first()
    if contestant and (
        entry.pk in contestant.ladder.added_entries or contestant.pk == anchor_of(contestant.ladder)
    ):
        raise RefusedError(_("A ladder needs its yardsticks."))
    audit(actor, entry.club, Action.ENTRY_WITHDRAWN, competition=entry.competition_id, entry=entry.pk)
    entry.delete()
    format_of(entry.competition).entries_changed(entry.competition)
    request_trials(entry.competition)


@transaction.atomic
def allow_challenges(actor: Actor, entry: Entry, *, allowed: bool) -> None:
    """Say whether the competition's other entrants may practise against this bot."""
    if entry.version is None or entry.version.bot.is_house or entry.version.bot.owner_id != actor.pk:
        raise PermissionDenied(_("Only its owner can say who may challenge a bot."))
    lock(entry.competition)
    Entry.objects.filter(pk=entry.pk).update(takes_challenges=allowed)


def _begin_entry_change(actor: Actor, competition: Competition) -> bool:
    """Lock a competition whose entries the actor may change, and say whether they organise it."""
    organising = is_organiser(actor, competition.club)
    if not organising and not is_entrant(actor, competition):
        raise PermissionDenied(_("Join this competition with its code first."))
    lock(competition)
    if organising:
        require_taking_entries(competition)
    else:
        require_registration_open(competition)
    return organising

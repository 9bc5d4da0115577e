"""Seating an online night's next game by itself, after a countdown, once its tables have finished."""

import logging
from contextlib import suppress
from datetime import timedelta
from enum import StrEnum

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from league.clubs.access import TheSite
from league.competitions.locking import lock
from league.competitions.models import Competition, Draft, Night, Table
from league.competitions.nights.attendance import players_here
from league.competitions.nights.publishing import publish
from league.competitions.scoring.endings import stop_game
from league.competitions.seating.searching import atomic_but_for_searches
from league.competitions.seating.tables import mark_online_tables_changed, open_tables
from league.core.errors import ConflictError, RefusedError
from league.core.saving import reread, save_valid
from league.online.loading import load
from league.online.models import OnlineGame
from league.online.play import Play
from league.online.saving import change_game
from league.online.supervising import pause_night

COUNTDOWN_SECONDS = 20
# A night that nobody closed is not looked at for ever.
_LONGEST_GAME = timedelta(hours=18)


def nights_counting_down() -> QuerySet[Night]:
    return Night.objects.filter(next_game_at__isnull=False).select_related("competition__club")


class Holdup(StrEnum):
    """What keeps a night from seating its next game."""

    PAUSE = "pause"
    TABLES_IN_PLAY = "tables in play"
    DRAFT = "draft"
    TOO_FEW_PLAYERS = "too few players"


def holdup_of(night: Night) -> Holdup | None:
    """Return what holds up the next game of a night that seats its own, or None if nothing does."""
    in_play = open_tables(night).select_related("online_game")
    latest = Table.objects.filter(sitting=night.sittings.last())
    # If the wifi has failed for everyone, every table is empty, and none of them must be ended.
    has_a_result = latest.filter(status=Table.Status.FINISHED, rounds_played__gt=0).exists()
    if night.is_paused:
        return Holdup.PAUSE
    if not all(has_a_result and _is_empty(table) for table in in_play):
        return Holdup.TABLES_IN_PLAY
    if Draft.objects.filter(night=night).exists():
        return Holdup.DRAFT
    fewest = 4 if night.competition.rules.teams else 2
    if len(players_here(night) - _players_at(in_play)) < fewest:
        return Holdup.TOO_FEW_PLAYERS
    return None


def _is_empty(table: Table) -> bool:
    """Return whether everyone has gone from an online table, or nobody ever came to it."""
    if not table.is_online:
        return False
    game: OnlineGame = table.online_game
    if game.paused_at:
        return False
    nobody_came = not any(chair.has_moved or chair.is_connected for chair in game.load_chairs())
    return game.is_deserted or nobody_came


def _players_at(tables: QuerySet[Table]) -> set[int | None]:
    return set(tables.values_list("seats__entry__player", flat=True))


def _is_ready(night: Night) -> bool:
    seats_its_own = night.planned_games is not None and night.competition.is_running
    return seats_its_own and night.expects_more_games and holdup_of(night) is None


def keep_countdowns() -> None:
    """Start the countdown of each night that is ready for its next game, and stop that of any which no longer is."""
    seated_lately = Night.objects.filter(
        planned_games__isnull=False,
        is_closed=False,
        sittings__seated_at__gt=timezone.now() - _LONGEST_GAME,
    )
    for night in seated_lately.select_related("competition__club").distinct():
        if _is_ready(night) != (night.next_game_at is not None):
            # The night can be deleted meanwhile.
            with suppress(ConflictError):
                _start_or_stop_countdown(night)


@transaction.atomic
def _start_or_stop_countdown(night: Night) -> None:
    lock(night.competition)
    reread(night)
    ends_at = night.next_game_at or timezone.now() + timedelta(seconds=COUNTDOWN_SECONDS)
    save_valid(night, next_game_at=ends_at if _is_ready(night) else None)
    mark_online_tables_changed(night)


def seat_due_games(season: Competition) -> None:
    """Seat the next game of any of a season's nights whose countdown has ended. A worker calls this."""
    for night in nights_counting_down().filter(competition=season, next_game_at__lte=timezone.now()):
        try:
            _seat_next_game(night)
        except ConflictError:
            raise
        except RefusedError as refusal:
            # The organiser is given the same refusal when they seat the game themselves.
            logging.getLogger(__name__).warning(
                "Night %s could not seat its next game: %s", night.pk, refusal
            )
            pause_night(TheSite(), night)


@atomic_but_for_searches
def _seat_next_game(night: Night) -> None:
    lock(night.competition)
    reread(night)
    if night.next_game_at is None:
        return
    save_valid(night, next_game_at=None)
    mark_online_tables_changed(night)
    if _is_ready(night):
        for table in open_tables(night):
            _end_empty_table(table)
        publish(TheSite(), night)


def _end_empty_table(table: Table) -> None:
    """Place a game as it stands. Its seats go to bots first, so that their players count as away."""

    def hand_over(play: Play) -> bool:
        for chair in play.people:
            play.hand_over(chair)
        return True

    game, _ = load(table=table)
    change_game(game, hand_over)
    stop_game(TheSite(), table)

"""What an organiser can do about an online game in play: start its clock, pause it, and hand a seat to a bot."""

from collections.abc import Callable
from typing import Literal

from django.utils.translation import gettext as _

from games.bots.house import house_bot
from league.clubs.access import Actor
from league.clubs.audit import Action, audit
from league.competitions.guards import begin_night_change
from league.competitions.models import Night, Table
from league.competitions.scoring.endings import stop_game
from league.competitions.seating.searching import atomic_but_for_searches
from league.competitions.seating.tables import mark_online_tables_changed, open_tables
from league.core.errors import ConflictError, QuestionError, RefusedError
from league.core.saving import save_valid
from league.online import clock
from league.online.engines import engine_of
from league.online.loading import info_of, load
from league.online.models import OnlineGame
from league.online.organising import lock_game, person_at
from league.online.play import Play
from league.online.saving import GAME_OVER, change_game

#: What to do if the seat that is being handed to a bot is the last that a person holds.
IfLast = Literal["pause", "end"]


def _lock_game_in_play(actor: Actor, table: Table) -> OnlineGame:
    game = lock_game(actor, table)
    if not table.is_playing:
        raise ConflictError(GAME_OVER)
    return game


@atomic_but_for_searches
def start_clock(actor: Actor, table: Table) -> None:
    """Apply the time limit now, without waiting for a first move or for the grace period to end."""
    game = _lock_game_in_play(actor, table)
    if game.move_seconds is None:
        raise RefusedError(_("Set a time limit first."))

    def act(play: Play) -> bool:
        play.game.has_begun = True
        return True

    change_game(game, act)


@atomic_but_for_searches
def set_stand_in(
    actor: Actor, table: Table, number: int, bot: str | None, if_last: IfLast | None = None
) -> None:
    """Hand a person's chair, from 1, to a house bot, or with None hand it back."""
    game = _lock_game_in_play(actor, table)
    person_at(game, number)
    if bot:
        house_bot(bot)
    if bot and if_last != "pause" and _is_last_person(game, number):
        if if_last != "end":
            raise _question_about_last_person(info_of(game).names[number - 1])
        stop_game(actor, table)
        return

    def act(play: Play) -> bool:
        chair = play.chairs[number - 1]
        if chair.stand_in == (bot or ""):
            return False
        if bot:
            play.hand_over(chair, bot)
        else:
            chair.stand_in = ""
        return True

    change_game(game, act, actor)


def _question_about_last_person(name: str) -> QuestionError:
    answers = {
        "pause": _("Hand it over, and pause until someone is back"),
        "end": _("End the game now, and place it as it stands"),
    }
    return QuestionError(_("%(name)s is the last person at this table.") % {"name": name}, answers, "if_last")


def _is_last_person(game: OnlineGame, number: int) -> bool:
    with engine_of(game) as stepped:
        play = Play(game, stepped)
        return play.people == [play.chairs[number - 1]]


@atomic_but_for_searches
def pause_table(actor: Actor, table: Table, paused: bool = True) -> None:
    """Stop a table's play and its clock, or let them go on."""
    if change_game(_lock_game_in_play(actor, table), _pausing(paused), actor):
        audit(actor, table.club, Action.TABLE_PAUSED if paused else Action.TABLE_RESUMED, table=table.pk)


@atomic_but_for_searches
def pause_night(actor: Actor, night: Night, paused: bool = True) -> None:
    """Pause or resume all of a night's online tables, and the seating of its next game."""
    begin_night_change(actor, night)
    for table in open_tables(night).filter(mode=Table.Mode.ONLINE):
        game, _info = load(table=table)
        change_game(game, _pausing(paused), actor)
    if night.is_paused != paused:
        save_valid(night, is_paused=paused, next_game_at=None)
        mark_online_tables_changed(night)
        audit(actor, night.club, Action.NIGHT_PAUSED if paused else Action.NIGHT_RESUMED, night=night.pk)


def _pausing(paused: bool) -> Callable[[Play], bool]:
    def act(play: Play) -> bool:
        was_paused = play.game.paused_at is not None
        if paused:
            clock.pause(play.game)
        else:
            clock.resume(play.game)
        return paused != was_paused

    return act

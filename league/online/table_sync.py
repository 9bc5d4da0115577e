"""Keeping an online game in step with its table, whose people an organiser can change at any time."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.changes import Changes
from games.rules import Rules
from games.seeds import new_seed
from league.bots.models import Version
from league.competitions.limits import MAX_ONLINE_ROUNDS
from league.competitions.models import Seat, Table
from league.competitions.sheets.loading import seats_of
from league.core.errors import RefusedError
from league.online import clock
from league.online.chairs import Chair
from league.online.models import OnlineGame
from league.online.saving import move_on
from league.revisions import new_revision


def sync_game(table: Table, **signal_details: object) -> None:
    """Create, update or delete a table's game to match the table. The caller must hold the competition's lock."""
    games = OnlineGame.objects.filter(table=table)
    if not table.is_online:
        games.delete()
        return
    if table.is_on_paper:
        raise RefusedError(
            _("This online game would no longer be over, and its night is closed. Reopen it first.")
        )
    seats = seats_of(table)
    chairs = _chairs_of(seats)
    game = games.select_for_update().first() or _new_game(table, chairs)
    turn_before = _turn_of(game)
    changes = _changes_of(seats, len(chairs), game)
    _require_same_past(game, table, changes)
    if _would_change_round(game, changes, table.rounds_played + 1):
        changes = _deal_again(game, table, changes)
    game.changes = changes._asdict()
    # Once the game is over, a change of player is a correction of who played all along.
    choices_so_far = len(game.choices) if table.is_playing else 0
    kept = _with_history(chairs, game.load_chairs(), choices_so_far)
    game.chairs = [chair.as_dict() for chair in kept]
    if not table.is_playing or _turn_of(game) != turn_before:
        clock.stop_waiting(game)
    # If the process dies before the callback below, a worker moves the game on instead.
    game.due_at = timezone.now() if table.is_playing else None
    game.revision = new_revision()
    game.save()
    transaction.on_commit(partial(move_on, game.pk))


def _turn_of(game: OnlineGame) -> tuple[int, list[int | None]]:
    """Return a value that changes if the round is dealt again, or somebody else takes the chair that is to move."""
    holders = [chair.holder for index, chair in enumerate(game.load_chairs()) if index == game.to_move]
    return game.published_step, holders


def require_playable_online(rules: Rules) -> None:
    """Refuse rules with too many rounds. A move can play the game again from its seed, so a long one grows slow."""
    if rules.rounds and rules.rounds > MAX_ONLINE_ROUNDS:
        refusal = _("An online game can have %(most)s rounds, and these rules have %(rounds)s.")
        raise RefusedError(refusal % {"most": MAX_ONLINE_ROUNDS, "rounds": rules.rounds})


def _new_game(table: Table, chairs: Sequence[Chair]) -> OnlineGame:
    require_playable_online(table.rules)
    night = table.sitting.night
    return OnlineGame(
        table=table,
        preset=table.preset,
        options=table.options,
        chairs=[chair.as_dict() for chair in chairs],
        move_seconds=night.move_seconds if night else None,
        paused_at=timezone.now() if night and night.is_paused else None,
    )


def chair_of_bot(version: Version) -> Chair:
    if version.bot.is_house:
        return Chair(house=version.bot.name)
    return Chair(version=version.pk, owner=version.bot.owner_id)


def _chairs_of(seats: Sequence[Seat]) -> list[Chair]:
    entries = [seat.entry for seat in seats]
    chairs = [
        chair_of_bot(each.version) if each.version else Chair(holder=each.player_id) for each in entries
    ]
    return chairs + [Chair(holder=each.partner_id) for each in entries if each.partner_id]


def _with_history(chairs: Sequence[Chair], before: Sequence[Chair], choices_so_far: int) -> list[Chair]:
    """Return the new chairs. Whoever is still at the table keeps their history, even if they have moved seats."""
    unclaimed = list(before)
    kept = []
    for chair in chairs:
        same = next((each for each in unclaimed if each.before_play() == chair), None)
        if same:
            unclaimed.remove(same)
        kept.append(same or replace(chair, choices_before=choices_so_far))
    return kept


def _changes_of(seats: Sequence[Seat], chairs: int, game: OnlineGame) -> Changes:
    """Return the latecomers and leavers. An early stop is left out, so that the game can be resumed as it was."""
    by_chair = [seats[chair % len(seats)] for chair in range(chairs)]
    return Changes(
        first_rounds=[seat.first_round for seat in by_chair],
        left_after=[seat.left_after for seat in by_chair],
        redealt=game.changes.get("redealt", []),
    )


def _would_change_round(game: OnlineGame, changes: Changes, round_number: int) -> bool:
    """Return whether a round would be dealt or played differently with these changes than with the game's own."""
    if not game.changes:
        return False
    rules = game.rules

    def line_up(of: Changes) -> tuple[int, set[int]]:
        sides = rules.sides(len(of.first_rounds))
        playing = set(range(sides)) - of.sides_out_of(round_number, sides)
        return of.sides_seated(round_number, sides), playing

    return line_up(changes) != line_up(Changes(**game.changes))


def _require_same_past(game: OnlineGame, table: Table, changes: Changes) -> None:
    for round_number in range(1, table.rounds_played + 1):
        if _would_change_round(game, changes, round_number):
            refusal = _("Round %(number)s has been played online, so who played in it cannot be changed.")
            raise RefusedError(refusal % {"number": round_number})


def _deal_again(game: OnlineGame, table: Table, changes: Changes) -> Changes:
    """Abandon the round in play, if it has been dealt. Return the changes with the fresh deal added."""
    rounds_played = table.rounds_played
    stepped = game.load_steps()
    stepped.go_back_to_end_of(rounds_played)
    if stepped.step == game.step:
        return changes
    # Any deals of that round that blocked go with it.
    table.rounds.filter(deal__gt=len(stepped.cleared_by_deal())).delete()
    game.steps_undone += game.step - stepped.step + 1
    game.step = stepped.step
    game.previous_step = stepped.step
    game.redealt_at = stepped.step
    game.choices = stepped.choices
    game.moved_for = [number for number in game.moved_for if number < len(stepped.choices)]
    for chair in game.chairs:
        chair["choices_before"] = min(chair["choices_before"], len(stepped.choices))
    if rounds_played == 0:
        game.seed = new_seed()
        return changes
    return changes._replace(redealt=[*changes.redealt, rounds_played + 1])

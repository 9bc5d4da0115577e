"""Making moves in an online game, in memory. Nothing here touches the database: `saving` does that."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from games.bots.house import house_bot
from games.seeds import derive
from games.stepping import SteppedGame
from games.view import Move
from league.core.cache import Cache
from league.online.chairs import PLAIN_BOT, Chair
from league.online.models import OnlineGame
from league.revisions import new_revision

# Phones take about this long to show a step, and a person's time starts only when theirs has caught up.
_SECONDS_TO_SHOW_A_STEP = 0.6
_MOST_SECONDS_TO_CATCH_UP = 20
_CHANGING_FIELDS = (
    "choices",
    "chairs",
    "moved_for",
    "step",
    "previous_step",
    "has_begun",
    "move_by",
    "due_at",
    "bot_owner",
    "moved_at",
    "revision",
)


_ENGINES = Cache(200)


def _kept_engines(game: OnlineGame) -> dict[int, SteppedGame]:
    """Return the engine that this process kept after the game's last move, under that revision. There may be none."""
    return _ENGINES.get(game.secret, make=dict)


class Play:
    """A game's row together with its chairs and its engine, `stepped`. Moves change the last two."""

    def __init__(self, game: OnlineGame) -> None:
        self.game = game
        self.chairs = game.load_chairs()
        # A kept engine saves playing the game again from its seed. It is popped, so that no two requests share it.
        kept = _kept_engines(game).pop(game.revision, None)
        self.stepped = kept or game.load_steps()
        #: Whether the game's table may have changed since the caller loaded its `GameInfo`.
        self.is_info_stale = False

    def keep_for_the_next_move(self) -> None:
        """Keep the engine of a saved game. The next move takes it over, so do not use this object again."""
        kept = _kept_engines(self.game)
        kept.clear()
        if not self.stepped.is_over:
            kept[self.game.revision] = self.stepped

    @property
    def chair_to_move(self) -> Chair | None:
        turn = self.stepped.turn
        return self.chairs[turn.seat] if turn else None

    def move_in_person(self, move: Move) -> None:
        """Play a move that the person whose turn it is has chosen."""
        chair = self.chair_to_move
        assert chair
        self.stepped.move(move)
        chair.has_moved = True
        chair.ran_out_of_time = False
        self.game.has_begun = True

    def move_by_house_bot(self, name: str = PLAIN_BOT) -> None:
        """Let a house bot make the next move, whoever's turn it is."""
        turn = self.stepped.turn
        assert turn
        chair = self.chairs[turn.seat]
        if chair.is_person:
            chair.was_moved_for = True
        if turn.view is None:
            # There is only one legal move.
            self.stepped.move(turn.moves[0])
            return
        number = len(self.stepped.choices)
        if chair.is_person:
            self.game.moved_for.append(number)
        self.stepped.move(house_bot(name, derive(self.game.seed, "house bot", number))(turn.view))

    def hand_over(self, chair: Chair, stand_in: str) -> None:
        """Let a house bot play for a person until they take their seat back."""
        chair.stand_in = stand_in
        chair.stood_in = stand_in
        chair.ran_out_of_time = False
        chair.was_moved_for = True

    def run(self) -> None:
        """Play forced steps and house bots' moves, until a person or a worker has to move."""
        people = [seat for seat, chair in enumerate(self.chairs) if chair.waits_for_person]
        self.stepped.run(people)
        while (chair := self.chair_to_move) and chair.house_bot:
            self.move_by_house_bot(chair.house_bot)
            self.stepped.run(people)

    def write_back(self) -> dict[str, Any]:
        """Bring the game's row up to date in memory, and return the fields to save."""
        game = self.game
        steps_made = max(0, self.stepped.step - game.step)
        if steps_made:
            game.previous_step = game.step
            game.moved_at = timezone.now()
        game.step = self.stepped.step
        game.choices = self.stepped.choices
        game.chairs = [chair.as_dict() for chair in self.chairs]
        self._set_due_time(steps_made)
        game.revision = new_revision()
        return {name: getattr(game, name) for name in _CHANGING_FIELDS}

    def _set_due_time(self, steps_made: int) -> None:
        """Say when a worker must look at the game: at once for a bot's move, or when a person's time runs out."""
        game = self.game
        chair = self.chair_to_move
        game.bot_owner = chair.owner if chair else None
        game.move_by = None
        if chair and not chair.waits_for_person:
            game.due_at = timezone.now()
        elif chair and game.move_seconds and game.has_begun:
            catching_up = min(steps_made * _SECONDS_TO_SHOW_A_STEP, _MOST_SECONDS_TO_CATCH_UP)
            game.move_by = timezone.now() + timedelta(seconds=game.move_seconds + catching_up)
            game.due_at = game.move_by
        else:
            game.due_at = None

"""Making moves in an online game, in memory. Nothing here touches the database: `saving` does that."""

from datetime import UTC, datetime

from django.utils import timezone

from games.bots.house import house_bot
from games.seeds import derive
from games.stepping import SteppedGame
from games.view import Move
from league.online import clock
from league.online.chairs import MAX_MISSED_MOVES, PLAIN_BOT, Chair
from league.online.models import OnlineGame
from league.revisions import new_revision

# An open page is heard from every 15 seconds, so this allows for one message being lost.
_SECONDS_UNTIL_DISCONNECTED = 40


class Play:
    """A game's row together with its chairs and its engine, `stepped`. Moves change the last two."""

    def __init__(self, game: OnlineGame, stepped: SteppedGame) -> None:
        self.game = game
        self.chairs = game.load_chairs()
        self.stepped = stepped

    @property
    def chair_to_move(self) -> Chair | None:
        turn = self.stepped.turn
        return self.chairs[turn.seat] if turn else None

    @property
    def people(self) -> list[Chair]:
        """The chairs of the people who have not left, and who hold their own seats."""
        left_after = self.game.changes.get("left_after") or [None] * len(self.chairs)
        return [
            chair
            for chair, last_round in zip(self.chairs, left_after, strict=True)
            if chair.waits_for_person and (last_round is None or last_round > self._rounds_played)
        ]

    @property
    def _rounds_played(self) -> int:
        return len([cleared for cleared in self.stepped.cleared_by_deal() if cleared])

    @property
    def _is_paused(self) -> bool:
        return self.game.paused_at is not None or not self.people

    def move_in_person(self, move: Move) -> None:
        """Play a move that the person whose turn it is has chosen."""
        chair = self.chair_to_move
        assert chair
        self.stepped.move(move)
        self.note_connected(chair)
        chair.has_moved = True
        chair.missed_moves = 0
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

    def hand_over(self, chair: Chair, stand_in: str = PLAIN_BOT) -> None:
        """Let a house bot play for a person until they take their seat back."""
        chair.stand_in = stand_in
        chair.stood_in = stand_in
        chair.missed_moves = 0
        chair.was_moved_for = True

    def note_connected(self, chair: Chair) -> None:
        chair.seen_at = round(timezone.now().timestamp(), 1)

    def keep_time(self, now: datetime) -> None:
        """Act on whatever has run out by now: a connection, the grace period, or a person's time."""
        game = self.game
        for chair in self.chairs:
            if chair.seen_at and _disconnects_at(chair.seen_at) <= now:
                chair.seen_at = None
        if game.paused_at:
            return
        if game.clock_starts_at and game.clock_starts_at <= now:
            # Someone may have only tried their link. Then the grace period begins again when a player comes.
            game.has_begun = any(chair.is_connected for chair in self.chairs)
            game.clock_starts_at = None
        if game.move_by and game.move_by <= now:
            self._miss_move()

    def _miss_move(self) -> None:
        chair = self.chair_to_move
        assert chair
        chair.missed_moves += 1
        if chair.missed_moves < MAX_MISSED_MOVES:
            self.move_by_house_bot()
        else:
            self.hand_over(chair)

    def run(self) -> None:
        """Play forced steps and house bots' moves, until a person or a worker has to move, or the game is paused."""
        self._play_forced_steps()
        while (chair := self.chair_to_move) and chair.house_bot and not self._is_paused:
            self.move_by_house_bot(chair.house_bot)
            self._play_forced_steps()

    def _play_forced_steps(self) -> None:
        """Go on to the next choice, or to a draw that a person has to make. In a pause, no bot draws either."""
        is_paused = self._is_paused
        waited_for = [seat for seat, chair in enumerate(self.chairs) if chair.waits_for_person or is_paused]
        self.stepped.run(waited_for)

    def write_back(self) -> None:
        """Bring the game's row up to date in memory, with a new revision."""
        game = self.game
        turn = self.stepped.turn
        chair = self.chair_to_move
        steps_made = max(0, self.stepped.step - game.step)
        if steps_made:
            game.previous_step = game.step
            game.moved_at = timezone.now()
        game.step = self.stepped.step
        game.choices = self.stepped.choices
        game.chairs = [each.as_dict() for each in self.chairs]
        game.to_move = turn.seat if turn else None
        game.bot_owner = chair.owner if chair else None
        game.is_deserted = turn is not None and not self.people
        game.revision = new_revision()

        is_a_persons_turn = chair is not None and chair.waits_for_person
        if steps_made or not is_a_persons_turn:
            clock.stop_waiting(game)
        if is_a_persons_turn:
            clock.wait_for_a_person(game, steps_made)
        clock.update_grace(game, is_anyone_here=any(each.is_connected for each in self.chairs))
        game.due_at = due_time(game) if turn else None


def due_time(game: OnlineGame) -> datetime | None:
    """Return when a worker must look at a game in play: at once for a bot's move, or else when something runs out."""
    times = [_disconnects_at(chair["seen_at"]) for chair in game.chairs if chair["seen_at"]]
    if not game.is_paused:
        if game.waiting_since is None:
            return timezone.now()
        times += [each for each in (game.clock_starts_at, game.move_by) if each]
    return min(times, default=None)


def _disconnects_at(seen_at: float) -> datetime:
    return datetime.fromtimestamp(seen_at + _SECONDS_UNTIL_DISCONNECTED, UTC)

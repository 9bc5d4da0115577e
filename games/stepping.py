"""A game that people watch as it is played.

The engine stops only at real choices, so it is often ahead of what has been shown. A step is one of its events, and
nothing here tells of any beyond the step reached.
"""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from games.changes import Changes
from games.engine import Game, not_on_offer
from games.errors import IllegalMoveError
from games.events import Dealt, Drew, Event, Reshuffled
from games.messages import Wording
from games.rules import Rules
from games.scoring import Row
from games.view import Move, View

_NO_MOVE_NOW = Wording("engine_no_move_now", "There is no move to make just now.")


class Turn(NamedTuple):
    seat: int
    moves: tuple[Move, ...]
    #: None for a forced draw, which is no choice.
    view: View | None


class DealSoFar(NamedTuple):
    number: int  # from 1, counting blocked deals too
    round: int
    points: tuple[int, ...]  # before it
    first_step: int  # how many steps came before it
    events: list[Event]  # the first is its `Dealt`
    #: None until it has ended.
    row: Row | None


class SteppedGame:
    def __init__(
        self, rules: Rules, players: int, seed: str, choices: bytes, step: int, changes: Changes | None = None
    ) -> None:
        self.rules = rules
        self._players = players
        self._seed = seed
        self._changes = changes
        self._play_up_to(choices, step)

    def _play_up_to(self, choices: bytes, step: int) -> None:
        self._game = Game(self.rules, self._players, self._seed, listen=True, changes=self._changes)
        assert self._game.events is not None
        self._events = self._game.events
        #: For each choice, how many steps came before it.
        self._choice_steps: list[int] = []
        self._deal_steps: list[int] = []
        self.catch_up(choices, step)

    def catch_up(self, choices: bytes, step: int) -> None:
        """Go to a step of the game with these choices, which must begin with the choices made so far."""
        for index in choices[len(self._game.choices) :]:
            assert self._game.view
            self._choose(self._game.view.moves[index])
        self.step = step

    def copy(self) -> "SteppedGame":
        return SteppedGame(self.rules, self._players, self._seed, self.choices, self.step, self._changes)

    @property
    def choices(self) -> bytes:
        return bytes(self._game.choices)

    @property
    def is_over(self) -> bool:
        return self._game.view is None and self.step == len(self._events)

    @property
    def reached_its_end(self) -> bool:
        """Whether it was the rules that ended it, so that it can never carry on."""
        return self.is_over and not self._game.ended_early

    @property
    def places(self) -> list[int] | None:
        return self._game.sheet.places() if self.is_over else None

    @property
    def turn(self) -> Turn | None:
        """Who is to move. None if the game is over, or its next step needs nobody."""
        if self.step < len(self._events):
            seat = self._forced_to_draw()
            return None if seat is None else Turn(seat, ("stock",), None)
        view = self._game.view
        return Turn(view.seat, view.moves, view) if view else None

    def run(self, people: Collection[int]) -> None:
        """Go on to the next choice, or to the next forced draw of one of these seats."""
        while self.step < len(self._events) and self._forced_to_draw() not in people:
            self.step += 1

    def move(self, move: Move) -> None:
        turn = self.turn
        if turn is None:
            raise IllegalMoveError(_NO_MOVE_NOW())
        if move not in turn.moves:
            raise not_on_offer(move, turn.moves)
        if turn.view:
            self._choose(move)
        self.step += 1

    def _choose(self, move: Move) -> None:
        self._choice_steps.append(len(self._events))
        self._game.move(move)

    def _forced_to_draw(self) -> int | None:
        """The seat whose forced draw is the next step. In Speed those run by themselves."""
        events = self._events
        step = self.step
        if self.rules.speed or not isinstance(events[step], Drew | Reshuffled):
            return None
        # A reshuffle is the first part of the draw that causes it.
        if isinstance(events[step - 1], Reshuffled) or step in self._choice_steps:
            return None
        draw = events[step + 1] if isinstance(events[step], Reshuffled) else events[step]
        assert isinstance(draw, Drew)
        return draw.seat

    def deals(self) -> Iterator[DealSoFar]:
        """Those that have begun, each as far as it has been shown."""
        sheet = self._game.sheet
        starts = self._steps_of_deals()
        ends = [*starts[1:], len(self._events)]
        round_number = 1
        points = (0,) * sheet.players
        for index, start in enumerate(starts):
            if start >= self.step:
                return
            has_ended = index < len(sheet.rows) and ends[index] <= self.step
            row = sheet.rows[index] if has_ended else None
            events = self._events[start : min(ends[index], self.step)]
            yield DealSoFar(index + 1, round_number, points, start, events, row)
            if row and row.cleared:
                round_number += 1
                points = row.points

    def _steps_of_deals(self) -> list[int]:
        """Every deal but the latest has ended, so only what follows that one is searched."""
        unsearched = self._deal_steps[-1] + 1 if self._deal_steps else 0
        later = enumerate(self._events[unsearched:], unsearched)
        self._deal_steps += [step for step, event in later if isinstance(event, Dealt)]
        return self._deal_steps

    def cleared_by_deal(self) -> list[tuple[int, ...]]:
        """For each deal that has been shown to its end, the seats that cleared."""
        ends = [*self._steps_of_deals()[1:], len(self._events)]
        return [
            row.cleared for row, end in zip(self._game.sheet.rows, ends, strict=False) if end <= self.step
        ]

    def go_back_to_end_of(self, round_number: int) -> None:
        """Forget all that came after a round that has been played. The end of round 0 is the start."""
        ends = [
            deal.first_step + len(deal.events)
            for deal in self.deals()
            if deal.round == round_number and deal.row and deal.row.cleared
        ]
        step = ends[0] if ends else 0
        made = len([each for each in self._choice_steps if each < step])
        self._play_up_to(self.choices[:made], step)

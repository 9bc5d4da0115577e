"""What can befall a game between its rounds: people come and go, and it is cut short."""

from collections.abc import Sequence
from typing import NamedTuple

from games.scoring import Sheet
from games.seeds import derive


class Changes(NamedTuple):
    #: By seat. It is more than 1 for a latecomer.
    first_rounds: Sequence[int] = ()
    #: By seat, a leaver's last round. For someone who never came it is the round before their first.
    left_after: Sequence[int | None] = ()
    #: The round after which the game was stopped.
    last_round: int | None = None
    #: A round's number for each time that it was abandoned part-way and dealt again.
    redealt: Sequence[int] = ()

    @property
    def late_seats(self) -> list[int]:
        return [seat for seat, first_round in enumerate(self.first_rounds) if first_round > 1]

    def apply(self, sheet: Sheet) -> None:
        """Call it before the first round, and after each round that counts."""
        if sheet.rounds == self.last_round:
            sheet.stop()
        # Joining comes first, or a game of two would end when one player left as another joined.
        for seat, first_round in enumerate(self.first_rounds):
            if first_round == sheet.rounds + 1 and not sheet.layouts[seat] and not sheet.over:
                sheet.join(seat)
        for seat, left_after in enumerate(self.left_after):
            if left_after == sheet.rounds and sheet.layouts[seat] and not sheet.over:
                sheet.leave(seat)

    def sides_seated(self, round_number: int, sides: int) -> int:
        """A latecomer is no part of the deals before they join, so seating one changes none of those."""
        while self.first_rounds and self.first_rounds[sides - 1] > round_number:
            sides -= 1
        return sides

    def sides_out_of(self, round_number: int, sides: int) -> set[int]:
        """Those that have yet to join, or have left."""
        late = [seat for seat, first_round in enumerate(self.first_rounds) if first_round > round_number]
        gone = [seat for seat, last in enumerate(self.left_after) if last is not None and last < round_number]
        return {seat % sides for seat in late + gone}

    def seed_of_round(self, seed: str, round_number: int) -> str:
        """Once a round has been abandoned its cards have been seen, so all later deals come from another seed."""
        abandoned = len([each for each in self.redealt if each <= round_number])
        return derive(seed, "again", abandoned) if abandoned else seed

    def that_took_effect(self, sheet: Sheet, *, ended_early: bool) -> "Changes | None":
        """Without what was due after a finished game's end. None if that leaves nothing."""
        left_after = [None if sheet.layouts[seat] else last for seat, last in enumerate(self.left_after)]
        was_stopped = ended_early and sheet.rounds == self.last_round
        redealt = [each for each in self.redealt if each <= sheet.rounds]
        if all(sheet.layouts) and not (self.late_seats or was_stopped or redealt):
            return None
        return Changes(
            first_rounds=list(self.first_rounds or [1] * sheet.players),
            left_after=left_after or [None] * sheet.players,
            last_round=self.last_round if was_stopped else None,
            redealt=redealt,
        )

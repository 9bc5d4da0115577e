"""How long a game can last, for the rules page and the printed score sheet."""

from typing import NamedTuple

from games.rules import Rules


class GameLength(NamedTuple):
    most_rounds: int
    #: The fewest rounds in which someone could clear the last layout, which ends the game.
    rounds_to_last_layout: int
    #: Whether the game takes a varying number of rounds, and no limit on them can cut it short.
    is_ended_by_last_layout: bool
    #: Whether the organiser's limit for the night is what cuts it short.
    is_shortened: bool

    @property
    def can_reach_last_layout(self) -> bool:
        return self.rounds_to_last_layout <= self.most_rounds

    @property
    def can_end_sooner(self) -> bool:
        return self.rounds_to_last_layout < self.most_rounds


def game_length(rules: Rules, players: int, shortened_to: int | None = None) -> GameLength:
    steps = abs(rules.first_layout - rules.last_layout)
    shortest = steps + 1
    if rules.advance == "everyone":
        longest = shortest
    else:
        # At its slowest, one side moves on in each round until all are on the last layout.
        sides = players // 2 if rules.teams else players
        longest = sides * steps + 1
    full_length = min(rules.rounds or longest, longest)
    most_rounds = min(shortened_to or full_length, full_length)
    return GameLength(
        most_rounds=most_rounds,
        rounds_to_last_layout=shortest,
        is_ended_by_last_layout=shortest < longest == most_rounds,
        is_shortened=most_rounds < full_length,
    )

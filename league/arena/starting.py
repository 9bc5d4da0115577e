"""Starting a bracket, with the leaderboard to hand for its seeding."""

from league.arena.ratings import ratings
from league.clubs.access import Actor
from league.competitions import brackets
from league.competitions.models import Competition


def _rated() -> list[int]:
    return [row.version for row in ratings()]


def start(actor: Actor, bracket: Competition) -> None:
    brackets.start_bracket(actor, bracket, _rated)


def start_on_time(bracket: Competition) -> None:
    brackets.start_on_time(bracket, _rated)

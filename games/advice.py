"""What an organiser should know about a set of rules before choosing it."""

from dataclasses import dataclass
from functools import lru_cache

from games.bots.house import greedy
from games.engine import play
from games.messages import Message, Wording
from games.rules import Rules

BLOCKS_TOO_OFTEN = 0.05
# An assumed pace for people, since none has been measured.
SECONDS_A_TURN = 8
SECONDS_A_DEAL = 60
# This many deals measure a blocking rate near 5% to within 0.6 percentage points.
_DEALS = 1200

_NO_WILDS = Wording("no_wilds_to_place", "there are no wilds to place")
_ONE_POSITION = Wording("one_position_for_a_wild", "a wild has only one position to go to")
_WILDS_GIVE_WAY = Wording(
    "wilds_give_way", "wilds give way, so where one goes makes no measurable difference"
)


@dataclass(frozen=True)
class Estimate:
    players: int
    decks: int
    rounds: float
    turns: float
    minutes: int
    blocked: float  # the share of deals

    @property
    def needs_another_deck(self) -> bool:
        return self.blocked > BLOCKS_TOO_OFTEN


@lru_cache(maxsize=512)
def estimate(rules: Rules, players: int) -> Estimate:
    """How a game goes at a table of this size, from seeded games between greedy bots."""
    games = deals = rounds = turns = 0
    while deals < _DEALS:
        game = play(rules, [greedy] * players, f"estimate {games}")
        games += 1
        deals += len(game.sheet.rows)
        rounds += game.sheet.rounds
        turns += game.turns
    simultaneous_turns = players if rules.speed else 1
    seconds_playing = turns * SECONDS_A_TURN / simultaneous_turns
    seconds_dealing = deals * SECONDS_A_DEAL
    seconds_per_game = (seconds_playing + seconds_dealing) / games
    return Estimate(
        players=players,
        decks=rules.decks(players),
        rounds=rounds / games,
        turns=turns / games,
        minutes=round(seconds_per_game / 60),
        blocked=1 - rounds / deals,
    )


def why_no_skill(rules: Rules) -> Message | None:
    """Why sensible bots would all do equally well under these rules, if they would."""
    if not rules.has_wilds:
        return _NO_WILDS()
    if rules.largest_layout == 1:
        return _ONE_POSITION()
    if rules.movable_wilds:
        return _WILDS_GIVE_WAY()
    return None

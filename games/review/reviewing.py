"""Comparing each of a bot's choices with a reference bot's, by playing both out on freshly dealt cards.

Against copies of itself the reference beats half of its opponents. Each choice that differs from the reference's
moves that by the difference between the two, so their sum over a game estimates the bot's share.
"""

from collections.abc import Iterator, Sequence
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from games.bots.house import house_bot
from games.engine import Game
from games.errors import RulesError
from games.review.valuing import Valuer, valuer_for
from games.rules import Rules
from games.scoring import Sheet
from games.seeds import derive
from games.series.chunks import unpack
from games.series.plan import Plan
from games.view import Bot, Move, View

#: The bot under review is the plan's first.
REVIEWED = 0
MOST_LISTED = 5
_DEALS = 8
# Eight deals are too few to judge one decision, so those that look worst are played out again.
_SUSPECTS = 8
_DEALS_FOR_A_SUSPECT = 120


class Decision(NamedTuple):
    game: int  # from 0
    number: int  # how many choices came before it in its game
    chosen: Move
    better: Move
    cost: float  # in the game's share of opponents beaten


class Review(NamedTuple):
    """Of some games. Reviews of a series' chunks add up."""

    games: int = 0
    gain: float = 0
    gain_squared: float = 0
    differences: int = 0
    worst: Sequence[Decision] = ()

    @property
    def share(self) -> float:
        return min(1.0, max(0.0, 0.5 + self.gain / self.games))

    @property
    def error(self) -> float:
        """One standard error of `share`."""
        variance = (self.gain_squared - self.gain**2 / self.games) / max(1, self.games - 1)
        return sqrt(max(0.0, variance) / self.games)

    def plus(self, other: "Review") -> "Review":
        worst = sorted([*self.worst, *other.worst], key=lambda decision: -decision.cost)
        return Review(
            games=self.games + other.games,
            gain=self.gain + other.gain,
            gain_squared=self.gain_squared + other.gain_squared,
            differences=self.differences + other.differences,
            worst=worst[:MOST_LISTED],
        )


def review_plan(rules: Rules, players: int, games: int, seed: str) -> Plan:
    if rules.speed:
        raise RulesError(
            "A review cannot judge Speed: a view does not say who is yet to step in the beat, "
            "so a choice cannot be played out again. Play a series instead."
        )
    return Plan(rules, rules.sides(players), seed, cap=games, early_stop=False, fresh_deals=True)


def review_chunk(plan: Plan, chunk: int, packed: bytes, reference: str) -> Review:
    """Review a chunk in which every other bot was the reference."""
    bot = house_bot(reference, derive(plan.seed, "reference", chunk))
    valuer = valuer_for(plan.rules, plan.players, reference)
    gains = []
    suspects = []
    for game, played in zip(plan.games_in(chunk), unpack(packed, plan.bots), strict=True):
        gain = 0.0
        for number, view, chosen in _choices_of_the_reviewed(plan, game, played.choices):
            better = bot(view)
            if chosen != better:
                seed = derive(plan.seed, "review", game, number)
                cost = fmean(_costs(view, chosen, better, bot, valuer, seed, _DEALS))
                gain -= cost
                suspects.append((Decision(game, number, chosen, better, cost), view))
        gains.append(gain)

    worst = []
    for decision, view in sorted(suspects, key=lambda suspect: -suspect[0].cost)[:_SUSPECTS]:
        seed = derive(plan.seed, "suspect", decision.game, decision.number)
        costs = _costs(view, decision.chosen, decision.better, bot, valuer, seed, _DEALS_FOR_A_SUSPECT)
        if is_beyond_luck(costs):
            worst.append(decision._replace(cost=fmean(costs)))
    return Review().plus(Review(len(gains), sum(gains), sum(gain**2 for gain in gains), len(suspects), worst))


def _choices_of_the_reviewed(
    plan: Plan, game_number: int, choices: bytes
) -> Iterator[tuple[int, View, Move]]:
    seating = plan.seating(game_number)
    game = Game(plan.rules, plan.players, plan.game_seed(game_number))
    for number, index in enumerate(choices):
        view = game.view
        assert view
        if seating[view.seat] == REVIEWED:
            yield number, view, view.moves[index]
        game.move(view.moves[index])


def _costs(
    view: View, chosen: Move, other: Move, bot: Bot, valuer: Valuer, seed: str, deals: int
) -> list[float]:
    """On each deal of the hidden cards, how much better the other move did. Both get the same cards."""

    def value(move: Move, deal: int) -> float:
        return valuer.value(played_out(view, move, bot, f"{seed}/{deal}"), view.seat)

    return [value(other, deal) - value(chosen, deal) for deal in range(deals)]


def played_out(view: View, move: Move, bot: Bot, seed: str) -> Sheet:
    """The sheet at the end of the round, if the bot plays every seat after this move. The seed deals what is hidden."""
    game = Game.from_view(view, seed, to_end_of_round=True)
    game.move(move)
    while next_view := game.view:
        game.move(bot(next_view))
    return game.sheet


def is_beyond_luck(differences: Sequence[float]) -> bool:
    return fmean(differences) > 2 * stdev(differences) / sqrt(len(differences))

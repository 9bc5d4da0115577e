"""Comparing each of a bot's choices with a reference bot's, by playing both out on freshly dealt cards.

Against copies of itself the reference beats half of its opponents. Each choice that differs from the reference's
moves that by the difference between the two, so their sum over a game estimates the bot's share.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from math import sqrt
from statistics import fmean, stdev
from typing import Any, NamedTuple

from games.bots.base import SeriesBot
from games.bots.house import HouseBot, house_bot
from games.engine import Game
from games.errors import RulesError
from games.messages import Wording
from games.review.reasons import reason_for
from games.review.valuing import Valuer, valuer_for
from games.rules import Rules
from games.scoring import Sheet
from games.seeds import derive, shuffled
from games.series.chunks import Conduct, ask, unpack
from games.series.plan import FAULT_LIMIT, Plan
from games.view import Bot, Move, View

#: The bot under review is the plan's first.
REVIEWED = 0
MOST_LISTED = 5
# A reference that is not a house bot could be far too slow to play out every move, so this one does that for it.
_STAND_IN = "counter"
_DEALS = 8
# A weak bot differs fifty times a game, and a sample shows its mistakes as well as all of them would.
_MOST_JUDGED_IN_A_GAME = 10
# Eight deals are too few to judge one decision, so those that look worst are played out again.
_SUSPECTS = 8
_DEALS_FOR_A_SUSPECT = 120
_NOT_SPEED = Wording(
    "review_of_speed",
    "A review cannot judge Speed: a view does not say who is yet to step in the beat, "
    "so a choice cannot be played out again. Play a series instead.",
)


class Decision(NamedTuple):
    game: int  # from 0
    number: int  # how many choices came before it in its game
    chosen: Move
    better: Move
    cost: float  # in the game's share of opponents beaten


#: A decision, and what the bot saw as it made it.
_Seen = tuple[Decision, View]


class Total(NamedTuple):
    """What some decisions added up to, in the share of opponents beaten. It is summed game by game."""

    decisions: int = 0
    sum: float = 0
    sum_of_squares: float = 0

    def plus(self, other: "Total") -> "Total":
        return Total(
            self.decisions + other.decisions, self.sum + other.sum, self.sum_of_squares + other.sum_of_squares
        )

    def error(self, games: int) -> float:
        """Return one standard error of its mean for a game."""
        variance = (self.sum_of_squares - self.sum**2 / games) / max(1, games - 1)
        return sqrt(max(0.0, variance) / games)


class Review(NamedTuple):
    """Of some games. Reviews of a series' chunks add up."""

    games: int = 0
    gain: float = 0
    gain_squared: float = 0
    differences: int = 0
    worst: Sequence[Decision] = ()
    #: By the kind of reason that favours the reference's move: what those decisions cost.
    mistakes: Mapping[str, Total] = {}
    #: By the kind of reason that favours the bot's own move: what those decisions gained.
    strengths: Mapping[str, Total] = {}

    @classmethod
    def from_json(cls, fields: Sequence[Any]) -> "Review":
        stored = cls(*fields)
        return stored._replace(
            worst=[Decision(*decision) for decision in stored.worst],
            mistakes={kind: Total(*total) for kind, total in stored.mistakes.items()},
            strengths={kind: Total(*total) for kind, total in stored.strengths.items()},
        )

    @property
    def share(self) -> float:
        return min(1.0, max(0.0, 0.5 + self.gain / self.games))

    @property
    def error(self) -> float:
        """One standard error of `share`."""
        return Total(self.differences, self.gain, self.gain_squared).error(self.games)

    def plus(self, other: "Review") -> "Review":
        worst = sorted([*self.worst, *other.worst], key=lambda decision: -decision.cost)
        return Review(
            games=self.games + other.games,
            gain=self.gain + other.gain,
            gain_squared=self.gain_squared + other.gain_squared,
            differences=self.differences + other.differences,
            worst=worst[:MOST_LISTED],
            mistakes=_added(self.mistakes, other.mistakes),
            strengths=_added(self.strengths, other.strengths),
        )


def _added(one: Mapping[str, Total], other: Mapping[str, Total]) -> dict[str, Total]:
    return {kind: one.get(kind, Total()).plus(other.get(kind, Total())) for kind in {**one, **other}}


def review_plan(rules: Rules, players: int, games: int, seed: str) -> Plan:
    if rules.speed:
        raise RulesError(_NOT_SPEED())
    return Plan(rules, rules.sides(players), seed, cap=games, early_stop=False, fresh_deals=True)


def review_chunk(plan: Plan, chunk: int, packed: bytes, reference: SeriesBot) -> Review:
    """Review a chunk in which every other bot was the reference."""
    player = reference.name if isinstance(reference, HouseBot) else _STAND_IN
    bot = house_bot(player, derive(plan.seed, "reference", chunk))
    valuer = valuer_for(plan.rules, plan.players, player)
    review = Review()
    suspects = []
    with closing(reference.instance(derive(plan.seed, "reference's moves", chunk))) as instance:
        conduct = Conduct()
        for game, played in zip(plan.games_in(chunk), unpack(packed, plan.bots), strict=True):
            own = list(_choices_of_the_reviewed(plan, game, played.choices))
            views = [view for _, view, _ in own]
            references = ask(instance, conduct, views, FAULT_LIMIT) if views else []
            differences = [
                (Decision(game, number, chosen, better, 0), view)
                for (number, view, chosen), better in zip(own, references, strict=True)
                if chosen != better
            ]
            judged = _judged_sample(differences, bot, valuer, derive(plan.seed, "review", game))
            review = review.plus(_review_of_one_game(differences, judged))
            suspects += judged

    worst = []
    for decision, view in sorted(suspects, key=lambda suspect: -suspect[0].cost)[:_SUSPECTS]:
        seed = derive(plan.seed, "suspect", decision.game, decision.number)
        costs = _costs(view, decision.chosen, decision.better, bot, valuer, seed, _DEALS_FOR_A_SUSPECT)
        if is_beyond_luck(costs):
            worst.append(decision._replace(cost=fmean(costs)))
    return review.plus(Review(worst=worst))


def _judged_sample(differences: list[_Seen], bot: Bot, valuer: Valuer, seed: str) -> list[_Seen]:
    """Return some of one game's differences, each with its cost."""
    judged = []
    for index in shuffled(range(len(differences)), seed)[:_MOST_JUDGED_IN_A_GAME]:
        decision, view = differences[index]
        costs = _costs(
            view, decision.chosen, decision.better, bot, valuer, derive(seed, decision.number), _DEALS
        )
        judged.append((decision._replace(cost=fmean(costs)), view))
    return judged


def _review_of_one_game(differences: list[_Seen], judged: list[_Seen]) -> Review:
    # Each decision in the sample also stands for some that are not in it.
    costs = {decision.number: decision.cost * len(differences) / len(judged) for decision, _ in judged}
    costs_by_kind: dict[str, list[float]] = defaultdict(list)
    gains_by_kind: dict[str, list[float]] = defaultdict(list)
    for decision, view in differences:
        cost = costs.get(decision.number, 0)
        costs_by_kind[reason_for(view, decision.better, decision.chosen).kind].append(cost)
        gains_by_kind[reason_for(view, decision.chosen, decision.better).kind].append(-cost)
    gain = -sum(costs.values())
    return Review(1, gain, gain**2, len(differences), (), _totals(costs_by_kind), _totals(gains_by_kind))


def _totals(by_kind: Mapping[str, list[float]]) -> dict[str, Total]:
    return {kind: Total(len(amounts), sum(amounts), sum(amounts) ** 2) for kind, amounts in by_kind.items()}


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

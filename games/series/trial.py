"""The short series against `greedy` that a version of a bot plays at each kind of table that it will meet."""

from dataclasses import dataclass
from time import perf_counter, thread_time
from typing import NamedTuple

from games.bots.base import Fault, SeriesBot, distinct
from games.bots.house import HouseBot
from games.rules import Rules
from games.series.chunks import play_chunk
from games.series.judging import judge
from games.series.plan import CHUNK_GAMES, Plan

#: A trial allows fewer faults than a series does, so that the owner of a bot that hangs is told soon.
TRIAL_FAULT_LIMIT = 3
# About how many decisions one player makes in a classic game of two.
_CLASSIC_DECISIONS = 30


class TrialTable(NamedTuple):
    rules: Rules
    players: int


#: A bot that is in no contest is tried here.
USUAL_TABLE = TrialTable(Rules(), 2)


@dataclass(frozen=True)
class Trial:
    games: int
    share: float  # 0 if faults ended the trial
    faults: list[Fault]  # without repeats
    output: str
    seconds_per_game: float  # scaled to a classic game of two, so that all trials can be compared
    fuel: int | None


def play_trial(bot: SeriesBot, seed: str, table: TrialTable = USUAL_TABLE) -> Trial:
    sides = table.rules.sides(table.players)
    # A trial is a whole chunk, because a remote bot's pace depends on how many games share each call.
    plan = Plan(table.rules, bots=sides, seed=seed, cap=CHUNK_GAMES, fresh_deals=bot.remembers)
    rivals = [HouseBot("greedy")] * (sides - 1)
    # Other trials share the processor, so only a remote bot is timed by the clock on the wall.
    clock = perf_counter if bot.remembers else thread_time
    start = clock()
    chunk, conducts = play_chunk(plan, 0, [bot, *rivals], fault_limit=TRIAL_FAULT_LIMIT)
    seconds = clock() - start
    conduct = conducts[0]
    ended_by_faults = len(conduct.faults) >= TRIAL_FAULT_LIMIT
    share = 0.0 if ended_by_faults else judge(plan, [chunk]).shares[0]
    classic_games = plan.games if ended_by_faults else max(1, conduct.moves / _CLASSIC_DECISIONS)
    return Trial(
        games=plan.games,
        share=share,
        faults=distinct(conduct.faults),
        output=conduct.output,
        fuel=conduct.fuel,
        seconds_per_game=seconds / classic_games,
    )

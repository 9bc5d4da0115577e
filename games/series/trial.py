"""The short series against `greedy` that each new version of a bot plays."""

from dataclasses import dataclass
from time import perf_counter

from games.bots.base import Fault, SeriesBot, distinct
from games.bots.house import HouseBot
from games.rules import Rules
from games.series.chunks import play_chunk
from games.series.judging import judge
from games.series.plan import CHUNK_GAMES, Plan

#: A trial allows fewer faults than a series does, so that the owner of a bot that hangs is told soon.
TRIAL_FAULT_LIMIT = 3


@dataclass(frozen=True)
class Trial:
    games: int
    share: float  # 0 if faults ended the trial
    faults: list[Fault]  # without repeats
    output: str
    seconds_per_game: float
    fuel: int | None


def play_trial(bot: SeriesBot, seed: str) -> Trial:
    # A trial is a whole chunk, because a remote bot's pace depends on how many games share each call.
    plan = Plan(Rules(), bots=2, seed=seed, cap=CHUNK_GAMES, fresh_deals=bot.remembers)
    start = perf_counter()
    chunk, conducts = play_chunk(plan, 0, [bot, HouseBot("greedy")], fault_limit=TRIAL_FAULT_LIMIT)
    seconds = perf_counter() - start
    conduct = conducts[0]
    ended_by_faults = len(conduct.faults) >= TRIAL_FAULT_LIMIT
    share = 0.0 if ended_by_faults else judge(plan, [chunk]).shares[0]
    return Trial(
        games=plan.games,
        share=share,
        faults=distinct(conduct.faults),
        output=conduct.output,
        fuel=conduct.fuel,
        seconds_per_game=seconds / plan.games,
    )

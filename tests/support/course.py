"""The steps of the manual's course, and reviewing a bot in process."""

import re
from typing import NamedTuple

from games import Rules
from games.bots.house import HouseBot
from games.review.reviewing import Review, review_chunk, review_plan
from games.series.chunks import play_chunk
from tests.support.servers import ROOT


class Step(NamedTuple):
    python: str
    javascript: str
    share: float


def steps():
    text = (ROOT / "docs/course.md").read_text("utf-8")
    python, javascript = (
        re.findall(f"```{name}\n(.*?)```", text, re.DOTALL) for name in ("python", "javascript")
    )
    shares = [float(share) / 100 for share in re.findall(r"\| ([\d.]+)% \|", text)]
    return [Step(*each) for each in zip(python, javascript, shares, strict=True)]


def review_of(bot, against="counter", games=200, seed="test"):
    """At a classic table of four. `against` is a house bot's name, or a bot."""
    reference = HouseBot(against) if isinstance(against, str) else against
    plan = review_plan(Rules(), 4, games, seed)
    review = Review()
    for number in range(plan.chunks):
        chunk, conducts = play_chunk(plan, number, [bot, reference, reference, reference])
        assert not conducts[0].faults, conducts[0].faults[0].message
        review = review.plus(review_chunk(plan, number, chunk.packed, reference))
    return review

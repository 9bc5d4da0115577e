import re
from textwrap import indent

import pytest

from games import PRESETS, Rules
from games.bots.base import MAX_OUTPUT, Fault
from games.bots.house import HouseBot
from games.bots.sandbox.bot import SandboxedBot
from games.series.chunks import play_chunk
from games.series.judging import Verdict, play_series
from games.series.plan import Plan
from tests.support.bot_sources import COUNTER, ask
from tests.support.remote_bots import DRAW, VIEWS, WILD
from tests.support.servers import ROOT

pytestmark = pytest.mark.slow

GREEDY = HouseBot("greedy")


def doing(body):
    """A bot that runs `body`, from line 2, and then plays as greedy does."""
    return f"def choose(view):\n{indent(body, '    ')}\n    return view['moves'][-1]\n"


@pytest.mark.parametrize("preset", ["classic", "team", "speed"])
def test_an_uploaded_counter_plays_exactly_as_the_house_one(preset):
    plan = Plan(PRESETS[preset], 2, "seed", cap=10)
    uploaded, house = (
        play_chunk(plan, 0, [bot, GREEDY])[0] for bot in (SandboxedBot(COUNTER), HouseBot("counter"))
    )
    assert uploaded == house


@pytest.mark.parametrize(
    ("body", "cause", "line"),
    [
        ("1 / 0", "ZeroDivisionError", 2),
        ("import json\njson.loads('')", "JSONDecodeError", 3),
        ("while True: pass", "out of fuel", None),
        ("x = []\nwhile True: x.append(bytes(10**7))", "out of memory", 3),
        ("choose(view)", "RecursionError", 2),
        ("list(map(choose, [view]))", "recursed too deeply", None),
        ("while True: print('x' * 1000)", "out of fuel", None),
        ("exit()", "tried to exit", 2),
        ("import os; os._exit(0)", "crashed", None),
        ("import time; time.sleep(1000)", "no clock", 2),
        ("import time; time.time()", "no clock", 2),
        ("open('notes.txt', 'w')", "no files", 2),
        ("input()", "EOFError", 2),
        ("import numpy", "numpy is not in the sandbox. A bot can import abc, ", 2),
        ("import socket", "socket is not in the sandbox", 2),
        ("return", "returned None", None),
        ("return True", "returned True", None),
        ("return 1.0", "returned 1.0", None),
        ("return 'x' * 10**6", "returned 'xxx", None),
        ("view['moves'].append(77)", "returned 77", None),
        ("raise ValueError('\\0\\x1b\\ud800' * 10**4)", "ValueError: \ufffd\ufffd\ufffd", 2),
    ],
)
def test_a_bad_bot_is_told_why_and_loses_cleanly(body, cause, line):
    [fault], _ = ask(doing(body), [WILD])
    assert (cause in str(fault.message), fault.line, fault.view) == (True, line, WILD), fault.message
    assert len(str(fault.message)) <= 500

    plan = Plan(PRESETS["trash"], 2, "seed", cap=2)
    [(tally, _)] = play_series(plan, [SandboxedBot(doing(body)), GREEDY])
    assert (tally.verdict, tally.order, tally.shares) == (Verdict.FORFEIT, [1, 0], [0, 1])


@pytest.mark.parametrize(
    ("source", "cause", "line"),
    [
        ("x = 1\ndef choose(view)\n    pass", "SyntaxError: expected ':'", 2),
        ("def choose(view):\nreturn 1", "IndentationError", 2),
        ("\n\nreturn 1", "'return' outside function", 3),
        ("import math\nimport pandas", "pandas is not in the sandbox", 2),
        ("def chose(view): pass", "must define a function choose", None),
        ("", "must define a function choose", None),
        ("while True: pass", "while its file was loading", None),
    ],
)
def test_a_file_that_does_not_load_is_a_fault_for_each_batch(source, cause, line):
    (first, same, second), _ = ask(source, [DRAW, WILD], [DRAW])
    assert (cause in str(first.message), first.line) == (True, line), first.message
    assert first is same is not second


def test_an_exception_costs_only_its_own_decision():
    answers, _ = ask(doing("assert view['choice'] == 'draw'"), [DRAW, WILD, DRAW])
    assert (answers[0], answers[1].view, answers[2]) == ("discard", WILD, "discard")


def test_a_trap_costs_its_batch_and_names_its_view_and_the_bot_starts_afresh():
    source = doing("asked.append(1); print(len(asked))\nwhile view['choice'] == 'wild': pass") + "asked = []"
    (before, *batch, after), printed = ask(source, [DRAW], [DRAW, WILD, DRAW], [DRAW])
    assert (before, after, printed) == ("discard", "discard", "1\n1\n")
    assert (len(set(batch)), batch[0].view) == (1, WILD)


@pytest.mark.parametrize("size", [1, 7, 40])
@pytest.mark.parametrize(
    ("steps", "enough"),
    [("30_000", True), ("600_000 if view['unseen'] == RARE else 0", True), ("120_000", False)],
    ids=["steady", "one long think", "too slow"],
)
def test_the_budget_is_the_same_in_any_batches(steps, enough, size):
    views = [DRAW] * 39 + [WILD]
    source = doing(f"for _ in range({steps}): pass") + f"RARE = {WILD.unseen()}"
    answers, _ = ask(source, *(views[start : start + size] for start in range(0, 40, size)))
    assert any(isinstance(answer, Fault) for answer in answers) != enough


def test_a_flood_of_output_is_cut_and_is_no_fault():
    plan = Plan(Rules(), 2, "seed", cap=2)
    _, (conduct, _) = play_chunk(plan, 0, [SandboxedBot(doing("print('\\x1bab' * 10**5)")), GREEDY])
    assert (conduct.faults, len(conduct.output), conduct.output[:3]) == ([], MAX_OUTPUT, "\ufffdab")


def test_random_follows_the_seed():
    source = doing("import random; random.seed(); print(random.random(), random.Random().random())")
    first, again, other = (
        ask(source + "import random; print(random.random())", [DRAW], seed=s)[1] for s in "aab"
    )
    assert first == again
    assert len({*first.split(), *other.split()}) == 6


def test_instances_share_nothing_and_see_no_environment():
    bot = SandboxedBot(doing("import os; print(dict(os.environ)); os.environ['left'] = 'behind'"))
    for _ in range(2):
        instance = bot.instance("seed")
        assert (instance.choose([DRAW]), instance.close()) == (["discard"], "{}\n")


def test_a_file_is_out_of_reach_even_without_the_polite_refusals(tmp_path):
    (tmp_path / "notes.txt").write_text("private")
    [fault], printed = ask(doing(f"import posix; print(posix.listdir({str(tmp_path)!r}))"), [DRAW])
    assert ("outside the sandbox" in str(fault.message), printed) == (True, "")


@pytest.mark.parametrize(
    "reply",
    [
        "''",
        "'[' * 10**5",
        "'[[], \"\"]'",
        "'[[{}], \"\"]'",
        "'[[true], \"\"]'",
        "' ' * 10**7 + '[[1], \"\"]'",
    ],
)
def test_a_forged_reply_is_a_fault(reply):
    [answer], _ = ask(doing(f"import guest; guest._to_json = lambda _: {reply}"), [WILD])
    assert isinstance(answer, Fault)
    assert answer.line is None, answer.message


def test_the_documented_modules_import_and_work():
    listed = re.search(
        r"A Python bot can import (.*?)\.\n", (ROOT / "docs/bots.md").read_text("utf-8"), re.DOTALL
    )[1]
    modules = ", ".join(re.findall(r"`(\w+)`", listed))
    [refusal], _ = ask("import numpy", [DRAW])
    assert str(refusal.message).endswith(f"A bot can import {modules}.")
    source = f"""import {modules}
@dataclasses.dataclass
class Élan:
    x: int
pprint.pprint([Élan(1), statistics.stdev([1, 2, 3]), collections.Counter("aab").most_common(1)])
if __name__ == "__main__":
    print("not in the sandbox")
"""
    assert ask(source + COUNTER, [DRAW]) == (["discard"], "[Élan(x=1), 1.0, [('a', 2)]]\n")


def test_a_failure_of_ours_is_raised_and_not_scored(monkeypatch):
    monkeypatch.setattr("games.bots.sandbox.machine.MAX_MEMORY", 1)
    with pytest.raises(Exception, match="memory"):
        ask(COUNTER, VIEWS)

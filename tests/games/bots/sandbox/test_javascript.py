from textwrap import indent

import pytest

from games import PRESETS, Rules
from games.bots.base import MAX_OUTPUT, Fault
from games.bots.house import HouseBot
from games.bots.sandbox import javascript
from games.bots.sandbox.bot import SandboxedBot
from games.bots.sandbox.source import MAX_SOURCE_BYTES
from games.series.chunks import play_chunk
from games.series.judging import Verdict, play_series
from games.series.plan import Plan
from tests.support import bot_sources
from tests.support.bot_sources import COUNTER, JS_COUNTER
from tests.support.remote_bots import DRAW, VIEWS, WILD

pytestmark = pytest.mark.slow

GREEDY = HouseBot("greedy")


def doing(body):
    """A bot that runs `body`, from line 2, and then plays as greedy does."""
    return f"function choose(view) {{\n{indent(body, '  ')}\n  ;return view.moves.at(-1);\n}}\n"


def ask(source, *batches, seed="seed"):
    return bot_sources.ask(source, *batches, seed=seed, language="javascript")


@pytest.mark.parametrize("preset", ["classic", "team", "speed"])
def test_the_same_strategy_in_both_languages_plays_the_same_games(preset):
    plan = Plan(PRESETS[preset], 2, "seed", cap=10)
    bots = [SandboxedBot(JS_COUNTER, "javascript"), SandboxedBot(COUNTER)]
    in_javascript, in_python = (play_chunk(plan, 0, [bot, GREEDY])[0] for bot in bots)
    assert in_javascript == in_python


@pytest.mark.parametrize(
    ("body", "cause", "line"),
    [
        ("null.x", "TypeError: cannot read property 'x' of null", 2),
        ("let a = 1\n// mvoes\n\nreturn mvoes", "ReferenceError: mvoes is not defined", 5),
        ("let a = 1\nif (a) {\n  return view.me.layout\n}", "cannot read property 'layout' of undefined", 4),
        ("let a = 1\nlet b = view.me[a]", "cannot read property", 3),
        ("let a = view.moves[0]\nlet b = 2\nif (view.layout[a] === 0) return a", "cannot read property", 4),
        ("let a = 1\nif (a)\n  return view['me']['layout']\nelse\n  return a", "cannot read property", 4),
        ("let a = 1\nconst { seat } = view.me", "Cannot convert undefined", 3),
        ("let a = 1\nview.moves.biggest()", "not a function", 3),
        ("const a = 1\n\na = 2;", "read-only", 4),
        ("let a = 1\nfor (const each of view.card) {}", "not iterable", 3),
        ("\nJSON.parse('')", "SyntaxError", 3),
        ("\nthrow new RangeError('too far')", "RangeError: too far", 3),
        ("throw 'oops'", "The bot threw oops", None),
        ("while (true) {}", "out of fuel", None),
        ("while (true) try { while (true) {} } catch {}", "out of fuel", None),
        ("/(a+)+b/.test('a'.repeat(50))", "out of fuel", None),
        ("const a = new Uint8Array(2e7); while (true) a.fill(1)", "out of fuel", None),
        ("10n ** 100000n; while (true) console.log('x'.repeat(1000))", "out of fuel", None),
        ("const x = []\nwhile (true) x.push(new Uint8Array(1e7))", "out of memory", 3),
        ("choose(view)", "recursed too deeply", None),
        ("JSON.parse('['.repeat(1e6))", "recursed too deeply", None),
        ("process.exit(0)", "process is not defined", 2),
        ("Date.now()", "no clock", 2),
        ("new Date()", "no clock", 2),
        ("performance.now()", "no clock", 2),
        ("setTimeout(() => {}, 1)", "no clock", 2),
        ("Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)", "Atomics is not defined", 2),
        ("require('fs')", "no modules or files", 2),
        ("fetch('https://example.org')", "no network", 2),
        ("return import('os')", "returned a promise", None),
        ("return", "Is a return missing?", None),
        ("return true", "returned true", None),
        ("return String(view.moves[0])", "It is text, and not a number", None),
        ("return 'x'.repeat(1e6)", 'returned "xxx', None),
        ("view.moves.push(77)", "returned 77", None),
        ("throw new Error('\\0\\x1b\\ud800'.repeat(1e4))", "Error: \ufffd\ufffd\ufffd", 2),
    ],
)
def test_a_bad_bot_is_told_why_and_loses_cleanly(body, cause, line):
    [fault], _ = ask(doing(body), [WILD])
    assert (cause in str(fault.message), fault.line, fault.view) == (True, line, WILD), fault.message
    assert len(str(fault.message)) <= 500

    if "view.moves[0]" not in body:
        plan = Plan(PRESETS["trash"], 2, "seed", cap=2)
        [(tally, _)] = play_series(plan, [SandboxedBot(doing(body), "javascript"), GREEDY])
        assert (tally.verdict, tally.order, tally.shares) == (Verdict.FORFEIT, [1, 0], [0, 1])


@pytest.mark.parametrize(
    ("source", "cause", "line"),
    [
        ("let x = 1\nfunction choose(view) {\n  x y\n}", "SyntaxError: expecting ';'", 3),
        ("function choose(view) {\n  if (view) {\n  return 1\n}\n", "never closed", 4),
        ("\nimport fs from 'fs'", "SyntaxError", 2),
        ("function chose(view) {}", "must define a function choose", None),
        ("", "must define a function choose", None),
        ("while (true) {}", "while its file was loading", None),
    ],
)
def test_a_file_that_does_not_load_is_a_fault_for_each_batch(source, cause, line):
    (first, same, second), _ = ask(source, [DRAW, WILD], [DRAW])
    assert (cause in str(first.message), first.line) == (True, line), first.message
    assert first is same is not second


@pytest.mark.parametrize(
    "source",
    [
        "const choose = (view) => view.moves.at(-1) // no new line",
        "'use strict';\nfunction choose(view) { return view.moves.at(-1) }",
        "function choose(view) { for (move of view.moves) last = move; return last }",
        doing("") + "if (typeof module !== 'undefined') module.exports = { choose };",
        doing("") + "//" + "é" * (MAX_SOURCE_BYTES // 2 - 100),
    ],
    ids=["arrow", "strict", "undeclared", "exported for Node", "as long as allowed"],
)
def test_usual_ways_of_writing_it_work(source):
    assert ask(source, [DRAW]) == (["discard"], "")


def test_an_exception_costs_only_its_own_decision():
    answers, _ = ask(doing("if (view.choice === 'wild') throw new Error()"), [DRAW, WILD, DRAW])
    assert (answers[0], answers[1].view, answers[2]) == ("discard", WILD, "discard")


def test_a_trap_costs_its_batch_and_names_its_view_and_the_bot_starts_afresh():
    source = doing("console.log(++asked)\nwhile (view.choice === 'wild') {}") + "let asked = 0"
    (before, *batch, after), printed = ask(source, [DRAW], [DRAW, WILD, DRAW], [DRAW])
    assert (before, after, printed) == ("discard", "discard", "1\n1\n")
    assert (len(set(batch)), batch[0].view) == (1, WILD)


@pytest.mark.parametrize("size", [1, 7, 40])
@pytest.mark.parametrize(("steps", "enough"), [(30_000, True), (120_000, False)])
def test_the_budget_is_the_same_in_any_batches(steps, enough, size):
    views = [DRAW] * 40
    source = doing(f"for (let step = 0; step < {steps}; step++) {{}}")
    answers, _ = ask(source, *(views[start : start + size] for start in range(0, 40, size)))
    assert any(isinstance(answer, Fault) for answer in answers) != enough


def test_console_log_shows_values_as_a_person_would_expect():
    body = "const loop = {}; loop.self = loop; console.log('Zoë 🃏', 1, [2, 1 / 0], { a: null }, new Set([3]), loop)"
    assert ask(doing(body), [DRAW])[1] == 'Zoë 🃏 1 [2,"Infinity"] {"a":null} [3] [object Object]\n'


def test_a_flood_of_output_is_cut_and_is_no_fault():
    plan = Plan(Rules(), 2, "seed", cap=2)
    bot = SandboxedBot(doing("console.log('\\x1bab'.repeat(1e5))"), "javascript")
    _, (conduct, _) = play_chunk(plan, 0, [bot, GREEDY])
    assert (conduct.faults, len(conduct.output), conduct.output[:3]) == ([], MAX_OUTPUT, "\ufffdab")


def test_random_follows_the_seed_and_is_spread_evenly():
    source = doing("console.log(Array.from({ length: 300 }, Math.random).join(' '))")
    first, again, other = (list(map(float, ask(source, [DRAW], seed=seed)[1].split())) for seed in "aab")
    assert first == again
    assert len({*first, *other}) == 600
    assert all(0 <= number < 1 for number in first)
    assert sum(first) / 300 == pytest.approx(0.5, abs=0.05)


def test_instances_share_nothing():
    bot = SandboxedBot(doing("console.log(globalThis.left); globalThis.left = 'behind'"), "javascript")
    for _ in range(2):
        instance = bot.instance("seed")
        assert (instance.choose([DRAW]), instance.close()) == (["discard"], "undefined\n")


def test_the_clock_is_out_of_reach_even_without_the_polite_refusals(monkeypatch, tmp_path):
    guest = tmp_path / "guest.js"
    guest.write_text(javascript._GUEST.read_text().replace("closeTheDoors(seed);", ""))
    monkeypatch.setattr(javascript, "_GUEST", guest)
    source = doing("throw new Error([Date.now(), performance.now(), Math.random()])")
    first, again = (str(ask(source, [DRAW])[0][0].message) for _ in range(2))
    assert first == again
    assert first.startswith("Error: 0,")


@pytest.mark.parametrize("forged", ["''", "[[], '']", "[[{}], '']", "[[true], '']", "[[1], ' '.repeat(3e6)]"])
def test_a_forged_reply_is_a_fault(forged):
    body = f"Array.prototype.toJSON = () => {{ delete Array.prototype.toJSON; return {forged}; }}"
    [answer], _ = ask(doing(body), [WILD])
    assert isinstance(answer, Fault)
    assert answer.line is None, answer.message


def test_a_bot_that_fills_its_memory_for_good_loses_cleanly():
    body = "for (let size = 2 ** 24; size >= 1; size /= 2) try { for (;;) kept.push(new Uint8Array(size)) } catch {}"
    answers, _ = ask(doing(body) + "const kept = []", [DRAW], [DRAW] * 200)
    assert "out of memory" in str(answers[-1].message)


def test_a_failure_of_ours_is_raised_and_not_scored(monkeypatch):
    monkeypatch.setattr("games.bots.sandbox.machine.MAX_MEMORY", 1)
    with pytest.raises(Exception, match="memory"):
        ask(JS_COUNTER, VIEWS)

"""A finished series in words, for a terminal."""

import json
from collections.abc import Sequence
from textwrap import indent

from games.bots.base import MAX_OUTPUT, Fault, distinct
from games.bots.protocol import view_json
from games.bots.sandbox.bot import fuel_in_words
from games.narration import rules_in_brief
from games.series.chunks import Conduct, most_of
from games.series.judging import Tally, Verdict
from games.series.plan import Plan

_FAULTS_SHOWN = 3
_LINES_SHOWN = 40
_VERDICTS = {
    Verdict.CLEAR: "Decided: {first} came out clearly ahead.",
    Verdict.FORFEIT: "Decided by forfeit: {first} won.",
    Verdict.TOO_CLOSE: "Too close to call: {first} came out ahead, but that could be luck.",
    Verdict.TIED: "An exact tie between {first} and {second}. The higher seed advances, or they share a title.",
    Verdict.IDENTICAL: "{first} and {second} played identically, so they tie exactly.",
}


def report(plan: Plan, tally: Tally, names: Sequence[str], conducts: Sequence[Conduct]) -> str:
    names = distinct_names(names)
    lines = [
        f"{tally.games:,} games of {rules_in_brief(plan.rules)}. Seed: {plan.seed}",
        "",
        *_share_table(tally, names),
        "",
        "A share is the part of its opponents that a bot beat.",
        _verdict_sentence(plan, tally, names),
    ]
    for name, conduct in zip(names, conducts, strict=True):
        lines += conduct_lines(name, conduct)
    return "\n".join(lines)


def conduct_lines(name: str, conduct: Conduct) -> list[str]:
    fuel = [] if conduct.fuel is None else ["", f"{name}: {fuel_in_words(conduct.fuel)}"]
    return [*fuel, *_fault_lines(name, conduct.faults), *_output_lines(name, conduct.output)]


def add_conduct(so_far: Conduct, more: Conduct) -> Conduct:
    """A bot's conduct over several chunks, without repeated faults."""
    return Conduct(
        moves=so_far.moves + more.moves,
        faults=distinct(so_far.faults + more.faults),
        output=(so_far.output + more.output)[:MAX_OUTPUT],
        fuel=most_of(so_far.fuel, more.fuel),
    )


def distinct_names(names: Sequence[str]) -> list[str]:
    """The names, with the bot's number added to any that is shared."""
    return [f"{name} ({number})" if names.count(name) > 1 else name for number, name in enumerate(names, 1)]


def _share_table(tally: Tally, names: Sequence[str]) -> list[str]:
    width = max(len(name) for name in names)
    lines = [f"{'Bot':{width}}   Share      95% interval  Faults"]
    for bot in tally.order:
        low, high = tally.intervals[bot]
        interval = "forfeited" if bot in tally.forfeited else f"{low:.1%} to {high:.1%}"
        lines.append(f"{names[bot]:{width}}  {tally.shares[bot]:6.1%}  {interval:>16}  {tally.faults[bot]:6}")
    return lines


def _verdict_sentence(plan: Plan, tally: Tally, names: Sequence[str]) -> str:
    assert tally.verdict
    if set(tally.order) <= set(tally.forfeited):
        return "Every bot forfeited."
    advancing = ", ".join(names[bot] for bot in tally.order[: plan.advancing])
    first_out = tally.order[plan.advancing]
    return _VERDICTS[tally.verdict].format(first=advancing, second=names[first_out])


def _fault_lines(name: str, faults: Sequence[Fault]) -> list[str]:
    lines = []
    for fault in faults[:_FAULTS_SHOWN]:
        heading = f"{name}, line {fault.line}:" if fault.line else f"{name}:"
        lines += ["", heading, f"  {fault.message}"]
    first_view = faults[0].view if faults else None
    if first_view:
        lines += ["", "The view that caused its first fault:"]
        lines += [f"  {key}: {json.dumps(value)}" for key, value in view_json(first_view).items()]
    return lines


def _output_lines(name: str, output: str) -> list[str]:
    if not output:
        return []
    printed = output.splitlines()
    excerpt = "\n".join(printed[:_LINES_SHOWN])
    lines = ["", f"{name} printed:", indent(excerpt, "  ")]
    if len(printed) > _LINES_SHOWN:
        lines.append(f"It printed more. --json gives the first {MAX_OUTPUT:,} characters.")
    return lines

"""A finished series in words, for a terminal."""

import json
from collections.abc import Sequence
from textwrap import indent

from games.bots.base import MAX_OUTPUT, Fault
from games.bots.protocol import view_json
from games.narration import rules_in_brief
from games.series.judging import Tally, Verdict
from games.series.plan import Plan

_FAULTS_SHOWN = 3
_LINES_SHOWN = 40
_VERDICTS = {
    Verdict.CLEAR: "Decided: {first} came out clearly ahead.",
    Verdict.FORFEIT: "Decided by forfeit: {first} won.",
    Verdict.TOO_CLOSE: "Too close to call: {first} came out ahead, but that could be luck.",
    Verdict.TIED: "An exact tie between {first} and {second}. In a bracket the higher seed advances.",
    Verdict.IDENTICAL: "{first} and {second} played identically, so they tie exactly.",
}


def report(
    plan: Plan, tally: Tally, names: Sequence[str], faults: Sequence[Sequence[Fault]], outputs: Sequence[str]
) -> str:
    assert tally.verdict
    names = [f"{name} ({bot + 1})" if names.count(name) > 1 else name for bot, name in enumerate(names)]
    width = max(map(len, names))
    lines = [
        f"{tally.games:,} games of {rules_in_brief(plan.rules)}. Seed: {plan.seed}",
        "",
        f"{'Bot':{width}}   Share      95% interval  Faults",
    ]
    for bot in tally.order:
        interval = "forfeited" if bot in tally.forfeited else "{:.1%} to {:.1%}".format(*tally.intervals[bot])
        lines.append(f"{names[bot]:{width}}  {tally.shares[bot]:6.1%}  {interval:>16}  {tally.faults[bot]:6}")
    through = ", ".join(names[bot] for bot in tally.order[: plan.advancing])
    verdict = "Every bot forfeited." if len(tally.forfeited) == plan.bots else _VERDICTS[tally.verdict]
    lines += [
        "",
        "A share is the part of its opponents that a bot beat.",
        verdict.format(first=through, second=names[tally.order[plan.advancing]]),
    ]
    for name, its_faults, output in zip(names, faults, outputs, strict=True):
        for fault in its_faults[:_FAULTS_SHOWN]:
            lines += ["", f"{name}, line {fault.line}:" if fault.line else f"{name}:", f"  {fault.message}"]
        if view := next((fault.view for fault in its_faults[:1]), None):
            lines += ["", "The view that caused its first fault:"]
            lines += [f"  {key}: {json.dumps(value)}" for key, value in view_json(view).items()]
        if output:
            printed = output.splitlines()
            lines += ["", f"{name} printed:", indent("\n".join(printed[:_LINES_SHOWN]), "  ")]
            if len(printed) > _LINES_SHOWN:
                lines.append(f"It printed more. --json gives the first {MAX_OUTPUT:,} characters.")
    return "\n".join(lines)

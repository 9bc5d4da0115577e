"""The `series` command, which plays a series between bots on this machine."""

import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any, NamedTuple

from rich.console import Console

from games.advice import why_no_skill
from games.bots.base import MAX_OUTPUT, Fault, SeriesBot, distinct
from games.bots.house import HOUSE_BOTS, HouseBot
from games.bots.protocol import view_json
from games.bots.remote import RemoteBot
from games.bots.sandbox.bot import SandboxedBot
from games.bots.sandbox.build import default_folder, ensure_built, is_built
from games.bots.sandbox.source import MAX_SOURCE_BYTES, read_source
from games.errors import GarbageError
from games.series.judging import Tally, play_series
from games.series.plan import DEFAULT_GAMES, Plan
from games.series.report import report
from league.management import computing


class _SeriesResult(NamedTuple):
    """The final tally, with each bot's distinct faults and printed output, in the order of the bots."""

    tally: Tally
    faults: list[list[Fault]]
    outputs: list[str]


class Command(computing.Command):
    help = "Play a series between bots, with the same sandbox and limits as the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "bots", nargs="+", metavar="BOT", help=f"a .py file, a URL, or one of {', '.join(HOUSE_BOTS)}"
        )
        computing.add_rules(parser)
        parser.add_argument(
            "--games", type=int, default=DEFAULT_GAMES, help=f"the most to play (default: {DEFAULT_GAMES})"
        )
        parser.add_argument("--no-early-stop", action="store_true", help="play on once the winner is clear")
        parser.add_argument(
            "--advancing", type=int, default=1, help="how many places must be clear (default: 1)"
        )
        parser.add_argument("--secret", default="", help="signs the calls to remote bots")
        computing.add_seed(parser)
        super().add_arguments(parser)

    def handle(self, *args: Any, bots: list[str], seed: str, **options: Any) -> None:
        rules = computing.rules_from(options)
        plan = Plan(
            rules=rules,
            bots=len(bots),
            seed=seed,
            cap=options["games"],
            early_stop=not options["no_early_stop"],
            # A remote bot could remember the cards of a deal that is played again.
            fresh_deals=any(_is_url(name) for name in bots),
            advancing=options["advancing"],
        )
        loaded_bots = _load_bots(bots, options["secret"])
        if reason := why_no_skill(rules):
            print(f"Warning: these rules leave no room for skill: {reason}.", file=sys.stderr)

        result = _play_with_progress(plan, loaded_bots)
        if options["json"]:
            self.print_json(_result_json(plan, result))
        else:
            text = report(plan, result.tally, bots, result.faults, result.outputs)
            # A bot may print characters that this terminal's encoding lacks.
            encoding = sys.stdout.encoding
            self.stdout.write(text.encode(encoding, "replace").decode(encoding))


def _play_with_progress(plan: Plan, bots: list[SeriesBot]) -> _SeriesResult:
    faults: list[list[Fault]] = [[] for _ in bots]
    outputs = [""] * len(bots)
    games_played = 0
    with computing.progress("Games", plan.games) as advance:
        for tally, conducts in play_series(plan, bots):
            for bot, conduct in enumerate(conducts):
                faults[bot] = distinct(faults[bot] + conduct.faults)
                outputs[bot] = (outputs[bot] + conduct.output)[:MAX_OUTPUT]
            advance(tally.games - games_played)
            games_played = tally.games
    return _SeriesResult(tally, faults, outputs)


def _is_url(name: str) -> bool:
    return "://" in name


def _load_bots(names: list[str], secret: str) -> list[SeriesBot]:
    """The bot for each name. Every name is checked before the sandbox is built, because building is slow."""
    bots: dict[str, SeriesBot] = {}
    sources = {}
    for name in names:
        if _is_url(name):
            bots[name] = RemoteBot(name, secret, allow_private=True)
        elif name in HOUSE_BOTS:
            bots[name] = HouseBot(name)
        elif Path(name).suffix.lower() == ".py":
            sources[name] = _read_source_file(name)
        else:
            raise GarbageError(f"{name!r} is not a .py file, a URL or a house bot ({', '.join(HOUSE_BOTS)}).")
    if sources:
        _build_sandbox_if_missing()
    for name, source in sources.items():
        bots[name] = SandboxedBot(source)
    return [bots[name] for name in names]


def _build_sandbox_if_missing() -> None:
    folder = default_folder()
    if is_built(folder):
        return
    print("Building the sandbox. This happens once, and takes about half a minute.", file=sys.stderr)
    with Console(stderr=True).status("Building"):
        ensure_built(folder)


def _read_source_file(path: str) -> str:
    data = computing.read_file(path, MAX_SOURCE_BYTES)
    try:
        return read_source(data)
    except GarbageError as error:
        raise GarbageError(f"{path}: {error}") from None


def _result_json(plan: Plan, result: _SeriesResult) -> dict[str, Any]:
    tally = result.tally
    errors = []
    for faults_of_bot in result.faults:
        errors.append([_fault_json(fault) for fault in faults_of_bot])
    return {
        "games": tally.games,
        "decided": tally.decided,
        "verdict": tally.verdict,
        "share": tally.shares,
        "interval": tally.intervals,
        "faults": tally.faults,
        "forfeited": [bot in tally.forfeited for bot in range(plan.bots)],
        "errors": errors,
        "output": result.outputs,
        "seed": plan.seed,
    }


def _fault_json(fault: Fault) -> dict[str, Any]:
    view = None if fault.view is None else view_json(fault.view)
    return {"message": fault.message, "line": fault.line, "view": view}

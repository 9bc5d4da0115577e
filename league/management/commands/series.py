import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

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
from games.series.judging import play_series
from games.series.plan import DEFAULT_GAMES, Plan
from games.series.report import report
from league.management import computing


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
        fresh_deals = any(map(_is_url, bots))
        early_stop = not options["no_early_stop"]
        plan = Plan(rules, len(bots), seed, options["games"], early_stop, fresh_deals, options["advancing"])
        players = _load(bots, options["secret"])
        if reason := why_no_skill(rules):
            print(f"Warning: these rules leave no room for skill: {reason}.", file=sys.stderr)

        faults: list[list[Fault]] = [[] for _ in bots]
        outputs = [""] * len(bots)
        with computing.progress("Games", plan.games) as advance:
            played = 0
            for tally, conducts in play_series(plan, players):
                for bot, conduct in enumerate(conducts):
                    faults[bot] = distinct(faults[bot] + conduct.faults)
                    outputs[bot] = (outputs[bot] + conduct.output)[:MAX_OUTPUT]
                advance(tally.games - played)
                played = tally.games

        if not options["json"]:
            # A bot may print characters that this terminal lacks.
            text = report(plan, tally, bots, faults, outputs)
            self.stdout.write(text.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding))
            return
        self.print_json(
            {
                "games": tally.games,
                "decided": tally.decided,
                "verdict": tally.verdict,
                "share": tally.shares,
                "interval": tally.intervals,
                "faults": tally.faults,
                "forfeited": [bot in tally.forfeited for bot in range(plan.bots)],
                "errors": [list(map(_fault_json, each)) for each in faults],
                "output": outputs,
                "seed": seed,
            }
        )


def _is_url(name: str) -> bool:
    return "://" in name


def _load(names: list[str], secret: str) -> list[SeriesBot]:
    """Check every name before the build, which is slow."""
    bots: dict[str, SeriesBot] = {}
    sources = {}
    for name in names:
        if _is_url(name):
            bots[name] = RemoteBot(name, secret, allow_private=True)
        elif name in HOUSE_BOTS:
            bots[name] = HouseBot(name)
        elif Path(name).suffix.lower() == ".py":
            sources[name] = _read(name)
        else:
            raise GarbageError(f"{name!r} is not a .py file, a URL or a house bot ({', '.join(HOUSE_BOTS)}).")
    if sources and not is_built(folder := default_folder()):
        print("Building the sandbox. This happens once, and takes about half a minute.", file=sys.stderr)
        with Console(stderr=True).status("Building"):
            ensure_built(folder)
    bots |= {name: SandboxedBot(source) for name, source in sources.items()}
    return [bots[name] for name in names]


def _read(path: str) -> str:
    data = computing.read_file(path, MAX_SOURCE_BYTES)
    try:
        return read_source(data)
    except GarbageError as error:
        raise GarbageError(f"{path}: {error}") from None


def _fault_json(fault: Fault) -> dict[str, Any]:
    return {"message": fault.message, "line": fault.line, "view": fault.view and view_json(fault.view)}

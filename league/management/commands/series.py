"""The `series` command, which plays a series between bots on this machine."""

import sys
from argparse import ArgumentParser
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from games.advice import why_no_skill
from games.bots.base import SeriesBot
from games.engine import replay
from games.errors import GarbageError
from games.records.writing import record_of, record_text
from games.series.chunks import Chunk, Conduct, unpack
from games.series.judging import Tally, play_series
from games.series.plan import DEFAULT_GAMES, Plan
from games.series.report import add_conduct, distinct_names, report
from league.management import bot_arguments, computing


class Command(computing.Command):
    help = "Play a series between bots, with the same sandbox and limits as the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("bots", nargs="+", metavar="BOT", help=bot_arguments.HELP)
        computing.add_rules(parser)
        parser.add_argument(
            "--games", type=int, default=DEFAULT_GAMES, help=f"the most to play (default: {DEFAULT_GAMES})"
        )
        parser.add_argument("--no-early-stop", action="store_true", help="play on once the winner is clear")
        parser.add_argument(
            "--advancing", type=int, default=1, help="how many places must be clear (default: 1)"
        )
        parser.add_argument(
            "--fillers", type=int, default=0, help="how many of the last bots only fill seats (default: 0)"
        )
        parser.add_argument(
            "--records", type=Path, metavar="FOLDER", help="also write each game's record into this folder"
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
            fresh_deals=any(bot_arguments.is_url(name) for name in bots),
            advancing=options["advancing"],
            fillers=options["fillers"],
        )
        loaded_bots = bot_arguments.load_bots(bots, options["secret"], measures_fuel=True)
        if reason := why_no_skill(rules):
            print(f"Warning: these rules leave no room for skill: {reason}.", file=sys.stderr)

        write_records = None
        if folder := options["records"]:
            _prepare_folder(folder)
            write_records = partial(_write_records, folder, plan, distinct_names(bots))
        tally, conducts = _play_with_progress(plan, loaded_bots, write_records)
        if folder:
            print(f"Wrote {tally.games:,} records into {folder}.", file=sys.stderr)
        if options["json"]:
            self.print_json(_result_json(plan, tally, conducts))
        else:
            self.print_text(report(plan, tally, bots, conducts))


def _prepare_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise GarbageError(f"Cannot make the folder {folder}: {error.strerror}.") from None
    # Writing over them would lose some, and leave the rest mixed in with this series.
    if any(folder.glob("game-*.json")):
        raise GarbageError(f"{folder} already holds the records of a series. Choose another folder.")


def _write_records(folder: Path, plan: Plan, names: list[str], chunk_number: int, chunk: Chunk) -> None:
    for number, played in zip(plan.games_in(chunk_number), unpack(chunk.packed, plan.bots), strict=True):
        game = replay(plan.rules, plan.players, plan.game_seed(number), played.choices)
        record = record_of(game, [names[bot] for bot in plan.seating(number)])
        path = folder / f"game-{number + 1:05}.json"
        try:
            path.write_text(record_text(record), "utf-8")
        except OSError as error:
            raise GarbageError(f"Cannot write {path}: {error.strerror}.") from None


def _play_with_progress(
    plan: Plan, bots: list[SeriesBot], after_chunk: Callable[[int, Chunk], None] | None
) -> tuple[Tally, list[Conduct]]:
    so_far = [Conduct() for _ in bots]
    games_played = 0
    with computing.progress("Games", plan.games) as advance:
        for tally, conducts in play_series(plan, bots, after_chunk):
            so_far = list(map(add_conduct, so_far, conducts))
            advance(tally.games - games_played)
            games_played = tally.games
    return tally, so_far


def _result_json(plan: Plan, tally: Tally, conducts: list[Conduct]) -> dict[str, Any]:
    return {
        "games": tally.games,
        "decided": tally.decided,
        "verdict": tally.verdict,
        "share": tally.shares,
        "interval": tally.intervals,
        "faults": tally.faults,
        "forfeited": [bot in tally.forfeited for bot in range(plan.bots)],
        "errors": [bot_arguments.faults_json(conduct) for conduct in conducts],
        "output": [conduct.output for conduct in conducts],
        "fuel": [conduct.fuel for conduct in conducts],
        "seed": plan.seed,
    }

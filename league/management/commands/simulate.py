"""The `simulate` command, which prints averages over many games between house bots."""

from argparse import ArgumentParser
from dataclasses import asdict
from typing import Any

from games.bots.house import HOUSE_BOTS
from games.narration import rules_in_brief
from games.simulation import simulate
from league.management import computing


class Command(computing.Command):
    help = "Play many games between house bots in fixed seats, and print the averages."

    def add_arguments(self, parser: ArgumentParser) -> None:
        computing.add_rules(parser)
        computing.add_bots(parser, f"one of {', '.join(HOUSE_BOTS)}")
        parser.add_argument("--games", type=int, default=1000, help="default: 1000")
        computing.add_seed(parser)
        super().add_arguments(parser)

    def handle(self, *args: Any, games: int, seed: str, **options: Any) -> None:
        rules = computing.rules_from(options)
        bots = computing.house_bots(options["bots"], seed)
        with computing.progress("Games", games) as advance:
            summary = simulate(rules, bots, games, seed, after_game=advance)
        if options["json"]:
            self.print_json({**asdict(summary), "seed": seed})
            return
        lines = [
            f"{games:,} games of {rules_in_brief(rules)}. Seed: {seed}",
            f"A game has {summary.rounds_per_game:.2f} rounds, {summary.turns_per_game:.1f} turns "
            f"and {summary.blocked_per_game:.3f} blocked deals.",
            "",
            "Seat  Bot         Wins  Points",
        ]
        seats = zip(options["bots"], summary.win_share, summary.points_per_game, strict=True)
        for seat, (bot, wins, points) in enumerate(seats, 1):
            lines.append(f"{seat:4}  {bot:8}  {wins:6.1%}  {points:6.1f}")
        self.stdout.write("\n".join(lines))

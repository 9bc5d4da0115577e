"""The `play` command, which plays one game."""

import sys
from argparse import ArgumentParser
from contextlib import ExitStack, closing
from typing import Any

from games.engine import Game
from games.errors import GarbageError
from games.narration import narrate
from games.records.writing import record_of, record_text
from games.seeds import derive
from games.series.chunks import Conduct, ask
from games.series.plan import FAULT_LIMIT
from games.series.report import add_conduct, conduct_lines
from league.management import bot_arguments, computing


class Command(computing.Command):
    help = "Play one game between bots, and print it turn by turn. With --json, print its record."

    def add_arguments(self, parser: ArgumentParser) -> None:
        computing.add_rules(parser)
        computing.add_bots(parser, bot_arguments.HELP)
        parser.add_argument("--secret", default="", help="signs the calls to remote bots")
        computing.add_seed(parser)
        super().add_arguments(parser)

    def handle(self, *args: Any, bots: list[str], seed: str, **options: Any) -> None:
        game = Game(computing.rules_from(options), len(bots), seed, listen=True)
        loaded = bot_arguments.load_bots(bots, options["secret"])
        conducts = [Conduct() for _ in bots]
        with ExitStack() as stack:
            instances = [
                stack.enter_context(closing(bot.instance(derive(seed, "bot", seat))))
                for seat, bot in enumerate(loaded)
            ]
            while view := game.view:
                [move] = ask(instances[view.seat], conducts[view.seat], [view], FAULT_LIMIT)
                game.move(move)
            for instance, conduct in zip(instances, conducts, strict=True):
                conduct.output = instance.close()
        for name, conduct in zip(bots, conducts, strict=True):
            for line in conduct_lines(name, add_conduct(Conduct(), conduct)):
                print(line, file=sys.stderr)
            if conduct.faults and not conduct.moves:
                raise GarbageError(f"{name} made no legal move, so there is no game to show.")
        if options["json"]:
            self.stdout.write(record_text(record_of(game, bots)))
        else:
            self.stdout.write("\n".join(narrate(game, bots)))

"""The `play` command, which plays one game between house bots."""

from argparse import ArgumentParser
from typing import Any

from games.engine import play
from games.narration import narrate
from games.records.writing import record_of, record_text
from league.management import computing


class Command(computing.Command):
    help = "Play one game between house bots, and print it turn by turn. With --json, print its record."

    def add_arguments(self, parser: ArgumentParser) -> None:
        computing.add_rules(parser)
        computing.add_house_bots(parser)
        computing.add_seed(parser)
        super().add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        rules = computing.rules_from(options)
        bots = computing.house_bots(options["bots"], options["seed"])
        game = play(rules, bots, options["seed"], listen=True)
        if options["json"]:
            self.stdout.write(record_text(record_of(game, options["bots"])))
        else:
            self.stdout.write("\n".join(narrate(game, options["bots"])))

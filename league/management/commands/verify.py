"""The `verify` command, which checks a game's record."""

from argparse import ArgumentParser
from typing import Any

from games.records.checking import verify
from games.records.reading import MAX_BYTES
from league.management import computing


class Command(computing.Command):
    help = "Check that a game's record is whole and follows the rules."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a record, or - for standard input")
        super().add_arguments(parser)

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        game = verify(computing.read_file(file, MAX_BYTES))
        sheet = game.sheet
        has_seed = game.seed is not None
        if options["json"]:
            self.print_json(
                {
                    "rounds": sheet.rounds,
                    "turns": game.turns,
                    "points": sheet.points,
                    "places": sheet.places(),
                    "seed_checked": has_seed,
                }
            )
            return
        self.stdout.write(f"The record is legal. Rounds: {sheet.rounds}. Places by seat: {sheet.places()}.")
        if has_seed:
            self.stdout.write("Every shuffle follows from its seed.")
        else:
            self.stdout.write("It has no seed to check.")

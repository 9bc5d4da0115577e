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
        if options["json"]:
            facts = {
                "rounds": sheet.rounds,
                "turns": game.turns,
                "points": sheet.points,
                "places": sheet.places(),
            }
            self.print_json({**facts, "seed_checked": game.seed is not None})
            return
        self.stdout.write(f"The record is legal. Rounds: {sheet.rounds}. Places by seat: {sheet.places()}.")
        self.stdout.write(
            "It has no seed to check." if game.seed is None else "Every shuffle follows from its seed."
        )

"""The `read_roster` command, which shows how a roster file would be imported."""

import io
import sys
from argparse import ArgumentParser
from typing import Any

from league.clubs.rosters.reading import read_file
from league.clubs.rosters.roster import MAX_BYTES
from league.management import computing


class Command(computing.Command):
    help = "Show what an import would read from a roster. Nothing is saved."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a CSV, xlsx or text file, or - for standard input")
        super().add_arguments(parser)

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        roster = read_file(computing.read_file(file, MAX_BYTES))
        if options["json"]:
            players = [{"name": person.name, "email": person.email} for person in roster.people]
            self.print_json({"players": players, "notes": roster.notes})
            return
        if isinstance(sys.stdout, io.TextIOWrapper):
            # On Windows a pipe uses a legacy encoding, which cannot encode every name.
            sys.stdout.reconfigure(errors="backslashreplace")
        width = max(len(person.name) for person in roster.people)
        self.stdout.write(f"{'Row':>5}  {'Name':{width}}  Email")
        for person in roster.people:
            self.stdout.write(f"{person.row:5}  {person.name:{width}}  {person.email}".rstrip())
        self.stdout.write("\n".join(["", f"Players: {len(roster.people):,}.", *roster.notes]))

"""The `backup` command, which writes the whole site to one file."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from league.core.errors import RefusedError
from league.hosting.backups.writing import back_up
from league.management import base


class Command(base.Command):
    help = "Copy the whole site into one file. The site may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            rows = back_up(file)
        except OSError as error:
            raise RefusedError(f"Cannot write {file}: {error.strerror}.") from None
        self.stdout.write(f"Saved {rows:,} rows in {file}. It holds the site's secrets, so keep it private.")

"""The `export_club` command, which writes a club file."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from league.club_files.writing import is_club_file, write_club_file
from league.core.errors import RefusedError
from league.hosting.backups.writing import replacing
from league.management import base
from league.management.clubs import club_with_id


class Command(base.Command):
    help = "Write one club, whole, to a zip that another site can import."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("club_id", type=int, help="the number in the club's address")
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, club_id: int, file: Path, **options: Any) -> None:
        club = club_with_id(club_id)
        try:
            if file.exists() and file.stat().st_size > 0 and not is_club_file(file):
                raise RefusedError(f"{file} is there already, and is no club file. Choose another name.")
            with replacing(file) as written:
                counts = write_club_file(club, written)
        except OSError as error:
            raise RefusedError(f"Cannot write {file}: {error.strerror}.") from None
        self.stdout.write(
            f"Wrote {club} to {file}. Players: {counts['players']:,}. Rounds: {counts['rounds']:,}."
        )

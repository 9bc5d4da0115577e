"""The `publish` command, which writes a club's public pages into a folder."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from league.core.errors import QuestionError, RefusedError
from league.management import base
from league.management.clubs import club_with_id
from league.publishing.routes import FRONT_PAGE
from league.publishing.services import publish_to_folder


class Command(base.Command):
    help = "Write a club's public pages as plain files. Run it again to bring them up to date."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("club_id", type=int, help="the number in the club's address")
        parser.add_argument("folder", type=Path)
        parser.add_argument(
            "--yes",
            action="store_true",
            help="publish a club that is private, or that shows full names",
        )

    def handle(self, *args: Any, club_id: int, folder: Path, yes: bool, **options: Any) -> None:
        try:
            sent = publish_to_folder(club_with_id(club_id), folder, agrees=yes)
        except QuestionError as question:
            raise RefusedError(f"{question} If so, add --yes.") from None
        self.stdout.write(
            f"Files written: {sent.written:,}. Unchanged: {sent.unchanged:,}. Removed: {sent.removed:,}."
        )
        self.stdout.write(f"The front page is {folder / FRONT_PAGE}")

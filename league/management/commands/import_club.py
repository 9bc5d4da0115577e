"""The `import_club` command, which adds the club in a club file to this site."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.exceptions import PermissionDenied

from league.club_files.importing import import_club
from league.clubs.models import User
from league.core.errors import QuestionError, RefusedError
from league.hosting.laptop.room import for_the_terminal
from league.management import base


class Command(base.Command):
    help = "Add the club in a club file to this site. The other clubs here are untouched."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--owner", required=True, metavar="USERNAME", help="the account that will own it")
        parser.add_argument(
            "--again", action="store_true", help="make a second copy of a club that is here already"
        )

    def handle(self, *args: Any, file: Path, owner: str, again: bool, **options: Any) -> None:
        user = User.objects.filter(username__iexact=owner, is_active=True).first()
        if user is None:
            raise RefusedError(f"No account has the username {owner!r}.")
        try:
            imported = import_club(user, file, as_a_copy=again)
        except QuestionError as question:
            raise RefusedError(f"{question} To do that, add --again.") from None
        except PermissionDenied as refusal:
            raise RefusedError(str(refusal)) from None
        except OSError as error:
            raise RefusedError(f"Cannot read {file}: {error.strerror}.") from None
        club = imported.club
        self.stdout.write(f"Imported {club} as club {club.pk}: {for_the_terminal(club.get_absolute_url())}")
        self.stdout.write("\n".join(imported.advice))

"""The `reset_password` command, which prints a link for choosing a new password."""

from argparse import ArgumentParser
from typing import Any

from league.clubs.models import User
from league.core.addresses import for_the_terminal
from league.core.errors import RefusedError
from league.hosting.accounts import reset_path
from league.management import base


class Command(base.Command):
    help = "Print a link with which someone can choose a new password, once, within a day."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        user = User.objects.filter(username__iexact=username).first()
        if user is None:
            raise RefusedError(f"No account has the username {username!r}.")
        self.stdout.write(for_the_terminal(reset_path(user)))

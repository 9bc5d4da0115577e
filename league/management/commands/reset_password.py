"""The `reset_password` command, which prints a link for choosing a new password."""

from argparse import ArgumentParser
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings

from league.clubs.models import User
from league.core.addresses import is_loopback
from league.core.errors import RefusedError
from league.hosting.accounts import reset_path
from league.hosting.laptop import room
from league.hosting.laptop.records import Served
from league.management import base


class Command(base.Command):
    help = "Print a link with which someone gets a new password, once, within a day."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        user = User.objects.filter(username__iexact=username, is_active=True).first()
        if user is None:
            raise RefusedError(f"No account has the username {username!r}.")
        path = reset_path(user)
        link = room.for_the_terminal(path)
        self.stdout.write(link)
        address = urlsplit(link)
        if address.scheme == "http" and not is_loopback(address.hostname or ""):
            hint = "Over the wifi the site makes the password. To choose one, open this on this machine:"
            self.stderr.write(f"{hint} {Served.load(settings.DATA_DIR).local}{path}", style_func=str)

"""The `host_link` command, which prints the one-time link that makes the site's host."""

from typing import Any

from django.urls import reverse

from league.clubs.models import User
from league.clubs.one_time_links import new_host_link
from league.core.errors import RefusedError
from league.hosting.laptop.room import for_the_terminal
from league.management import base


class Command(base.Command):
    help = "Print the one-time link by which the first account becomes the site's host."

    def handle(self, *args: Any, **options: Any) -> None:
        secret = new_host_link()
        if not secret:
            host = User.objects.filter(is_host=True).first()
            raise RefusedError(f"This site's host is {host}. For a lost password, run reset_password.")
        self.stdout.write(for_the_terminal(reverse("welcome", args=[secret])))

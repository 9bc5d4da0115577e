"""The `garbage-league` command, which is also `manage.py`."""

import os
import sys

from django.conf import settings
from django.core.management import execute_from_command_line

# These commands only compute, so they skip the site's settings and need no data folder or database.
_STANDALONE_COMMANDS = {"play", "simulate", "verify", "series", "review", "seat", "read_roster"}


def main() -> None:
    command = sys.argv[1] if len(sys.argv) > 1 else None
    if command in _STANDALONE_COMMANDS:
        settings.configure(INSTALLED_APPS=["league"], USE_I18N=False)
    else:
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.settings")
    execute_from_command_line(sys.argv)

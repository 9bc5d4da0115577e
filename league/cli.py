"""The `garbage-league` command, which is also `manage.py`."""

import os
import sys
from argparse import ArgumentParser

from django.conf import settings
from django.core.management import execute_from_command_line

from league.core import data_folder
from league.core.languages import ENGLISH

# These commands only compute, so they skip the site's settings and need no data folder or database.
_STANDALONE_COMMANDS = {
    "play",
    "simulate",
    "verify",
    "series",
    "review",
    "submit",
    "seat",
    "read_roster",
    "translations",
}


def main() -> None:
    command = sys.argv[1] if len(sys.argv) > 1 else None
    if command in _STANDALONE_COMMANDS:
        settings.configure(INSTALLED_APPS=["league"], USE_I18N=False, LANGUAGE_CODE=ENGLISH)
    else:
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.settings")
    if command == "serve" and _asks_for_demo():
        data_folder.switch_to_demo()
    execute_from_command_line(sys.argv)


def _asks_for_demo() -> bool:
    """Look for --demo ahead of the command itself, which cannot be loaded until the data folder is chosen."""
    parser = ArgumentParser(add_help=False)
    parser.add_argument("--demo", action="store_true")
    options, _ = parser.parse_known_args()
    return bool(options.demo)

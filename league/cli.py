"""The `garbage-league` command, which is also `manage.py`."""

import os
import sys

from django.conf import settings
from django.core.management import execute_from_command_line

# These only compute, so they start without the site: no data folder, no database.
_STANDALONE = {"play", "simulate", "verify", "series", "seat", "read_roster"}


def main() -> None:
    if _STANDALONE.intersection(sys.argv[1:2]):
        settings.configure(INSTALLED_APPS=["league"], USE_I18N=False)
    else:
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.settings")
    execute_from_command_line(sys.argv)

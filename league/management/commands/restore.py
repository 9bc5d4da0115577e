"""The `restore` command, which loads a backup into the database."""

import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings

from league.core import data_folder
from league.core.errors import RefusedError
from league.hosting.backups.reading import restore
from league.management import base


class Command(base.Command):
    help = "Bring a backup back, into either database. Stop the site first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="back up a site that has data, and overwrite it"
        )

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        try:
            restored = restore(file, replace=replace)
        except OSError as error:
            raise RefusedError(f"Cannot use {error.filename or file}: {error.strerror}.") from None
        self.stdout.write(f"Restored {file}. Now start the site.")
        if restored.replaced:
            self.stdout.write(f"What it replaced is kept for 28 days in {restored.replaced}")
        configured_key = os.environ.get("GARBAGE_SECRET_KEY", "")
        if configured_key and configured_key != restored.secret_key:
            self.stdout.write(
                "The backup has another secret key. To keep its table links and sign-ins working, set "
                f"GARBAGE_SECRET_KEY to what is in {data_folder.secret_key_path(settings.DATA_DIR)}"
            )

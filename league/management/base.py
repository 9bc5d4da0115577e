"""The base class of every command, which turns expected errors into one line of output."""

import os
import sys
from typing import Any, NoReturn

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser
from django.db import DatabaseError, OperationalError, ProgrammingError

from games.errors import GarbageError
from league.core.database import is_damaged

# These are the exit codes that argparse and shells use by convention.
_EXIT_BAD_USAGE = 2
_EXIT_INTERRUPTED = 130


class Command(BaseCommand):
    """A command that answers bad input with one line and a non-zero exit."""

    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        "--version", "--verbosity", "--settings", "--pythonpath", "--traceback", "--no-color", "--force-color",
    }  # fmt: skip

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)

        def error(message: str) -> NoReturn:
            parser.exit(_EXIT_BAD_USAGE, f"Error: {message}\n")

        parser.error = error  # type: ignore[method-assign]
        return parser

    def run_from_argv(self, argv: list[str]) -> None:
        try:
            super().run_from_argv(argv)
        except GarbageError as error:
            self.stderr.write(f"Error: {error}")
            raise SystemExit(1) from None
        except (OperationalError, ProgrammingError) as error:
            reason = str(error).partition("\n")[0]
            self.stderr.write(f"Error: Cannot use the database ({reason}). Is it running, and migrated?")
            raise SystemExit(1) from None
        except DatabaseError as error:
            if not is_damaged(error):
                raise
            self.stderr.write(
                f"Error: The database is damaged. Move {settings.DATABASES['default']['NAME']} to another folder, "
                "with any files that are named after it. Then restore a backup."
            )
            raise SystemExit(1) from None
        except KeyboardInterrupt:
            raise SystemExit(_EXIT_INTERRUPTED) from None
        except BrokenPipeError:
            # The program reading the output has closed the pipe, as `head` does. Python flushes standard
            # output as it exits, and would print an error unless that output now goes to the null device.
            null_device = os.open(os.devnull, os.O_WRONLY)
            os.dup2(null_device, sys.stdout.fileno())
            raise SystemExit(1) from None

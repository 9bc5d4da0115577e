import os
import sys
from typing import Any, NoReturn

from django.core.management.base import BaseCommand, CommandParser
from django.db import OperationalError, ProgrammingError

from games.errors import GarbageError


class Command(BaseCommand):
    """A command that answers bad input with one line and a non-zero exit."""

    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        "--version", "--verbosity", "--settings", "--pythonpath", "--traceback", "--no-color", "--force-color",
    }  # fmt: skip

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)

        def error(message: str) -> NoReturn:
            parser.exit(2, f"Error: {message}\n")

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
        except KeyboardInterrupt:
            raise SystemExit(130) from None
        except BrokenPipeError:
            # The reader has gone, as `head` does. Without this, Python would complain as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise SystemExit(1) from None

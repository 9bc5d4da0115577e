"""Arguments, input and progress reports for the commands that need no database, such as `play` and `seat`."""

import json
import sys
import time
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from games.bots.house import house_bot
from games.errors import GarbageError
from games.options import parse_plain_value
from games.rules import DECLARATIONS, OPTIONS, PRESETS, Rules
from games.seeds import derive, new_seed
from games.view import Bot
from league.management import base

_SECONDS_BETWEEN_LINES = 5


class Command(base.Command):
    """A command that can print its result as JSON."""

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print one JSON document")

    def print_json(self, document: Any) -> None:
        self.stdout.write(json.dumps(document))

    def print_text(self, text: str) -> None:
        """A bot may print characters that this terminal's encoding lacks."""
        encoding = sys.stdout.encoding
        self.stdout.write(text.encode(encoding, "replace").decode(encoding))


def add_seed(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", type=_printable, default=new_seed(), help="any text (default: a new one)")


def add_rules(parser: ArgumentParser) -> None:
    parser.add_argument("--rules", default="classic", help=f"{', '.join(PRESETS)} (default: classic)")
    parser.add_argument(
        "--set",
        type=_option,
        action="append",
        default=[],
        metavar="OPTION=VALUE",
        help=f"change one of {', '.join(OPTIONS)}",
    )


def add_bots(parser: ArgumentParser, which: str) -> None:
    parser.add_argument(
        "--bots",
        type=_comma_separated,
        default="greedy,greedy",
        help=f"for each seat, {which} (default: greedy,greedy)",
    )


def rules_from(options: dict[str, Any]) -> Rules:
    return Rules.preset(options["rules"]).with_options(dict(options["set"]))


def house_bots(names: list[str], seed: str) -> list[Bot]:
    """A house bot for each seat, each with a seed of its own that is derived from `seed`."""
    return [house_bot(name, derive(seed, "bot", seat)) for seat, name in enumerate(names)]


def read_file(path: str, limit: int) -> bytes:
    """A file's bytes, or standard input's for "-".

    Reading stops one byte past the limit, which is enough for the caller to see that the file is too large.
    """
    try:
        with sys.stdin.buffer if path == "-" else Path(path).open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise GarbageError(f"Cannot read {path}: {error.strerror}.") from None


def _comma_separated(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")]


def _printable(text: str) -> str:
    if not text.isprintable():
        raise ArgumentTypeError("must be printable text")
    return text


def _option(text: str) -> tuple[str, Any]:
    name, equals, value = (part.strip() for part in text.partition("="))
    if not equals:
        raise ArgumentTypeError(f"{text!r} is not of the form option=value")
    if name not in DECLARATIONS:
        # `Rules.with_options` refuses the name later, with a message that lists the options.
        return name, parse_plain_value(value)
    return name, DECLARATIONS[name].parse(value)


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[..., None]]:
    """Show progress on standard error: a bar on a terminal, and elsewhere a line now and then.

    Yields a function to call with the number of steps just done, which is 1 by default.
    """
    if sys.stderr.isatty():
        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
            task = bar.add_task(label, total=total)
            yield lambda steps=1: bar.advance(task, steps)
    else:
        yield _progress_in_lines(label, total)


def _progress_in_lines(label: str, total: int) -> Callable[..., None]:
    done = 0
    next_line_at = time.monotonic() + _SECONDS_BETWEEN_LINES

    def advance(steps: int = 1) -> None:
        nonlocal done, next_line_at
        done += steps
        if time.monotonic() > next_line_at:
            print(f"{label}: {done:,} of {total:,}", file=sys.stderr)
            next_line_at = time.monotonic() + _SECONDS_BETWEEN_LINES

    return advance

"""Reading settings from environment variables.

A value that makes no sense, or is unsafe in production, stops the program with a one-line error.
"""

import os
import re
import sqlite3
import sys
from collections.abc import Iterator, Mapping
from email.utils import parseaddr
from pathlib import Path
from typing import Any, NoReturn

_TRUE_WORDS = ("true", "yes", "on", "1")
_FALSE_WORDS = ("false", "no", "off", "0")
_UP_TO_FOUR_DIGITS = re.compile("[0-9]{1,4}")
# Django's own deployment check asks the same of a secret key.
_MIN_KEY_LENGTH = 50
_MIN_DISTINCT_KEY_CHARACTERS = 5
_EXIT_BAD_SETTING = 3


def refuse(reason: str) -> NoReturn:
    print(f"Error: {reason}", file=sys.stderr)
    raise SystemExit(_EXIT_BAD_SETTING)


def text(name: str) -> str:
    """Read a variable without the spaces around it. One that is not set is empty."""
    return os.environ.get(name, "").strip()


def choice(name: str, *choices: str) -> str:
    """Read a variable that must hold one of the choices. The first choice is the default."""
    value = text(name).lower() or choices[0]
    if value not in choices:
        refuse(f"{name} must be one of: {', '.join(choices)}.")
    return value


def flag(name: str, *, default: bool = False) -> bool:
    word = text(name).lower()
    if not word:
        return default
    # Unknown words are refused, so that a misspelt "true" does not quietly mean false.
    if word not in (*_TRUE_WORDS, *_FALSE_WORDS):
        refuse(f"{name} must be true or false.")
    return word in _TRUE_WORDS


def number(name: str, default: int, least: int = 0) -> int:
    value = text(name) or str(default)
    if not _UP_TO_FOUR_DIGITS.fullmatch(value) or int(value) < least:
        refuse(f"{name} must be a whole number, {least} or more.")
    return int(value)


def folder(name: str) -> Path | None:
    """Read a variable that names a folder, which need not exist yet."""
    if not text(name):
        return None
    path = Path(text(name)).expanduser()
    # `Path.is_file` would raise an error on a drive that cannot be read at the moment.
    if os.path.isfile(path):  # noqa: PTH113
        refuse(f"{name} must name a folder, and {path} is a file.")
    return path.resolve()


def sender(name: str, default: str) -> str:
    """Read a variable that holds an email address, with or without a name before it."""
    value = text(name)
    _, address = parseaddr(value)
    if value and not (value.isprintable() and re.fullmatch(r"[^@\s]+@[^@\s]+", address)):
        refuse(f"{name} must be an email address, such as league@example.org.")
    return value or default


def require_recent_sqlite() -> None:
    # Counting requests and adding rows in bulk both need RETURNING.
    if sqlite3.sqlite_version_info < (3, 35):
        refuse(
            f"This Python has SQLite {sqlite3.sqlite_version}, and 3.35 is needed. Install a newer Python."
        )


def require_safe(settings: Mapping[str, Any]) -> None:
    """Stop the program if any setting is unsafe in production, and name every one that is."""
    problems = list(_problems(settings))
    if problems:
        refuse(f"Not safe for production: {'; '.join(problems)}.")


def _is_weak_key(key: str) -> bool:
    is_short = len(key) < _MIN_KEY_LENGTH
    is_repetitive = len(set(key)) < _MIN_DISTINCT_KEY_CHARACTERS
    return is_short or is_repetitive or key.startswith("django-insecure-")


def _problems(settings: Mapping[str, Any]) -> Iterator[str]:
    if _is_weak_key(settings["SECRET_KEY"]):
        yield f"set GARBAGE_SECRET_KEY to {_MIN_KEY_LENGTH} or more random characters"
    if not settings["SITE_URL"].startswith("https://"):
        yield "set GARBAGE_SITE_URL to the site's https:// address"
    # Caddy reads this variable for itself, so the slash cannot simply be dropped here.
    if text("GARBAGE_SITE_URL").endswith("/"):
        yield "take the final slash off GARBAGE_SITE_URL, or Caddy serves only the front page"
    if "*" in settings["ALLOWED_HOSTS"]:
        yield "take * out of GARBAGE_ALLOWED_HOSTS"
    if not settings["PROXY_COUNT"]:
        yield "set GARBAGE_PROXY_COUNT to the number of proxies in front, one of which must add TLS"
    if settings["ALLOW_PRIVATE_BOTS"] and settings["SIGNUPS"] == "open":
        yield "GARBAGE_ALLOW_PRIVATE_BOTS lets accounts reach your network, so GARBAGE_SIGNUPS cannot be open"
    if settings["HAS_MAIL"] and ".smtp." not in settings["EMAIL_BACKEND"]:
        yield "GARBAGE_EMAIL_URL must name a mail server, or password links would be printed, stored or lost"

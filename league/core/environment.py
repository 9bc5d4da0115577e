"""Reading settings from environment variables.

A value that makes no sense, or is unsafe in production, stops the program with a one-line error.
"""

import os
import re
import sqlite3
import sys
from collections.abc import Iterator, Mapping
from typing import Any, NoReturn

import environ
from django.core.exceptions import ImproperlyConfigured

_TRUE_WORDS = ("true", "yes", "on", "1")
_FALSE_WORDS = ("false", "no", "off", "0")
_UP_TO_FOUR_DIGITS = re.compile("[0-9]{1,4}")
_HTTPS_ADDRESS_WITHOUT_PATH = re.compile(r"https://[^/?#@\s]+")
# Django's own deployment check asks the same of a secret key.
_MIN_KEY_LENGTH = 50
_MIN_DISTINCT_KEY_CHARACTERS = 5
# gunicorn takes this code to mean that a worker cannot boot. On any other it would start new workers for ever.
_EXIT_CANNOT_BOOT = 3


def _refuse(reason: str) -> NoReturn:
    print(f"Error: {reason}", file=sys.stderr)
    raise SystemExit(_EXIT_CANNOT_BOOT)


def choice(name: str, *choices: str) -> str:
    """Read a variable that must hold one of the choices. The first choice is the default."""
    value = os.environ.get(name, "").strip().lower() or choices[0]
    if value not in choices:
        _refuse(f"{name} must be one of: {', '.join(choices)}.")
    return value


def flag(name: str) -> bool:
    """Read a variable that is true or false, and false by default."""
    # Unknown words are refused, so that a misspelt "true" does not quietly mean false.
    word = choice(name, *_FALSE_WORDS, *_TRUE_WORDS)
    return word in _TRUE_WORDS


def number(name: str, default: int, least: int = 0) -> int:
    value = os.environ.get(name, "").strip() or str(default)
    if not _UP_TO_FOUR_DIGITS.fullmatch(value) or int(value) < least:
        _refuse(f"{name} must be a whole number, {least} or more.")
    return int(value)


def mail_settings(url: str) -> dict[str, Any]:
    try:
        return dict(environ.Env.email_url_config(url))
    except (ImproperlyConfigured, ValueError):
        _refuse("GARBAGE_EMAIL_URL must be like smtp+tls://user:password@mail.example.org:587.")


def require_recent_sqlite() -> None:
    # Counting requests and adding rows in bulk both need RETURNING.
    if sqlite3.sqlite_version_info < (3, 35):
        _refuse(
            f"This Python has SQLite {sqlite3.sqlite_version}, and 3.35 is needed. Install a newer Python."
        )


def require_safe(settings: Mapping[str, Any]) -> None:
    """Stop the program if any setting is unsafe in production, and name every one that is."""
    problems = list(_problems(settings))
    if problems:
        _refuse(f"Not safe for production: {'; '.join(problems)}.")


def _is_weak_key(key: str) -> bool:
    is_short = len(key) < _MIN_KEY_LENGTH
    is_repetitive = len(set(key)) < _MIN_DISTINCT_KEY_CHARACTERS
    return is_short or is_repetitive or key.startswith("django-insecure-")


def _problems(settings: Mapping[str, Any]) -> Iterator[str]:
    if _is_weak_key(settings["SECRET_KEY"]):
        yield f"set GARBAGE_SECRET_KEY to {_MIN_KEY_LENGTH} or more random characters"
    if not _HTTPS_ADDRESS_WITHOUT_PATH.fullmatch(settings["SITE_URL"]):
        yield "set GARBAGE_SITE_URL to the site's https:// address, with no path"
    if "*" in settings["ALLOWED_HOSTS"]:
        yield "take * out of GARBAGE_ALLOWED_HOSTS"
    if not settings["PROXY_COUNT"]:
        yield "set GARBAGE_PROXY_COUNT to the number of proxies in front, one of which must add TLS"
    if settings["ALLOW_PRIVATE_BOTS"] and settings["SIGNUPS"] == "open":
        yield "GARBAGE_ALLOW_PRIVATE_BOTS lets accounts reach your network, so GARBAGE_SIGNUPS cannot be open"
    if ".console." in settings["EMAIL_BACKEND"]:
        yield "GARBAGE_EMAIL_URL would print password links in the log"

"""Refusing to start, in one line, on settings that make no sense or are unsafe in public."""

import os
import re
import sys
from collections.abc import Iterator, Mapping
from typing import Any, NoReturn

import environ
from django.core.exceptions import ImproperlyConfigured

_YES, _NO = ("true", "yes", "on", "1"), ("false", "no", "off", "0")


def _refuse(reason: str) -> NoReturn:
    print(f"Error: {reason}", file=sys.stderr)
    # gunicorn takes 3 to mean that a worker cannot boot. On any other code it would start another, for ever.
    raise SystemExit(3)


def choice(name: str, *choices: str) -> str:
    """One of the choices, of which the first is the default."""
    value = os.environ.get(name, "").strip().lower() or choices[0]
    if value not in choices:
        _refuse(f"{name} must be one of: {', '.join(choices)}.")
    return value


def flag(name: str) -> bool:
    # A misspelt "true" must not quietly mean false.
    return choice(name, *_NO, *_YES) in _YES


def number(name: str, default: int, least: int = 0) -> int:
    value = os.environ.get(name, "").strip() or str(default)
    if not re.fullmatch("[0-9]{1,4}", value) or int(value) < least:
        _refuse(f"{name} must be a whole number, {least} or more.")
    return int(value)


def mail_settings(url: str) -> dict[str, Any]:
    try:
        return dict(environ.Env.email_url_config(url))
    except (ImproperlyConfigured, ValueError):
        _refuse("GARBAGE_EMAIL_URL must be like smtp+tls://user:password@mail.example.org:587.")


def require_safe(settings: Mapping[str, Any]) -> None:
    if problems := list(_problems(settings)):
        _refuse(f"Not safe for production: {'; '.join(problems)}.")


def _problems(settings: Mapping[str, Any]) -> Iterator[str]:
    key = settings["SECRET_KEY"]
    if len(key) < 50 or len(set(key)) < 5 or key.startswith("django-insecure-"):
        yield "set GARBAGE_SECRET_KEY to 50 or more random characters"
    if not re.fullmatch(r"https://[^/?#@\s]+", settings["SITE_URL"]):
        yield "set GARBAGE_SITE_URL to the site's https:// address, with no path"
    if "*" in settings["ALLOWED_HOSTS"]:
        yield "take * out of GARBAGE_ALLOWED_HOSTS"
    if not settings["PROXY_COUNT"]:
        yield "set GARBAGE_PROXY_COUNT to the number of proxies in front, one of which must add TLS"
    if settings["ALLOW_PRIVATE_BOTS"] and settings["SIGNUPS"] == "open":
        yield "GARBAGE_ALLOW_PRIVATE_BOTS lets accounts reach your network, so GARBAGE_SIGNUPS cannot be open"
    if ".console." in settings["EMAIL_BACKEND"]:
        yield "GARBAGE_EMAIL_URL would print password links in the log"

"""Secrets that are short enough to type, such as 3fa9-0c1b-77de-41aa. They serve as passwords and sign-in codes."""

import re
import secrets
import textwrap

#: What people type for one. Browsers check a field against this too, so it keeps to what both can read.
PATTERN = r"\s*[0-9a-fA-F]{4}([\- ]?[0-9a-fA-F]{4}){3}\s*"
_DIGITS = 16


def new_code() -> str:
    return in_groups(secrets.token_hex(_DIGITS // 2))


def in_groups(hex_digits: str) -> str:
    return "-".join(textwrap.wrap(hex_digits[:_DIGITS], 4))


def tidied(typed: str) -> str:
    """Undo any capitals and spaces in a code. Text that cannot be one is returned as it is."""
    if not re.fullmatch(PATTERN, typed):
        return typed
    return in_groups(re.sub(r"[\s-]", "", typed).lower())

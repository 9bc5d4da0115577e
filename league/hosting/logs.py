"""The log formatter, which keeps secret links out of the logs."""

import logging
import re

# A link may be percent-encoded inside another address, as in ?next=, so each separator has two spellings.
_SLASH = r"(?:/|%2F)"
_SECRET_FOLDERS = "welcome|open|follow|invitations|join|code|key|confirm-email|links|replay|again|my|sign-up"
_SECRET_PATH_PREFIX = rf"{_SLASH}(?:{_SECRET_FOLDERS}){_SLASH}"
_KEY_PARAMETER_PREFIX = r"(?:\?|&|%3F|%26)key(?:=|%3D)"
_SECRET_LINK = re.compile(rf"(?P<prefix>{_SECRET_PATH_PREFIX}|{_KEY_PARAMETER_PREFIX})\S+", re.IGNORECASE)


class Formatter(logging.Formatter):
    """Hides the secret part of any link that grants access, in messages and in tracebacks."""

    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} [{process}] {name}: {message}", style="{")

    def format(self, record: logging.LogRecord) -> str:
        entry = super().format(record)
        entry = _SECRET_LINK.sub(r"\g<prefix>[hidden]", entry)
        # Later lines are indented, so that a line break in a visitor's path cannot pass for another entry.
        return entry.replace("\n", "\n    ")

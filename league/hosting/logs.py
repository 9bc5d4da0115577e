import logging
import re

# Also where such a path is quoted inside another address, as in ?next=.
_SECRETS = re.compile(
    r"((?:/|%2F)(?:welcome|follow|invitations|join|key|confirm-email)(?:/|%2F)|(?:\?|&|%3F|%26)key(?:=|%3D))\S+",
    re.IGNORECASE,
)


class Formatter(logging.Formatter):
    """Every line passes through here, tracebacks too, so that no link that grants something is written down."""

    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} [{process}] {name}: {message}", style="{")

    def format(self, record: logging.LogRecord) -> str:
        # Indented, so that a line break in a visitor's path cannot pass for another entry.
        return _SECRETS.sub(r"\1[hidden]", super().format(record)).replace("\n", "\n    ")

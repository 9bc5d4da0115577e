"""What a bot can be told that it did wrong. Faults are stored by these codes, so none may change or go."""

import re
from collections.abc import Mapping
from typing import Any

from games.messages import Message, Wording

#: What the bot itself raised, which cannot be translated.
TEXT = Wording("fault_text", "%(text)s")
AT_LINE = Wording("fault_at_line", "Line %(line)s: %(fault)s")
DELETED = Wording("fault_deleted", "It has been deleted.")
NOT_HERE = Wording("fault_not_here", "This bot stayed with its author when its club moved to this site.")

NOT_A_MOVE = Wording(
    "fault_not_a_move", "The bot answered %(answer)s, which is not one of the moves %(moves)s."
)
A_LIST = Wording("fault_a_list", "The bot answered a list, which is not one of the moves %(moves)s.")
A_DICT = Wording("fault_a_dict", "The bot answered a dict, which is not one of the moves %(moves)s.")

LATE_REPLY = Wording(
    "fault_late_reply",
    "The bot did not finish its reply within %(count)s second.",
    "The bot did not finish its reply within %(count)s seconds.",
)
TOO_SLOW = Wording(
    "fault_too_slow",
    "The bot is too slow: its calls may take %(count)s second on average.",
    "The bot is too slow: its calls may take %(count)s seconds on average.",
)
PRIVATE_ADDRESS = Wording(
    "fault_private_address", "The URL leads to a private address, which this site does not call."
)
NOT_SECURE = Wording("fault_not_secure", "No secure connection could be made. Check the bot's certificate.")
NO_CONNECTION = Wording(
    "fault_no_connection", "Could not connect. Check the URL, and that the bot is running."
)
NO_REPLY = Wording("fault_no_reply", "The bot could not be reached, or sent no whole HTTP reply.")
REDIRECTED = Wording("fault_redirected", "The bot redirected with HTTP %(status)s. Give its final URL.")
WRONG_STATUS = Wording("fault_wrong_status", "The bot answered with HTTP %(status)s, not 200.")
LONG_REPLY = Wording(
    "fault_long_reply",
    "The bot's reply is longer than %(count)s byte.",
    "The bot's reply is longer than %(count)s bytes.",
)
NOT_JSON = Wording("fault_not_json", "The bot's reply is not JSON.")
NO_MOVES = Wording("fault_no_moves", 'The bot must reply {"moves": [...]}, with one move for each view.')

GARBLED = Wording("fault_garbled", "The bot interfered with the sandbox's replies.")
OUT_OF_FUEL = Wording(
    "fault_out_of_fuel", "The bot ran out of fuel: it loops for ever, or thinks for too long."
)
TOO_DEEP = Wording("fault_too_deep", "The bot recursed too deeply.")
CRASHED = Wording(
    "fault_crashed", "The bot crashed: it ran out of memory, or reached for something outside the sandbox."
)
# Translators: The fault is a whole sentence.
WHILE_LOADING = Wording("fault_while_loading", "%(fault)s This happened while its file was loading.")

# Translators: The error is the name of an exception, such as MemoryError. The fault is a whole sentence.
_RAISED = Wording("fault_raised", "%(error)s: %(fault)s")
#: The sandbox's guests say these, in exactly this English.
_SAID_BY_GUESTS = (
    Wording("fault_no_choose", "The file must define a function choose(view)."),
    Wording(
        "fault_no_return",
        "choose returned %(answer)s, which is not one of the moves %(moves)s. Is a return missing?",
    ),
    Wording(
        "fault_returned_text",
        "choose returned %(answer)s, which is not one of the moves %(moves)s. It is text, and not a number.",
    ),
    Wording("fault_returned", "choose returned %(answer)s, which is not one of the moves %(moves)s."),
    Wording("fault_threw", "The bot threw %(value)s"),
    Wording("fault_never_closed", "SyntaxError: a bracket or a quote is never closed."),
    Wording("fault_out_of_memory", "The bot ran out of memory."),
    Wording("fault_exited", "The bot tried to exit."),
    Wording("fault_no_clock", "A bot has no clock."),
    Wording("fault_no_files", "A bot has no files."),
    Wording("fault_no_network", "A bot has no network."),
    Wording("fault_no_modules", "A bot has no modules or files."),
    Wording("fault_no_such_module", "%(module)s is not in the sandbox. A bot can import %(modules)s."),
)
_PLACE_FOR_A_VALUE = re.compile(r"%\\\((\w+)\\\)s")
_NAME_OF_AN_ERROR = r"(?:(?P<error>\w+): )?"
_GUESTS_PATTERNS = {
    wording: re.compile(
        _NAME_OF_AN_ERROR + _PLACE_FOR_A_VALUE.sub(r"(?P<\1>.*)", re.escape(wording.english)), re.DOTALL
    )
    for wording in _SAID_BY_GUESTS
}


class FaultError(Exception):
    """Something went wrong that counts as the bot's fault."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


def from_guest(text: str) -> Message:
    """Return the message for what a guest reported.

    A guest's refusals pass through the bot's code as ordinary exceptions, so only their text tells them from its own.
    """
    for wording, pattern in _GUESTS_PATTERNS.items():
        if found := pattern.fullmatch(text):
            values = found.groupdict()
            error = values.pop("error")
            return _RAISED(error=error, fault=wording(**values)) if error else wording(**values)
    return TEXT(text=text)


def seconds(amount: float) -> float:
    """Return a time as a message should hold it, so that 5.0 is written as 5."""
    return int(amount) if amount == int(amount) else amount


def in_words(stored: Mapping[str, Any]) -> str:
    """Put a fault's stored message into words."""
    return str(Message.from_json(stored))

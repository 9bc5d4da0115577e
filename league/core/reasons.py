"""Why something failed, as a sentence that can be stored. The operating system's own words are in one language."""

import errno
import socket

from games.errors import GarbageError
from games.messages import Message, Wording
from league.core.database import is_disk_full

_DISK_FULL = Wording("system_disk_full", "The disk is full.")
_READ_ONLY = Wording("system_read_only", "The disk can only be read.")
_NOT_A_FOLDER = Wording("system_not_a_folder", "It is not a folder.")
_IS_A_FOLDER = Wording("system_is_a_folder", "It is a folder.")
_NAME_TAKEN = Wording("system_name_taken", "Something else has that name.")
_NOT_THERE = Wording("system_not_there", "There is no such file or folder.")
_NO_PERMISSION = Wording("system_no_permission", "Permission was denied.")
_REFUSED = Wording("system_connection_refused", "The connection was refused.")
_BROKEN = Wording("system_connection_broken", "The connection was broken.")
_NO_NETWORK = Wording("system_no_network", "No network leads there.")
_NO_ANSWER = Wording("system_no_answer", "There was no answer.")
_UNKNOWN_HOST = Wording("system_unknown_host", "No server of that name was found.")
# Translators: These are the words of the operating system, a server or a library, and are usually in English.
_QUOTED = Wording("system_said", "%(words)s.")

_BY_CLASS = {
    FileNotFoundError: _NOT_THERE,
    FileExistsError: _NAME_TAKEN,
    NotADirectoryError: _NOT_A_FOLDER,
    IsADirectoryError: _IS_A_FOLDER,
    PermissionError: _NO_PERMISSION,
    ConnectionRefusedError: _REFUSED,
    ConnectionError: _BROKEN,
    TimeoutError: _NO_ANSWER,
    EOFError: _NO_ANSWER,
    socket.gaierror: _UNKNOWN_HOST,
}
_BY_NUMBER = {errno.EROFS: _READ_ONLY, errno.ENETUNREACH: _NO_NETWORK, errno.EHOSTUNREACH: _NO_NETWORK}
_LONGEST_QUOTATION = 400


def reason_for(error: Exception) -> Message:
    if isinstance(error, GarbageError) and error.message:
        return error.message
    if is_disk_full(error):
        return _DISK_FULL()
    for kind, wording in _BY_CLASS.items():
        if isinstance(error, kind):
            return wording()
    if isinstance(error, OSError) and error.errno in _BY_NUMBER:
        return _BY_NUMBER[error.errno]()
    # The whole of an OSError may name a temporary file, which differs each time.
    return quoted(getattr(error, "strerror", None) or str(error) or type(error).__name__)


def quoted(words: str) -> Message:
    """Make a sentence of words that cannot be translated."""
    return _QUOTED(words=" ".join(words.split())[:_LONGEST_QUOTATION].removesuffix("."))

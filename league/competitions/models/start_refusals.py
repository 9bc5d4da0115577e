"""Why a bracket could not start at its set time, as `Competition.start_refusal` keeps it.

That is a message's code and values. It is text if the refusal had no code, and empty text if there was none.
"""

from typing import Any

from games.errors import GarbageError
from games.messages import Message, Wording

StoredRefusal = dict[str, Any] | str

TOO_MANY_ENTRIES = Wording(
    "start_too_many_entries", "A bracket can have %(most)s entries, and this one would have %(entries)s."
)
TOO_MANY_TABLES = Wording(
    "start_too_many_tables",
    "That would take %(tables)s tables, and the limit is %(most)s. Plan fewer stages.",
)
RESULTS_MISSING = Wording("start_results_missing", "This depends on results that are missing from %(name)s.")
CLOSING_TIME_PASSED = Wording(
    "start_closing_time_passed", "Its closing time has passed. Change that in the settings."
)
TOO_MANY_LADDERS = Wording(
    "start_too_many_ladders", "One owner's clubs can have %(most)s ladders under way. Close one first."
)
TOO_MANY_GAMES = Wording(
    "start_too_many_games",
    "One owner's clubs can have %(most)s games under way. This bracket could take %(games)s, "
    "and others %(queued)s. Shorten its series, or wait for one to finish.",
)
TOO_MANY_HOURS = Wording(
    "start_too_many_hours",
    "One owner's clubs can have %(most)s hours of work under way. At the pace of its bots' trials "
    "this bracket could take %(hours)s, and others %(queued)s. Shorten its series, or use a ladder.",
)


def refusal_to_store(error: GarbageError) -> StoredRefusal:
    return error.message.as_json() if error.message else str(error)


def refusal_in_words(stored: StoredRefusal) -> str:
    return stored if isinstance(stored, str) else str(Message.from_json(stored))

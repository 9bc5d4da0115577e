"""The result of reading a roster, and the limits on its size."""

from dataclasses import dataclass

MAX_BYTES = 5 * 1024 * 1024
MAX_ROWS = 20_000
# The model of a player reads this, because `read_roster` runs without the site's models.
MAX_NAME = 80

TOO_LARGE = "larger than 5 MB. Keep only the names and emails, or split the roster into parts."
TOO_MANY_ROWS = f"The roster has more than {MAX_ROWS:,} rows. Split it into parts."


@dataclass(frozen=True)
class Person:
    name: str
    #: Empty if there is none.
    email: str
    #: From 1, as a spreadsheet shows it.
    row: int


@dataclass(frozen=True)
class Roster:
    people: list[Person]
    #: Plain sentences about how the file was read.
    notes: list[str]

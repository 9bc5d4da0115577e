"""What an organiser can say about a roster file. Whatever they leave unsaid is guessed."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum

NO_HEADER = 0


class Role(StrEnum):
    """What a column holds."""

    NAME = "name"
    FIRST_NAME = "first_name"
    FAMILY_NAME = "family_name"
    EMAIL = "email"
    IGNORE = "ignore"

    @property
    def words(self) -> str:
        return self.value.replace("_", " ")

    @property
    def plural(self) -> str:
        return f"{self.words}s"


@dataclass(frozen=True)
class Choices:
    sheet: str | None = None
    #: From 1, as a spreadsheet shows it, or `NO_HEADER`.
    header_row: int | None = None
    #: From the left. Any further columns are ignored.
    columns: Sequence[Role] | None = None
    #: For a column of whole names.
    family_name_first: bool | None = None
    #: The numbers of rows to leave out.
    skip: Collection[int] = ()

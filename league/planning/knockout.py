"""The shape of a knock-out in which each table's winner advances."""

from dataclasses import dataclass

from games.errors import GarbageError


@dataclass(frozen=True)
class Slot:
    """A seat at one table of one sitting. All count from 1."""

    sitting: int
    table: int
    seat: int


@dataclass(frozen=True)
class Knockout:
    entries: int
    table_size: int

    def __post_init__(self) -> None:
        if self.entries < 2:
            raise GarbageError(f"A knock-out needs at least two entries, and this one has {self.entries}.")

    @property
    def sittings(self) -> int:
        sittings = 1
        while self.table_size**sittings < self.entries:
            sittings += 1
        return sittings

    def tables_in(self, sitting: int) -> int:
        return int(self.table_size ** (self.sittings - sitting))

    def first_tables(self) -> list[list[int]]:
        """The seeds, from 1, at each table of the first sitting. A seed alone has a bye.

        The top seeds get the byes and the short tables, and meet each other as late as possible.
        """
        tables = [[1]]
        for _ in range(self.sittings):
            leaders = [seed for table in tables for seed in table]
            tables = [self._opponents(leader, len(leaders)) for leader in leaders]
        return tables

    def _opponents(self, leader: int, leaders: int) -> list[int]:
        seeds = [leader]
        for row in range(1, self.table_size):
            # Rows snake to and fro, but a row that is not full fills from the lowest seed's table.
            backwards = row % 2 or (row + 1) * leaders > self.entries
            seeds.append(row * leaders + (leaders + 1 - leader if backwards else leader))
        return [seed for seed in seeds if seed <= self.entries]

    def next_slot(self, sitting: int, table: int) -> Slot | None:
        """Where a table's winner goes; None from the final."""
        if sitting == self.sittings:
            return None
        index, seat = divmod(table - 1, self.table_size)
        return Slot(sitting + 1, index + 1, seat + 1)

    def sitting_name(self, sitting: int) -> str:
        names = ["Final", "Semi-finals", "Quarter-finals"] if self.table_size == 2 else ["Final"]
        from_end = self.sittings - sitting
        return names[from_end] if from_end < len(names) else f"Sitting {sitting}"

"""Keeping a table's link alive when its seating is taken back and published again."""

from django.db.models import F

from league.competitions.models import Night, Sitting, Table, TakenBackTable


def remember_tables(night: Night, sitting: Sitting) -> None:
    """Keep what the links of a sitting's tables need. Call it just before the sitting is deleted."""
    TakenBackTable.objects.bulk_create(
        TakenBackTable(
            id=table.pk,
            night=night,
            sitting_number=sitting.number,
            number=table.number,
            link_number=table.link_number,
            revision=table.revision,
            seats=[[seat.pk, seat.entry_id] for seat in table.seats.all() if not seat.is_absent],
        )
        for table in sitting.tables.filter(mode=Table.Mode.CARDS).prefetch_related("seats")
    )


def hand_links_on(night: Night, sitting: Sitting) -> None:
    """Point the links of tables that were taken back at the new tables that have the same games."""
    taken_back = list(night.taken_back_tables.filter(sitting_number=sitting.number))
    if not taken_back:
        return
    tables = sitting.tables.filter(mode=Table.Mode.CARDS).prefetch_related("seats")
    entries_at = {table: {seat.entry_id for seat in table.seats.all()} for table in tables}
    for old in taken_back:
        same_game = (table for table, entries in entries_at.items() if _is_same_game(old, table, entries))
        old.successor = next(same_game, None)
    TakenBackTable.objects.bulk_update(taken_back, ["successor"])
    # A pad ignores a state whose revision is lower than the one that it has.
    sitting.tables.update(revision=F("revision") + max(old.revision for old in taken_back) + 1)


def _is_same_game(old: TakenBackTable, table: Table, entries: set[int]) -> bool:
    """Most of its people must still be together. If any were swapped, it must have kept its number too."""
    old_entries = {entry for _, entry in old.seats}
    most_are_together = 2 * len(old_entries & entries) > len(old_entries)
    nobody_was_swapped = old_entries <= entries or entries <= old_entries
    return most_are_together and (nobody_was_swapped or table.number == old.number)

"""Telling caches, open forms and replays that a table has changed."""

from league.competitions.models import Sitting, Table
from league.revisions import new_revision


def mark_changed(sitting_id: int) -> None:
    """Make the ranking read this sitting again."""
    Sitting.objects.filter(pk=sitting_id).update(revision=new_revision())


def mark_table_changed(table: Table) -> None:
    """Make pads and pages show a change that leaves the table's result as it was."""
    table.revision += 1
    table.save(update_fields=["revision"])


def note_sheet_change(table: Table) -> None:
    """Call this when a table's rounds or players change, and then save it with its next revision."""
    table.sheet_revision = table.revision + 1
    # If the engine played this game, the sheet no longer says what it played.
    table.seed = ""
    table.choices = b""


def forget_deals_after(table: Table, deal: int) -> None:
    table.rounds.filter(deal__gt=deal).delete()
    table.conflicts.filter(deal__gt=deal).delete()
    note_sheet_change(table)

"""Publishing a draft as a sitting, and taking that back without losing the links of its tables."""

from collections.abc import Iterable
from typing import Literal, get_args

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from league.clubs.access import Actor
from league.clubs.audit import Action, audit
from league.clubs.models import Player
from league.competitions.guards import begin_change, begin_night_change, require_open, require_season
from league.competitions.models import Night, Round, Sitting, Table, TakenBackTable
from league.competitions.nights.attendance import entries_for, players_here
from league.competitions.nights.drafts import current_draft, draw_draft, problems_in, set_draft, ticked_since
from league.competitions.nights.tiers import table_numbers
from league.competitions.seating.loading import players_as_seated
from league.competitions.seating.searching import atomic_but_for_searches
from league.competitions.seating.tables import create_tables, mark_earlier_tables_changed
from league.core.errors import QuestionError, RefusedError
from league.core.words import listed
from league.planning.seating import Seating

#: What to do with anyone who was ticked off after the draft was made.
Unseated = Literal["sit_out", "leave_out"]


@atomic_but_for_searches
def publish(
    actor: Actor, night: Night, revision: int | None = None, unseated: Unseated | None = None
) -> Sitting:
    """Turn the draft into a sitting. With no draft, and no `revision` to expect, one is drawn first."""
    begin_night_change(actor, night)
    season = night.competition
    draft = current_draft(night, revision) or draw_draft(actor, night)
    if problems := problems_in(draft):
        raise RefusedError(" ".join(problems))
    late = ticked_since(draft)
    if late and unseated not in get_args(Unseated):
        raise _what_about(late)
    if unseated == "sit_out":
        draft.sitting_out += [player.pk for player in late]
    entries = entries_for(season, draft.players)
    tables = [[entries[player] for player in table] for table in draft.tables]
    sitting_out = [entries[player] for player in draft.sitting_out]
    sitting = Sitting.objects.create(
        competition=season, night=night, number=night.sittings.count() + 1, seated_at=timezone.now()
    )
    create_tables(sitting, Seating(tables, sitting_out), table_numbers(night, len(tables)))
    hand_links_on(night, sitting)
    draft.delete()
    audit(actor, season.club, Action.SITTING_SEATED, night=night.pk, sitting=sitting.pk)
    return sitting


def _what_about(late: Iterable[Player]) -> QuestionError:
    names = listed(player.name_for_organisers for player in late)
    question = _("Ticked off as here, but not in this draft: %(names)s") % {"names": names}
    answers = {"sit_out": _("Publish, and let them sit this one out"), "leave_out": _("Publish without them")}
    return QuestionError(question, answers, "unseated")


@transaction.atomic
def unpublish(actor: Actor, sitting: Sitting) -> None:
    """Turn a night's latest sitting back into its draft, before any round is scored."""
    begin_change(actor, sitting.competition)
    require_season(sitting.competition)
    night = Night.objects.filter(sittings=sitting).first()
    if night is None or night.sittings.filter(number__gt=sitting.number).exists():
        raise RefusedError(_("Only a night's latest seating can be taken back."))
    require_open(night)
    if Round.objects.filter(table__sitting=sitting, table__mode=Table.Mode.ONLINE).exists():
        raise RefusedError(_("Rounds have been played online at these tables, so the seating has to stand."))
    if Round.objects.filter(table__sitting=sitting).exists():
        raise RefusedError(_("Rounds have been scored at these tables. Undo them first."))
    if sitting.tables.exclude(typed_totals=[]).exists():
        raise RefusedError(_("Totals have been typed in for these tables. Clear them first."))
    mark_earlier_tables_changed(sitting)
    seating = players_as_seated(sitting)
    audit(actor, sitting.club, Action.SITTING_UNSEATED, sitting=sitting.pk)
    remember_tables(night, sitting)
    sitting.delete()
    # Someone who left one table for another is drafted only once, and anyone who has gone is left out.
    unplaced = players_here(night)
    groups = []
    for group in reversed([seating.sitting_out, *seating.tables]):
        groups.append([player for player in dict.fromkeys(group) if player in unplaced])
        unplaced -= set(group)
    sitting_out, *tables = reversed(groups)
    set_draft(actor, night, tables, sitting_out, left_out=())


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
    """Return whether most of an old table's people are at this one. If any were swapped, its number must match too."""
    old_entries = {entry for _seat, entry in old.seats}
    most_are_together = 2 * len(old_entries & entries) > len(old_entries)
    nobody_was_swapped = old_entries <= entries or entries <= old_entries
    return most_are_together and (nobody_was_swapped or table.number == old.number)

"""A Swiss: each stage is drawn from the standings, once the one before has finished."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from math import ceil, log2

from django.db.models import F
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.seeds import derive
from league.competitions.formats.bracket import apply_absences, save_bracket_totals
from league.competitions.formats.points_bracket import PointsBracket
from league.competitions.models import Competition, Entry, Seat, Sitting, Table
from league.competitions.ranking.loading import PointsRanking
from league.competitions.seating.fillers import filled
from league.competitions.seating.loading import past_entries, renumbered, room_of_entries, seeds_of
from league.competitions.seating.searching import search
from league.competitions.seating.tables import (
    PLAYED,
    add_sitting,
    has_been_played,
    new_table,
    reseat,
    tables_in_play,
)
from league.competitions.sheets.loading import seats_of
from league.competitions.sheets.saving import mark_changed
from league.core.errors import RefusedError
from league.core.saving import save_valid
from league.planning.seating import seat_by_standing
from league.planning.seating.room import Seating


class Swiss(PointsBracket):
    description = gettext_lazy("Swiss: each stage seats neighbours in the standings")
    draws_as_it_goes = True
    takes_late_entries = True

    def usual_sitting_count(self, bracket: Competition, entries: int) -> int:
        return ceil(log2(entries))

    def seat_next(self, bracket: Competition, changed: Table | None) -> bool:
        if changed:
            _follow_earlier_result(bracket, changed)
        if tables_in_play(bracket).exists():
            return False
        past = past_entries(bracket.sittings.all())
        if len(past) >= self.sitting_count(bracket, len(seeds_of(bracket))) or len(_still_in(bracket)) < 2:
            return True
        add_sitting(bracket, len(past) + 1, _draw(bracket, PointsRanking(bracket).ranks, past))
        return False

    def before_withdrawal(self, entry: Entry) -> None:
        """If their opponent would be stranded before the game began, whoever was sitting out takes their seat."""
        super().before_withdrawal(entry)
        table = tables_in_play(entry.competition).filter(seats__entry=entry).first()
        if table is None or has_been_played(table):
            return
        seats = seats_of(table)
        if any(seat.is_due_to_leave for seat in seats):
            # The game has begun, on paper.
            return
        opponents = [seat for seat in seats if seat.entry_id != entry.pk and not seat.has_left]
        stand_in = table.sitting.sitting_out.first()
        if len(opponents) == 1 and stand_in:
            table.sitting.sitting_out.remove(stand_in)
            reseat(table, [stand_in.pk if seat.entry_id == entry.pk else seat.entry_id for seat in seats])
            apply_absences(table)

    def after_reinstating(self, entry: Entry) -> None:
        """The latest sitting is drawn again with them in it, unless that would disturb a game."""
        bracket = entry.competition
        latest = bracket.sittings.latest("number")
        was_left_out = not latest.tables.filter(seats__entry=entry).exists()
        super().after_reinstating(entry)
        if was_left_out and not _earlier_in_play(latest):
            _draw_again(bracket, latest)
        self.advance(bracket)

    def join_late(self, entries: Sequence[Entry]) -> None:
        """The sittings so far are absences, unless the latest has not begun and can be drawn again."""
        bracket = entries[0].competition
        # A larger field would otherwise add a stage that nobody had planned for.
        first_field = bracket.entries.exclude(seeding=None).count()
        save_valid(bracket, planned_sittings=self.sitting_count(bracket, first_field))
        sittings = list(bracket.sittings.all())
        for seeding, entry in enumerate(entries, first_field + 1):
            entry.seeding = seeding
            entry.joined_late = True
            entry.save(update_fields=["seeding", "joined_late"])
            entry.missed_sittings.set(sittings)
        for sitting in sittings:
            mark_changed(sitting.pk)
        latest = sittings[-1]
        if not latest.tables.filter(PLAYED).exists() and not _earlier_in_play(latest):
            _draw_again(bracket, latest)
            # A sit-out earns points, which must not go to someone who was simply too late for a seat.
            latest.sitting_out.remove(*entries)
        is_seated = Seat.objects.filter(entry__in=entries).exists()
        if not is_seated and not self.has_sittings_to_draw(bracket):
            raise RefusedError(
                _("The last stage of %(name)s has no seat left, so it is too late to join.")
                % {"name": bracket}
            )


def _still_in(bracket: Competition) -> list[int]:
    """In the order of seeding."""
    return list(bracket.entries.filter(has_withdrawn=False, is_guest=False).values_list("pk", flat=True))


def _draw(bracket: Competition, ranks: Mapping[int, int], past: list[Seating]) -> Seating:
    """Seeding orders those who share a rank."""
    unranked = len(ranks) + 1
    ranked = sorted(_still_in(bracket), key=lambda entry: ranks.get(entry, unranked))
    seed = derive(bracket.seed, "seating", len(past))
    # The search is of seeding numbers. An entry that this very change makes has a new id in every try.
    entry_of = dict(enumerate(seeds_of(bracket), 1))
    number_of = {entry: number for number, entry in entry_of.items()}
    seating = search(
        seat_by_standing,
        [number_of[entry] for entry in ranked],
        room_of_entries(bracket, known_by="seeding"),
        [renumbered(each, number_of) for each in past],
        seed,
        Swiss().sitting_count(bracket, len(entry_of)) - len(past),
    )
    return filled(bracket, renumbered(seating, entry_of))


def _earlier_in_play(sitting: Sitting) -> bool:
    return tables_in_play(sitting.competition).exclude(sitting=sitting).exists()


def _follow_earlier_result(bracket: Competition, changed: Table) -> None:
    """A sitting that has not begun waits while an earlier game is reopened, and is then drawn again."""
    latest = bracket.sittings.latest("number")
    if changed.sitting_id == latest.pk or any(has_been_played(table) for table in latest.tables.all()):
        return
    if _earlier_in_play(latest):
        latest.tables.filter(status=Table.Status.PLAYING).update(
            status=Table.Status.WAITING, revision=F("revision") + 1
        )
        return
    for table in latest.tables.filter(status=Table.Status.WAITING):
        table.status = Table.Status.PLAYING
        save_bracket_totals(table, seats_of(table))
    _draw_again(bracket, latest)


def _draw_again(bracket: Competition, sitting: Sitting) -> None:
    """A table that comes out the same is left alone, so that its link keeps working.

    Nothing changes if any other has been played, or has someone marked absent.
    """
    if len(_still_in(bracket)) < 2:
        return
    past = past_entries(bracket.sittings.exclude(pk=sitting.pk))
    ranks = PointsRanking(bracket).earlier_ranks if past else {}
    new = _draw(bracket, ranks, past)
    old = {frozenset(seat.entry_id for seat in seats_of(table)): table for table in sitting.tables.all()}
    unseated = [entries for entries in new.tables if frozenset(entries) not in old]
    kept = {frozenset(entries) for entries in new.tables}
    outdated = [table for entries, table in old.items() if entries not in kept]
    marked_absent = Seat.objects.filter(table__in=outdated, outcome=Seat.Outcome.ABSENT, has_withdrawn=False)
    if marked_absent.exists() or any(has_been_played(table) for table in outdated):
        return

    for table, entries in zip_longest(outdated, unseated):
        if entries is None:
            table.delete()
            continue
        if table is None:
            table = new_table(sitting, sitting.tables.latest("number").number + 1)
            table.save()
        reseat(table, entries)
    sitting.sitting_out.set(new.sitting_out)
    mark_changed(sitting.pk)

"""A Swiss: each sitting is drawn from the standings, once the one before has finished."""

from collections.abc import Mapping
from math import ceil, log2

from games.seeds import derive
from league.competitions.formats.points_bracket import PointsBracket
from league.competitions.models import Competition, Round, Seat, Sitting, Table
from league.competitions.ranking.loading import points_ranking
from league.competitions.seating.history import past_entries, seeds_of
from league.competitions.seating.rooms import room_of_entries
from league.competitions.seating.tables import add_sitting, new_table, reseat, tables_in_play
from league.competitions.sheets.totals import mark_changed
from league.planning.seating import Seating, seat_by_standing


class Swiss(PointsBracket):
    description = "Swiss: each sitting seats neighbours in the standings"
    allows_drop_outs = True
    draws_as_it_goes = True

    def usual_sitting_count(self, bracket: Competition, entries: int) -> int:
        return ceil(log2(entries))

    def seat_next(self, bracket: Competition, changed: Table | None) -> bool:
        playing = tables_in_play(bracket)
        if changed:
            latest = bracket.sittings.latest("number")
            was_earlier = changed.sitting_id != latest.pk
            if was_earlier and not playing.exclude(sitting=latest).exists():
                _draw_again(bracket, latest)
        if playing.exists():
            return False
        past = past_entries(bracket.sittings.all())
        if len(past) >= self.sitting_count(bracket, bracket.entries.count()):
            return True
        still_in = list(bracket.entries.filter(has_withdrawn=False).values_list("pk", flat=True))
        if len(still_in) < 2:
            return True
        add_sitting(bracket, len(past) + 1, _draw(bracket, still_in, points_ranking(bracket).ranks, past))
        return False


def _draw(bracket: Competition, entries: list[int], ranks: Mapping[int, int], past: list[Seating]) -> Seating:
    """`entries` are in the order of seeding, which settles who is level."""
    unranked = len(ranks) + 1
    ranked = sorted(entries, key=lambda entry: ranks.get(entry, unranked))
    seed = derive(bracket.seed, "seating", len(past))
    return seat_by_standing(ranked, room_of_entries(bracket), past, seed)


def _draw_again(bracket: Competition, sitting: Sitting) -> None:
    """Carry a changed result into a sitting that has not begun."""
    has_rounds = Round.objects.filter(table__sitting=sitting).exists()
    has_leavers = Seat.objects.filter(table__sitting=sitting, left_after__isnull=False).exists()
    if has_rounds or has_leavers:
        return
    *past, old = past_entries(bracket.sittings.all())
    drawn = {entry for group in (*old.tables, old.sitting_out) for entry in group}
    entries = [entry for entry in seeds_of(bracket) if entry in drawn]
    new = _draw(bracket, entries, points_ranking(bracket).earlier_ranks, past)
    _replace_tables(sitting, old, new)
    sitting.sitting_out.set(new.sitting_out)
    mark_changed(sitting.pk)


def _replace_tables(sitting: Sitting, old: Seating, new: Seating) -> None:
    """A table that comes out the same is left alone, so that its link keeps working."""
    old_groups = [set(group) for group in old.tables]
    new_groups = [set(group) for group in new.tables]
    unseated = [group for group in new.tables if set(group) not in old_groups]
    for table, group in zip(sitting.tables.all(), old_groups, strict=True):
        if group in new_groups:
            continue
        if unseated:
            reseat(table, unseated.pop(0))
        else:
            table.delete()
    # Wishes can make one draw need a table more than another.
    for entries in unseated:
        table = new_table(sitting, sitting.tables.latest("number").number + 1)
        table.save()
        reseat(table, entries)

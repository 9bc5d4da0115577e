"""Standings by how far each entry got: those of a knock-out or a double elimination."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.scoring import shared_places
from league.competitions.models import Competition, Entry, Seat, Table
from league.competitions.ranking.notes import NEVER_CAME, WITHDRAWN, remark_on
from league.competitions.ranking.rows import Standing, forfeit_note, forfeited_tables
from league.competitions.sheets.advancing import out_on_a_tie_break
from league.planning.elimination import Fixture, Key, Side

_STILL_IN = inf  # a later stage than any at which an entry can go out
_NEVER_CAME = -inf


class _Progress(NamedTuple):
    """The higher, the better the rank."""

    stage: float
    came: bool = True
    stayed: bool = True
    minus_place: int = 0


class _Seats(NamedTuple):
    """An entry's seats, in order."""

    main: list[Seat]
    #: In the game for third place, or in the plate.
    extra: list[Seat]

    @property
    def all(self) -> list[Seat]:
        return self.main + self.extra


def standings_by_progress(bracket: Competition, fixtures: Sequence[Fixture]) -> list[Standing]:
    fixture_at = {fixture.key: fixture for fixture in fixtures}
    saved = Table.objects.filter(sitting__competition=bracket).select_related("sitting")
    tables = list(saved.prefetch_related("seats").order_by("sitting__number", "number"))
    seats_by_entry: dict[int, _Seats] = defaultdict(lambda: _Seats([], []))
    for table in tables:
        for seat in table.seats.all():
            own = seats_by_entry[seat.entry_id]
            (own.extra if fixture_at[table.key].side.is_extra else own.main).append(seat)
    entries = list(bracket.entries.filter(is_guest=False).with_names())
    withdrawn = {entry.pk for entry in entries if entry.has_given_up_its_rank}
    *_, final = (table for table in tables if not fixture_at[table.key].side.is_extra)
    champions = _champions(final, withdrawn)
    forfeits = defaultdict(set, forfeited_tables(bracket))

    progress = {}
    for entry in entries:
        seats = seats_by_entry[entry.pk]
        if entry.pk in champions:
            progress[entry.pk] = _Progress(_STILL_IN)
        elif _is_out(seats.main):
            progress[entry.pk] = _exit(seats, fixture_at, forfeits[entry.pk])
        else:
            progress[entry.pk] = _Progress(_STILL_IN, came=not entry.has_withdrawn)
    places = shared_places(list(progress.values()))
    if bracket.is_finished and not champions:
        # First place stays empty.
        places = [place + 1 for place in places]
    ranks = dict(zip(progress, places, strict=True))

    rows = []
    for entry in entries:
        seats = seats_by_entry[entry.pk]
        is_champion = bracket.is_finished and entry.pk in champions
        row = _standing(ranks[entry.pk], entry, seats, forfeits[entry.pk], is_champion=is_champion)
        rows.append(_with_plate(row, seats, fixture_at))
    return sorted(rows, key=lambda row: row.rank)


def _with_plate(row: Standing, seats: _Seats, fixture_at: Mapping[Key, Fixture]) -> Standing:
    finals = [seat.table for seat in seats.extra if fixture_at[seat.table.key].side == Side.PLATE_FINAL]
    has_won = any(table.sends_through(row.entry.pk) for table in finals) and not row.entry.has_withdrawn
    return replace(row, has_won_plate=True, notes=[*row.notes, _("Won the plate")]) if has_won else row


def _champions(final: Table, withdrawn: set[int]) -> list[int]:
    """If the winner has withdrawn, the title goes to the best of those who played the final to its end."""
    winners = final.through or []
    if not withdrawn.intersection(winners):
        return winners
    stayed = [seat for seat in final.seats.all() if seat.outcome == Seat.Outcome.PLAYED]
    places = {seat.entry_id: seat.place for seat in stayed if seat.place and seat.entry_id not in withdrawn}
    return [entry for entry, place in places.items() if place == min(places.values())]


def _is_out(seats: list[Seat]) -> bool:
    """Anyone who is still in is given their next seat as soon as a table is decided."""
    return bool(seats) and seats[-1].table.is_decided


def _never_came(seats: list[Seat]) -> bool:
    return _is_out(seats) and all(seat.is_absent for seat in seats)


def _exit(seats: _Seats, fixture_at: Mapping[Key, Fixture], forfeited: set[int]) -> _Progress:
    if _never_came(seats.all) or all(seat.table_id in forfeited for seat in seats.all):
        # A bye must not lift them above anyone who came and lost.
        return _Progress(_NEVER_CAME)
    last = seats.main[-1]
    fixture = fixture_at[last.table.key]
    for seat in seats.extra:
        if fixture_at[seat.table.key].side == Side.THIRD_PLACE:
            # Both rank between the finalists and anyone else who went out at a semi-final.
            is_third = seat.table.sends_through(seat.entry_id)
            return _Progress(fixture.stage + 0.5, minus_place=0 if is_third else -1)
    if last.is_absent or last.table_id in forfeited:
        return _Progress(fixture.stage, came=False)
    # Only at the final table does the order among those who lost count.
    if fixture.side != Side.FINAL or last.place is None:
        return _Progress(fixture.stage)
    return _Progress(fixture.stage, stayed=last.outcome != Seat.Outcome.LEFT, minus_place=-last.place)


def _standing(rank: int, entry: Entry, own: _Seats, forfeited: set[int], *, is_champion: bool) -> Standing:
    seats = own.all
    went_out_by_forfeit = bool(seats) and seats[-1].table_id in forfeited and not is_champion
    has_earned_its_rank = not (entry.has_given_up_its_rank or _never_came(seats) or went_out_by_forfeit)
    return Standing(
        rank=rank,
        entry=entry,
        played=len([seat for seat in seats if seat.counts_as_game]),
        wins=len([seat for seat in seats if _won_table(seat) and seat.table_id not in forfeited]),
        tournament_points=sum(seat.points for seat in seats),
        league_points=sum(seat.league_points for seat in seats),
        has_medal=entry.competition.is_finished and has_earned_its_rank,
        is_champion=is_champion,
        is_out=_is_out(seats) and not is_champion,
        notes=[forfeit_note(len(forfeited))] if forfeited else _notes(entry, own),
        remark=remark_on(entry, never_came=_never_came(seats), has_forfeited=bool(forfeited)),
    )


def _won_table(seat: Seat) -> bool:
    table = seat.table
    if not table.through or seat.is_absent:
        return False
    is_drawn = len(table.through) > table.advancing
    return table.through[0] == seat.entry_id and not is_drawn


def _notes(entry: Entry, own: _Seats) -> list[str]:
    if entry.has_withdrawn:
        return [str(WITHDRAWN)]
    if _never_came(own.all):
        return [str(NEVER_CAME)]
    seats = own.main
    if not _is_out(seats):
        has_missed_a_table = any(seat.is_absent and seat.table.is_decided for seat in seats)
        return [_("Missed a table, which counts as a loss")] if has_missed_a_table else []
    last = seats[-1]
    if last.is_absent:
        return [_("Absent from their last table")]
    if last.outcome == Seat.Outcome.LEFT:
        return [_("Left their last game")]
    if last not in out_on_a_tie_break(last.table, list(last.table.seats.all())):
        return []
    if last.table.play_off:
        return [_("Level in their last game, which went to a play-off")]
    return [_("Level in their last game, but first to clear in fewer rounds")]

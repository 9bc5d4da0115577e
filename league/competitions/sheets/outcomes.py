"""What became of each seat, and what that is worth. docs/absences.md gives the rules."""

from collections.abc import Callable, Mapping, Sequence
from math import inf
from typing import NamedTuple

from games.scoring import Row, Sheet, shared_places, shares_beaten
from league.competitions.models import SHARE_PARTS, Seat, Table
from league.competitions.sheets.loading import TotalsSheet, clearing_order

Outcome = Seat.Outcome


class SeatResult(NamedTuple):
    """The fields of a seat that follow from its table's rounds."""

    outcome: Seat.Outcome
    points: int = 0
    place: int | None = None
    share: int = 0
    won: bool = False
    longest_run: int = 0


#: From a table, its seats and its sheet to each seat's result.
Placing = Callable[[Table, Sequence[Seat], Sheet], list[SeatResult]]


def results_at_a_night(table: Table, seats: Sequence[Seat], sheet: Sheet) -> list[SeatResult]:
    """Everyone who played is placed on their points. An absent player is nobody's opponent."""
    places = {} if table.is_void else _among_those_who_came(_places_of(sheet, seats), seats, sheet)
    shares = shares_of(places)
    results = []
    for seat in seats:
        side = _side(sheet, seat)
        outcome = _outcome(table, seat, sheet)
        if outcome == Outcome.ABSENT and seat.is_unattended:
            results.append(SeatResult(outcome))
            continue
        if outcome not in (Outcome.ABSENT, Outcome.LEFT) and _has_nobody_to_play(table, seat, seats, sheet):
            outcome = Outcome.SAT_OUT
        place = places.get(side)
        points = 0 if table.is_void else sheet.points[side]
        results.append(
            SeatResult(
                outcome, points, place, shares.get(side, 0), place == 1, _longest_run(sheet, side, sheet.rows)
            )
        )
    return results


def _among_those_who_came(places: dict[int, int], seats: Sequence[Seat], sheet: Sheet) -> dict[int, int]:
    """Online, moves are made for people who never come. They are opponents only for someone who had no other."""
    attended = {_side(sheet, seat) for seat in seats if not seat.is_unattended}
    sides = [side for side in places if side in attended]
    if len(sides) < 2:
        return places
    return dict(zip(sides, shared_places([-places[side] for side in sides]), strict=True))


def _has_nobody_to_play(table: Table, seat: Seat, seats: Sequence[Seat], sheet: Sheet) -> bool:
    if table.is_void:
        return False
    if any(_never_came(partner) for partner in same_side(seat, seats, sheet.sides)):
        return True
    has_begun = sheet.rounds > 0 or isinstance(sheet, TotalsSheet)
    return not has_begun and _is_last_one_in(sheet, seat)


def results_in_a_bracket(table: Table, seats: Sequence[Seat], sheet: Sheet) -> list[SeatResult]:
    """Not playing is losing: leavers are placed behind those who stayed, and the absent behind everyone."""
    outcomes = {seat.number: _outcome(table, seat, sheet) for seat in seats}
    if table.is_void:
        return [SeatResult(outcome) for outcome in outcomes.values()]
    for seat in seats:
        if seat.is_held_by_a_bot and outcomes[seat.number] in (Outcome.PLAYED, Outcome.NO_RESULT):
            outcomes[seat.number] = Outcome.LEFT
    for seat in seats:
        stayed = outcomes[seat.number] not in (Outcome.ABSENT, Outcome.LEFT)
        if stayed and (_is_last_one_in(sheet, seat) or _played_only_stand_ins(seat, seats, outcomes)):
            outcomes[seat.number] = Outcome.WALKOVER

    places = _bracket_places(seats, outcomes, sheet) if sheet.over else {}
    shares = shares_of(places)
    results = []
    for seat in seats:
        outcome = outcomes[seat.number]
        place = places.get(seat.number)
        if outcome == Outcome.ABSENT:
            results.append(SeatResult(outcome, place=place))
            continue
        share = shares.get(seat.number, 0)
        won = place == 1 and outcome != Outcome.LEFT
        side = _side(sheet, seat)
        longest_run = _longest_run(sheet, side, _own_rows(seat, outcome, sheet))
        results.append(SeatResult(outcome, _own_points(seat, outcome, sheet), place, share, won, longest_run))
    return results


def _own_rows(seat: Seat, outcome: Seat.Outcome, sheet: Sheet) -> list[Row]:
    """Return a seat's deals in a bracket. A leaver keeps their own points, and none that a bot went on to score."""
    if outcome != Outcome.LEFT or seat.handed_over_after is None:
        return sheet.rows
    return [row for row in sheet.rows if row.cleared][: seat.handed_over_after]


def _own_points(seat: Seat, outcome: Seat.Outcome, sheet: Sheet) -> int:
    side = _side(sheet, seat)
    if not seat.is_held_by_a_bot:
        return sheet.points[side]
    rows = _own_rows(seat, outcome, sheet)
    return rows[-1].points[side] if rows else 0


def _played_only_stand_ins(seat: Seat, seats: Sequence[Seat], outcomes: Mapping[int, Seat.Outcome]) -> bool:
    """Online, a game can be played to its end against moves that were made for people who were not there."""
    others = [other for other in seats if other != seat]
    have_all_gone = all(outcomes[other.number] in (Outcome.ABSENT, Outcome.LEFT) for other in others)
    return have_all_gone and any(other.is_unattended or other.is_held_by_a_bot for other in others)


def _bracket_places(
    seats: Sequence[Seat], outcomes: Mapping[int, Seat.Outcome], sheet: Sheet
) -> dict[int, int]:
    """By seat number. Nobody is placed unless somebody played a round or had a walkover."""
    keys = {}
    for seat in seats:
        outcome = outcomes[seat.number]
        if outcome in (Outcome.PLAYED, Outcome.WALKOVER, Outcome.LEFT):
            keys[seat.number] = _bracket_key(seat, outcome, sheet)
    placed = [seat for seat in seats if seat.number in keys]
    if all(outcomes[seat.number] == Outcome.LEFT and _last_round_of(seat) == 0 for seat in placed):
        return {}
    places = dict(zip(keys, shared_places(list(keys.values())), strict=True))
    absent = [number for number, outcome in outcomes.items() if outcome == Outcome.ABSENT]
    return places | dict.fromkeys(absent, len(places) + 1)


def _bracket_key(seat: Seat, outcome: Seat.Outcome, sheet: Sheet) -> tuple[float, int]:
    """Return what places a seat, the higher the better. Leavers go by when they left, and then by their own points."""
    side = _side(sheet, seat)
    if outcome != Outcome.LEFT:
        return inf, -sheet.places()[side]
    return _last_round_of(seat), _own_points(seat, outcome, sheet)


def _last_round_of(leaver: Seat) -> int:
    return min(each for each in (leaver.left_after, leaver.handed_over_after) if each is not None)


def result_of_a_bye(seat: Seat) -> SeatResult:
    if _never_came(seat):
        return SeatResult(Outcome.ABSENT)
    return SeatResult(Outcome.WALKOVER, place=1, share=SHARE_PARTS, won=True)


def _outcome(table: Table, seat: Seat, sheet: Sheet) -> Seat.Outcome:
    """As far as it does not depend on the other seats."""
    if _never_came(seat):
        return Outcome.ABSENT
    if table.is_void:
        return Outcome.NO_RESULT
    if seat.is_unattended and (sheet.over or _left_before_the_end(seat, sheet)):
        # Until then they may still turn up, and take over what has been played for them.
        return Outcome.ABSENT
    if _left_before_the_end(seat, sheet):
        return Outcome.LEFT
    if not sheet.over:
        return Outcome.PLAYING
    return Outcome.PLAYED if _played_a_round(sheet, _side(sheet, seat)) else Outcome.NO_RESULT


def _never_came(seat: Seat) -> bool:
    return seat.left_after is not None and seat.left_after < seat.first_round and not seat.walked_out


def _left_before_the_end(seat: Seat, sheet: Sheet) -> bool:
    if isinstance(sheet, TotalsSheet):
        return seat.has_left and not _is_in(sheet, _side(sheet, seat))
    if seat.left_after is None or seat.left_after > sheet.rounds:
        return False
    # If everyone leaves together, the scorer ends the game before it has taken out the last of them.
    return not _is_in(sheet, _side(sheet, seat)) or _is_last_one_in(sheet, seat)


def _is_last_one_in(sheet: Sheet, seat: Seat) -> bool:
    still_in = [side for side in range(sheet.sides) if _is_in(sheet, side)]
    return still_in == [_side(sheet, seat)]


def _is_in(sheet: Sheet, side: int) -> bool:
    return sheet.layouts[side] > 0


def _side(sheet: Sheet, seat: Seat) -> int:
    return (seat.number - 1) % sheet.sides


def same_side(seat: Seat, seats: Sequence[Seat], sides: int) -> list[Seat]:
    """The seat, and its partner's if that has one of its own."""
    return [other for other in seats if other.number % sides == seat.number % sides]


def _places_of(sheet: Sheet, seats: Sequence[Seat]) -> dict[int, int]:
    """Return the place of each side that played, once the game is over. A game with no round places nobody."""
    played = {side for side in range(sheet.sides) if _played_a_round(sheet, side)}
    if not sheet.over or not played:
        return {}
    played |= {_side(sheet, seat) for seat in seats if seat.walked_out}
    places = sheet.places()
    places_among_them = shared_places([-places[side] for side in played])
    return dict(zip(played, places_among_them, strict=True))


def _longest_run(sheet: Sheet, side: int, rows: Sequence[Row]) -> int:
    """A blocked deal is no round, so it does not end a run."""
    longest = 0
    run = 0
    for row in rows:
        if row.cleared:
            run = run + 1 if side in clearing_order(sheet, row) else 0
            longest = max(longest, run)
    return longest


def _played_a_round(sheet: Sheet, side: int) -> bool:
    if isinstance(sheet, TotalsSheet):
        return sheet.totals[side] is not None
    return any(row.cleared and row.layouts[side] for row in sheet.rows)


def shares_of(places: Mapping[int, int]) -> dict[int, int]:
    """From each one's place to their share of opponents beaten, in `SHARE_PARTS`."""
    shares = shares_beaten(list(places.values()))
    return {who: int(share * SHARE_PARTS) for who, share in zip(places, shares, strict=True)}

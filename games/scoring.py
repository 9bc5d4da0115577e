"""The one scorer: from who cleared in each round to layout sizes, points and places.

Seats are indexes from 0. With teams, both partners' seats carry their pair's result.
"""

from collections.abc import Collection, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from games.errors import ImpossibleRoundError
from games.messages import Message, Wording
from games.rules import Rules

# Translators: This stands in a sentence in place of a name, when the players have none.
_UNNAMED_SEAT = Wording("sheet_unnamed_seat", "seat %(seat)s")
_ONE_SIDE = Wording("sheet_one_side", "A game needs two sides from its first round.")
_NOT_LATE = Wording("sheet_not_late", "Seat %(seat)s is not waiting to join.")
_OVER = Wording("sheet_over", "The game is over: it ended after round %(round)s.")
NO_SUCH_SEAT = Wording("sheet_no_such_seat", "There is no seat %(seat)s at a table of %(players)s.")
_NOT_PLAYING = Wording("sheet_not_playing", "This round is played without %(name)s.")
_NOBODY_CLEARED = Wording("sheet_nobody_cleared", "A round ends only when somebody clears. Say who did.")
_CLEARED_TWICE = Wording(
    "sheet_cleared_twice", "A layout clears once a round, but %(name)s's is listed twice."
)
_NO_FINAL_TURNS = Wording(
    "sheet_no_final_turns", "These rules have no final turns, so only one can clear in a round."
)
_NOT_CLOCKWISE = Wording(
    "sheet_not_clockwise", "Final turns go clockwise from %(name)s, so the order can only be %(names)s."
)


class Row(NamedTuple):
    """One deal on the sheet. A blocked deal has nobody in `cleared`, and the number of the round it delays."""

    round: int
    starter: int
    layouts: tuple[int, ...]  # 0 for a seat that was not playing
    cleared: tuple[int, ...]
    points: tuple[int, ...]  # totals after the round


class Cut(NamedTuple):
    """Who advances. `level` must play one round for whatever places `through` leaves."""

    through: list[int]
    level: list[int]


def shared_places(keys: Sequence[Any]) -> list[int]:
    """Place 1 for the highest key; equal keys share a place (1, 2, 2, 4)."""
    first_at: dict[Any, int] = {}
    for place, key in enumerate(sorted(keys, reverse=True), 1):
        first_at.setdefault(key, place)
    return [first_at[key] for key in keys]


def half_wins(places: Sequence[int]) -> list[int]:
    """For each place, two for every opponent beaten and one for every tie."""
    halves = []
    for place in places:
        beaten = len([other for other in places if other > place])
        tied = places.count(place) - 1
        halves.append(2 * beaten + tied)
    return halves


def shares_beaten(places: Sequence[int]) -> list[Fraction]:
    """For each place, the share of opponents beaten. A tie counts half."""
    opponents = len(places) - 1
    return [Fraction(halves, 2 * opponents) for halves in half_wins(places)]


def cut_at(keys: Sequence[Any], count: int) -> Cut:
    """The indexes that take the top `count` places, where a lower key is better."""
    order = sorted(range(len(keys)), key=lambda index: keys[index])
    if count <= 0 or count >= len(keys):
        return Cut(order[:count], [])
    last_in = keys[order[count - 1]]
    first_out = keys[order[count]]
    if last_in != first_out:
        return Cut(order[:count], [])
    through = [index for index in order if keys[index] < last_in]
    level = [index for index in order if keys[index] == last_in]
    return Cut(through, level)


class Sheet:
    """The score sheet of one game. `late` seats take no part until they `join`."""

    def __init__(
        self, rules: Rules, players: int, *, late: Collection[int] = (), names: Sequence[str] = ()
    ) -> None:
        self.rules = rules
        self.players = players
        self.sides = rules.columns(players)
        self.rows: list[Row] = []
        self.rounds = 0
        self.over = False
        self.layouts = [rules.first_layout] * players
        self.points = [0] * players
        self.layouts_cleared = [0] * players
        self.firsts = [0] * players
        self._names = names
        self._partners = [tuple(range(seat % self.sides, players, self.sides)) for seat in range(players)]
        self._step = 1 if rules.last_layout > rules.first_layout else -1
        self._winner: int | None = None
        for seat in late:
            self._check_seat(seat)
        self._late = {partner for seat in late for partner in self._partners[seat]}
        for seat in self._late:
            self.layouts[seat] = 0
        if self._sides_playing() < 2:
            raise ImpossibleRoundError(_ONE_SIDE())
        self._due = 0  # the seat that opens next if it is playing, which may change until the deal
        self.starter = self._playing_from(self._due)

    def add_round(self, cleared: Sequence[int]) -> None:
        """Score a round from the seats that cleared, in order. Either seat may stand for a pair."""
        self._check_round(cleared)
        rules, layouts, points = self.rules, self.layouts, self.points
        played = tuple(layouts)
        for seat in cleared:
            for partner in self._partners[seat]:
                points[partner] += played[partner]
                self.layouts_cleared[partner] += 1
        for partner in self._partners[cleared[0]]:
            self.firsts[partner] += 1
        self.rounds += 1
        self.rows.append(Row(self.rounds, self.starter, played, tuple(cleared), tuple(points)))

        moving_on = cleared if rules.advance == "clearers" else range(self.sides)
        for seat in moving_on:
            if played[seat] == rules.last_layout:
                if not self.over:
                    self._winner = seat
                self.over = True
            elif played[seat]:
                for partner in self._partners[seat]:
                    layouts[partner] += self._step
        if self.rounds == rules.rounds:
            self.over = True
        self._due = cleared[0] if rules.next_starter == "winner" else self.starter + 1
        self.starter = self._playing_from(self._due)

    def add_blocked(self) -> None:
        """Note a blocked deal. It scores nothing, and the same seat starts again."""
        self._check_not_over()
        self.rows.append(Row(self.rounds + 1, self.starter, tuple(self.layouts), (), tuple(self.points)))
        self._due = self.starter

    def join(self, seat: int) -> None:
        """Bring in a late seat, and its partner, between rounds."""
        self._check_not_over()
        if seat not in self._late:
            raise ImpossibleRoundError(_NOT_LATE(seat=seat + 1))
        for partner in self._partners[seat]:
            self._late.remove(partner)
            self.layouts[partner] = self.rules.first_layout
        self.starter = self._playing_from(self._due)

    def leave(self, seat: int) -> None:
        """Take a seat, and its partner, out between rounds. They keep their points."""
        self._check_not_over()
        self._check_playing(seat)
        for partner in self._partners[seat]:
            self.layouts[partner] = 0
        self.starter = self._playing_from(self._due)
        self.over = self._sides_playing() < 2

    def stop(self) -> None:
        """End the game early, as it stands."""
        self.over = True

    def places(self) -> list[int]:
        """Each seat's place, as the game stands."""
        if self.rules.rounds:
            keys: Sequence[Any] = self.points[: self.sides]
        else:
            winner = None if self._winner is None else self._winner % self.sides
            keys = [(side == winner, self.layouts_cleared[side]) for side in range(self.sides)]
        return shared_places(keys) * (self.players // self.sides)

    def shares(self) -> list[Fraction]:
        """Each seat's share of opponents beaten, a tie counting half."""
        return shares_beaten(self.places()[: self.sides]) * (self.players // self.sides)

    def cut(self, count: int) -> Cut:
        """The sides that take the top `count` places. Among equals, more rounds cleared first decides."""
        return cut_at(advancing_keys(self), count)

    def _name(self, seat: int) -> str | Message:
        return self._names[seat] if self._names else _UNNAMED_SEAT(seat=seat + 1)

    def _sides_playing(self) -> int:
        return self.sides - self.layouts[: self.sides].count(0)

    def _playing_from(self, seat: int) -> int:
        while not self.layouts[seat % self.players]:
            seat += 1
        return seat % self.players

    def _check_not_over(self) -> None:
        if self.over:
            raise ImpossibleRoundError(_OVER(round=self.rounds))

    def _check_seat(self, seat: int) -> None:
        if not 0 <= seat < self.players:
            raise ImpossibleRoundError(NO_SUCH_SEAT(seat=seat + 1, players=self.players))

    def _check_playing(self, seat: int) -> None:
        self._check_seat(seat)
        if not self.layouts[seat]:
            raise ImpossibleRoundError(_NOT_PLAYING(name=self._name(seat)))

    def _check_round(self, cleared: Sequence[int]) -> None:
        self._check_not_over()
        for seat in cleared:
            self._check_playing(seat)
        if len(cleared) == 1:
            return
        if not cleared:
            raise ImpossibleRoundError(_NOBODY_CLEARED())
        rules = self.rules
        sides = [seat % self.sides for seat in cleared]
        if len(set(sides)) < len(sides):
            twice = next(seat for seat in cleared if sides.count(seat % self.sides) > 1)
            raise ImpossibleRoundError(_CLEARED_TWICE(name=self._name(twice)))
        if rules.speed:
            return
        if not rules.final_turn:
            raise ImpossibleRoundError(_NO_FINAL_TURNS())
        # A pair gets two final turns, so pairs can clear in any order.
        if not rules.teams:
            clockwise = sorted(cleared, key=lambda seat: (seat - cleared[0]) % self.players)
            if clockwise != list(cleared):
                names = ", ".join(str(self._name(seat)) for seat in clockwise)
                raise ImpossibleRoundError(_NOT_CLOCKWISE(name=self._name(cleared[0]), names=names))


def advancing_keys(sheet: Sheet) -> list[tuple[int, int]]:
    """For each side, a key by which the lowest advances first: its place, and then its rounds cleared first."""
    places = sheet.places()
    return [(places[side], -sheet.firsts[side]) for side in range(sheet.sides)]

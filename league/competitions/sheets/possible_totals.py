"""Whether any game under a table's rules could have ended with some totals. The game may have been stopped early."""

from collections.abc import Sequence
from itertools import accumulate, combinations
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules import Rules
from league.competitions.models import Table
from league.competitions.sheets.grid import side_names
from league.competitions.sheets.loading import layouts_in_order, names_of, seats_of


class Claim(NamedTuple):
    """The total of one player or pair, and the rounds that they were there for."""

    name: str
    total: int
    first_round: int = 1
    left_after: int | None = None


def why_impossible(rules: Rules, last_round: int | None, claims: Sequence[Claim]) -> str | None:
    """Return the reason why no game gives these totals, or None if one does."""
    for claim in claims:
        if reason := _why_not_this_total(rules, last_round, claim):
            return reason
    if rules.advance == "everyone":
        return _why_not_in_step(rules, last_round, claims)
    if _one_clears_each_round(rules):
        return _why_not_one_at_a_time(rules, last_round, claims)
    return None


def falls_short(rules: Rules, last_round: int | None, claims: Sequence[Claim]) -> bool:
    """Say whether these totals can come only from a game that was stopped before its end."""
    if why_impossible(rules, last_round, claims):
        return False
    layouts = layouts_in_order(rules)
    if rules.advance == "everyone":
        whole_game = frozenset(range(1, len(layouts[:last_round]) + 1))
        return not any(whole_game <= rounds for rounds in _rounds_cleared(rules, last_round, claims))
    has_a_finisher = any(claim.total == sum(layouts) for claim in claims)
    return not has_a_finisher and (last_round is None or _clears(rules, claims) < last_round)


def doubt_about_totals(table: Table) -> str | None:
    """Return the reason why no game gives a table's saved totals, with its seats as they now are."""
    if not table.typed_totals:
        return None
    return why_impossible(table.rules, table.planned_rounds, _saved_claims(table))


def ended_early(table: Table) -> bool:
    """Say whether a finished game was stopped before its end. A table with only totals is judged by those."""
    if table.typed_totals:
        return falls_short(table.rules, table.planned_rounds, _saved_claims(table))
    return table.stopped_early


def _saved_claims(table: Table) -> list[Claim]:
    seats = seats_of(table)
    names = side_names(names_of(seats), len(table.typed_totals))
    return [
        Claim(name, total, seat.first_round, seat.left_after)
        for name, total, seat in zip(names, table.typed_totals, seats, strict=False)
        if total is not None
    ]


def possible_totals(rules: Rules, rounds: int | None) -> set[int]:
    """Return every total that one player can have after this many rounds."""
    layouts = layouts_in_order(rules)[:rounds]
    if rules.advance == "clearers":
        return set(accumulate(layouts, initial=0))
    totals = {0}
    for layout in layouts:
        totals |= {total + layout for total in totals}
    return totals


def _one_clears_each_round(rules: Rules) -> bool:
    return not rules.final_turn and not rules.speed


def _rounds_there(claim: Claim, last_round: int | None) -> int | None:
    ends = [end for end in (claim.left_after, last_round) if end is not None]
    return max(0, min(ends) - claim.first_round + 1) if ends else None


def _why_not_this_total(rules: Rules, last_round: int | None, claim: Claim) -> str | None:
    rounds = _rounds_there(claim, last_round)
    possible = possible_totals(rules, rounds)
    if claim.total in possible:
        return None
    if claim.total > max(possible):
        count = len(layouts_in_order(rules)) if rounds is None else rounds
        reason = ngettext(
            "%(name)s has %(total)s, but their %(count)s round can give at most %(most)s.",
            "%(name)s has %(total)s, but their %(count)s rounds can give at most %(most)s.",
            count,
        )
        return reason % {"name": claim.name, "total": claim.total, "count": count, "most": max(possible)}
    below = max(total for total in possible if total < claim.total)
    above = min(total for total in possible if total > claim.total)
    reason = _(
        "%(name)s has %(total)s, which these rules cannot give. The nearest are %(below)s and %(above)s."
    )
    return reason % {"name": claim.name, "total": claim.total, "below": below, "above": above}


def _clears(rules: Rules, claims: Sequence[Claim]) -> int:
    """Count the layouts that were cleared in all, where only those who clear move on."""
    running_totals = list(accumulate(layouts_in_order(rules), initial=0))
    return sum(running_totals.index(claim.total) for claim in claims)


def _why_not_one_at_a_time(rules: Rules, last_round: int | None, claims: Sequence[Claim]) -> str | None:
    clears = _clears(rules, claims)
    if last_round and clears > last_round:
        reason = ngettext(
            "These rules have no final turns, so only one can clear in a round. "
            "These totals take %(count)s round, and the game had %(played)s.",
            "These rules have no final turns, so only one can clear in a round. "
            "These totals take %(count)s rounds, and the game had %(played)s.",
            clears,
        )
        return reason % {"count": clears, "played": last_round}
    finishers = [claim for claim in claims if claim.total == sum(layouts_in_order(rules))]
    if len(finishers) > 1:
        return _("These rules have no final turns, so only one can clear the last layout.")
    return None


def _why_not_in_step(rules: Rules, last_round: int | None, claims: Sequence[Claim]) -> str | None:
    """When everyone moves on together, the rounds that they cleared must leave no gap, since somebody ends each."""
    if any(rounds and len(rounds) == max(rounds) for rounds in _rounds_cleared(rules, last_round, claims)):
        return None
    return _("Each of these totals is possible, but no game under these rules gives them all.")


def _rounds_cleared(rules: Rules, last_round: int | None, claims: Sequence[Claim]) -> set[frozenset[int]]:
    """Return each set of rounds that the players could have cleared between them."""
    cleared_by_somebody = {frozenset[int]()}
    for claim in claims:
        own_ways = _ways_to_score(rules, last_round, claim)
        cleared_by_somebody = {
            so_far | own
            for so_far in cleared_by_somebody
            for own in own_ways
            if so_far.isdisjoint(own) or not _one_clears_each_round(rules)
        }
    return cleared_by_somebody


def _ways_to_score(rules: Rules, last_round: int | None, claim: Claim) -> list[frozenset[int]]:
    """Return each set of rounds whose layouts add up to the total."""
    layouts = layouts_in_order(rules)[: _rounds_there(claim, last_round)]
    worth = dict(enumerate(layouts, claim.first_round))
    return [
        frozenset(rounds)
        for count in range(len(worth) + 1)
        for rounds in combinations(worth, count)
        if sum(worth[each] for each in rounds) == claim.total
    ]

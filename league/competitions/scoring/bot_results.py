"""Saving what bots have played: the result of a series, or a table of a ladder."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.scoring import shared_places
from games.series.judging import Tally, Verdict
from games.series.meetings import Meetings
from league.clubs.audit import Action, audit
from league.competitions.formats import bracket_format_of
from league.competitions.locking import lock
from league.competitions.models import Competition, Seat, Series, Table
from league.competitions.models.bot_play import Ladder
from league.competitions.seating.contestants import anchor_of, promote_settled_successors
from league.competitions.sheets.outcomes import shares_of
from league.competitions.sheets.saving import mark_changed
from league.planning.ladder import Record, rate

_MOST_MOMENTS = 40


def finish_series(series: Series, tally: Tally) -> None:
    """Place the bots from their final tally, and carry the result forward. The caller holds the lock."""
    table = series.table
    format = bracket_format_of(table.competition)
    is_dead_heat = tally.verdict in (Verdict.TIED, Verdict.IDENTICAL)
    has_joint_champions = is_dead_heat and format.decides_the_title(table)
    if table.advancing and not has_joint_champions:
        # Somebody has to advance, so the higher seed takes a tie. The tally is already in that order.
        in_order = list(range(1, len(tally.order) + 1))
    else:
        in_order = shared_places([(bot not in tally.forfeited, tally.shares[bot]) for bot in tally.order])
    places = dict(zip(tally.order, in_order, strict=True))
    shares = shares_of(places)
    sharing_first = in_order.count(1)
    for bot, place in places.items():
        table.seats.filter(entry=series.entries[bot]).update(
            outcome=Seat.Outcome.PLAYED,
            place=place,
            share=0 if bot in tally.forfeited else shares[bot],
            won=place == 1 and sharing_first == 1 and bot not in tally.forfeited,
        )
    table.seats.filter(entry__is_guest=True).update(outcome=Seat.Outcome.NO_RESULT)
    order = [series.entries[bot] for bot in tally.order]
    row = Table.objects.filter(pk=table.pk)
    row.update(status=Table.Status.FINISHED, order=order, revision=F("revision") + 1)
    if table.advancing:
        through = order[: sharing_first if has_joint_champions else table.advancing]
        # Earlier tables must send somebody on, but a title is not won by forfeiting.
        has_no_champion = tally.order[0] in tally.forfeited and format.decides_the_title(table)
        row.update(through=[] if has_no_champion else through)
    mark_changed(table.sitting_id)
    audit(None, table.club, Action.TABLE_FINISHED, table=table.pk, entries=order)
    format.advance(table.competition, table)


class Outcome(NamedTuple):
    """How one contestant did at a table."""

    contestant: int
    meetings: Meetings
    faults: list[dict[str, Any]]
    has_forfeited: bool


def add_table(ladder: Ladder, games: int, outcomes: Sequence[Outcome]) -> None:
    """Add one table's games to its ladder and its contestants. The caller must hold the competition's lock."""
    contestants = ladder.contestants.in_bulk([each.contestant for each in outcomes])
    for outcome in outcomes:
        contestant = contestants.get(outcome.contestant)
        # It can have been forgotten while the table was playing.
        if contestant is None:
            continue
        for index, half_wins in outcome.meetings.half_wins.items():
            rival = str(outcomes[index].contestant)
            games_before, half_wins_before = contestant.against.get(rival, (0, 0))
            contestant.against[rival] = [games_before + games, half_wins_before + half_wins]
            contestant.meetings += games
        contestant.games += games
        contestant.variance += outcome.meetings.variance
        contestant.forfeits = contestant.forfeits + 1 if outcome.has_forfeited else 0
        contestant.faults = outcome.faults or contestant.faults
        contestant.save()
    Ladder.objects.filter(pk=ladder.pk).update(games=F("games") + games)


def rate_ladder(competition: Competition) -> None:
    """Fit a ladder's ratings before taking the lock. If two workers do so at once, the fit with more games is kept."""
    ladder = Ladder.objects.defer("history").get(competition=competition)
    if ladder.rated_games == ladder.games:
        return
    records = {
        each.pk: Record({int(pk): sums for pk, sums in each.against.items()}, each.meetings, each.variance)
        for each in ladder.contestants.defer("faults")
    }
    ratings = rate(records, anchor_of(ladder))
    with transaction.atomic():
        lock(competition)
        saved = Ladder.objects.get(pk=ladder.pk)
        if saved.rated_games >= ladder.games or competition.is_finished:
            return
        saved.ratings = ratings
        saved.rated_games = ladder.games
        promote_settled_successors(competition)
        entries = competition.entries.filter(contestant__in=ratings).values_list("pk", "contestant")
        shares = {entry: round(ratings[contestant].share, 4) for entry, contestant in entries}
        _remember(saved.history, {"at": timezone.now().isoformat(), "games": ladder.games, "shares": shares})
        saved.save(update_fields=["ratings", "rated_games", "history"])


def _remember(history: list[dict[str, Any]], moment: dict[str, Any]) -> None:
    """Add a point to a ladder's history. Past the limit, drop the one whose neighbours are closest together."""
    history.append(moment)
    if len(history) > _MOST_MOMENTS:
        inner = range(1, len(history) - 1)
        del history[min(inner, key=lambda at: history[at + 1]["games"] - history[at - 1]["games"])]

"""Adding a table's games to a ladder, and rating it again."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.series.meetings import Meetings
from league.competitions.locking import lock
from league.competitions.models import Competition
from league.competitions.models.ladders import Ladder
from league.competitions.seating.contestants import anchor_of, promote_settled_successors
from league.planning.ladder import Record, rate

_MOST_MOMENTS = 40


class Outcome(NamedTuple):
    """How one contestant did at a table."""

    contestant: int
    meetings: Meetings
    faults: list[dict[str, Any]]
    has_forfeited: bool


def add_table(ladder: Ladder, games: int, outcomes: Sequence[Outcome]) -> None:
    """The caller holds the lock."""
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
    """The fit is made before the lock is taken. Of two that are made at once, the one with more games stands."""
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
    """Past the limit, the moment whose neighbours are closest in games goes, which keeps the rest evenly spread."""
    history.append(moment)
    if len(history) > _MOST_MOMENTS:
        inner = range(1, len(history) - 1)
        del history[min(inner, key=lambda at: history[at + 1]["games"] - history[at - 1]["games"])]

"""A ladder's standings, from the ratings that a worker has stored."""

from league.competitions.limits import MAX_FORFEITS
from league.competitions.models import Competition, Entry
from league.competitions.models.ladders import Ladder
from league.competitions.ranking.rows import Standing
from league.planning.ladder import PROVISIONAL_GAMES, Rating, ranked


def stored_ratings(ladder: Ladder) -> dict[int, Rating]:
    return {int(contestant): Rating(*figures) for contestant, figures in ladder.ratings.items()}


def ladder_standings(competition: Competition) -> list[Standing]:
    ladder = Ladder.objects.defer("history").filter(competition=competition).first()
    if ladder is None:
        return []
    by_contestant = stored_ratings(ladder)
    rows = competition.entries.select_related("version__bot__owner", "contestant")
    entries = {entry.pk: entry for entry in rows.defer("version__source", "contestant__against")}
    ratings = {
        pk: by_contestant[entry.contestant_id]
        for pk, entry in entries.items()
        if entry.contestant_id in by_contestant
    }
    ranks = dict(ranked(ratings))
    ranks |= {pk: len(ratings) + 1 for pk in entries if pk not in ratings}
    champions = _champions([entries[pk] for pk in ratings], ratings) if competition.is_finished else []
    return [
        _row(entries[pk], rank, ratings.get(pk), is_champion=pk in champions) for pk, rank in ranks.items()
    ]


def _games(entry: Entry) -> int:
    return entry.contestant.games if entry.contestant else 0


def _champions(rated: list[Entry], ratings: dict[int, Rating]) -> list[int]:
    """A yardstick wins nothing, and nor does an upload that came too late to be measured.

    The rest are ranked again without them, since they could otherwise decide who counts as level.
    """
    able = [entry for entry in rated if not entry.is_yardstick]
    able = [entry for entry in able if _games(entry) >= PROVISIONAL_GAMES] or able
    return [pk for pk, rank in ranked({entry.pk: ratings[entry.pk] for entry in able}) if rank == 1]


def _row(entry: Entry, rank: int, rating: Rating | None, *, is_champion: bool) -> Standing:
    interval = None
    if rating:
        low, high = rating.interval
        interval = (100 * low, 100 * high)
    return Standing(
        rank=rank,
        entry=entry,
        played=_games(entry),
        wins=0,
        tournament_points=0,
        league_points=0,
        score=100 * rating.share if rating else 0,
        interval=interval,
        has_medal=rating is not None and not entry.is_yardstick,
        is_champion=is_champion,
        notes=_notes(entry, is_rated=rating is not None),
    )


def _notes(entry: Entry, *, is_rated: bool) -> list[str]:
    if entry.contestant is None:
        return ["No working version yet"]
    notes = ["Yardstick"] if entry.is_yardstick else []
    if not is_rated:
        notes.append("No games yet")
    elif entry.contestant.games < PROVISIONAL_GAMES:
        notes.append("Provisional")
    if entry.contestant.forfeits >= MAX_FORFEITS:
        notes.append("Left out for its faults, until it has new code")
    return notes

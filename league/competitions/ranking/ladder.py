"""A ladder's standings, from the ratings that a worker has stored."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from league.competitions.models import Competition, Entry
from league.competitions.models.bot_play import Ladder, Successor
from league.competitions.ranking.rows import Standing
from league.core.words import number
from league.planning.ladder import PROVISIONAL_GAMES, Rating, ranked


def stored_ratings(ladder: Ladder) -> dict[int, Rating]:
    return {int(contestant): Rating(*figures) for contestant, figures in ladder.ratings.items()}


def ladder_standings(competition: Competition) -> list[Standing]:
    """Return the rows in order of rating. Only those with `has_medal` compete, and only their ranks are shown.

    The others are numbered after them, so that no yardstick or unmeasured bot can be taken for a winner.
    """
    ladder = Ladder.objects.defer("history").filter(competition=competition).first()
    if ladder is None:
        return []
    by_contestant = stored_ratings(ladder)
    rows = competition.entries.select_related(
        "version__bot__owner", "contestant", "successor__version", "successor__contestant"
    ).defer(
        "version__source",
        "contestant__against",
        "successor__version__source",
        "successor__contestant__against",
    )
    entries = {entry.pk: entry for entry in rows}
    ratings = {
        pk: by_contestant[entry.contestant_id]
        for pk, entry in entries.items()
        if entry.contestant_id in by_contestant
    }
    competing = {
        entry.pk: ratings[entry.pk] for entry in _competing(competition, [entries[pk] for pk in ratings])
    }
    others = {pk: rating for pk, rating in ratings.items() if pk not in competing}
    ranks = dict(ranked(competing))
    ranks |= {pk: len(competing) + rank for pk, rank in ranked(others)}
    order = [pk for pk, _ in ranked(ratings)] + [pk for pk in entries if pk not in ratings]
    return [
        _row(
            competition,
            entries[pk],
            ranks.get(pk, len(ratings) + 1),
            ratings.get(pk),
            competes=pk in competing,
        )
        for pk in order
    ]


def _competing(competition: Competition, rated: list[Entry]) -> list[Entry]:
    """Return the entries that have a rank. A provisional bot has one while the ladder runs, but none at the end."""
    entrants = [entry for entry in rated if not entry.is_yardstick]
    if not competition.is_finished:
        return entrants
    settled = [entry for entry in entrants if entry.contestant and entry.contestant.is_settled]
    if not settled and competition.keeps_earlier_titles:
        return entrants
    return settled


def _row(
    competition: Competition, entry: Entry, rank: int, rating: Rating | None, *, competes: bool
) -> Standing:
    interval = None
    if rating:
        low, high = rating.interval
        interval = (100 * low, 100 * high)
    return Standing(
        rank=rank,
        entry=entry,
        played=entry.contestant.games if entry.contestant else 0,
        wins=0,
        tournament_points=0,
        league_points=0,
        score=100 * rating.share if rating else 0,
        interval=interval,
        has_medal=competes,
        is_champion=competition.is_finished and competes and rank == 1,
        notes=_notes(competition, entry, is_rated=rating is not None),
    )


def _notes(competition: Competition, entry: Entry, *, is_rated: bool) -> list[str]:
    if entry.contestant is None:
        return [_("No working version yet")]
    notes = [pgettext("a bot in a ladder", "Yardstick")] if entry.is_yardstick else []
    if not is_rated:
        notes.append(_("No games yet"))
    elif not entry.contestant.is_settled:
        notes.append(pgettext("a bot in a ladder", "Provisional"))
    if entry.contestant.is_left_out:
        notes.append(_("Left out for its faults, until it has new code"))
    if hasattr(entry, "successor"):
        notes.append(_successor_note(entry.successor, is_closed=competition.is_closed_ladder))
    return notes


def _successor_note(successor: Successor, *, is_closed: bool) -> str:
    version = successor.version.number
    if successor.contestant.is_left_out:
        return _("Version %(version)s was left out for its faults") % {"version": version}
    if is_closed:
        return _("Version %(version)s had not settled by the close") % {"version": version}
    return ngettext(
        "Version %(version)s takes over at %(count)s game, and has %(games)s",
        "Version %(version)s takes over at %(count)s games, and has %(games)s",
        PROVISIONAL_GAMES,
    ) % {"count": number(PROVISIONAL_GAMES), "version": version, "games": number(successor.contestant.games)}

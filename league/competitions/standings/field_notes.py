"""Why a field differs from the standings that feed it, or is about to change, in words."""

from django.utils.text import get_text_list

from league.competitions.models import Competition
from league.competitions.standings.fields import Candidate, FieldChange, feeds_of, missed_changes, places_from


def _names(candidates: list[Candidate]) -> str:
    return str(get_text_list([each.name for each in candidates], "and")) or "nobody"


def about_change(change: FieldChange) -> str:
    """Return a sentence for the organiser who is correcting the source."""
    target = change.feed.competition
    name = f"the final at {target.club}" if change.feed.is_from_another_club else target.name
    coming, going = _names(change.coming), _names(change.going)
    if change.feed.is_fixed:
        return (
            f"It is too late to change who is in {name}, which has started. "
            f"Otherwise {coming} would have replaced {going} there."
        )
    return f"In {name}, {coming} will replace {going}, since it has not started."


def about_missed_changes(competition: Competition) -> list[str]:
    """Return sentences for the page of a competition whose sources have changed since it started."""
    return [
        f"{_names(change.coming)} would now have a place instead of {_names(change.going)}, "
        "but the standings that decide it changed too late. The field was fixed at the start."
        for change in missed_changes(competition)
    ]


def about_absentees(bracket: Competition) -> list[str]:
    """Return sentences about those who qualified for a bracket that has started, and are not in it."""
    sentences = []
    for feed in feeds_of(bracket):
        absentees = places_from(feed).absentees if feed.absent else []
        if not absentees:
            continue
        if feed.is_from_another_club:
            # They are not visitors here, so an erasure at home would not reach their names.
            sentences.append(f"Not everyone who qualified from {feed.source.club} could play.")
        else:
            sentences.append(f"{_names(absentees)} qualified from {feed.source}, but could not play.")
    return sentences

"""Why a field differs from the standings that feed it, or is about to change, in words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.competitions.models import Competition
from league.competitions.standings.fields import Candidate, FieldChange, feeds_of, missed_changes, places_from
from league.core.words import listed, with_single_stops


def _names(candidates: list[Candidate]) -> str:
    return listed(each.name for each in candidates)


def _naming(sentence: str, change: FieldChange) -> str:
    target = change.feed.competition
    names = {"coming": _names(change.coming), "going": _names(change.going)}
    return with_single_stops(sentence % {"name": target, "club": target.club, **names})


def about_change(change: FieldChange) -> str:
    """Return what to tell the organiser who is correcting the source."""
    if change.feed.is_fixed:
        return _naming(f"{_too_late(change)} {_would_have_changed(change)}", change)
    if change.feed.is_from_another_club:
        return _naming(_will_change_at_another_club(change), change)
    return _naming(_will_change(change), change)


def _too_late(change: FieldChange) -> str:
    if change.feed.is_from_another_club:
        return _("It is too late to change who is in the final at %(club)s, which has started.")
    return _("It is too late to change who is in %(name)s, which has started.")


def _would_have_changed(change: FieldChange) -> str:
    if not change.coming:
        return _("Otherwise nobody would have replaced %(going)s there.")
    if not change.going:
        return _("Otherwise %(coming)s would have replaced nobody there.")
    return _("Otherwise %(coming)s would have replaced %(going)s there.")


def _will_change(change: FieldChange) -> str:
    if not change.coming:
        return _("In %(name)s, nobody will replace %(going)s, since it has not started.")
    if not change.going:
        return _("In %(name)s, %(coming)s will replace nobody, since it has not started.")
    return _("In %(name)s, %(coming)s will replace %(going)s, since it has not started.")


def _will_change_at_another_club(change: FieldChange) -> str:
    if not change.coming:
        return _("In the final at %(club)s, nobody will replace %(going)s, since it has not started.")
    if not change.going:
        return _("In the final at %(club)s, %(coming)s will replace nobody, since it has not started.")
    return _("In the final at %(club)s, %(coming)s will replace %(going)s, since it has not started.")


def about_missed_changes(competition: Competition) -> list[str]:
    """Return sentences for the page of a competition whose sources have changed since it started."""
    sentence = _(
        "%(coming)s would now have a place instead of %(going)s, "
        "but the standings that decide it changed too late. The field was fixed at the start."
    )
    return [_naming(sentence, change) for change in missed_changes(competition)]


def about_absentees(bracket: Competition) -> list[str]:
    """Return sentences about those who qualified for a bracket that has started, and are not in it."""
    sentences = []
    for feed in feeds_of(bracket):
        absentees = places_from(feed).absentees if feed.absent else []
        if not absentees:
            continue
        if feed.is_from_another_club:
            # They are not visitors here, so an erasure at home would not reach their names.
            sentences.append(
                _("Not everyone who qualified from %(club)s could play.") % {"club": feed.source.club}
            )
        else:
            sentence = ngettext(
                "%(names)s qualified from %(source)s, but could not play.",
                "%(names)s qualified from %(source)s, but could not play.",
                sum(len(each.entries) for each in absentees),
            )
            sentences.append(sentence % {"names": _names(absentees), "source": feed.source})
    return sentences

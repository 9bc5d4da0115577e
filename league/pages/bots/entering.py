"""Where a version stands in each contest that its owner is in."""

from typing import Any

from django.utils.translation import gettext as _

from league.arena.practices import contests_of
from league.bots.models import Version
from league.clubs.access import is_organiser
from league.competitions.formats import format_of
from league.competitions.formats.base import Layout
from league.competitions.models import Competition, Entry


def entering_context(version: Version) -> dict[str, Any]:
    owner = version.bot.owner
    assert owner
    entries = Entry.objects.filter(version__bot=version.bot).select_related(
        "version__bot", "version__trial", "contestant"
    )
    by_contest = {entry.competition_id: entry for entry in entries}
    unfinished = contests_of(owner).exclude(status=Competition.Status.FINISHED).select_related("club")
    rows = []
    for contest in unfinished:
        entry = by_contest.get(contest.pk)
        may_change = (
            contest.takes_entries if is_organiser(owner, contest.club) else contest.takes_registrations
        )
        may_change = may_change and not contest.is_fed and not contest.is_closed_ladder
        if entry or may_change:
            is_a_ladder = format_of(contest).layout == Layout.LADDER
            # A ladder moves to a new version by itself.
            would_change_it = entry is None or (entry.version != version and not is_a_ladder)
            rows.append(
                {
                    "contest": contest,
                    "entry": entry,
                    "is_a_ladder": is_a_ladder,
                    "can_enter": may_change and would_change_it,
                    "warning": entering_warning(version, entry, contest),
                }
            )
    return {"contests": rows, "entering": version}


def entering_warning(version: Version, entry: Entry | None, contest: Competition) -> str:
    """A ladder plays only working versions, so nothing can be spoilt there."""
    status = version.status_at(contest.trial_table)
    if format_of(contest).layout == Layout.LADDER or status == Version.Status.WORKING:
        return ""
    is_faulty = status == Version.Status.FAULTY
    entered = entry.version if entry else None
    if entered and entered.status_at(contest.trial_table) == Version.Status.WORKING:
        if is_faulty:
            warning = _(
                "%(bot)s went wrong in its trial, and would replace %(entered)s, which works. Enter it anyway?"
            )
        else:
            warning = _(
                "%(bot)s has not passed its trial yet, and would replace %(entered)s, which works. Enter it anyway?"
            )
        return warning % {"bot": version, "entered": entered}
    return _("%(bot)s went wrong in its trial. Enter it anyway?") % {"bot": version} if is_faulty else ""

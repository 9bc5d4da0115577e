"""Ending a competition: finishing it, reopening it, or deleting it."""

from typing import Literal, NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.clubs.access import Actor, require_organiser
from league.clubs.audit import Action, audit
from league.competitions.formats import format_of
from league.competitions.guards import begin_change, begin_listed_change, require_season
from league.competitions.locking import lock
from league.competitions.models import Competition, Entry, Night
from league.competitions.models.bot_play import Ladder
from league.competitions.nights.schedule import delete_night
from league.competitions.nights.tiers import fix_field
from league.competitions.ranking.rows import rank_changes
from league.competitions.seating.tables import unfinished_tables
from league.competitions.setup.ladder_closing import close_ladder
from league.competitions.standings.previews import (
    Effects,
    TitleChange,
    names_by_title,
    snapshot,
    title_holders,
)
from league.competitions.standings.titles import Title
from league.core.errors import QuestionError, RefusedError
from league.core.saving import save_valid
from league.core.words import listed

_MOST_NAMED = 6


class FinishPreview(NamedTuple):
    effects: Effects
    cancelled: list[Night]


@transaction.atomic
def preview_finish(actor: Actor, season: Competition) -> FinishPreview:
    """What `finish_season` would do. It really is done, and then rolled back, so the two cannot differ."""
    begin_change(actor, season)
    before = snapshot(season)
    held = names_by_title(_holders_at_reopening(season))
    cancelled = list(_nights_not_held(season))
    finished = Competition.objects.get(pk=season.pk)
    finish_season(actor, finished)
    after = snapshot(finished)
    transaction.set_rollback(True)
    # Every title is listed, even one that stays with whoever held it before the season was reopened.
    titles = [
        TitleChange(title, held.get(title, []), after.holders.get(title, []))
        for title in held | after.holders
    ]
    awarded = [each for each in titles if each.was or each.now]
    return FinishPreview(Effects(rank_changes(before.rows, after.rows), awarded), cancelled)


def _holders_at_reopening(season: Competition) -> dict[Title, list[Entry]]:
    entries = season.entries.with_names()
    held = season.titles_at_reopening
    return {Title.from_code(code): list(entries.filter(pk__in=ids)) for code, ids in held.items()}


@transaction.atomic
def finish_season(actor: Actor, season: Competition) -> None:
    """Make the standings final, and cancel the nights that are left over."""
    begin_change(actor, season)
    require_season(season)
    fix_field(season)
    table = unfinished_tables(season).select_related("sitting__night").first()
    if table:
        if table.is_on_paper:
            refusal = _("Table %(number)s on %(date)s has no sheet yet. Open that night to type it in.")
        else:
            refusal = _("Table %(number)s on %(date)s is still playing. Open that night to end its game.")
        raise RefusedError(refusal % {"number": table.number, "date": table.sitting.night})
    for night in _nights_not_held(season):
        delete_night(actor, night)
    mark_finished(season)
    audit(actor, season.club, Action.SEASON_FINISHED, competition=season.pk)


def mark_finished(season: Competition) -> None:
    """A season that has only imported nights finished on the last of them, and is listed by that date."""
    season.entries.fix_groupings("division", "house")
    last = None if season.nights.filter(is_imported=False).exists() else season.nights.last()
    save_valid(
        season,
        status=Competition.Status.FINISHED,
        finished_at=last.starts_at if last else timezone.now(),
        imported_until=last.date if last else None,
    )


def _nights_not_held(season: Competition) -> QuerySet[Night]:
    return season.nights.filter(sittings=None)


@transaction.atomic
def reopen_season(
    actor: Actor, season: Competition, divisions: Literal["keep", "follow"] | None = None
) -> None:
    """If players have changed division or house since, `divisions` says whether the season follows them."""
    require_organiser(actor, season.club)
    lock(season)
    require_season(season)
    entries = season.entries.filter(player__is_erased=False)
    moved = [
        entry.player.name
        for entry in entries.select_related("player")
        if entry.player
        and (entry.division_id, entry.house_id) != (entry.player.division_id, entry.player.house_id)
    ]
    if moved and divisions is None:
        raise _which_groupings(season, moved)
    if season.is_finished:
        held = {
            title.code: [entry.pk for entry in holders] for title, holders in title_holders(season).items()
        }
        save_valid(season, titles_at_reopening=held)
    if divisions != "keep":
        entries.update(division=None, house=None, groupings_are_fixed=False)
    save_valid(season, status=Competition.Status.RUNNING, finished_at=None)
    audit(actor, season.club, Action.SEASON_REOPENED, competition=season.pk)


def _which_groupings(season: Competition, moved: list[str]) -> QuestionError:
    if season.club.houses.exists():
        sentences = [_who_changed_house_or_division(moved), _("That can change who wins those.")]
        answers = {
            "keep": _("Keep the houses and divisions that it had"),
            "follow": _("Use them as they are now"),
        }
    else:
        sentences = [_who_changed_division(moved), _("That can change a division's champion.")]
        answers = {
            "keep": _("Keep the divisions that it had"),
            "follow": _("Use the divisions as they are now"),
        }
    return QuestionError(" ".join(sentences), answers, "divisions")


def _who_changed_house_or_division(names: list[str]) -> str:
    if len(names) > _MOST_NAMED:
        return ngettext(
            "%(count)s player changed house or division after this season finished.",
            "%(count)s players changed house or division after this season finished.",
            len(names),
        ) % {"count": len(names)}
    return ngettext(
        "%(names)s changed house or division after this season finished.",
        "%(names)s changed house or division after this season finished.",
        len(names),
    ) % {"names": listed(names)}


def _who_changed_division(names: list[str]) -> str:
    if len(names) > _MOST_NAMED:
        return ngettext(
            "%(count)s player changed division after this season finished.",
            "%(count)s players changed division after this season finished.",
            len(names),
        ) % {"count": len(names)}
    return ngettext(
        "%(names)s changed division after this season finished.",
        "%(names)s changed division after this season finished.",
        len(names),
    ) % {"names": listed(names)}


def finish(actor: Actor, competition: Competition) -> None:
    require_organiser(actor, competition.club)
    if competition.is_tier:
        raise RefusedError(
            _("The tiers of %(event)s finish together. Finish that event.") % {"event": competition.event}
        )
    if Ladder.objects.filter(competition=competition).exists():
        close_ladder(actor, competition)
    else:
        finish_season(actor, competition)


def why_it_must_stay(competition: Competition) -> str:
    """Empty if it can be deleted."""
    fed = competition.fed_competitions.first()
    names = {"competition": competition, "event": competition.event, "fed": fed}
    if competition.event:
        return _("%(competition)s is part of %(event)s, so it cannot be deleted alone.") % names
    if fed:
        return _("%(competition)s feeds %(fed)s, so it cannot be deleted before that is.") % names
    if competition.has_bots or not competition.sittings.exists():
        return ""
    if competition.imports.exists():
        return (
            _("%(competition)s has imported results, so it cannot be deleted until those are undone.") % names
        )
    if format_of(competition).has_nights:
        return _("%(competition)s already has tables, so it cannot be deleted.") % names
    if competition.is_finished:
        return ""
    return _("%(competition)s is under way, so it cannot be deleted yet.") % names


@transaction.atomic
def delete_competition(actor: Actor, competition: Competition) -> None:
    begin_listed_change(actor, competition)
    if reason := why_it_must_stay(competition):
        raise RefusedError(reason)
    audit(actor, competition.club, Action.COMPETITION_DELETED, competition=competition.pk)
    competition.sittings.all().delete()
    competition.delete()

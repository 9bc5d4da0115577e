"""Undoing an import of past results."""

from django.db import transaction
from django.db.models import Count, Max, Min, Q, QuerySet
from django.utils.translation import gettext as _

from league.clubs import groupings
from league.clubs.access import Actor, require_organiser
from league.clubs.audit import Action, audit
from league.competitions.locking import lock_all
from league.competitions.models import Competition, Night, ResultsImport
from league.competitions.past_results.saving import NO_TIME, require_changeable
from league.competitions.setup.finishing import delete_competition, mark_finished
from league.core.errors import RefusedError
from league.core.saving import reread
from league.revisions import new_revision

_USES_OF_A_PLAYER = (
    "entries",
    "partner_entries",
    "nights",
    "link",
    "sign_ups",
    "visitors",
    "former_names",
    "wishes",
    "wishes_of_others",
)


def described(imports: QuerySet[ResultsImport]) -> QuerySet[ResultsImport]:
    """Give each import the figures by which an organiser can tell it from the others."""
    return (
        imports.select_related("competition")
        .annotate(
            score_count=Count("scores"),
            first_night=Min("scores__sitting__night__date"),
            last_night=Max("scores__sitting__night__date"),
        )
        .order_by("-pk")
    )


@transaction.atomic
def undo_import(actor: Actor, saved: ResultsImport) -> None:
    """Take out an import's scores, and whatever else it added that nothing has used since."""
    club = saved.club
    require_organiser(actor, club)
    lock_all(club)
    reread(saved)
    season = saved.competition
    reread(season)
    require_changeable(season)
    if season.imports.filter(pk__gt=saved.pk, builds_on_earlier=True).exists():
        raise RefusedError(
            _(
                "A later import only added to these scores, so its sheet would be left with gaps. Undo that one first."
            )
        )
    audit(actor, club, Action.RESULTS_IMPORT_UNDONE, competition=season.pk)
    _remove_scores(saved)
    # A feed refers to its source and that source's entries, so they are kept.
    feeds_another = season.outgoing_feeds.exists()
    added = season.entries.filter(pk__in=saved.entries).without_results()
    if feeds_another:
        added.update(division=None, house=None, groupings_are_fixed=False)
    else:
        added.delete()
    if not season.is_finished:
        fixed = season.entries.filter(pk__in=saved.fixed_entries, player__is_erased=False)
        fixed.update(division=None, house=None, groupings_are_fixed=False)
    if saved.made_the_season:
        # Whichever of its imports is undone last takes the season with it.
        season.imports.update(made_the_season=True)
    saved.delete()
    has_nights = season.nights.exists()
    if saved.made_the_season and not has_nights and not feeds_another:
        delete_competition(actor, season)
    elif season.is_finished and has_nights:
        mark_finished(season)
    _remove_from_the_roster(saved)


def _remove_scores(saved: ResultsImport) -> None:
    season = saved.competition
    ticks = Night.attendance.through.objects
    for sitting in season.sittings.filter(pk__in=saved.scores.values("sitting")):
        players = saved.scores.filter(sitting=sitting).values("entry__player")
        ticks.filter(night=sitting.night_id, player__in=players).delete()
    saved.scores.all().delete()
    season.sittings.filter(night__is_imported=True).update(revision=new_revision())
    season.sittings.filter(night__is_imported=True, imported_scores=None).delete()
    emptied = season.nights.filter(is_imported=True, sittings=None)
    if season.status == Competition.Status.RUNNING:
        # These were in the calendar before the import.
        emptied.exclude(time=NO_TIME).update(is_imported=False, is_closed=False)
    emptied.delete()


def _remove_from_the_roster(saved: ResultsImport) -> None:
    players = saved.club.players
    changes = saved.club.audit_entries.filter(action=Action.PLAYER_CHANGED)
    edited = [details["player"] for details in changes.values_list("details", flat=True)]
    # An alias or a merge would be lost with the player, and a visitor could no longer be erased.
    untouched = players.filter(pk__in=set(saved.players) - set(edited), **dict.fromkeys(_USES_OF_A_PLAYER))
    untouched.delete()
    for kind in groupings.KINDS:
        word = kind.WORD
        for player, grouping in saved.members.get(word, []):
            players.filter(pk=player, **{word: grouping}).update(**{word: None})
        added = kind.of(saved.club).filter(pk__in=saved.groupings.get(word, []))
        added.filter(Q(players=None, entries=None)).delete()

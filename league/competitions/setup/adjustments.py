"""Points brought forward, bonuses and penalties."""

import datetime as dt
from collections.abc import Mapping
from decimal import Decimal

from django.db import transaction
from django.utils.translation import gettext as _

from league.clubs.access import Actor
from league.clubs.audit import Action, audit
from league.competitions.guards import begin_change, require_can_play, require_season
from league.competitions.models import Adjustment, Competition
from league.competitions.nights.attendance import entries_for
from league.core.errors import RefusedError
from league.core.words import number

MAX_ADJUSTMENTS = 5000
MAX_POINTS = 99_999


@transaction.atomic
def adjust(
    actor: Actor,
    season: Competition,
    kind: str,
    reason: str,
    points: Mapping[int, Decimal],
    nights: Mapping[int, int] | None = None,
) -> list[Adjustment]:
    """Give each player, by id, their points. Points brought forward replace any that they had."""
    begin_change(actor, season)
    require_season(season)
    nights = nights or {}
    reason = " ".join(reason.split())
    _check(kind, reason, points, nights)
    require_can_play(season, points.keys())
    entries = entries_for(season, points.keys())
    existing = Adjustment.objects.filter(entry__competition=season)
    theirs = existing.filter(entry__player__in=points, kind=kind)
    if kind == Adjustment.Kind.BROUGHT_FORWARD:
        theirs.delete()
    for same in theirs.filter(reason=reason).select_related("entry__player"):
        # This is what a second tap sends.
        if same.entry.player_id and same.points == points[same.entry.player_id]:
            raise RefusedError(
                _("%(name)s already has those points for that reason. To repeat it, change the reason.")
                % {"name": same.entry}
            )
    if existing.count() + len(points) > MAX_ADJUSTMENTS:
        raise RefusedError(_("A season can have %(most)s of these.") % {"most": number(MAX_ADJUSTMENTS)})
    audit(
        actor,
        season.club,
        Action.ADJUSTMENTS_MADE,
        competition=season.pk,
        players=sorted(points),
        adjustment=kind,
    )
    counts_from = None if kind == Adjustment.Kind.BROUGHT_FORWARD else _latest_night_played(season)
    return Adjustment.objects.bulk_create(
        Adjustment(
            entry_id=entries[player],
            kind=kind,
            points=amount,
            nights=nights.get(player, 0),
            counts_from=counts_from,
            reason=reason,
        )
        for player, amount in points.items()
    )


def _latest_night_played(season: Competition) -> dt.date | None:
    return season.nights.exclude(sittings=None).values_list("date", flat=True).last()


def _check(kind: str, reason: str, points: Mapping[int, Decimal], nights: Mapping[int, int]) -> None:
    if not reason:
        raise RefusedError(_("Give a reason."))
    if not points:
        raise RefusedError(_("Give somebody some points."))
    if set(nights) - set(points):
        raise RefusedError(_("Anyone who has nights brought forward needs points too, even if they are 0."))
    if any(nights.values()) and kind != Adjustment.Kind.BROUGHT_FORWARD:
        raise RefusedError(_("Only points brought forward come with nights."))
    if not all(0 <= amount <= MAX_POINTS for amount in points.values()):
        raise RefusedError(
            _("Points go from 0 to %(most)s. For a penalty, give the number to take away.")
            % {"most": number(MAX_POINTS)}
        )


@transaction.atomic
def remove_adjustment(actor: Actor, adjustment: Adjustment) -> None:
    season = adjustment.entry.competition
    begin_change(actor, season)
    details = {"competition": season.pk, "player": adjustment.entry.player_id, "adjustment": adjustment.kind}
    audit(actor, season.club, Action.ADJUSTMENT_REMOVED, **details)
    adjustment.delete()

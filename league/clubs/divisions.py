"""Making divisions, and saying who is in them."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import RestrictedError

from league.clubs.access import Actor, require_organiser
from league.clubs.audit import Action, audit
from league.clubs.models import Club, Division
from league.clubs.names import sort_key, tidy
from league.clubs.services import lock_club
from league.core.errors import RefusedError
from league.core.saving import reread, save_valid

MAX_DIVISIONS = 20


@transaction.atomic
def create_division(actor: Actor, club: Club, name: str, players: Collection[int] = ()) -> Division:
    require_organiser(actor, club)
    lock_club(club)
    if club.divisions.count() >= MAX_DIVISIONS:
        raise RefusedError(f"A club can have {MAX_DIVISIONS} divisions.")
    return _save(actor, Division(club=club), name, players)


@transaction.atomic
def update_division(
    actor: Actor, division: Division, name: str | None = None, players: Collection[int] | None = None
) -> Division:
    """A player is in one division at most, so those listed leave any other. Finished seasons stay as they were."""
    require_organiser(actor, division.club)
    lock_club(division.club)
    reread(division)
    return _save(actor, division, division.name if name is None else name, players)


def _save(actor: Actor, division: Division, name: str, players: Collection[int] | None) -> Division:
    club = division.club
    name = tidy(name)
    if any(sort_key(other.name) == sort_key(name) for other in club.divisions.exclude(pk=division.pk)):
        raise RefusedError(f"There is already a division called “{name}”.")
    save_valid(division, name=name)
    if players is not None:
        if set(players) - set(club.players.values_list("pk", flat=True)):
            raise RefusedError("Choose players on this club's roster.")
        division.players.update(division=None)
        club.players.filter(pk__in=players).update(division=division)
    members = sorted(division.players.values_list("pk", flat=True))
    audit(actor, club, Action.DIVISION_SAVED, division=division.pk, players=members)
    return division


@transaction.atomic
def delete_division(actor: Actor, division: Division) -> None:
    require_organiser(actor, division.club)
    lock_club(division.club)
    audit(actor, division.club, Action.DIVISION_DELETED, division=division.pk)
    try:
        division.delete()
    except RestrictedError:
        raise RefusedError(
            f"{division} has standings in a finished season, so it stays. With no players, it is in no later one."
        ) from None

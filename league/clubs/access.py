"""Who may see and change what, and the record of what they changed."""

from typing import Any, TypeVar

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import Model, Q, QuerySet

from league.clubs.models import AuditEntry, Club, Organiser, User

Actor = User | AnonymousUser
_M = TypeVar("_M", bound=Model)


def visible(actor: Actor, rows: QuerySet[_M]) -> QuerySet[_M]:
    """The rows that the actor may see: those of some clubs, and of the competitions that they have joined.

    A model's `CLUB_PATH` leads to its club, through its competition if it has one.
    """
    allowed = Q(visibility=Club.Visibility.LISTED)
    if isinstance(actor, User):
        allowed |= Q(pk__in=actor.roles.values("club"))
    path = rows.model.CLUB_PATH  # type: ignore[attr-defined]
    seen = Q(**{f"{path}__in": Club.objects.filter(allowed).values("pk")})
    if isinstance(actor, User) and (path.endswith("competition__club") or hasattr(rows.model, "entrants")):
        seen |= Q(**{path.removesuffix("club") + "pk__in": actor.entrants.values("competition")})
    return rows.filter(seen)


def organised(actor: Actor) -> QuerySet[Club]:
    return Club.objects.filter(organisers__user=actor) if isinstance(actor, User) else Club.objects.none()


def is_organiser(actor: Actor, club: Club) -> bool:
    return isinstance(actor, User) and Organiser.objects.filter(club=club, user=actor).exists()


def require_organiser(actor: Actor, club: Club) -> None:
    if not is_organiser(actor, club):
        raise PermissionDenied("Only this club's organisers can change it.")


def require_account(actor: Actor) -> User:
    if not isinstance(actor, User):
        raise PermissionDenied("Sign in first.")
    return actor


def audit(actor: Actor | None, club: Club, action: str, **details: Any) -> None:
    """Note an action. An actor of None is the site itself."""
    AuditEntry.objects.create(
        club=club, actor=actor if isinstance(actor, User) else None, action=action, details=details
    )

"""Who may see and change what, and the record of what they changed."""

from collections.abc import Sequence
from typing import Any, TypeVar

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest

from league.clubs.models import AuditEntry, Club, Organiser, User

KEYS_COOKIE = "club_keys"
Actor = User | AnonymousUser
_M = TypeVar("_M", bound=Model)


def visible(actor: Actor, rows: QuerySet[_M], keys: Sequence[str] = ()) -> QuerySet[_M]:
    """The rows that the actor may see: those of some clubs, and of the competitions that they have joined.

    A model's `CLUB_PATH` leads to its club, through its competition if it has one. `keys` open unlisted clubs.
    """
    allowed = Q(visibility=Club.Visibility.LISTED)
    if keys:
        allowed |= Q(visibility=Club.Visibility.UNLISTED, share_key__in=keys)
    if isinstance(actor, User):
        allowed |= Q(pk__in=actor.roles.values("club"))
    path = rows.model.CLUB_PATH  # type: ignore[attr-defined]
    seen = Q(**{f"{path}__in": Club.objects.filter(allowed).values("pk")})
    if isinstance(actor, User) and (path.endswith("competition__club") or hasattr(rows.model, "entrants")):
        seen |= Q(**{path.removesuffix("club") + "pk__in": actor.entrants.values("competition")})
    return rows.filter(seen)


def share_keys(request: HttpRequest) -> list[str]:
    """The keys of unlisted clubs that a request carries: in its address, or from links opened earlier."""
    keys = [request.GET.get("key", ""), *request.COOKIES.get(KEYS_COOKIE, "").split(".")]
    return [key for key in keys if 0 < len(key) <= 32 and key.isascii() and key.isprintable()][:20]


def organised(actor: Actor) -> QuerySet[Club]:
    return Club.objects.filter(organisers__user=actor) if isinstance(actor, User) else Club.objects.none()


def is_organiser(actor: Actor, club: Club) -> bool:
    return isinstance(actor, User) and Organiser.objects.filter(club=club, user=actor).exists()


def require_organiser(actor: Actor, club: Club) -> None:
    if not is_organiser(actor, club):
        raise PermissionDenied("Only this club's organisers can change it.")


def is_owner(actor: Actor, club: Club) -> bool:
    return isinstance(actor, User) and Organiser.objects.filter(club=club, user=actor, is_owner=True).exists()


def require_owner(actor: Actor, club: Club) -> None:
    if not is_owner(actor, club):
        raise PermissionDenied("Only this club's owner can do that.")


def require_account(actor: Actor) -> User:
    if not isinstance(actor, User):
        raise PermissionDenied("Sign in first.")
    return actor


def audit(actor: object, club: Club, action: str, **details: Any) -> None:
    """Note an action. An actor that is no account is a table's link, or the site itself."""
    AuditEntry.objects.create(
        club=club, actor=actor if isinstance(actor, User) else None, action=action, details=details
    )

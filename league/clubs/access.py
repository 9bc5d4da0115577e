"""Who may see and change what."""

from collections.abc import Sequence
from typing import TypeVar

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from league.clubs.models import Club, Organiser, User
from league.core.saving import max_length

_MAX_KEYS = 20
Actor = User | AnonymousUser
_M = TypeVar("_M", bound=Model)


class TheSite(AnonymousUser):
    """The actor for what an organiser has asked the site to do by itself. No request ever has it as its user."""


class Publisher(AnonymousUser):
    """The reader for whom a club's pages are published. It is a stranger who sees this one club, even if private."""

    #: Templates ask this, to leave out whatever needs the site to be running.
    is_publisher = True

    def __init__(self, club: Club, standings_url: str) -> None:
        self.club = club
        #: Where the Standings link leads. On the site that is a redirect, which a file cannot be.
        self.standings_url = standings_url


def visible(actor: Actor, rows: QuerySet[_M], keys: Sequence[str] = ()) -> QuerySet[_M]:
    """The rows that the actor may see: those of some clubs, and of the competitions that they have joined.

    A model's `CLUB_PATH` leads to its club, and its `COMPETITION_PATH` to its competition if it has one.
    `keys` open unlisted clubs.
    """
    club_path = rows.model.CLUB_PATH  # type: ignore[attr-defined]
    if isinstance(actor, Publisher):
        return rows.filter(**{club_path: actor.club.pk})
    prefix = "" if rows.model is Club else f"{club_path}__"
    seen = Q(**{f"{prefix}visibility": Club.Visibility.LISTED})
    if keys:
        has_key = Q(**{f"{prefix}share_key__in": keys}) | Q(**{f"{prefix}code_key__in": keys})
        seen |= Q(**{f"{prefix}visibility": Club.Visibility.UNLISTED}) & has_key
    if isinstance(actor, User):
        seen |= Q(**{f"{club_path}__in": actor.roles.values("club")})

    competition_path = getattr(rows.model, "COMPETITION_PATH", None)
    if isinstance(actor, User) and competition_path:
        seen |= Q(**{f"{competition_path}__in": actor.entrants.values("competition")})
    return rows.filter(seen)


def share_keys(request: HttpRequest) -> list[str]:
    """The keys of unlisted clubs that a request carries: in its address, or from links opened earlier."""
    in_address = request.GET.get("key", "")
    in_cookie = request.COOKIES.get(settings.KEYS_COOKIE_NAME, "").split(".")
    keys = [key for key in [in_address, *in_cookie] if _could_be_share_key(key)]
    return keys[:_MAX_KEYS]


def key_held(club: Club, keys: Sequence[str]) -> str | None:
    """The best of these keys that follows the club: its link's, or else the one that tables' codes give."""
    if club.visibility == Club.Visibility.PRIVATE:
        return None
    return next((key for key in (club.share_key, club.code_key) if key in keys), None)


def may_see_venue(actor: Actor, club: Club, keys: Sequence[str]) -> bool:
    """The venue and the notice say where children will be. It is asked only of those who may see the club."""
    return club.venue_is_public or key_held(club, keys) is not None or is_organiser(actor, club)


def _could_be_share_key(text: str) -> bool:
    return 0 < len(text) <= max_length(Club, "share_key") and text.isascii() and text.isprintable()


def organised(actor: Actor) -> QuerySet[Club]:
    return Club.objects.filter(organisers__user=actor) if isinstance(actor, User) else Club.objects.none()


def pupils_of(actor: Actor) -> QuerySet[User]:
    """Return the accounts that a join code of the actor's made, and that have no part in any other club."""
    other_clubs = Club.objects.exclude(pk__in=organised(actor))
    elsewhere = User.objects.filter(entrants__competition__club__in=other_clubs)
    is_more_than_a_pupil = (
        Q(is_host=True) | Q(can_make_clubs=True) | Q(roles__isnull=False) | Q(pk__in=elsewhere)
    )
    return User.objects.filter(made_by_code_of__in=organised(actor), is_active=True).exclude(
        is_more_than_a_pupil
    )


def is_organiser(actor: Actor, club: Club) -> bool:
    return isinstance(actor, User) and Organiser.objects.filter(club=club, user=actor).exists()


def require_organiser(actor: Actor, club: Club) -> None:
    if not isinstance(actor, TheSite) and not is_organiser(actor, club):
        raise PermissionDenied(_("Only this club's organisers can change it."))


def is_owner(actor: Actor, club: Club) -> bool:
    return isinstance(actor, User) and Organiser.objects.filter(club=club, user=actor, is_owner=True).exists()


def require_owner(actor: Actor, club: Club) -> None:
    if not is_owner(actor, club):
        raise PermissionDenied(_("Only this club's owner can do that."))


def require_account(actor: Actor) -> User:
    if not isinstance(actor, User):
        raise PermissionDenied(_("Sign in first."))
    return actor

"""Links that work once: to become the site's host, to become an organiser, and to sign a phone in."""

import datetime as dt
import secrets

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from league.clubs import codes
from league.clubs.accounts import digest
from league.clubs.models import OneTimeLink, User
from league.clubs.sharing import INVITATION_LIFE, MAX_INVITATIONS
from league.core.errors import RefusedError

Purpose = OneTimeLink.Purpose

_SECRET_BYTES = 24
_SIGN_IN_LIFE = dt.timedelta(minutes=10)


def live(*purposes: str) -> QuerySet[OneTimeLink]:
    return OneTimeLink.objects.filter(purpose__in=purposes).exclude(expires_at__lte=timezone.now())


@transaction.atomic
def new_host_link() -> str | None:
    """Return the secret of a fresh link, which replaces any earlier one. Return None once there is a host."""
    OneTimeLink.objects.filter(purpose=Purpose.HOST).delete()
    if User.objects.filter(is_host=True).exists():
        return None
    secret = secrets.token_urlsafe(_SECRET_BYTES)
    OneTimeLink.objects.create(purpose=Purpose.HOST, digest=digest(secret))
    return secret


@transaction.atomic
def host_of_a_laptop() -> User | None:
    """Return the host, for the launcher to sign in. A site with no account gets one, which needs no password."""
    if not User.objects.exists():
        User.objects.create_user("organiser", is_host=True)
        OneTimeLink.objects.filter(purpose=Purpose.HOST).delete()
    return User.objects.filter(is_host=True, is_active=True).order_by("pk").first()


def require_host(actor: User | AnonymousUser) -> User:
    if not isinstance(actor, User) or not actor.is_host:
        raise PermissionDenied(_("Only this site's host can do that."))
    return actor


def invite_organiser(actor: User | AnonymousUser) -> str:
    """Return the secret of a link that lets one person make clubs."""
    require_host(actor)
    OneTimeLink.objects.filter(expires_at__lte=timezone.now()).delete()
    if live(Purpose.ORGANISER).count() >= MAX_INVITATIONS:
        raise RefusedError(
            _("There can be %(most)s unused invitations. Cancel them first.") % {"most": MAX_INVITATIONS}
        )
    secret = secrets.token_urlsafe(_SECRET_BYTES)
    expires_at = timezone.now() + INVITATION_LIFE
    OneTimeLink.objects.create(purpose=Purpose.ORGANISER, digest=digest(secret), expires_at=expires_at)
    return secret


def cancel_invitations(actor: User | AnonymousUser) -> None:
    require_host(actor)
    OneTimeLink.objects.filter(purpose=Purpose.ORGANISER).delete()


def welcome_for(secret: str) -> OneTimeLink | None:
    """Return the host's link or the organiser's invitation that has this secret."""
    return live(Purpose.HOST, Purpose.ORGANISER).filter(digest=digest(secret)).first()


@transaction.atomic
def accept_welcome(user: User, link: OneTimeLink) -> None:
    _use_up(link)
    user.is_host = user.is_host or link.purpose == Purpose.HOST
    user.can_make_clubs = True
    user.save(update_fields=["is_host", "can_make_clubs"])


@transaction.atomic
def new_sign_in_code(user: User) -> str:
    """Return a code that signs one phone in to this account. It replaces any earlier one."""
    user.one_time_links.all().delete()
    code = codes.new_code()
    user.one_time_links.create(
        purpose=Purpose.SIGN_IN, digest=digest(code), expires_at=timezone.now() + _SIGN_IN_LIFE
    )
    return code


def sign_in_for(typed: str) -> OneTimeLink | None:
    links = live(Purpose.SIGN_IN).filter(user__is_active=True)
    return links.filter(digest=digest(codes.tidied(typed))).first()


def use_sign_in(link: OneTimeLink) -> User:
    _use_up(link)
    assert link.user is not None
    return link.user


def _use_up(link: OneTimeLink) -> None:
    # The link is checked by deleting it. If two people use it at once, only one of them deletes a row.
    deleted_count, _by_model = OneTimeLink.objects.filter(pk=link.pk).delete()
    if deleted_count == 0:
        raise RefusedError(_("This link has been used, or replaced by a newer one."))

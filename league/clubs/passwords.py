"""Checking and replacing passwords, with a lock on an account after several wrong ones."""

import datetime as dt
from collections.abc import Sequence

from django.contrib.auth.hashers import make_password
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy

from league.clubs import codes
from league.clubs.accounts import digest
from league.clubs.models import PasswordTry, User
from league.core.errors import RefusedError

_MOST_TRIES = 5
_LOCK_TIME = dt.timedelta(minutes=5)
_LOCKED = gettext_lazy(
    "Too many wrong passwords have been tried. Wait five minutes, or have the password reset."
)


def find_account(login: str, candidates: Sequence[User], password: str) -> User | None:
    """Return the one of these accounts whose password this is. A wrong password counts against each of them.

    There can be several, because an email address that nobody has confirmed may be given by more than one.
    """
    PasswordTry.objects.filter(at__lte=timezone.now() - _LOCK_TIME).delete()
    if not candidates:
        # A login that nobody has is locked too, and takes as long, so that neither gives it away.
        if _begin_try(f"login {digest(login.lower())}") is None:
            raise RefusedError(_LOCKED)
        make_password(password)
        return None
    tries = {user: begun for user in candidates if (begun := _begin_try(_subject(user)))}
    for user in tries:
        if is_password_of(user, password):
            PasswordTry.objects.filter(pk__in=[begun.pk for begun in tries.values()]).delete()
            return user
    if len(tries) < len(candidates):
        raise RefusedError(_LOCKED)
    return None


def is_password_of(user: User, typed: str) -> bool:
    return user.check_password(codes.tidied(typed) if user.has_made_password else typed)


def _subject(user: User) -> str:
    return f"account {user.pk}"


def _begin_try(subject: str) -> PasswordTry | None:
    """Count a try as wrong until it proves right. Return None if there have been too many."""
    # The row is added before the count, so that tries which arrive together cannot all find room.
    begun = PasswordTry.objects.create(subject=subject)
    if PasswordTry.objects.filter(subject=subject).count() > _MOST_TRIES:
        begun.delete()
        return None
    return begun


@transaction.atomic
def replace_password(user: User, password: str, *, is_made: bool) -> int:
    """Set a new password, and end all that someone could have got with the old. Return how many tokens that was."""
    user.set_password(password)
    user.has_made_password = is_made
    user.save(update_fields=["password", "has_made_password"])
    PasswordTry.objects.filter(subject=_subject(user)).delete()
    user.one_time_links.all().delete()
    # Django ends the other sign-ins by itself, but these would stay on the account's list.
    Session.objects.filter(wifi_sign_in__user=user).delete()
    token_count, _ = user.api_tokens.all().delete()
    return token_count

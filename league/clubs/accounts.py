"""API tokens, the host's one-time link, and the lock on an account. Only hashes of secrets are stored."""

import secrets
from hashlib import sha256

from django.db import transaction
from django.db.models import F

from league.clubs.models import ApiToken, HostLink, User
from league.core.errors import RefusedError
from league.core.saving import save_valid

MAX_TOKENS = 20
_TOKEN_BYTES = 32
_HOST_LINK_BYTES = 24


def digest(secret: str) -> str:
    # The secrets are long and random, so a slow password hash would add nothing.
    return sha256(secret.encode()).hexdigest()


@transaction.atomic
def create_token(user: User, name: str) -> str:
    """Make an API token, and return the secret, which can never be shown again."""
    if user.api_tokens.count() >= MAX_TOKENS:
        raise RefusedError(f"An account can have {MAX_TOKENS} tokens. Revoke one first.")
    secret = "gl_" + secrets.token_urlsafe(_TOKEN_BYTES)
    save_valid(ApiToken(user=user, name=name, digest=digest(secret)))
    return secret


def revoke_token(user: User, token_id: int) -> None:
    user.api_tokens.filter(pk=token_id).delete()


def user_for_token(secret: str) -> User | None:
    return User.objects.filter(is_active=True, api_tokens__digest=digest(secret)).first()


@transaction.atomic
def new_host_link() -> str | None:
    """The secret of a fresh one-time link, which replaces any earlier one. None once there is a host."""
    HostLink.objects.all().delete()
    if User.objects.filter(is_host=True).exists():
        return None
    secret = secrets.token_urlsafe(_HOST_LINK_BYTES)
    HostLink.objects.create(digest=digest(secret))
    return secret


def host_link_is_valid(secret: str) -> bool:
    return HostLink.objects.filter(digest=digest(secret)).exists()


@transaction.atomic
def become_host(user: User, secret: str) -> None:
    # The link is checked by deleting it. If two people use it at once, only one of them deletes a row.
    deleted_count, _ = HostLink.objects.filter(digest=digest(secret)).delete()
    if deleted_count == 0:
        raise RefusedError("This link has been used, or replaced by a newer one.")
    user.is_host = True
    user.save(update_fields=["is_host"])


def lock_account(user: User) -> User:
    """Wait for other changes that count against this account's limits. Call it inside a transaction."""
    # An update that changes nothing still takes a lock, on both SQLite and PostgreSQL.
    User.objects.filter(pk=user.pk).update(is_active=F("is_active"))
    return user

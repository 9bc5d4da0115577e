"""API tokens, and the lock on changes to an account. Only hashes of secrets are stored."""

import secrets
from hashlib import sha256

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from league.clubs.models import ApiToken, User
from league.core.errors import RefusedError
from league.core.saving import save_valid

MAX_TOKENS = 20
_TOKEN_BYTES = 32


def digest(secret: str) -> str:
    # The secrets are long and random, so a slow password hash would add nothing.
    return sha256(secret.encode()).hexdigest()


@transaction.atomic
def create_token(user: User, name: str) -> str:
    """Make an API token, and return the secret, which can never be shown again."""
    if user.api_tokens.count() >= MAX_TOKENS:
        raise RefusedError(_("An account can have %(most)s tokens. Revoke one first.") % {"most": MAX_TOKENS})
    secret = "gl_" + secrets.token_urlsafe(_TOKEN_BYTES)
    save_valid(ApiToken(user=user, name=name, digest=digest(secret)))
    return secret


def revoke_token(user: User, token_id: int) -> None:
    user.api_tokens.filter(pk=token_id).delete()


def user_for_token(secret: str) -> User | None:
    return User.objects.filter(is_active=True, api_tokens__digest=digest(secret)).first()


def lock_account(user: User) -> User:
    """Wait for other changes that count against this account's limits. Call it inside a transaction."""
    # An update that changes nothing still takes a lock, on both SQLite and PostgreSQL.
    User.objects.filter(pk=user.pk).update(is_active=F("is_active"))
    return user

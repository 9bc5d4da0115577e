"""What the host decides about accounts: who may make one, and how a lost password is replaced."""

import logging
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.forms import ResetPasswordForm, default_token_generator
from allauth.account.utils import get_next_redirect_url, user_pk_to_url_str
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import Resolver404, resolve, reverse

from league.clubs import rate_limits
from league.clubs.models import User
from league.clubs.sharing import invitation_for
from league.competitions.brackets.entrants import competition_for_code
from league.competitions.models import Competition
from league.core.addresses import for_others
from league.core.errors import RefusedError


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        # The welcome page has checked its own link.
        if settings.SIGNUPS == "open" or resolve(request.path).url_name == "welcome":
            return True
        return settings.SIGNUPS == "invited" and _is_invited(request)

    def get_reset_password_from_key_url(self, key: str) -> str:
        # The site's stated address, rather than one that the request claims.
        return for_others(self.request, _reset_path(key))

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            # An error page would tell the visitor that the address has an account.
            logging.getLogger(__name__).error("Could not send an email: %s", error)


def _is_invited(request: HttpRequest) -> bool:
    """Whether the visitor is on the way to a live invitation, or to a competition that is taking entrants."""
    try:
        page = resolve(urlsplit(get_next_redirect_url(request) or "").path)
        rate_limits.spend(rate_limits.CODES, rate_limits.address_of(request))
        if page.url_name == "join_by_code":
            return competition_for_code(page.kwargs["code"]).status == Competition.Status.OPEN
        return page.url_name == "invitation" and bool(invitation_for(page.kwargs["secret"]))
    except (Resolver404, RefusedError):
        return False


class ResetForm(ResetPasswordForm):  # type: ignore[misc]
    @property
    def has_mail(self) -> bool:
        return settings.HAS_MAIL

    def clean(self) -> None:
        if not self.has_mail:
            raise ValidationError("This site sends no email.")


def reset_path(user: User) -> str:
    """Where the user can choose a new password, once."""
    return _reset_path(f"{user_pk_to_url_str(user)}-{default_token_generator.make_token(user)}")


def _reset_path(key: str) -> str:
    return reverse("account_reset_password_from_key", args=key.split("-", 1))

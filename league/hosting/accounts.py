"""The site's changes to allauth: who may sign up, and how a lost password is replaced."""

import logging
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.forms import ResetPasswordForm, default_token_generator
from allauth.account.utils import get_next_redirect_url, user_pk_to_url_str
from django.conf import settings
from django.contrib import messages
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

_CONFIRMATION_SENT = "account/messages/email_confirmation_sent.txt"


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        if settings.SIGNUPS == "open":
            return True
        if resolve(request.path).url_name == "welcome":
            # The welcome view has already checked the host's one-time link.
            return True
        return settings.SIGNUPS == "invited" and _is_invited(request)

    def get_reset_password_from_key_url(self, key: str) -> str:
        # The link uses the configured address if there is one, because a request's Host header can be forged.
        return for_others(self.request, _reset_path(key))

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            # An error page would tell the visitor that the address has an account.
            logging.getLogger(__name__).error("Could not send an email: %s", error)
            self.request.mail_failed = True

    def add_message(
        self, request: HttpRequest, level: int, message_template: str | None = None, *args: Any, **kwargs: Any
    ) -> None:
        if message_template == _CONFIRMATION_SENT:
            if not settings.HAS_MAIL:
                messages.info(request, "This site sends no email, so the address needs no confirming.")
                return
            if getattr(request, "mail_failed", False):
                messages.error(request, "The confirmation email could not be sent. Try again later.")
                return
        super().add_message(request, level, message_template, *args, **kwargs)


def _is_invited(request: HttpRequest) -> bool:
    """Whether the visitor is on the way to a live invitation, or to a competition that is taking entrants."""
    try:
        next_url = get_next_redirect_url(request) or ""
        next_page = resolve(urlsplit(next_url).path)
        # The answer reveals whether a code is valid, so asking counts as a try of that code.
        rate_limits.spend(rate_limits.CODES, rate_limits.address_of(request))
        if next_page.url_name == "join_by_code":
            competition = competition_for_code(next_page.kwargs["code"])
            return competition.status == Competition.Status.OPEN
        if next_page.url_name == "invitation":
            return bool(invitation_for(next_page.kwargs["secret"]))
        return False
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
    """The path of a one-time page on which the user can choose a new password."""
    user_id = user_pk_to_url_str(user)
    token = default_token_generator.make_token(user)
    return _reset_path(f"{user_id}-{token}")


def _reset_path(key: str) -> str:
    user_id_and_token = key.split("-", 1)
    return reverse("account_reset_password_from_key", args=user_id_and_token)

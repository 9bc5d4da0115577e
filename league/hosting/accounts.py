"""The site's changes to allauth: who may sign up, how a password is checked, and how a lost one is replaced."""

import logging
from enum import Enum, auto
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.forms import default_token_generator
from allauth.account.utils import filter_users_by_email, get_next_redirect_url, user_pk_to_url_str
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.forms import BaseForm
from django.http import HttpRequest
from django.urls import Resolver404, resolve, reverse
from django.utils.translation import gettext as _

from league.clubs import passwords, rate_limits
from league.clubs.models import User
from league.clubs.sharing import invitation_for
from league.competitions.brackets.entrants import competition_for_code
from league.competitions.models import Competition
from league.core.addresses import address_of, for_others, is_encrypted_or_local
from league.core.errors import RefusedError

_CONFIRMATION_SENT = "account/messages/email_confirmation_sent.txt"


class _WayIn(Enum):
    """What has brought a visitor to the sign-up page."""

    NOTHING = auto()
    WELCOME_LINK = auto()
    INVITATION = auto()
    JOIN_CODE = auto()


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        way_in, _contest = _way_in(request)
        if settings.SIGNUPS == "open" or way_in == _WayIn.WELCOME_LINK:
            return True
        return settings.SIGNUPS == "invited" and way_in != _WayIn.NOTHING

    def save_user(self, request: HttpRequest, user: User, form: BaseForm, commit: bool = True) -> User:
        way_in, contest = _way_in(request)
        # A welcome link gives this right afterwards, as it is used up.
        user.can_make_clubs = settings.SIGNUPS == "open" and way_in != _WayIn.JOIN_CODE
        user.made_by_code_of = contest.club if contest else None
        user.has_made_password = not is_encrypted_or_local(request)
        super().save_user(request, user, form, commit)
        return user

    def authenticate(self, request: HttpRequest, **credentials: Any) -> User | None:
        """Check a password. allauth's own lock is not used, because it counts a username and an email apart."""
        login = credentials["username"]
        by_name = User.objects.filter(username__iexact=login, is_active=True)
        by_email = filter_users_by_email(login, is_active=True, prefer_verified=True)
        candidates = list(dict.fromkeys([*by_name, *by_email]))
        if not is_encrypted_or_local(request):
            candidates = [user for user in candidates if user.has_made_password]
        try:
            return passwords.find_account(login, candidates, credentials["password"])
        except RefusedError as refusal:
            raise ValidationError(str(refusal)) from None

    def set_password(self, user: User, password: str) -> None:
        is_made = not is_encrypted_or_local(self.request)
        if passwords.replace_password(user, password, is_made=is_made):
            messages.warning(
                self.request, _("Your API tokens are revoked. Make new ones on your account's page.")
            )

    def get_client_ip(self, request: HttpRequest) -> str:
        return address_of(request)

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
                messages.info(request, _("This site sends no email, so the address needs no confirming."))
                return
            if getattr(request, "mail_failed", False):
                messages.error(request, _("The confirmation email could not be sent. Try again later."))
                return
        super().add_message(request, level, message_template, *args, **kwargs)


def _way_in(request: HttpRequest) -> tuple[_WayIn, Competition | None]:
    """Find whether the visitor is on the way to a live invitation, or to a competition that is taking entrants."""
    if resolve(request.path).url_name == "welcome":
        # The welcome view has already checked its link.
        return _WayIn.WELCOME_LINK, None
    try:
        next_url = get_next_redirect_url(request) or ""
        next_page = resolve(urlsplit(next_url).path)
        # The answer reveals whether a code is valid, so asking counts as a try of that code.
        rate_limits.spend(rate_limits.CODES, address_of(request))
        if next_page.url_name == "invitation" and invitation_for(next_page.kwargs["secret"]):
            return _WayIn.INVITATION, None
        if next_page.url_name == "join_by_code":
            competition = competition_for_code(next_page.kwargs["code"])
            if competition.takes_registrations:
                return _WayIn.JOIN_CODE, competition
    except (Resolver404, RefusedError):
        pass
    return _WayIn.NOTHING, None


def reset_path(user: User) -> str:
    """Return the path of a one-time page on which the user gets a new password."""
    user_id = user_pk_to_url_str(user)
    token = default_token_generator.make_token(user)
    return _reset_path(f"{user_id}-{token}")


def _reset_path(key: str) -> str:
    user_id_and_token = key.split("-", 1)
    return reverse("account_reset_password_from_key", args=user_id_and_token)

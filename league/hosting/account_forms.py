"""allauth's forms, changed so that a password which someone chose never crosses the wifi as plain text.

People use one password for many things. So over plain HTTP from another machine the site makes the password, and
takes no other kind.
"""

from typing import Any

from allauth.account.forms import LoginForm, ResetPasswordForm, ResetPasswordKeyForm, SignupForm
from allauth.core import context
from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.clubs import codes
from league.clubs.models import User
from league.core.addresses import is_encrypted_or_local

_ONLY_MADE = gettext_lazy(
    "On this wifi, use the password that the site made for you. It looks like 3fa9-0c1b-77de-41aa."
)


def take_only_a_made_password(field: forms.Field) -> None:
    """Have the browser refuse to send anything else, since sending it would already be the leak."""
    field.widget.attrs |= {"pattern": codes.PATTERN, "title": _ONLY_MADE, "autocapitalize": "none"}
    field.validators.append(RegexValidator(rf"\A{codes.PATTERN}\Z", _ONLY_MADE))


class SignInForm(LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.is_over_wifi = not is_encrypted_or_local(context.request)
        if self.is_over_wifi:
            take_only_a_made_password(self.fields["password"])


def _password_for_this_browser(request: HttpRequest, user: User | None) -> str:
    """Make a password that stays the same if the page is loaded again, since it may have been written down already.

    It follows from the browser's CSRF secret, which signing in replaces, and from any password that it is to replace.
    """
    get_token(request)
    source = f"{request.META['CSRF_COOKIE']} {user.password if user else ''}"
    return codes.in_groups(salted_hmac("made password", source, algorithm="sha256").hexdigest())


class _MakesPassword(forms.Form):
    """Over the wifi, shows a password that the site has made in place of the fields for choosing one.

    It is shown before it is saved, so that a reply which the wifi loses cannot lose it too.
    """

    made_password = ""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if is_encrypted_or_local(context.request):
            return
        self.fields.pop("password1")
        self.fields.pop("password2", None)
        self.made_password = _password_for_this_browser(context.request, getattr(self, "user", None))

    def clean(self) -> dict[str, Any]:
        super().clean()
        if self.made_password:
            self.cleaned_data["password1"] = self.made_password
        return self.cleaned_data

    def remind_of_password(self) -> None:
        if self.made_password:
            messages.warning(
                context.request,
                _("Keep your password somewhere safe: %(password)s") % {"password": self.made_password},
            )


class SignUpForm(_MakesPassword, SignupForm):  # type: ignore[misc]
    def save(self, request: HttpRequest) -> User:
        user: User = super().save(request)
        self.remind_of_password()
        return user


class NewPasswordForm(_MakesPassword, ResetPasswordKeyForm):  # type: ignore[misc]
    def save(self) -> None:
        super().save()
        self.remind_of_password()


class LostPasswordForm(ResetPasswordForm):  # type: ignore[misc]
    @property
    def has_mail(self) -> bool:
        return settings.HAS_MAIL

    def clean(self) -> None:
        if not self.has_mail:
            raise ValidationError(_("This site sends no email."))

"""The visitor's own account and its tokens, and the link that makes the site's host."""

from functools import partial
from typing import Any

from allauth.account.views import SignupView
from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from league.clubs import accounts, rate_limits
from league.clubs.access import require_account
from league.clubs.models import ApiToken, Club, User
from league.core.errors import RefusedError
from league.identities import leaving
from league.pages.common.actions import form_page, refusals_shown
from league.pages.common.backups import about_backups
from league.pages.common.forms import PasswordForm


def welcome(request: HttpRequest, secret: str) -> HttpResponseBase:
    """Where the one-time link leads: an account that becomes the site's host, and then a club."""
    if not accounts.host_link_is_valid(secret):
        return render(request, "account/link_used.html", status=404)
    user = request.user
    if not isinstance(user, User):
        response: HttpResponseBase = _HostSignup.as_view()(request, secret=secret)
        return response

    def save(data: dict[str, Any]) -> str:
        accounts.become_host(user, secret)
        return "new_club"

    return form_page(
        request, forms.Form, save, title="Become this site's host", button=f"Make {user} the host"
    )


class _HostSignup(SignupView):  # type: ignore[misc]
    template_name = "account/welcome.html"

    def get_success_url(self) -> str:
        return reverse("new_club")

    def form_valid(self, form: Any) -> HttpResponse:
        response: HttpResponse = super().form_valid(form)
        if self.user:
            with refusals_shown(self.request):
                accounts.become_host(self.user, self.kwargs["secret"])
        return response


class TokenForm(forms.ModelForm):
    class Meta:
        model = ApiToken
        fields = ["name"]
        labels = {"name": "What is it for?"}


@login_required
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    user = require_account(request.user)
    form = TokenForm(request.POST if request.method == "POST" else None)
    secret = None
    if form.is_valid():
        name = form.cleaned_data["name"]
        try:
            with transaction.atomic():
                accounts.lock_account(user)
                # This is what a reload or a second tap sends.
                if user.api_tokens.filter(name=name).exists():
                    raise RefusedError(
                        f"You already have a token called “{name}”. If it is lost, revoke it first."
                    )
                secret = accounts.create_token(user, name)
            form = TokenForm()
        except RefusedError as error:
            form.add_error(None, str(error))
    return render(
        request, "account/account.html", {"form": form, "secret": secret, "tokens": user.api_tokens.all()}
    )


@login_required
@require_POST
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    accounts.revoke_token(require_account(request.user), pk)
    return redirect("account")


@login_required
@rate_limits.limited(rate_limits.PASSWORDS, "POST")
def delete_account(request: HttpRequest) -> HttpResponse:
    user = require_account(request.user)

    def save(data: dict[str, Any]) -> str:
        leaving.delete_account(user)
        logout(request)
        messages.success(request, f"Your account is deleted. {about_backups()}")
        return "home"

    context: dict[str, Any] = {
        "title": "Delete your account?",
        "button": "Delete it for good",
        "owned": Club.objects.filter(organisers__user=user, organisers__is_owner=True),
    }
    return form_page(request, partial(PasswordForm, user), save, template="account/delete.html", **context)

"""The front page, and pages about the site or the visitor's own account."""

from typing import Any

from allauth.account.views import SignupView
from django import forms
from django.contrib.auth.decorators import login_required
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from league.clubs import accounts
from league.clubs.access import require_account, share_keys, visible
from league.clubs.models import Club, HostLink, User
from league.competitions.models import Competition
from league.core.errors import RefusedError
from league.pages.base import form_page, page_of, refusals_shown


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = request.user
    competitions = visible(user, Competition.objects.select_related("club"), share_keys(request))
    context = {
        "own_clubs": Club.objects.filter(organisers__user=user) if isinstance(user, User) else [],
        "clubs": page_of(request, Club.objects.filter(visibility=Club.Visibility.LISTED)),
        "competitions": competitions[:6],
        "hero_cards": ["AS", "2H", "-", "4C", "-", "6D", "-", "JH", "-", "10S"],
    }
    return render(request, "home.html", context)


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        HostLink.objects.exists()
    except DatabaseError:
        return HttpResponse("The database cannot be reached.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


def welcome(request: HttpRequest, secret: str) -> HttpResponseBase:
    """Where the one-time link leads: an account that becomes the site's host, and then a club."""
    if not accounts.host_link_is_valid(secret):
        return render(request, "account/link_used.html", status=404)
    if not isinstance(user := request.user, User):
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


class TokenForm(forms.Form):
    name = forms.CharField(max_length=60, label="What is it for?")


@login_required
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    user = require_account(request.user)
    form, secret = TokenForm(request.POST if request.method == "POST" else None), None
    if form.is_valid():
        try:
            secret = accounts.create_token(user, form.cleaned_data["name"])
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

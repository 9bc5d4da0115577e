"""The visitor's own account and its tokens, and the links that make the site's host and its organisers."""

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
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from league.clubs import accounts, one_time_links, rate_limits
from league.clubs.access import require_account
from league.clubs.models import ApiToken, Club, OneTimeLink, User
from league.core.addresses import for_others
from league.core.errors import RefusedError
from league.hosting.backups.automatic import about_backups
from league.identities import leaving
from league.pages.common import wifi
from league.pages.common.actions import form_page, refusals_shown
from league.pages.common.forms import PasswordForm
from league.pages.site.phones import sign_ins_to_show


@rate_limits.limited(rate_limits.CODES)
def welcome(request: HttpRequest, secret: str) -> HttpResponseBase:
    """Where the host's link and an organiser's invitation lead: to an account, and then to a club."""
    link = one_time_links.welcome_for(secret)
    if link is None:
        return render(request, "account/link_used.html", status=404)
    makes_host = link.purpose == OneTimeLink.Purpose.HOST
    user = request.user
    if not isinstance(user, User):
        view = _WelcomeSignup.as_view(extra_context={"makes_host": makes_host})
        response: HttpResponseBase = view(request, link=link)
        return response
    if user.can_make_clubs and not makes_host:
        messages.info(request, _("You can already make clubs, so the invitation is left for someone else."))
        return redirect("new_club")

    def save(data: dict[str, Any]) -> str:
        one_time_links.accept_welcome(user, link)
        return "new_club"

    if makes_host:
        return form_page(
            request,
            forms.Form,
            save,
            title=_("Become this site's host"),
            button=_("Make %(name)s the host") % {"name": user},
        )
    return form_page(
        request,
        forms.Form,
        save,
        title=_("Run a club on this site"),
        button=_("Accept as %(name)s") % {"name": user},
    )


class _WelcomeSignup(SignupView):  # type: ignore[misc]
    template_name = "account/welcome.html"

    def get_success_url(self) -> str:
        return reverse("new_club")

    def form_valid(self, form: Any) -> HttpResponse:
        response: HttpResponse = super().form_valid(form)
        if self.user:
            with refusals_shown(self.request):
                one_time_links.accept_welcome(self.user, self.kwargs["link"])
        return response


@login_required
@never_cache
def invite_organiser(request: HttpRequest) -> HttpResponse:
    host = one_time_links.require_host(request.user)
    invitation = None
    if request.method == "POST":
        with refusals_shown(request):
            if "cancel" in request.POST:
                one_time_links.cancel_invitations(host)
            else:
                secret = one_time_links.invite_organiser(host)
                invitation = for_others(request, reverse("welcome", args=[secret]))
        if not invitation:
            return redirect("invite_organiser")
    unused = one_time_links.live(OneTimeLink.Purpose.ORGANISER).count()
    return render(request, "host/invite.html", {"invitation": invitation, "unused": unused})


class TokenForm(forms.ModelForm):
    class Meta:
        model = ApiToken
        fields = ["name"]
        labels = {"name": gettext_lazy("What is it for?")}


@login_required
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    user = require_account(request.user)
    is_limited = wifi.is_limited(request, user)
    if request.method == "POST" and is_limited:
        raise wifi.refusal(wifi.NO_TOKENS)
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
                        _("You already have a token called “%(name)s”. If it is lost, revoke it first.")
                        % {"name": name}
                    )
                secret = accounts.create_token(user, name)
            form = TokenForm()
        except RefusedError as error:
            form.add_error(None, str(error))
    context = {
        "form": form,
        "secret": secret,
        "tokens": user.api_tokens.all(),
        "is_over_wifi": wifi.is_over_wifi(request),
        "is_limited": is_limited,
        "sign_ins": sign_ins_to_show(request, user),
    }
    return render(request, "account/account.html", context)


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
        deleted = _("Your account is deleted.")
        messages.success(request, f"{deleted} {about_backups()}")
        return "home"

    context: dict[str, Any] = {
        "title": _("Delete your account?"),
        "button": _("Delete it for good"),
        "owned": Club.objects.filter(organisers__user=user, organisers__is_owner=True),
    }
    return form_page(request, partial(PasswordForm, request), save, template="account/delete.html", **context)

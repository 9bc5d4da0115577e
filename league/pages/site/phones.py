"""Signing a phone in with a one-time code, and ending the sign-ins that have crossed the wifi."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from league.clubs import codes, one_time_links, rate_limits
from league.clubs.access import organised, require_account
from league.clubs.models import Club, OneTimeLink, User, WifiSignIn
from league.core.addresses import for_others
from league.core.errors import RefusedError
from league.pages.common import wifi
from league.pages.common.actions import form_page
from league.pages.common.links import qr_code

_NO_SUCH_CODE = gettext_lazy(
    "This code has been used or replaced, or is over ten minutes old. Make another on the laptop."
)


def sign_ins_to_show(request: HttpRequest, user: User) -> QuerySet[WifiSignIn]:
    """Return the account's own sign-ins over the wifi. The host, at the laptop, is given everyone's."""
    live = WifiSignIn.objects.filter(session__expire_date__gt=timezone.now()).select_related("user")
    return live if user.is_host and not wifi.is_over_wifi(request) else live.filter(user=user)


@login_required
@never_cache
def sign_in_phone(request: HttpRequest) -> HttpResponse:
    user = require_account(request.user)
    context: dict[str, Any] = {"type_at": for_others(request, reverse("type_code"))}
    if request.method == "POST":
        code = one_time_links.new_sign_in_code(user)
        link = for_others(request, reverse("use_code", args=[code]))
        context |= {"code": code, "link": link, "qr": qr_code(link)}
    return render(request, "account/sign_in_phone.html", context)


@login_required
@require_POST
def end_sign_in(request: HttpRequest, pk: int) -> HttpResponse:
    sign_in = sign_ins_to_show(request, require_account(request.user)).filter(pk=pk).first()
    if sign_in is None:
        messages.info(request, _("That sign-in had already ended."))
        return redirect("account")
    messages.success(
        request,
        _("%(name)s is signed out at %(address)s.") % {"name": sign_in.user, "address": sign_in.address},
    )
    if sign_in.session_id == request.session.session_key:
        logout(request)
        return redirect("home")
    sign_in.session.delete()
    return redirect("account")


class CodeForm(forms.Form):
    code = forms.CharField(
        label=gettext_lazy("Sign-in code"),
        help_text=gettext_lazy("The laptop shows it under Account, Sign in a phone."),
        widget=forms.TextInput({"autocapitalize": "none", "autocomplete": "off", "pattern": codes.PATTERN}),
    )


@never_cache
@rate_limits.limited(rate_limits.CODES, "POST")
def type_code(request: HttpRequest) -> HttpResponse:
    def save(data: dict[str, Any]) -> Club | str:
        link = one_time_links.sign_in_for(data["code"])
        if link is None:
            advice = _("Check that you have typed it as it is shown.")
            raise RefusedError(f"{advice} {_NO_SUCH_CODE}")
        return _sign_in(request, link)

    return form_page(request, CodeForm, save, title=_("Sign in with a code"), button=_("Sign in"))


@never_cache
@rate_limits.limited(rate_limits.CODES)
def use_code(request: HttpRequest, code: str) -> HttpResponse:
    """Opening the link uses nothing up, because a phone's scanner may open it before its browser does."""
    link = one_time_links.sign_in_for(code)
    if link is None:
        return render(request, "account/code_used.html", {"reason": _NO_SUCH_CODE}, status=404)
    return form_page(
        request,
        forms.Form,
        lambda data: _sign_in(request, link),
        title=_("Sign this phone in"),
        button=_("Sign in as %(name)s") % {"name": link.user},
    )


def _sign_in(request: HttpRequest, link: OneTimeLink) -> Club | str:
    """Use the code up, and return where to go next."""
    user = one_time_links.use_sign_in(link)
    # Signing out first gives the phone a new session, with a full day ahead of it.
    logout(request)
    login(request, user)
    clubs = list(organised(user)[:2])
    return clubs[0] if len(clubs) == 1 else "home"

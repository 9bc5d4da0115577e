"""Giving someone a new password, on the laptop."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext
from django.views.decorators.cache import never_cache

from league.clubs import codes, passwords
from league.clubs.models import User
from league.hosting.accounts import reset_path
from league.pages.laptop.access import require_host_at_the_laptop


class AccountForm(forms.Form):
    account = forms.ModelChoiceField(
        User.objects.filter(is_active=True).order_by(Lower("username")),
        label=gettext_lazy("Whose password?"),
        empty_label=gettext_lazy("Choose an account"),
    )


@login_required
@never_cache
def reset_password(request: HttpRequest) -> HttpResponse:
    require_host_at_the_laptop(request)
    form = AccountForm(request.POST if request.method == "POST" else None)
    context = {"title": _("Reset a password"), "button": pgettext("a password", "Reset it"), "form": form}
    if not form.is_valid():
        return render(request, "laptop/password.html", context)
    account = form.cleaned_data["account"]
    if account == request.user:
        return redirect(reset_path(account))
    password = codes.new_code()
    passwords.replace_password(account, password, is_made=True)
    made = {"form": AccountForm(), "account": account, "password": password}
    return render(request, "laptop/password.html", context | made)

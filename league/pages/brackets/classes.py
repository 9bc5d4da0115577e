"""The teacher's page for a class, and its buttons."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from league.bots.models import Bot
from league.bots.names import suggested_name
from league.competitions.brackets import classes, entrants
from league.competitions.models import Competition, Entrant, Entry, Removal
from league.core.saving import max_length
from league.live.views import Watch
from league.pages.brackets.entries import class_summary
from league.pages.common.actions import button, form_page
from league.pages.common.lookups import find_own, show, show_live

# An upload of a bot that is not entered changes no revision, so the page looks again this often.
_RECHECK_SECONDS = 5


def _class_page_of(row: Entrant | Entry | Removal) -> str:
    return reverse("class", args=[row.competition_id])


@login_required
@require_safe
def class_page(request: HttpRequest, pk: int) -> HttpResponse:
    contest = find_own(request, Competition.objects.filter(has_bots=True), pk)
    if contest.is_open and contest.class_contest_id != pk:
        return redirect("class", contest.class_contest_id)
    summary = class_summary(request, contest)

    def context() -> dict[str, Any]:
        return summary | {"competition": contest, "removals": contest.removals.select_related("user")}

    uploads = [
        (each.latest and each.latest.pk, each.status, each.last_active, each.password_stamp)
        for each in summary["pupils"]
    ]
    watch = Watch(contest, _RECHECK_SECONDS)
    return show_live(request, "brackets/class.html", contest, watch, (contest.revision, uploads), context)


@login_required
@require_POST
@never_cache
def give_password(request: HttpRequest, pk: int) -> HttpResponse:
    entrant = find_own(request, Entrant.objects.all(), pk)
    stamp = classes.password_stamp(entrant.user)
    # A reload must not replace the password that has just been written down.
    if request.POST.get("stamp", stamp) != stamp:
        messages.info(
            request,
            _("%(user)s has a new password already. If it is lost, make another.") % {"user": entrant.user},
        )
        return redirect(_class_page_of(entrant))
    password = classes.give_new_password(request.user, entrant)
    context = {"competition": entrant.competition, "pupil": entrant.user, "password": password}
    return show(request, "brackets/new_password.html", entrant, **context)


class BotNameForm(forms.Form):
    name = forms.CharField(
        max_length=max_length(Bot, "name"),
        label=gettext_lazy("New name"),
        help_text=gettext_lazy("It changes everywhere, and for every version."),
    )


@login_required
def rename_bot(request: HttpRequest, pk: int) -> HttpResponse:
    entry = find_own(request, Entry.objects.filter(version__bot__owner__isnull=False, is_guest=False), pk)
    assert entry.version

    def save(data: dict[str, Any]) -> str:
        classes.rename_bot(request.user, entry, data["name"])
        return _class_page_of(entry)

    return form_page(
        request,
        BotNameForm,
        save,
        initial={"name": suggested_name()},
        title=_("Rename %(name)s") % {"name": entry.version.bot},
        button=pgettext("a bot", "Rename it"),
        club=entry.club,
        competition=entry.competition,
    )


remove_entrant = button(Entrant.objects.all(), entrants.remove_entrant, then=_class_page_of)
let_back = button(Removal.objects.all(), entrants.let_back, then=_class_page_of)

"""A bot author's pages: the leaderboard, their bots, each version's trial, and its logs."""

import json
from importlib.resources import files
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.bots.sandbox.build import default_folder, is_built
from games.bots.sandbox.source import MAX_SOURCE_BYTES
from league.arena import results
from league.arena.heartbeats import workers_are_running
from league.arena.ratings import ratings
from league.bots import services
from league.bots.models import Bot, Version
from league.clubs import rate_limits
from league.clubs.access import visible
from league.clubs.models import User
from league.competitions.models import Competition, Seat
from league.pages.base import form_page, page_of, refusals_shown

_FORM = "bots/form.html"
_STARTERS = files("games.bots") / "starters"


class VersionForm(forms.Form):
    file = forms.FileField(
        required=False, label="Upload a Python file", widget=forms.FileInput({"accept": ".py"})
    )
    source = forms.CharField(
        required=False,
        strip=False,
        label="or paste it",
        widget=forms.Textarea({"rows": 16, "class": "code", "spellcheck": "false", "wrap": "off"}),
        help_text='It defines choose(view), which returns one item of view["moves"].',
    )
    url = forms.CharField(
        required=False,
        label="or give the URL of a remote bot",
        help_text="A file or a URL wins over the box above.",
    )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if file := data.pop("file", None):
            data["source"] = file.read(MAX_SOURCE_BYTES + 1)
        elif data.get("url"):
            data["source"] = ""
        return data


class BotForm(VersionForm):
    field_order = ["name", "about"]

    name = forms.CharField(
        max_length=30, label="Bot name", help_text="Anyone may see it. Your username is not public."
    )
    about = forms.CharField(max_length=200, required=False, label="About it (optional)")


@require_safe
def bots(request: HttpRequest) -> HttpResponse:
    page = page_of(request, ratings())
    versions = Version.objects.select_related("bot").defer("source").in_bulk(row.version for row in page)
    context: dict[str, Any] = {"page": page, "rows": [(row, versions[row.version]) for row in page]}
    if isinstance(user := request.user, User):
        context["own"] = user.bots.all()
        context["joined"] = Competition.objects.filter(entrants__user=user).select_related("club")
    return render(request, "bots/bots.html", context)


@require_safe
def starter(request: HttpRequest, name: str) -> HttpResponse:
    return HttpResponse((_STARTERS / name).read_bytes(), "text/plain; charset=utf-8")


@login_required
@rate_limits.limited(rate_limits.UPLOADS, "POST")
def new_bot(request: HttpRequest) -> HttpResponse:
    def save(data: dict[str, Any]) -> Version:
        return services.create_bot(request.user, **data)

    initial = {"source": (_STARTERS / "starter.py").read_text("utf-8")}
    return form_page(
        request, BotForm, save, initial=initial, template=_FORM, title="New bot", button="Save and try it"
    )


def _own(request: HttpRequest, pk: int) -> Bot:
    return get_object_or_404(Bot, pk=pk, owner=request.user)


@login_required
@require_safe
@never_cache
def bot(request: HttpRequest, pk: int) -> HttpResponse:
    bot = _own(request, pk)
    versions = bot.versions.select_related("trial").order_by("-number")
    context = {"bot": bot, "versions": versions, "is_remote": any(version.url for version in versions)}
    return render(request, "bots/bot.html", context)


@login_required
@rate_limits.limited(rate_limits.UPLOADS, "POST")
def new_version(request: HttpRequest, pk: int) -> HttpResponse:
    bot = _own(request, pk)

    def save(data: dict[str, Any]) -> Version:
        return services.add_version(request.user, bot, **data)

    initial = bot.versions.values("source", "url").latest("number")
    words = {"title": f"New version of {bot}", "button": "Save and try it"}
    return form_page(request, VersionForm, save, initial=dict(initial), template=_FORM, **words)


@login_required
@require_POST
def replace_secret(request: HttpRequest, pk: int) -> HttpResponse:
    services.replace_secret(request.user, bot := _own(request, pk))
    return redirect(bot)


@login_required
@require_POST
def delete_bot(request: HttpRequest, pk: int) -> HttpResponse:
    with refusals_shown(request):
        services.delete_bot(request.user, _own(request, pk))
        return redirect("bots")
    return redirect("bot", pk)


@login_required
@require_safe
def version(request: HttpRequest, pk: int) -> HttpResponse:
    version = get_object_or_404(services.readable_versions(request.user), pk=pk)
    is_owner = version.bot.owner == request.user
    seats = Seat.objects.filter(entry__version=version, place__isnull=False)
    joined = Competition.objects.filter(entrants__user=version.bot.owner, status=Competition.Status.OPEN)
    context = {
        "version": version,
        "trial": version.trial,
        "is_owner": is_owner,
        "no_workers": not version.trial.done and not workers_are_running(),
        "building": version.source and not is_built(default_folder()),
        "faults": _shown(version.trial.faults, version),
        "seats": visible(request.user, seats)
        .select_related("table__sitting__competition")
        .order_by("-pk")[:50],
        "open": [each for each in joined if is_owner and each.takes_registrations],
        "lines": version.source.removesuffix("\n").split("\n"),
        # Only a page that waits for its trial polls.
        "etag": not version.trial.done and '"waiting"',
    }
    return render(request, "bots/version.html", context)


@login_required
@require_POST
@rate_limits.limited(rate_limits.UPLOADS)
def repeat_trial(request: HttpRequest, pk: int) -> HttpResponse:
    version = get_object_or_404(services.readable_versions(request.user), pk=pk)
    with refusals_shown(request):
        services.repeat_trial(request.user, version)
    return redirect(version)


@login_required
@require_safe
def log(request: HttpRequest, pk: int) -> HttpResponse:
    seat = get_object_or_404(results.seats_with_logs(request.user), pk=pk)
    if not (version := seat.entry.version):
        raise Http404
    log = results.log_of(seat)
    context = {
        "seat": seat,
        "version": version,
        "faults": _shown(log["faults"], version),
        "output": log["output"],
    }
    return render(request, "bots/log.html", context | {"back": reverse("table", args=[seat.table_id])})


def _shown(faults: list[dict[str, Any]], version: Version) -> list[dict[str, Any]]:
    """The different faults, each with its line of source and its view as text."""
    lines = dict(enumerate(version.source.split("\n"), 1))
    different = {(fault["message"], fault["line"]): fault for fault in reversed(faults)}
    return [
        fault
        | {"code": lines.get(fault["line"], "").strip(), "view": fault["view"] and _view_text(fault["view"])}
        for fault in reversed(different.values())
    ]


def _view_text(view: dict[str, Any]) -> str:
    return "{\n" + ",\n".join(f'  "{key}": {json.dumps(value)}' for key, value in view.items()) + "\n}"

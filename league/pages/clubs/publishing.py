"""Publishing a club's results: as a zip, to a folder on the laptop, or to an SFTP server."""

import re
from functools import partial
from pathlib import Path
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from league.arena.queue import heartbeats
from league.clubs import rate_limits
from league.clubs.access import is_owner, require_owner
from league.clubs.models import Club
from league.core.addresses import is_from_this_machine
from league.core.errors import QuestionError, RefusedError
from league.exports.rows import has_many_games
from league.exports.streaming import file_response, zipped
from league.hosting.backups import automatic
from league.hosting.laptop import running
from league.live.views import Watch
from league.pages.common.actions import ask, form_page, organisers_post, refusals_shown
from league.pages.common.forms import initial_from
from league.pages.common.lookups import find_own, show_live
from league.pages.laptop.choosing import choose_folder
from league.publishing import consent, credentials, services
from league.publishing.causes import label_of
from league.publishing.changes import still_to_go
from league.publishing.models import Publication

_RECHECK_SECONDS = 2
_IT_WORKS = gettext_lazy("It works: a file was written there, and removed again.")
_HOST_NAME = re.compile(r"[a-z0-9_-]{1,63}(\.[a-z0-9_-]{1,63})*\.?|[0-9a-f]*:[0-9a-f]*:[0-9a-f:.]*")


def _page_of(club: Club) -> str:
    return reverse("publish", args=[club.pk])


def _agrees(request: HttpRequest) -> bool:
    return request.POST.get("agree") == "yes"


def progress_of(club: Club) -> dict[str, Any]:
    """Return what `publishing/progress.html` shows."""
    publication = services.publication_of(club)
    to_go = still_to_go(publication) if publication.pk else []
    return {
        "publication": publication,
        "to_go": to_go,
        "changes_in_words": [label_of(cause) for cause in to_go],
        "has_no_worker": bool(to_go) and not heartbeats.workers_are_running(),
    }


def progress_revision(progress: dict[str, Any]) -> object:
    publication: Publication = progress["publication"]
    shown = (
        "destination",
        "published_at",
        "trouble",
        "server_key",
        "offered_key",
        "is_taking_down",
        "failures",
    )
    return [getattr(publication, field) for field in shown], progress["to_go"], progress["has_no_worker"]


@login_required
@require_safe
def publish(request: HttpRequest, pk: int) -> HttpResponse:
    club = find_own(request, Club.objects.all(), pk)
    progress = progress_of(club)

    def context() -> dict[str, Any]:
        return progress | {"is_owner": is_owner(request.user, club)}

    watch = Watch(club, _RECHECK_SECONDS)
    return show_live(request, "publishing/publish.html", club, watch, progress_revision(progress), context)


@login_required
@require_POST
@rate_limits.limited(rate_limits.PUBLISHING)
def download_zip(request: HttpRequest, pk: int) -> HttpResponseBase:
    club = find_own(request, Club.objects.all(), pk)
    with refusals_shown(request):
        try:
            files = services.files_for_a_zip(request.user, club, agrees=_agrees(request))
        except QuestionError as question:
            return ask(request, question, back=_page_of(club), club=club)
        name = pgettext("a file's name", "%(club)s-results.zip") % {"club": slugify(club.name) or "club"}
        pieces = zipped((file.name, [file.content]) for file in files)
        return file_response(name, "application/zip", pieces, is_large=has_many_games(club))
    return redirect(_page_of(club))


@organisers_post(Club.objects.all(), back=_page_of)
def act(request: HttpRequest, club: Club) -> HttpResponse | None:
    """Do what one of the buttons beside a destination says."""
    if "take_down" in request.POST:
        services.take_down(request.user, club)
    elif "stop" in request.POST:
        services.stop_publishing(request.user, club)
        messages.success(request, _("Nothing more is published. Pages that are out there stay as they are."))
    elif "trust" in request.POST:
        services.trust_new_key(request.user, club, request.POST["trust"])
    elif "test" in request.POST:
        rate_limits.spend(rate_limits.PUBLISHING, request.user.pk)
        services.check_destination(request.user, club)
        messages.success(request, _IT_WORKS)
    else:
        try:
            services.publish_now(request.user, club, agrees=_agrees(request))
        except QuestionError as question:
            return ask(request, question, back=_page_of(club), club=club)
    return None


@login_required
@never_cache
def folder(request: HttpRequest, pk: int) -> HttpResponse:
    club = find_own(request, Club.objects.all(), pk)
    require_owner(request.user, club)

    def use(chosen: Path) -> str:
        for private in filter(None, [automatic.folder(), automatic.second_folder()]):
            if private.resolve().is_relative_to(chosen.resolve()):
                raise RefusedError(
                    _(
                        "That folder holds the site's backups, which are private. Make a new one for the pages."
                    )
                )
        services.choose_folder(request.user, club, chosen, agrees=_agrees(request))
        return _page_of(club)

    return choose_folder(request, use, "publishing/folder.html", club=club)


class ServerForm(forms.ModelForm):
    password = forms.CharField(
        label=gettext_lazy("Password"),
        required=False,
        strip=False,
        max_length=500,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text=gettext_lazy(
            "It is kept out of backups and downloads. If you have given it before, you can leave it blank."
        ),
    )
    private_key = forms.CharField(
        label=gettext_lazy("Or a private key"),
        required=False,
        max_length=20_000,
        widget=forms.Textarea({"rows": 3, "spellcheck": "false"}),
        help_text=gettext_lazy(
            "Only if your web host uses keys. Its passphrase, if it has one, goes in as the password."
        ),
    )
    field_order = ["host", "port", "username", "password", "private_key", "folder"]

    class Meta:
        model = Publication
        fields = ["host", "port", "username", "folder"]
        labels = {
            "host": gettext_lazy("Server"),
            "port": gettext_lazy("Port"),
            "username": gettext_lazy("Username"),
            "folder": gettext_lazy("Folder"),
        }
        help_texts = {
            "host": gettext_lazy("Such as sftp.example.org. Your web host's help pages give it."),
            "folder": gettext_lazy("Such as public_html/results. Its last part is made if it is not there."),
        }

    def __init__(self, question: str, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in ("host", "username"):
            self.fields[name].required = True
            self.fields[name].widget.attrs |= {"autocapitalize": "none", "autocomplete": "off"}
        if question:
            # A page of its own for the question would have to carry the password along.
            self.fields["agree"] = forms.BooleanField(label=_("Yes, publish it"), help_text=question)
        # A key that has been pasted is not sent back to the browser with an error.
        self.fields["private_key"].widget.format_value = lambda value: None

    def clean_host(self) -> str:
        host: str = self.cleaned_data["host"].lower().removeprefix("sftp://").rstrip("/")
        if not _HOST_NAME.fullmatch(host):
            raise ValidationError(_("Give only the server's name, with no username, port or folder."))
        return host

    def clean_folder(self) -> str:
        # An SFTP session starts in the home folder, and knows nothing of ~.
        folder: str = self.cleaned_data["folder"].removeprefix("~/")
        return "" if folder == "~" else folder.rstrip("/") or folder


@login_required
@never_cache
@rate_limits.limited(rate_limits.PUBLISHING, "POST")
def server(request: HttpRequest, pk: int) -> HttpResponse:
    club = find_own(request, Club.objects.all(), pk)
    require_owner(request.user, club)
    publication = services.publication_of(club)

    def save(data: dict[str, Any]) -> str:
        login = credentials.Login(data["password"], data["private_key"])
        services.choose_server(
            request.user,
            club,
            services.Server(data["host"], data["port"], data["username"], data["folder"]),
            login if login.password or login.private_key else None,
            may_be_private=running.current() is not None and is_from_this_machine(request),
            agrees=data.get("agree", False),
        )
        messages.success(request, _IT_WORKS)
        return _page_of(club)

    is_sftp = publication.destination == Publication.Destination.SFTP
    initial = initial_from(publication, ServerForm) if is_sftp else {}
    question = consent.question(club) if consent.needs_asking(club, publication.agreed) else ""
    words: dict[str, Any] = {"title": _("Publish to an SFTP server"), "button": _("Test and save")}
    return form_page(request, partial(ServerForm, question), save, initial=initial, club=club, **words)


class AddressForm(forms.Form):
    address = forms.URLField(
        label=gettext_lazy("Where do people open the published pages?"),
        required=False,
        max_length=290,
        assume_scheme="https",
        widget=forms.TextInput({"inputmode": "url", "autocapitalize": "none"}),
        help_text=gettext_lazy(
            "Such as https://example.org/results/. It goes into shared results, and gives links a picture."
        ),
    )


@login_required
def address(request: HttpRequest, pk: int) -> HttpResponse:
    club = find_own(request, Club.objects.all(), pk)
    require_owner(request.user, club)

    def save(data: dict[str, Any]) -> str:
        services.set_address(request.user, club, data["address"])
        return _page_of(club)

    initial = {"address": services.publication_of(club).address}
    return form_page(
        request, AddressForm, save, initial=initial, title=_("The pages' web address"), club=club
    )

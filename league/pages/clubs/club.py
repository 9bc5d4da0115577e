"""Making a club, its settings and notice, and its audit trail."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import get_language, gettext_lazy, pgettext_lazy
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from league.clubs import rate_limits, services
from league.clubs.access import require_owner
from league.clubs.models import Club
from league.clubs.times import zone_choices
from league.exports.club_data import club_data_response
from league.hosting.backups.automatic import about_backups
from league.identities import leaving
from league.pages.clubs.audit_words import described
from league.pages.common.actions import form_page
from league.pages.common.forms import initial_from
from league.pages.common.lookups import find, find_own, page_of, show


class ClubForm(forms.ModelForm):
    class Meta:
        model = Club
        fields = ["name", "language", "time_zone", "visibility", "full_names"]
        labels = {
            "name": gettext_lazy("Club name"),
            "language": gettext_lazy("The club's language"),
            "time_zone": gettext_lazy("Time zone"),
            "visibility": gettext_lazy("Who can see it?"),
            "full_names": gettext_lazy("Show full names"),
        }
        widgets = {"visibility": forms.RadioSelect}
        help_texts = {
            "language": gettext_lazy(
                "For the big screen, paper and published pages. Everyone sees the rest in their own language."
            ),
            "full_names": gettext_lazy(
                "Otherwise everyone but the organisers sees a first name and initial, such as “Ada O.”"
            ),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["language"].required = False
        self.fields["time_zone"].choices = zone_choices()  # type: ignore[attr-defined]

    def clean(self) -> dict[str, Any]:
        """Leave out a language that was not given, as by a page that was opened before clubs had one."""
        super().clean()
        if not self.cleaned_data.get("language"):
            self.cleaned_data.pop("language", None)
        return self.cleaned_data


class SettingsForm(ClubForm):
    class Meta(ClubForm.Meta):
        fields = [
            "name",
            "description",
            "venue",
            "venue_is_public",
            "language",
            "time_zone",
            "visibility",
            "full_names",
        ]
        labels = ClubForm.Meta.labels | {
            "description": gettext_lazy("About the club"),
            "venue": gettext_lazy("Where you meet"),
            "venue_is_public": gettext_lazy("Show the venue and the notice to everyone who can see the club"),
        }
        widgets = {"visibility": forms.RadioSelect, "description": forms.Textarea({"rows": 3})}  # type: ignore[dict-item]
        help_texts = ClubForm.Meta.help_texts | {
            "venue_is_public": gettext_lazy(
                "They say where children will be. Left unticked, only those with the follow link "
                "or a table's code see them."
            )
        }


class NoticeForm(forms.ModelForm):
    class Meta:
        model = Club
        fields = ["notice"]
        labels = {"notice": pgettext_lazy("a club's announcement", "Notice")}
        widgets = {"notice": forms.Textarea({"rows": 4})}
        help_texts = {
            "notice": gettext_lazy(
                "It heads the club's front page, for those who can see the venue. Blank removes it."
            )
        }


@login_required
def new_club(request: HttpRequest) -> HttpResponse:
    services.require_maker_of_clubs(request.user)
    initial = {"language": get_language()}

    def save(data: dict[str, Any]) -> Club:
        return services.create_club(request.user, **(initial | data))

    words: dict[str, Any] = {"title": _("Make a club"), "button": _("Make the club")}
    return form_page(
        request, ClubForm, save, initial=initial, template="clubs/new.html", local_zone=True, **words
    )


@login_required
def edit_club(request: HttpRequest, pk: int) -> HttpResponse:
    club = find(request, Club.objects.all(), pk)
    require_owner(request.user, club)

    def save(data: dict[str, Any]) -> Club:
        return services.update_club(request.user, club, **data)

    initial = initial_from(club, SettingsForm)
    return form_page(
        request,
        SettingsForm,
        save,
        initial=initial,
        template="clubs/settings.html",
        title=_("Club settings"),
        club=club,
    )


@login_required
def edit_notice(request: HttpRequest, pk: int) -> HttpResponse:
    club = find_own(request, Club.objects.all(), pk)

    def save(data: dict[str, Any]) -> Club:
        return services.update_club(request.user, club, **data)

    return form_page(
        request, NoticeForm, save, initial={"notice": club.notice}, title=_("The notice"), club=club
    )


@login_required
@require_safe
@rate_limits.limited(rate_limits.HEAVY_PAGES)
def download(request: HttpRequest, pk: int) -> HttpResponseBase:
    return club_data_response(request.user, find(request, Club.objects.all(), pk))


class DeleteClubForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Type the club's name"), widget=forms.TextInput({"autocomplete": "off"})
    )


@login_required
def delete_club(request: HttpRequest, pk: int) -> HttpResponse:
    club = find(request, Club.objects.all(), pk)
    require_owner(request.user, club)

    def save(data: dict[str, Any]) -> str:
        leaving.delete_club(request.user, club, data["name"])
        deleted = _("%(club)s is deleted.") % {"club": club}
        messages.success(request, f"{deleted} {about_backups()}")
        return "home"

    words: dict[str, Any] = {
        "title": _("Delete %(club)s?") % {"club": club},
        "button": _("Delete it for good"),
    }
    return form_page(request, DeleteClubForm, save, template="clubs/delete.html", club=club, **words)


@login_required
@require_safe
def audit_trail(request: HttpRequest, pk: int) -> HttpResponse:
    club = find_own(request, Club.objects.all(), pk)
    page = page_of(request, club.audit_entries.select_related("actor").order_by("-pk"))
    return show(request, "clubs/audit.html", club, page=page, entries=described(club, page))

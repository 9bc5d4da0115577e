"""A club: its page, its settings, who else may read or run it, and its audit trail."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from league.clubs import rate_limits, services, sharing
from league.clubs.access import KEYS_COOKIE, is_organiser, is_owner, share_keys
from league.clubs.models import Club, Organiser, time_zones
from league.core.errors import RefusedError
from league.core.addresses import for_others
from league.pages.base import find, find_own, form_page, initial_from, page_of, refusals_shown, show

_A_YEAR = 365 * 24 * 3600


class ClubForm(forms.Form):
    name = forms.CharField(max_length=80, label="Club name")
    time_zone = forms.ChoiceField(choices=time_zones, initial="UTC")
    visibility = forms.ChoiceField(
        choices=Club.Visibility.choices,
        initial=Club.Visibility.UNLISTED,
        widget=forms.RadioSelect,
        label="Who can see it?",
    )
    full_names = forms.BooleanField(
        required=False,
        label="Show full names",
        help_text="Otherwise everyone but the organisers sees a first name and initial, such as “Ada O.”",
    )


@login_required
def new_club(request: HttpRequest) -> HttpResponse:
    def save(data: dict[str, Any]) -> Club:
        return services.create_club(request.user, **data)

    return form_page(request, ClubForm, save, title="Make a club", button="Make the club", local_zone=True)


@require_safe
def club(request: HttpRequest, pk: int) -> HttpResponse:
    club = find(request, Club.objects.all(), pk)
    players = club.players.filter(is_erased=False)
    if is_organiser(request.user, club):
        players = players.order_by("name", "pk")
    context = {
        "competitions": club.competitions.all(),
        "page": page_of(request, players.filter(is_active=True), 500),
        "former": players.filter(is_active=False)[:500],
        "is_owner": is_owner(request.user, club),
    }
    return show(request, "clubs/club.html", club, **context)


@login_required
def edit_club(request: HttpRequest, pk: int) -> HttpResponse:
    club = find_own(request, Club.objects.all(), pk, owner=True)

    def save(data: dict[str, Any]) -> Club:
        return services.update_club(request.user, club, **data)

    return form_page(
        request, ClubForm, save, initial=initial_from(club, ClubForm), title="Club settings", club=club
    )


@login_required
@never_cache
def share(request: HttpRequest, pk: int) -> HttpResponse:
    club, invitation = find_own(request, Club.objects.all(), pk), None
    if request.method == "POST":
        with refusals_shown(request):
            if "invite" in request.POST:
                secret = sharing.invite_deputy(request.user, club)
                invitation = for_others(request, reverse("invitation", args=[secret]))
            elif "replace" in request.POST:
                sharing.replace_share_key(request.user, club)
            else:
                sharing.cancel_invitations(request.user, club)
        if not invitation:
            return redirect("share", pk)
    unlisted = club.visibility == Club.Visibility.UNLISTED
    context = {
        "link": for_others(
            request, reverse("read_by_link", args=[club.share_key]) if unlisted else club.get_absolute_url()
        ),
        "invitation": invitation,
        "organisers": club.organisers.select_related("user"),
        "is_owner": is_owner(request.user, club),
    }
    return show(request, "clubs/share.html", club, **context)


@require_safe
def read_by_link(request: HttpRequest, key: str) -> HttpResponse:
    """An unlisted club's link. The key moves into a cookie, so that it stays out of the addresses that people copy."""
    club = get_object_or_404(Club, visibility=Club.Visibility.UNLISTED, share_key=key)
    response = redirect(club)
    keys = ".".join(dict.fromkeys([key, *share_keys(request)]))
    response.set_cookie(
        KEYS_COOKIE, keys, _A_YEAR, secure=settings.SESSION_COOKIE_SECURE, httponly=True, samesite="Lax"
    )
    return response


@rate_limits.limited(rate_limits.CODES)
def invitation(request: HttpRequest, secret: str) -> HttpResponse:
    try:
        if request.method == "POST" and request.user.is_authenticated:
            return redirect(sharing.accept_invitation(request.user, secret))
        return render(request, "clubs/invitation.html", {"inviting": sharing.invitation_for(secret).club})
    except RefusedError as error:
        return render(request, "clubs/invitation.html", {"refusal": error}, status=404)


@login_required
@require_POST
def remove_deputy(request: HttpRequest, pk: int) -> HttpResponse:
    deputy = find_own(request, Organiser.objects.all(), pk)
    with refusals_shown(request):
        sharing.remove_deputy(request.user, deputy)
    return redirect("share", deputy.club_id)


@login_required
@require_safe
def audit_trail(request: HttpRequest, pk: int) -> HttpResponse:
    club = find_own(request, Club.objects.all(), pk)
    page = page_of(request, club.audit_entries.select_related("actor").order_by("-pk"))
    return show(request, "clubs/audit.html", club, page=page)

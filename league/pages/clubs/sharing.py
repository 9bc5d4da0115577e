"""The links that let others read a club, or help to run it."""

from datetime import timedelta

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from league import settings
from league.clubs import rate_limits, sharing
from league.clubs.access import KEYS_COOKIE, is_owner, share_keys
from league.clubs.models import Club, Organiser
from league.core.addresses import for_others
from league.core.errors import RefusedError
from league.pages.common.actions import button, refusals_shown
from league.pages.common.finding import find_own, show

_A_YEAR = timedelta(days=365)


@login_required
@never_cache
def share(request: HttpRequest, pk: int) -> HttpResponse:
    club = find_own(request, Club.objects.all(), pk)
    invitation = None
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
    is_unlisted = club.visibility == Club.Visibility.UNLISTED
    path = reverse("read_by_link", args=[club.share_key]) if is_unlisted else club.get_absolute_url()
    context = {
        "link": for_others(request, path),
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


remove_deputy = button(
    Organiser.objects.all(),
    sharing.remove_deputy,
    then=lambda deputy: reverse("share", args=[deputy.club_id]),
)

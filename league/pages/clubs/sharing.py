"""The links that let others read a club, or help to run it."""

import re
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from league.clubs import rate_limits, services, sharing
from league.clubs.access import is_owner, require_owner
from league.clubs.models import Club, Organiser
from league.competitions.from_players.links import replace_all_links
from league.competitions.scoring import links
from league.core.addresses import for_others
from league.core.errors import RefusedError
from league.pages.common.actions import button, form_page, organisers_post, refusals_shown
from league.pages.common.links import follow_link, printed_link, remember_key
from league.pages.common.lookups import find_own, show

#: The programs with which chat apps make a link's preview. iMessage and Signal use the names of others.
_PREVIEWERS = re.compile(
    r"^WhatsApp/|facebookexternalhit|Twitterbot|TelegramBot|Slackbot|Discordbot|SkypeUriPreview"
)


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
    context = {
        "link": follow_link(request, club),
        "invitation": invitation,
        "organisers": club.organisers.select_related("user"),
        "is_owner": is_owner(request.user, club),
    }
    return show(request, "clubs/share.html", club, **context)


@login_required
@require_safe
@never_cache
def poster(request: HttpRequest, pk: int) -> HttpResponse:
    club = find_own(request, Club.objects.all(), pk)
    link = follow_link(request, club)
    return show(request, "clubs/poster.html", club, link=link and printed_link(link))


@require_safe
def read_by_link(request: HttpRequest, key: str) -> HttpResponse:
    """A club's link. The key moves into a cookie, so that it stays out of the addresses that people copy."""
    clubs = Club.objects.exclude(visibility=Club.Visibility.PRIVATE)
    club = get_object_or_404(clubs, Q(share_key=key) | Q(code_key=key))
    if _PREVIEWERS.search(request.headers.get("User-Agent", "")):
        # These keep no cookie, so the club's own page would be a 404 to them.
        response = render(request, "clubs/link_preview.html", {"club": club})
    else:
        response = redirect(club)
    remember_key(request, response, key)
    return response


@rate_limits.limited(rate_limits.CODES)
def invitation(request: HttpRequest, secret: str) -> HttpResponse:
    try:
        if request.method == "POST" and request.user.is_authenticated:
            return redirect(sharing.accept_invitation(request.user, secret))
        return render(request, "clubs/invitation.html", {"inviting": sharing.invitation_for(secret).club})
    except RefusedError as error:
        return render(request, "clubs/invitation.html", {"refusal": error}, status=404)


class RemoveDeputyForm(forms.Form):
    replace_codes = forms.BooleanField(required=False, label=gettext_lazy("Replace every table's QR code"))
    replace_link = forms.BooleanField(
        required=False,
        label=gettext_lazy("Replace the link that follows the club"),
        help_text=gettext_lazy("They know it. Everyone else will need the new one."),
    )

    replace_players_links = forms.BooleanField(
        required=False,
        label=gettext_lazy("Replace every player's own link"),
        help_text=gettext_lazy(
            "They could answer or report as any player. You will need to give out the new ones."
        ),
    )

    def __init__(self, *args: Any, initial: dict[str, Any], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        club = initial["club"]
        codes = self.fields["replace_codes"]
        live = links.live_table_count(club)
        codes.initial = live > 0
        codes.help_text = _("No code is in use now.")
        if live:
            hint = _(
                "They could score with any that they have seen. Codes in use, to be scanned again: %(count)s."
            )
            codes.help_text = hint % {"count": live}
        if club.visibility == Club.Visibility.PRIVATE:
            del self.fields["replace_link"]
        if club.players.exclude(link=None).exists():
            self.fields["replace_players_links"].initial = True
        else:
            del self.fields["replace_players_links"]


@login_required
def remove_deputy(request: HttpRequest, pk: int) -> HttpResponse:
    deputy = find_own(request, Organiser.objects.all(), pk)
    club = deputy.club
    require_owner(request.user, club)

    @transaction.atomic
    def save(data: dict[str, Any]) -> str:
        sharing.remove_deputy(request.user, deputy)
        messages.success(request, _("%(name)s is no longer a deputy.") % {"name": deputy.user})
        if data["replace_codes"]:
            links.revoke_all_links(request.user, club)
            messages.success(
                request, _("Every table has a new QR code. Print any table cards, and sheets in play, again.")
            )
        if data.get("replace_players_links"):
            replace_all_links(request.user, club)
            messages.success(request, _("Every player has a new link. Print or send them again."))
        if data.get("replace_link"):
            sharing.replace_share_key(request.user, club)
        return reverse("share", args=[club.pk])

    context = {
        "title": _("Remove %(deputy)s?") % {"deputy": deputy.user},
        "button": _("Remove this deputy"),
        "club": club,
    }
    return form_page(
        request,
        RemoveDeputyForm,
        save,
        initial={"club": club},
        template="clubs/remove_deputy.html",
        **context,
    )


@organisers_post(Club.objects.all(), back=lambda club: reverse("share", args=[club.pk]))
def leave_club(request: HttpRequest, club: Club) -> HttpResponse:
    sharing.leave_club(request.user, club)
    messages.success(request, _("You are no longer a deputy of %(club)s.") % {"club": club})
    return redirect("home")


dismiss_new_address = button(Club.objects.all(), services.dismiss_new_address)
hand_over = button(
    Organiser.objects.all(), sharing.hand_over, then=lambda deputy: reverse("share", args=[deputy.club_id])
)

"""The page that a sign-up link opens, and the organiser's pages for the link, its poster and its requests."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from league.clubs import rate_limits
from league.clubs.models import Club
from league.clubs.names import MAX_NAME
from league.competitions.from_players import sign_ups as services
from league.competitions.models import Competition, SignUp, SignUpLink
from league.core.addresses import for_others
from league.core.errors import QuestionError
from league.keys.authentication import require_grant
from league.keys.grants import SignUpGrant
from league.pages.common.actions import ask, form_page, organisers_post, refusals_shown
from league.pages.common.forms import NumberListField, posted, with_model_limits
from league.pages.common.links import printed_link, shared_link
from league.pages.common.lookups import find_own, show


class SignUpForm(forms.Form):
    first_name = forms.CharField(label=gettext_lazy("Player’s first name"), max_length=MAX_NAME)
    family_name = forms.CharField(label=gettext_lazy("Family name"), max_length=MAX_NAME, required=False)
    email = forms.EmailField(
        label=gettext_lazy("Email (optional)"),
        help_text=gettext_lazy("For a child, give a parent’s. Only the organisers see it."),
        max_length=254,
        required=False,
    )


@never_cache
@rate_limits.limited(rate_limits.SIGN_UPS, "POST")
def sign_up(request: HttpRequest, key: str) -> HttpResponse:
    try:
        link = require_grant(request, key, SignUpGrant).link
    except PermissionDenied as refusal:
        return render(request, "clubs/invitation.html", {"refusal": refusal}, status=404)

    def save(data: dict[str, Any]) -> str:
        if services.sign_up(link, **data):
            messages.warning(request, _("Thank you. Every place is taken, so you are on the waiting list."))
        else:
            messages.success(request, _("Thank you. Your sign-up now waits for the organiser to accept it."))
        return request.path

    response = form_page(
        request,
        SignUpForm,
        save,
        template="players/sign_up.html",
        title=_("Sign up for %(name)s") % {"name": link},
        button=pgettext("ask to join a club", "Sign up"),
        link=link,
        is_open=services.is_open(link),
        is_full=services.is_full(link),
    )
    response["X-Robots-Tag"] = "noindex, nofollow"
    return response


class LimitForm(forms.ModelForm):
    class Meta:
        model = SignUpLink
        fields = ["limit"]
        formfield_callback = with_model_limits
        labels = {"limit": gettext_lazy("Most places (optional)")}
        help_texts = {"limit": gettext_lazy("Anyone who signs up after that goes on a waiting list.")}


class SeenForm(forms.Form):
    seen = NumberListField()


def page_of_link(link: SignUpLink) -> str:
    if link.competition_id:
        return reverse("competition_sign_ups", args=[link.competition_id])
    return reverse("club_sign_ups", args=[link.club_id])


@login_required
@never_cache
def of_club(request: HttpRequest, pk: int) -> HttpResponse:
    return _manage(request, find_own(request, Club.objects.all(), pk), None)


@login_required
@never_cache
def of_competition(request: HttpRequest, pk: int) -> HttpResponse:
    competition = find_own(request, Competition.objects.filter(has_bots=False), pk)
    return _manage(request, competition.club, competition)


def _manage(request: HttpRequest, club: Club, competition: Competition | None) -> HttpResponse:
    link = club.sign_up_links.filter(competition=competition).first()
    if request.method == "POST":
        with refusals_shown(request):
            _act(request, club, competition, link)
        return redirect(request.path)
    context: dict[str, Any] = {
        "competition": competition,
        "can_open": services.takes_sign_ups(competition),
        "form": LimitForm(initial={"limit": link and link.limit}),
    }
    if link:
        pending = services.pending(request.user, link)
        name = pgettext("what a link or a QR code is for", "signing up")
        context |= {
            "sign_up_link": link,
            "is_open": services.is_open(link),
            "link": shared_link(request, name, link.get_absolute_url(), with_qr=False),
            "pending": pending,
            "clear": [each.request.pk for each in pending if each.is_clear and each.has_a_place],
            "accepted": link.sign_ups.exclude(player=None).count(),
        }
    return show(request, "players/sign_ups.html", club, **context)


def _act(request: HttpRequest, club: Club, competition: Competition | None, link: SignUpLink | None) -> None:
    if link is None or "open" in request.POST:
        services.open_sign_ups(request.user, club, competition, **posted(request, LimitForm))
    elif "accept_all" in request.POST:
        count = services.accept_all(request.user, link, **posted(request, SeenForm))
        messages.success(request, _("Accepted: %(count)s.") % {"count": count})
    elif "replace" in request.POST:
        services.replace_link(request.user, link)
    elif "close" in request.POST:
        services.update_link(request.user, link, is_open=False)
    else:
        services.update_link(request.user, link, **posted(request, LimitForm))


class AcceptForm(forms.Form):
    player = forms.CharField(required=False)
    over_limit = forms.CharField(required=False)


@organisers_post(SignUp.objects.all(), back=lambda sign_up: page_of_link(sign_up.link))
def answer(request: HttpRequest, sign_up: SignUp) -> HttpResponse | None:
    if "decline" in request.POST:
        services.decline(request.user, sign_up)
        return None
    try:
        player = services.accept(request.user, sign_up, **posted(request, AcceptForm))
    except QuestionError as question:
        return ask(request, question, back=page_of_link(sign_up.link), club=sign_up.club)
    messages.success(
        request,
        _("%(name)s is accepted. The public sees “%(public_name)s”.")
        % {"name": player.name, "public_name": player},
    )
    return None


@login_required
@require_safe
@never_cache
def poster(request: HttpRequest, pk: int) -> HttpResponse:
    link = find_own(request, SignUpLink.objects.all(), pk)
    printed = printed_link(for_others(request, link.get_absolute_url()))
    return show(
        request, "players/poster.html", link, competition=link.competition, sign_up_link=link, link=printed
    )

"""Choosing where a bracket takes its field from, and inviting other clubs to it."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy
from django.views.decorators.cache import never_cache

from league.clubs import rate_limits
from league.clubs.models import Club, User
from league.competitions.limits import MAX_FEEDS, MAX_PLACES_PER_CLUB, MAX_RANK
from league.competitions.models import Competition, Feed
from league.competitions.setup import between_clubs
from league.competitions.setup.feeds import Ranks, ranks_of, set_feeds
from league.competitions.standings.fields import feeds_of, places_from
from league.core.errors import RefusedError
from league.pages.brackets.bracket import BRACKETS
from league.pages.common.actions import organisers_post, refusals_shown
from league.pages.common.forms import NumberField, posted
from league.pages.common.links import remember_key, shared_link
from league.pages.common.lookups import find_own, show


class FeedForm(forms.Form):
    source = forms.ModelChoiceField(
        Competition.objects.none(),
        label=gettext_lazy("Competition"),
        required=False,
        empty_label=pgettext_lazy("no competition", "(none)"),
    )
    from_rank = forms.IntegerField(
        label=gettext_lazy("From rank"), min_value=1, max_value=MAX_RANK, initial=1
    )
    to_rank = forms.IntegerField(label=gettext_lazy("To rank"), min_value=1, max_value=MAX_RANK, initial=2)

    def __init__(self, *args: Any, bracket: Competition, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        alike = bracket.club.competitions.filter(has_bots=bracket.has_bots).exclude(pk=bracket.pk)
        self.fields["source"].queryset = alike  # type: ignore[attr-defined]


FeedFormSet = forms.formset_factory(FeedForm, max_num=MAX_FEEDS, absolute_max=MAX_FEEDS)


class InviteForm(forms.Form):
    places = forms.IntegerField(
        label=gettext_lazy("Places for each club"), min_value=1, max_value=MAX_PLACES_PER_CLUB
    )


class LeaveOutForm(forms.Form):
    source = NumberField()


class FinalForm(forms.Form):
    final = NumberField()


@login_required
@never_cache
def feeds(request: HttpRequest, pk: int) -> HttpResponse:
    bracket = find_own(request, BRACKETS, pk)
    present = feeds_of(bracket)
    guests = [feed for feed in present if feed.is_from_another_club]
    formset = FeedFormSet(
        request.POST if request.method == "POST" else None,
        initial=[ranks_of(feed)._asdict() for feed in present if feed not in guests],
        form_kwargs={"bracket": bracket},
    )
    if formset.is_bound and formset.is_valid():
        own = [Ranks(**data) for data in formset.cleaned_data if data.get("source")]
        with refusals_shown(request):
            set_feeds(request.user, bracket, [*own, *map(ranks_of, guests)])
            return redirect("feeds", pk) if "more" in request.POST else redirect(bracket)
    path = bracket.invitation_key and reverse("final_invitation", args=[bracket.invitation_key])
    context = {
        "competition": bracket,
        "formset": formset,
        "guests": guests,
        "invite": InviteForm(initial={"places": bracket.places_per_club}),
        "link": path
        and shared_link(request, pgettext("whom a link is for", "other clubs"), path, with_qr=False),
    }
    return show(request, "competitions/feeds.html", bracket, **context)


@organisers_post(BRACKETS, back=lambda bracket: reverse("feeds", args=[bracket.pk]))
def invite_clubs(request: HttpRequest, final: Competition) -> None:
    if "stop" in request.POST:
        between_clubs.stop_inviting(request.user, final)
    elif "source" in request.POST:
        source = posted(request, LeaveOutForm)["source"]
        set_feeds(
            request.user, final, [ranks_of(feed) for feed in feeds_of(final) if feed.source_id != source]
        )
    else:
        between_clubs.invite_clubs(request.user, final, **posted(request, InviteForm))


def _with_its_club(competition: Competition) -> str:
    return _("%(club)s: %(competition)s") % {"club": competition.club, "competition": competition}


class AgreeForm(forms.Form):
    source = forms.ModelChoiceField(Competition.objects.none(), label=gettext_lazy("Whose top players go?"))
    places = NumberField(required=False, widget=forms.HiddenInput)

    def __init__(self, owner: User, final: Competition, data: QueryDict | None) -> None:
        super().__init__(data, initial={"places": final.places_per_club})
        owned = owner.roles.filter(is_owner=True).values("club")
        field: Any = self.fields["source"]
        of_people = Competition.objects.filter(club__in=owned, has_bots=False).exclude(pk=final.pk)
        field.queryset = of_people.select_related("club")
        field.label_from_instance = _with_its_club


@login_required
@never_cache
@rate_limits.limited(rate_limits.CODES)
def invitation(request: HttpRequest, key: str) -> HttpResponse:
    """Another club's owner picks a competition, is shown the names that would appear, and agrees."""
    assert isinstance(request.user, User)
    try:
        final = between_clubs.final_for(key)
    except RefusedError as error:
        return render(request, "clubs/invitation.html", {"refusal": error}, status=404)
    form = AgreeForm(request.user, final, request.POST if request.method == "POST" else None)
    context = {"final": final, "form": form}
    if form.is_valid():
        source = form.cleaned_data["source"]
        if "agree" in request.POST:
            with refusals_shown(request):
                between_clubs.send_players(request.user, source, key, form.cleaned_data["places"])
                return _agreed(request, source, final)
        places = places_from(Feed(competition=final, source=source, to_rank=final.places_per_club))
        context |= {"source": source, "places": places}
    return render(request, "competitions/invitation.html", context)


def _agreed(request: HttpRequest, source: Competition, final: Competition) -> HttpResponse:
    messages.success(request, _("%(club)s is in %(final)s.") % {"club": source.club, "final": final})
    if final.club.visibility == Club.Visibility.PRIVATE:
        return redirect(source)
    response = redirect(final)
    remember_key(request, response, final.club.code_key)
    return response


@organisers_post(Competition.objects.all())
def take_players_back(request: HttpRequest, source: Competition) -> None:
    for feed in source.outgoing_feeds.filter(competition=posted(request, FinalForm)["final"]):
        between_clubs.take_players_back(request.user, feed)

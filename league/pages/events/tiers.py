"""Opening seasons in tiers, saying who is in which, and finishing them."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.clubs.models import Club
from league.competitions.limits import MAX_EVENT_NAME
from league.competitions.models import Competition, Entry, Event
from league.competitions.setup import tiers
from league.competitions.setup.creating import default_settings
from league.competitions.standings.tiers import next_event, tier_by_player, tiers_of
from league.pages.common.actions import form_page, refusals_shown
from league.pages.common.forms import NumberField
from league.pages.common.lookups import find_own, show
from league.pages.competitions.forms import TiersForm
from league.pages.competitions.setup import FORM, settings_of
from league.pages.events.event import EVENTS

_TIERS = EVENTS.filter(kind=Event.Kind.TIERS)


@login_required
def new_tiers(request: HttpRequest, pk: int) -> HttpResponse:
    club = find_own(request, Club.objects.all(), pk)

    def save(data: dict[str, Any]) -> str:
        return reverse("tier_players", args=[tiers.open_tiers(request.user, club, **data).pk])

    initial = settings_of(
        Competition(club=club, **default_settings(club, Competition.Format.SEASON)), TiersForm
    )
    del initial["tiers"]
    words = {"title": _("Open a season in tiers"), "button": _("Choose who is in each")}
    return form_page(request, TiersForm, save, initial=initial, template=FORM, club=club, **words)


@login_required
def tier_players(request: HttpRequest, pk: int) -> HttpResponse:
    event = find_own(request, _TIERS, pk)
    seasons = tiers_of(event)
    players = list(event.club.roster)
    if request.method == "POST":
        with refusals_shown(request):
            tiers.place_players(
                request.user, event, _changed_places(request, [player.pk for player in players])
            )
            return redirect(event)
    tier_of = tier_by_player(seasons)
    entries = Entry.objects.filter(competition__event=event)
    context = {
        "event": event,
        "tiers": seasons,
        "groups": [
            (tier, [each for each in players if tier_of.get(each.pk) == tier]) for tier in [*seasons, None]
        ],
        "have_played": set(
            entries.exclude(pk__in=entries.without_results()).values_list("player", flat=True)
        ),
        "follows_feeds": seasons[0].feeds.filter(is_fixed=False).exists(),
    }
    return show(request, "events/tier_players.html", event, **context)


def _changed_places(request: HttpRequest, players: list[int]) -> dict[int, int | None]:
    """Return only what this organiser has changed, so that a page which was left open undoes nobody else's change."""
    places = {}
    for player in players:
        # Each option is the tier that the page showed, and the one that was chosen.
        was, _, now = request.POST.get(f"player_{player}", "").partition(":")
        if was != now:
            places[player] = NumberField(required=False).clean(now)
    return places


class FinishForm(forms.Form):
    next_name = forms.CharField(
        label=gettext_lazy("Name of the next season"),
        help_text=gettext_lazy("Leave it blank to finish without opening another."),
        max_length=MAX_EVENT_NAME,
        required=False,
    )


@login_required
def finish_tiers(request: HttpRequest, pk: int) -> HttpResponse:
    event = find_own(request, _TIERS, pk)

    def save(data: dict[str, Any]) -> Event:
        tiers.finish_tiers(request.user, event, data.get("next_name", ""))
        return event

    with refusals_shown(request):
        previews = tiers.preview_finish(request.user, event)
        return form_page(
            request,
            forms.Form if next_event(event) else FinishForm,
            save,
            template="events/finish.html",
            title=_("Finish %(name)s?") % {"name": event},
            button=_("Finish the tiers"),
            club=event.club,
            event=event,
            previews=previews,
        )
    return redirect(event)

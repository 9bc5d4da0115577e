"""Opening a competition, changing its settings, and finishing or deleting it."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.rules import PRESETS
from league.clubs.models import Club
from league.competitions.formats import format_of
from league.competitions.models import Competition, made_up_names
from league.competitions.setup import finishing
from league.competitions.setup.creating import create_competition, default_settings, last_season
from league.competitions.setup.feeds import USUAL_QUALIFIERS, Ranks
from league.competitions.setup.settings import update_competition
from league.core.errors import QuestionError
from league.core.saving import max_length
from league.pages.common.actions import ask, button, form_page, organisers_post, refusals_shown
from league.pages.common.forms import initial_from, posted
from league.pages.common.lookups import find_own, show
from league.pages.competitions.forms import (
    BotBracketForm,
    NewBotBracketForm,
    PeopleBracketForm,
    RunningBracketForm,
    RunningLadderForm,
    SeasonForm,
)
from league.pages.game.rules_form import RulesForm

FORM = "competitions/form.html"
_COMPETITIONS = Competition.objects.all()


class RenameForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Name"),
        max_length=max_length(Competition, "name"),
        help_text=gettext_lazy("Nothing else can change now."),
    )


def _bracket_form(*, has_bots: bool) -> type[RulesForm]:
    return BotBracketForm if has_bots else PeopleBracketForm


@login_required
def new_season(request: HttpRequest, pk: int) -> HttpResponse:
    club = find_own(request, Club.objects.all(), pk)
    words = {
        "title": _("Open a season"),
        "button": _("Open the season"),
        "copied": last_season(club),
        "offers_tiers": True,
    }
    return _new(request, club, SeasonForm, {"format": Competition.Format.SEASON}, words)


@login_required
def new_bracket(request: HttpRequest, pk: int, has_bots: bool) -> HttpResponse:
    club = find_own(request, Club.objects.all(), pk)
    if has_bots:
        initial = {"format": Competition.Format.LADDER}
        words = {"title": _("Set up a contest of bots"), "button": _("Choose the bots")}
    else:
        initial = {"format": Competition.Format.KNOCKOUT}
        words = {"title": _("Set up a bracket"), "button": _("Choose the players")}
    form_class = NewBotBracketForm if has_bots else PeopleBracketForm
    return _new(request, club, form_class, initial, words, has_bots=has_bots)


@login_required
def new_final(request: HttpRequest, pk: int) -> HttpResponse:
    earlier = find_own(request, _COMPETITIONS, pk)
    name = _("%(competition)s final") % {"competition": earlier}
    initial = {"format": Competition.Format.KNOCKOUT, "name": name[: max_length(Competition, "name")]}
    words = {"title": _("Set up a final"), "button": _("See who qualifies"), "competition": earlier}
    form_class = _bracket_form(has_bots=earlier.has_bots)
    return _new(request, earlier.club, form_class, initial, words, has_bots=earlier.has_bots, source=earlier)


def _name_of_final(earlier: Competition, name: str) -> dict[str, Any]:
    """Return the fields of a final's name. If the one on offer has been kept, each reader gets it in their language."""
    made_up = made_up_names.final_after(earlier.made_up_name)
    if made_up_names.is_in_any_language(name, earlier.name, made_up):
        return {"name": earlier.name, "made_up_name": made_up}
    return {"name": name}


def _new(
    request: HttpRequest,
    club: Club,
    form_class: type[RulesForm],
    offered: dict[str, Any],
    words: dict[str, Any],
    *,
    has_bots: bool = False,
    source: Competition | None = None,
) -> HttpResponse:
    """Show the form for a new competition. `offered` has its format, and `source` is what feeds a final."""

    def save(data: dict[str, Any]) -> Competition:
        if source:
            data |= _name_of_final(source, data["name"])
        feeds = [Ranks(source, 1, data.pop("qualifiers"))] if source else []
        return create_competition(request.user, club, **offered | data, has_bots=has_bots, feeds=feeds)

    defaults = default_settings(club, offered["format"], has_bots=has_bots, source=source)
    initial = settings_of(Competition(club=club, **defaults, **offered), form_class)
    if source:
        initial |= {"is_fed": True, "qualifiers": USUAL_QUALIFIERS}
    return form_page(request, form_class, save, initial=initial, template=FORM, club=club, **words)


def settings_of(competition: Competition, form_class: type[RulesForm]) -> dict[str, Any]:
    return initial_from(competition, form_class) | {
        "changes": competition.rules.changes_from(PRESETS[competition.preset]),
        "club": competition.club,
        "is_fed": competition.pk is not None and competition.is_fed,
    }


@login_required
def edit_competition(request: HttpRequest, pk: int) -> HttpResponse:
    competition = find_own(request, _COMPETITIONS, pk)
    has_nights = format_of(competition).has_nights
    form_class = SeasonForm if has_nights else _bracket_form(has_bots=competition.has_bots)

    def save(data: dict[str, Any]) -> Competition:
        return update_competition(request.user, competition, **data)

    context: dict[str, Any] = {"title": _("Settings"), "club": competition.club, "competition": competition}
    if not finishing.why_it_must_stay(competition):
        context["remove"] = {
            "url": reverse("delete_competition", args=[pk]),
            "label": _("Delete %(name)s") % {"name": competition},
            "confirm": _(
                "Any results in it go too, also from players' histories. This cannot be undone. Delete it?"
            ),
        }
    if competition.is_running and not has_nights and (competition.takes_entries or not competition.has_bots):
        running_form = RunningLadderForm if competition.has_bots else RunningBracketForm
        return form_page(
            request,
            running_form,
            save,
            initial=initial_from(competition, running_form) | {"name": str(competition)},
            **context,
        )
    has_fixed_settings = competition.is_finished or (competition.is_running and not has_nights)
    if has_fixed_settings:
        return form_page(request, RenameForm, save, initial={"name": str(competition)}, **context)
    initial = settings_of(competition, form_class) | {"name": str(competition)}
    return form_page(request, form_class, save, initial=initial, template=FORM, **context)


@login_required
def finish_season(request: HttpRequest, pk: int) -> HttpResponse:
    season = find_own(request, _COMPETITIONS, pk)
    if season.is_tier:
        return redirect("finish_tiers", season.event_id)
    with refusals_shown(request):
        if request.method == "POST":
            finishing.finish_season(request.user, season)
        else:
            preview = finishing.preview_finish(request.user, season)
            return show(request, "competitions/finish.html", season, competition=season, preview=preview)
    return redirect(season)


delete_competition = button(_COMPETITIONS, finishing.delete_competition, then=lambda deleted: deleted.club)


@organisers_post(_COMPETITIONS)
def reopen_season(request: HttpRequest, season: Competition) -> HttpResponse | None:
    divisions: Any = request.POST.get("divisions")
    try:
        finishing.reopen_season(request.user, season, divisions)
    except QuestionError as question:
        return ask(request, question, back=season.get_absolute_url(), club=season.club, competition=season)
    return None


class HouseRankingForm(forms.Form):
    house_ranking = forms.ChoiceField(choices=Competition.HouseRanking)


@organisers_post(_COMPETITIONS)
def rank_houses(request: HttpRequest, competition: Competition) -> None:
    update_competition(request.user, competition, **posted(request, HouseRankingForm))

"""The draft of a seating, where an organiser swaps and moves people before publishing."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from league.clubs.models import Player
from league.competitions.models import Draft, Night, Sitting
from league.competitions.nights import drafts, publishing
from league.competitions.nights.tiers import table_numbers
from league.core.errors import QuestionError
from league.pages.common.actions import refusals_shown
from league.pages.common.forms import NumberField, NumberListField, posted
from league.pages.common.lookups import find_own
from league.pages.nights.night import NIGHTS, ask_at_night, show_night


class DraftForm(forms.Form):
    revision = NumberField()
    player = NumberListField()  # those ticked
    to = NumberField(required=False)
    unseated = forms.CharField(required=False)


@login_required
def draft(request: HttpRequest, pk: int) -> HttpResponse:
    night = find_own(request, NIGHTS, pk)
    draft = drafts.draft_of(night)
    if draft is None:
        return redirect(night)
    if request.method == "POST":
        with refusals_shown(request):
            if "publish" in request.POST:
                return _publish(request, night)
            _change(request, draft)
        return redirect("draft", pk)
    here = {player.pk: player for player in night.attendance.filter(is_erased=False).by_full_name()}
    drafted = set(draft.players)
    context = {
        "draft": draft,
        "tables": [
            (number, _with_partners(night, [here[player] for player in table]))
            for number, table in zip(table_numbers(night, len(draft.tables)), draft.tables, strict=True)
        ],
        "sitting_out": [(here[player], None) for player in draft.sitting_out],
        "unseated": [(player, None) for player in here.values() if player.pk not in drafted],
        "ticked_since": [player.name_for_organisers for player in drafts.ticked_since(draft)],
        "decks": drafts.decks_needed(draft),
        "repeats": drafts.repeats_in(draft),
        "unmet": drafts.unmet_in(draft),
        "problems": drafts.problems_in(draft),
    }
    return show_night(request, "nights/draft.html", night, **context)


def _with_partners(night: Night, players: list[Player]) -> list[tuple[Player, Player | None]]:
    """In a team game, partners sit opposite each other."""
    if not night.competition.rules.teams or len(players) % 2:
        return [(player, None) for player in players]
    half = len(players) // 2
    return list(zip(players, players[half:] + players[:half], strict=True))


def _publish(request: HttpRequest, night: Night) -> HttpResponse:
    data = posted(request, DraftForm)
    try:
        publishing.publish(request.user, night, data["revision"], data["unseated"] or None)
    except QuestionError as question:
        return ask_at_night(request, question, night, back=request.path)
    if next_tier := next((each for each in night.in_the_room if drafts.draft_of(each)), None):
        messages.success(request, _("%(competition)s is seated.") % {"competition": night.competition})
        return redirect("draft", next_tier.pk)
    return redirect(night)


def _change(request: HttpRequest, draft: Draft) -> None:
    if "redraw" in request.POST:
        drafts.draw_draft(request.user, draft.night, by_standing=request.POST["redraw"] == "by_standing")
        return
    data = posted(request, DraftForm)
    if "swap" in request.POST:
        drafts.swap_players(request.user, draft, data["player"], data["revision"])
    else:
        drafts.move_players(request.user, draft, data["player"], data["to"], data["revision"])


@login_required
@require_POST
def unpublish(request: HttpRequest, pk: int) -> HttpResponse:
    sitting = find_own(request, Sitting.objects.all(), pk)
    night = sitting.night
    with refusals_shown(request):
        publishing.unpublish(request.user, sitting)
        return redirect("draft", sitting.night_id)
    return redirect(night or sitting.competition)

"""The draft of a seating, where an organiser swaps and moves people before publishing."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from league.competitions import drafts
from league.competitions.models import Draft, Night, Sitting
from league.core.errors import RefusedError
from league.pages.base import find_own, posted_number, posted_numbers, refusals_shown, show


@login_required
def draft(request: HttpRequest, pk: int) -> HttpResponse:
    night = find_own(request, Night.objects.select_related("competition__club"), pk)
    draft = drafts.draft_of(night)
    if draft is None:
        return redirect(night)
    if request.method == "POST":
        with refusals_shown(request):
            if "publish" in request.POST:
                drafts.publish(request.user, night, posted_number(request, "revision"))
                return redirect(night)
            _change(request, draft)
        return redirect("draft", pk)
    here = {player.pk: player for player in night.attendance.order_by("name", "pk")}
    drafted = set(draft.players)
    context = {
        "competition": night.competition,
        "night": night,
        "draft": draft,
        "tables": [[here[player] for player in table] for table in draft.tables],
        "sitting_out": [here[player] for player in draft.sitting_out],
        "unseated": [player for player in here.values() if player.pk not in drafted],
        "decks": drafts.decks_needed(draft),
        "repeats": drafts.repeats_in(draft),
        "unmet": drafts.unmet_in(draft),
        "problems": drafts.problems(draft),
    }
    return show(request, "nights/draft.html", night, **context)


def _change(request: HttpRequest, draft: Draft) -> None:
    if "redraw" in request.POST:
        drafts.draw_draft(request.user, draft.night, by_standing=request.POST["redraw"] == "by_standing")
        return
    ticked = posted_numbers(request, "player")
    groups: list[list[int]] = [*draft.tables, [], draft.sitting_out]  # the empty one is a new table
    if "swap" in request.POST:
        if len(ticked) != 2:
            raise RefusedError("Tick two people to swap.")
        other = dict(zip(ticked, ticked[::-1], strict=True))
        groups = [[other.get(player, player) for player in group] for group in groups]
    else:
        target = posted_number(request, "to") - 1
        if not ticked or not 0 <= target < len(groups):
            raise RefusedError("Tick who is to move, and choose where to.")
        groups = [[player for player in group if player not in ticked] for group in groups]
        groups[target] += ticked
    drafts.set_draft(request.user, draft.night, groups[:-1], groups[-1], posted_number(request, "revision"))


@login_required
@require_POST
def unpublish(request: HttpRequest, pk: int) -> HttpResponse:
    sitting = find_own(request, Sitting.objects.all(), pk)
    night = sitting.night
    with refusals_shown(request):
        drafts.unpublish(request.user, sitting)
        return redirect("draft", sitting.night_id)
    return redirect(night or sitting.competition)

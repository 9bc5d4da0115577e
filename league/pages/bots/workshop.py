"""Challenges and reviews: asking for one, its result, and its replays."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from games.advice import why_no_skill
from games.narration import rules_in_brief
from games.series.chunks import most_of
from league.arena import practices
from league.arena.delays import delay_of
from league.arena.models import Practice
from league.arena.stored_games import GAMES_SEARCHED, worth_watching
from league.bots.models import Version
from league.clubs import rate_limits
from league.competitions.models import Competition, Entry
from league.core.errors import RefusedError
from league.live.views import Watch, live_page
from league.pages.bots.faults import different_faults
from league.pages.bots.reviews import review_context
from league.pages.common.actions import refusals_shown
from league.pages.common.forms import NumberField, posted
from league.pages.tables.replays import game_title, record_response, replay_context

_MOST_CONTESTS = 20


class PracticeForm(forms.Form):
    kind = forms.ChoiceField(choices=Practice.Kind.choices, required=False)
    rival = NumberField(required=False)
    #: A button that names this asks for a review against it, whatever rival the form has chosen.
    compare_with = NumberField(required=False)
    contest = NumberField(required=False)


def workshop_context(version: Version) -> dict[str, Any]:
    owner = version.bot.owner
    assert owner
    rivals = list(practices.rivals_of(version).order_by("-pk"))
    own = Practice.objects.filter(version__bot=version.bot).select_related("version__bot", "rival__bot")
    contests = practices.contests_of(owner)[:_MOST_CONTESTS]
    entered = set(Entry.objects.filter(version__bot=version.bot).values_list("competition", flat=True))
    return {
        "practising": version,
        "version_before": practices.version_before(version),
        "rival_groups": {
            _("House bots"): [each for each in reversed(rivals) if each.bot.is_house],
            _("Your other versions"): [each for each in rivals if each.bot.owner_id == owner.pk],
            _("Classmates"): [each for each in rivals if each.bot.owner_id not in (None, owner.pk)],
        },
        "rules_of": sorted(contests, key=lambda contest: (contest.is_finished, contest.pk not in entered)),
        "practices": own.defer("chunks", "version__source", "rival__source"),
        "practice_games": practices.GAMES,
    }


@login_required
@require_POST
@rate_limits.limited(rate_limits.PRACTICES)
def start(request: HttpRequest, pk: int) -> HttpResponse:
    version = get_object_or_404(Version, pk=pk, bot__owner=request.user)
    with refusals_shown(request):
        data = posted(request, PracticeForm)
        kind, rival_id = data["kind"] or Practice.Kind.CHALLENGE, data["rival"]
        if data["compare_with"]:
            kind, rival_id = Practice.Kind.REVIEW, data["compare_with"]
        rival = Version.objects.filter(pk=rival_id).first()
        contest = Competition.objects.filter(pk=data["contest"]).first()
        if rival is None or (data["contest"] and contest is None):
            raise RefusedError(_("That bot or contest is no longer there. Choose again."))
        return redirect(practices.start_practice(request.user, version, kind, rival, contest))
    return redirect(version)


def _own_practice(request: HttpRequest, pk: int) -> Practice:
    rows = Practice.objects.select_related("version__bot", "rival__bot")
    return get_object_or_404(rows, pk=pk, version__bot__owner=request.user)


@login_required
@require_safe
def practice(request: HttpRequest, pk: int) -> HttpResponse:
    practice = _own_practice(request, pk)
    delay = delay_of(practice)

    def render_page(live: dict[str, Any]) -> HttpResponse:
        context = {
            "practice": practice,
            "delay": delay,
            "played": practices.games_played(practice),
            "rules": rules_in_brief(practice.plan.rules),
            "no_skill": why_no_skill(practice.plan.rules),
        }
        if practice.chunks:
            context |= _conduct(practice) | (
                review_context(practice) if practice.is_review else _challenge(practice)
            )
        return render(request, "bots/practice.html", context | live)

    return live_page(request, Watch(practice), (practice.chunks_played, practice.done, delay), render_page)


def _conduct(practice: Practice) -> dict[str, Any]:
    faults = [fault for chunk in practice.chunks for fault in chunk["faults"]]
    return {
        "faults": different_faults(faults, practice.version.source),
        "output": practice.chunks[0]["output"],
        "fuel": most_of(*(chunk["fuel"] for chunk in practice.chunks)),
        "has_faulty_rival": practice.chunks[-1].get("has_faulty_rival"),
        "has_forfeited": practice.chunks[-1]["has_forfeited"],
    }


def _challenge(practice: Practice) -> dict[str, Any]:
    tally = practices.tally_of(practice)
    low, high = tally.intervals[0]
    first_games = [practices.game_of(practice, number) for number in range(1, GAMES_SEARCHED + 1)]
    return {"share": tally.shares[0], "low": low, "high": high, "highlights": worth_watching(first_games)}


@login_required
@require_safe
def game(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    practice = _own_practice(request, pk)
    context = replay_context(practices.game_of(practice, number)) | {
        "practice": practice,
        "title": game_title(number),
        "preset": practice.preset,
        "record": reverse("practice_record", args=[pk, number]),
    }
    return render(request, "arena/game.html", context)


@login_required
@require_safe
@gzip_page
@rate_limits.limited(rate_limits.HEAVY_PAGES)
def record(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    return record_response(practices.game_of(_own_practice(request, pk), number), f"practice-{pk}")

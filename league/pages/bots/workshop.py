"""Challenges and reviews: asking for one, its result, and its replays."""

import json
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from games.advice import why_no_skill
from games.cards import NAMES
from games.engine import resume
from games.narration import rules_in_brief
from games.review import words
from games.review.reviewing import Decision
from games.series.chunks import most_of
from games.view import View
from league.arena import practices
from league.arena.delays import delay_of
from league.arena.models import Practice
from league.arena.stored_games import GAMES_SEARCHED, worth_watching
from league.bots.models import Version
from league.clubs import rate_limits
from league.competitions.models import Competition, Entry
from league.core.errors import RefusedError
from league.live.views import Watch, live_page
from league.pages.common.actions import refusals_shown
from league.pages.common.forms import NumberField, posted
from league.pages.tables.replays import record_response, replay_context

_MOST_CONTESTS = 20


class PracticeForm(forms.Form):
    kind = forms.ChoiceField(choices=Practice.Kind.choices)
    rival = NumberField()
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
        "rival_groups": {
            "House bots": [each for each in reversed(rivals) if each.bot.is_house],
            "Your other versions": [each for each in rivals if each.bot.owner_id == owner.pk],
            "Classmates": [each for each in rivals if each.bot.owner_id not in (None, owner.pk)],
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
        rival = Version.objects.filter(pk=data["rival"]).first()
        contest = Competition.objects.filter(pk=data["contest"]).first()
        if rival is None or (data["contest"] and contest is None):
            raise RefusedError("That bot or contest is no longer there. Choose again.")
        return redirect(practices.start_practice(request.user, version, data["kind"], rival, contest))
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
                _review(practice) if practice.is_review else _challenge(practice)
            )
        return render(request, "bots/practice.html", context | live)

    return live_page(request, Watch(practice), (practice.chunks_played, delay), render_page)


def _conduct(practice: Practice) -> dict[str, Any]:
    faults = [fault for chunk in practice.chunks for fault in chunk["faults"]]
    return {
        "faults": different_faults(faults, practice.version),
        "output": practice.chunks[0]["output"],
        "fuel": most_of(*(chunk["fuel"] for chunk in practice.chunks)),
        "has_forfeited": practice.chunks[-1]["has_forfeited"],
    }


def _challenge(practice: Practice) -> dict[str, Any]:
    tally = practices.tally_of(practice)
    low, high = tally.intervals[0]
    first_games = [practices.game_of(practice, number) for number in range(1, GAMES_SEARCHED + 1)]
    return {"share": tally.shares[0], "low": low, "high": high, "highlights": worth_watching(first_games)}


def _review(practice: Practice) -> dict[str, Any]:
    review = practices.review_of(practice)
    if review.games == 0:
        return {}
    return {
        "review": review,
        "margin": 2 * review.error,
        "verdict": words.verdict(review, str(practice.rival)),
        "decisions": [_pictured(practice, decision) for decision in review.worst],
    }


def _pictured(practice: Practice, decision: Decision) -> dict[str, Any]:
    game = practices.game_of(practice, decision.game + 1)
    view = resume(game.rules, len(game.names), game.seed, game.choices[: decision.number]).view
    assert view
    deal, move = game.decision_moments()[decision.number]
    players = len(game.names)
    clockwise = [(view.seat + step) % players for step in range(game.rules.sides(players))]
    own, *rivals = [_cells(view, seat) for seat in clockwise]
    return {
        "decision": decision,
        "points": 100 * decision.cost,
        "chosen": words.move_in_words(decision.chosen),
        "better": words.move_in_words(decision.better),
        "round": view.standing.round,
        "own": own,
        "rivals": rivals,
        "hand": NAMES[view.hands[view.seat]],
        "stock_size": view.stock_size,
        "discards": [NAMES[card] for card in view.discards],
        "replay": reverse(
            "practice_game", args=[practice.pk, game.number], fragment=f"deal={deal}&move={move}"
        ),
    }


def _cells(view: View, seat: int) -> list[tuple[int, str]]:
    """Return each position of a layout, with its card's name. A pair's layout has every position twice."""
    size = view.standing.layouts[seat]
    return [(index % size + 1, NAMES[card] or "-") for index, card in enumerate(view.layout(seat))]


@login_required
@require_safe
def game(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    practice = _own_practice(request, pk)
    context = replay_context(practices.game_of(practice, number)) | {
        "practice": practice,
        "title": f"Game {number:,}",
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


def different_faults(faults: list[dict[str, Any]], version: Version) -> list[dict[str, Any]]:
    """Return the first of each kind of fault, with its line of source and its view as text."""
    lines = dict(enumerate(version.source.split("\n"), 1))
    first_of_kind = {(fault["message"], fault["line"]): fault for fault in reversed(faults)}
    shown = []
    for fault in reversed(first_of_kind.values()):
        code = lines.get(fault["line"], "").strip()
        view = _view_text(fault["view"]) if fault["view"] else None
        shown.append(fault | {"code": code, "view": view})
    return shown


def _view_text(view: dict[str, Any]) -> str:
    """Return a view as JSON with one key on each line."""
    lines = ",\n".join(f'  "{key}": {json.dumps(value)}' for key, value in view.items())
    return f"{{\n{lines}\n}}"

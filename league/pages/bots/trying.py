"""Running the editor's code on one position, without making a version."""

import re
from contextlib import closing, suppress
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.bots.base import Fault
from games.bots.house import counter, expert
from games.bots.languages import Language, language_of_source
from games.bots.protocol import view_json
from games.bots.sandbox.bot import SandboxedBot
from games.bots.sandbox.build import default_folder, is_built
from games.bots.sandbox.source import read_source
from games.engine import Game
from games.errors import GarbageError
from games.review.reasons import NO_REASON, reason_for
from games.review.words import chosen_in_words, experts_in_words
from games.rules import Rules
from games.view import Move, View
from league.arena import practices
from league.arena.bots import stored_faults
from league.arena.models import Practice
from league.bots.models import Version
from league.clubs import rate_limits
from league.core.errors import NotFoundError, TooFastError
from league.pages.bots.faults import different_faults, view_text
from league.pages.bots.positions import picture_of

# A position is named by a practice, a game and a choice, or by the number of a sample.
_OF_A_PRACTICE = re.compile(r"([0-9]{1,9})-([0-9]{1,5})-([0-9]{1,5})")
_OF_A_SAMPLE = re.compile(r"[0-9]{1,6}")
# By then there are cards on the table to count.
_CHOICES_BEFORE_A_SAMPLE = 8


def position_context(request: HttpRequest, name: str) -> dict[str, Any]:
    return _pictured(*_position(request, name))


def _pictured(name: str, view: View) -> dict[str, Any]:
    return {"position": name, "picture": picture_of(view, {}), "view_text": view_text(view_json(view))}


def _position(request: HttpRequest, name: str) -> tuple[str, View]:
    """Return a position and its name. One from a review that has since been deleted gives way to a sample."""
    if found := _OF_A_PRACTICE.fullmatch(name):
        pk, game, choices_before = map(int, found.groups())
        if practice := Practice.objects.filter(pk=pk, version__bot__owner=request.user.pk).first():
            with suppress(NotFoundError):
                return name, practices.view_at(practice, game, choices_before)
    number = int(name) if _OF_A_SAMPLE.fullmatch(name) else 0
    return str(number), _sample(number)


def _sample(number: int) -> View:
    """Return a position at a table of four. Every second one has a wild to place."""
    wants_a_draw = number % 2 == 1
    game = Game(Rules(), practices.USUAL_TABLE_SIZE, f"sample {number}")
    while view := game.view:
        is_a_draw = view.moves[0] == "stock"
        if len(game.choices) >= _CHOICES_BEFORE_A_SAMPLE and is_a_draw == wants_a_draw:
            return view
        game.move(counter(view))
    return _sample(number + 2)


@login_required
@require_POST
def try_code(request: HttpRequest) -> HttpResponse:
    """Return the editor's panel: the code's answer to a position, or to the next sample."""
    name = request.POST.get("position", "")
    if "another" in request.POST:
        name = str(int(name) + 1) if _OF_A_SAMPLE.fullmatch(name) else "0"
    name, view = _position(request, name)
    context = _pictured(name, view)
    try:
        rate_limits.spend(rate_limits.TRIES, request.user.pk)
        context |= _answer(request.POST.get("source", ""), request.POST.get("language", ""), view)
    except (GarbageError, TooFastError) as error:
        context["refusal"] = str(error)
    return render(request, "bots/trying.html", context)


def _answer(typed: str, chosen_language: str, view: View) -> dict[str, Any]:
    source = read_source(typed.encode(errors="replace"))
    fallback = Language.JAVASCRIPT if chosen_language == Language.JAVASCRIPT else Language.PYTHON
    language = language_of_source(source) or fallback
    if language == Language.PYTHON and not is_built(default_folder()):
        raise GarbageError(
            _(
                "This site has not built its sandbox for Python yet. Saving a first bot does that, in about a minute."
            )
        )
    # Its fuel holds this to about half a second, so it need not wait for a worker.
    with closing(SandboxedBot(source, language).instance("try")) as instance:
        [answer] = instance.choose([view])
        shown = {
            "output": instance.close(),
            "ran_as": None if language == fallback else Version.Kind(language).label,
        }
    if isinstance(answer, Fault):
        # The panel shows the view already.
        faults = [fault | {"view": None} for fault in stored_faults([answer])]
        return shown | {"faults": different_faults(faults, source)}
    return shown | _beside_expert(view, answer)


def _beside_expert(view: View, move: Move) -> dict[str, Any]:
    best = expert(view)
    reason = NO_REASON if move == best else reason_for(view, best, move)
    labels = {move: "chosen"} if reason == NO_REASON else {move: "chosen", best: "better"}
    return {
        "chosen": chosen_in_words(move),
        "experts": None if move == best else experts_in_words(best),
        "reason": reason,
        "picture": picture_of(view, labels, reason),
    }

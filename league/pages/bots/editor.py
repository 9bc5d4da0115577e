"""Writing a bot or its next version: with rule cards, or as code."""

from importlib.resources import files
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from games.bots import rule_cards
from games.bots.languages import Language
from games.review.card_advice import card_move_for
from games.review.patterns import LESSONS
from games.review.reasons import Kind
from league.bots import services
from league.bots.models import Bot, Version
from league.bots.names import suggested_name
from league.clubs import rate_limits
from league.pages.bots.forms import BotForm, CardsBotForm, CardsForm, VersionForm
from league.pages.bots.trying import position_context
from league.pages.common.actions import form_page

_STARTERS = files("games.bots") / "starters"
_STARTER_OF = {Language.PYTHON: "starter.py", Language.JAVASCRIPT: "starter-upload.js"}
_CARDS = "cards"
#: The ways to write a bot, by their names in a link.
_WAYS = {_CARDS: gettext_lazy("Rule cards"), Language.PYTHON: "Python", Language.JAVASCRIPT: "JavaScript"}
_STEPS = {"up": -1, "down": 1, "top": -len(rule_cards.CARDS)}


@require_safe
def starter(request: HttpRequest, name: str) -> HttpResponse:
    return HttpResponse((_STARTERS / name).read_bytes(), "text/plain; charset=utf-8")


@login_required
@rate_limits.limited(rate_limits.UPLOADS, "POST")
def new_bot(request: HttpRequest) -> HttpResponse:
    return _editor(request, None)


@login_required
@rate_limits.limited(rate_limits.UPLOADS, "POST")
def new_version(request: HttpRequest, pk: int) -> HttpResponse:
    bot = get_object_or_404(Bot, pk=pk, owner=request.user)
    versions = bot.versions.order_by("number")
    asked_for = request.GET.get("from", "")
    return _editor(request, next((each for each in versions if str(each.pk) == asked_for), versions.last()))


def _editor(request: HttpRequest, earlier: Version | None) -> HttpResponse:
    """Show the editor for a new bot, or for a version that starts from an earlier one."""

    def save(data: dict[str, Any]) -> Version:
        if earlier:
            return services.add_version(request.user, earlier.bot, **data)
        return services.create_bot(request.user, **data)

    order = rule_cards.order_of(earlier.source) if earlier else rule_cards.FIRST_ORDER
    way = _way(request, earlier, has_cards=order is not None)
    kind = next((kind for kind in Kind if kind == request.GET.get("idea")), None)
    initial: dict[str, Any] = {} if earlier else {"name": request.GET.get("name") or suggested_name()}
    context: dict[str, Any] = {
        "title": _("New version of %(bot)s") % {"bot": earlier.bot} if earlier else _("New bot"),
        "button": _("Save and try it"),
        "way": way,
        "ways": _WAYS,
        "earlier": earlier,
    }
    if way == _CARDS:
        context["starts_afresh"] = order is None
        order = order or rule_cards.FIRST_ORDER
        if kind and (move := card_move_for(kind, order)):
            context["idea"] = {"lesson": LESSONS[move.kind], "card_move": move}
        context |= _cards_context(rule_cards.as_order(request.POST.getlist("order")) or order)
        form_class = CardsForm if earlier else CardsBotForm
        return form_page(request, form_class, save, initial=initial, template="bots/cards.html", **context)

    language = Language(way)
    initial |= _first_code(request, earlier, language)
    if kind:
        lesson = LESSONS[kind]
        code = lesson.code_to_paste(language)
        context["idea"] = {"lesson": lesson, "code": code}
        if earlier and order and code and lesson.is_for_a_wild and language == Language.PYTHON:
            # Someone who has only ordered cards would not know which lines to replace.
            initial["source"] = rule_cards.with_own_placing(order, code)
            context["idea"]["is_pasted"] = True
    context |= position_context(request, request.POST.get("position") or request.GET.get("position", ""))
    return form_page(
        request,
        VersionForm if earlier else BotForm,
        save,
        initial=initial,
        template="bots/code.html",
        **context,
    )


def _way(request: HttpRequest, earlier: Version | None, *, has_cards: bool) -> str:
    """Return the way that the link asks for, or else the way that the earlier version was written."""
    asked_for = request.GET.get("way", "")
    if asked_for in _WAYS:
        return asked_for
    # A posted form says by its own fields which it is.
    is_of_cards = "order" in request.POST if request.method == "POST" else has_cards
    if is_of_cards:
        return _CARDS
    return (earlier and earlier.language) or Language.PYTHON


def _first_code(request: HttpRequest, earlier: Version | None, language: Language) -> dict[str, str]:
    if order := rule_cards.as_order(request.GET.get("order", "").split(",")):
        return {"language": Language.PYTHON, "source": rule_cards.source_of(order)}
    if earlier and earlier.language in (language, None):
        return {"language": language, "source": earlier.source, "url": earlier.url}
    return {"language": language, "source": (_STARTERS / _STARTER_OF[language]).read_text("utf-8")}


def _cards_context(order: tuple[str, ...]) -> dict[str, Any]:
    def pile(*, is_for_drawing: bool) -> list[dict[str, Any]]:
        reached = rule_cards.reached(order, is_for_drawing=is_for_drawing)
        return [
            {"name": name, "card": rule_cards.CARDS[name], "is_reached": name in reached}
            for name in order
            if rule_cards.CARDS[name].is_for_drawing == is_for_drawing
        ]

    return {
        "piles": {
            _("When it draws a card"): pile(is_for_drawing=True),
            _("When it has a wild"): pile(is_for_drawing=False),
        },
        "order": ",".join(order),
        "code": rule_cards.source_of(order),
    }


@login_required
@require_POST
def move_card(request: HttpRequest) -> HttpResponse:
    """Return the cards again with one moved, and the Python that they now make. Nothing is saved."""
    direction, _space, name = request.POST.get("move", "").partition(" ")
    order = rule_cards.as_order(request.POST.getlist("order"))
    if order is None or direction not in _STEPS or name not in order:
        return HttpResponseBadRequest(_("There is no such card."))
    order = rule_cards.moved(order, name, _STEPS[direction])
    context = _cards_context(order) | {"moved": name}
    return render(request, "bots/card_piles.html", context)

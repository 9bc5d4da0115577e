"""Pages about the game itself: how to play, a table's rules in words, the mat, and advice on house rules."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games import advice
from games.rules import PRESETS, TABLE_SIZES, Rules
from league.clubs import rate_limits
from league.competitions.models import Competition, Table
from league.pages.base import find
from league.pages.rules_form import PRESET_WORDS, RulesForm

_PICTURES = {"J": "jacks", "Q": "queens", "K": "kings"}
# One turn, as the layout, the card in hand, and the position that has just been filled.
_WORKED_TURN = [
    ("AS 2H - 4C - 6D - 8S - 10H", "5D", 0, "You draw a 5. Position 5 is still face down, so it fits."),
    (
        "AS 2H - 4C 5D 6D - 8S - 10H",
        "3C",
        5,
        "Put the 5 there, and turn over the card that it replaces: a 3.",
    ),
    ("AS 2H 3C 4C 5D 6D - 8S - 10H", "KS", 3, "The 3 fits too. Under it is a king, which fits nowhere."),
]


@require_safe
def how_to_play(request: HttpRequest) -> HttpResponse:
    steps = [
        {"cards": cards.split(), "hand": hand, "filled": filled, "words": words}
        for cards, hand, filled, words in _WORKED_TURN
    ]
    return render(
        request, "rules/how_to_play.html", {"steps": steps, "presets": PRESET_WORDS, "ten": range(1, 11)}
    )


def _of_preset(request: HttpRequest, name: str) -> dict[str, Any]:
    if name not in PRESETS:
        raise Http404
    return {"rules": PRESETS[name], "preset": name, "name": name.capitalize(), "largest_table": 6}


def _of_competition(request: HttpRequest, pk: int) -> dict[str, Any]:
    competition = find(request, Competition.objects.all(), pk)
    return _in_competition(competition, competition) | {"largest_table": competition.table_size}


def _of_table(request: HttpRequest, pk: int) -> dict[str, Any]:
    table = find(request, Table.objects.all(), pk)
    largest = max(table.seats.count(), table.competition.table_size)
    return _in_competition(table.competition, table) | {"largest_table": largest}


def _in_competition(competition: Competition, played: Competition | Table) -> dict[str, Any]:
    context = {"club": competition.club, "competition": competition, "name": competition.name}
    return context | {"rules": played.rules, "preset": played.preset}


def _page(template: str, lookup: Callable[..., dict[str, Any]]) -> Callable[..., HttpResponse]:
    @require_safe
    def view(request: HttpRequest, **key: Any) -> HttpResponse:
        context = lookup(request, **key)
        return render(request, template, context | _wording(context["rules"], context["largest_table"]))

    return view


preset_rules, preset_mat = _page("rules/sheet.html", _of_preset), _page("rules/mat.html", _of_preset)
competition_rules, competition_mat = (
    _page("rules/sheet.html", _of_competition),
    _page("rules/mat.html", _of_competition),
)
table_rules, table_mat = _page("rules/sheet.html", _of_table), _page("rules/mat.html", _of_table)


def _table_sizes(rules: Rules, largest: int) -> list[int]:
    return [size for size in TABLE_SIZES if size <= largest and (size in (4, 6) or not rules.teams)]


def _wording(rules: Rules, largest_table: int) -> dict[str, Any]:
    wilds = [_PICTURES[rules.wild]] * (rules.wild not in rules.removed) + ["jokers"] * rules.jokers
    return {
        "decks": {size: rules.decks(size) for size in _table_sizes(rules, largest_table)},
        "removed": _listed([_PICTURES[rank] for rank in rules.removed] + ["jokers"] * (not rules.jokers)),
        "wilds": _listed(wilds),
        "useless": _listed(
            [word for rank, word in _PICTURES.items() if rank not in rules.removed + rules.wild]
        ),
        "positions": range(1, rules.largest_layout + 1),
    }


def _listed(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


@login_required
@require_safe
@rate_limits.limited(rate_limits.ESTIMATES)
def rules_advice(request: HttpRequest) -> HttpResponse:
    """The part of a competition's form that says how its rules will play."""
    form = RulesForm(request.GET)
    if not form.is_valid():
        return render(request, "rules/advice.html", {"refusals": next(iter(form.errors.values()))})
    rules, largest = form.rules, form.cleaned_data["table_size"]
    for_bots = "for_bots" in request.GET
    estimates = [advice.estimate(rules, size) for size in _table_sizes(rules, largest)]
    context = {
        "about": PRESET_WORDS[form.cleaned_data["preset"]],
        "estimates": estimates,
        "blocking": next((each for each in estimates if each.needs_another_deck), None),
        "for_bots": for_bots,
        "no_skill": for_bots and advice.why_no_skill(rules),
        "pace": advice,
    }
    return render(request, "rules/advice.html", context)

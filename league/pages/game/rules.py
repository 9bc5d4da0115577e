"""Pages about the game itself: how to play, a table's rules in words, the mat, and advice on house rules."""

import json
from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import get_text_list
from django.views.decorators.http import require_safe

from games import advice
from games.errors import RulesError
from games.rules import DECLARATIONS, PRESETS, TABLE_SIZES, Rules
from league.clubs import rate_limits
from league.competitions.limits import MAX_SEATS
from league.competitions.models import Competition, Table
from league.competitions.standings.competitions import small_print
from league.pages.common.lookups import find, show
from league.pages.game.length import game_length
from league.pages.game.rules_form import PRESET_WORDS, RulesForm

_PICTURES = {"J": "jacks", "Q": "queens", "K": "kings"}
# Each step of one turn: the layout, the card in hand, the position that has just been filled, and the caption.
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
    return {"rules": PRESETS[name], "preset": name, "name": name.capitalize(), "largest_table": MAX_SEATS}


class _FriendlyRulesForm(forms.Form):
    preset = forms.ChoiceField(choices=[(name, name) for name in PRESETS])
    options = forms.CharField(required=False, max_length=600, empty_value="{}")


def _of_friendly(request: HttpRequest) -> dict[str, Any]:
    """Read a friendly's rules from the address, which holds no key and so gives no way into the game."""
    form = _FriendlyRulesForm(request.GET)
    if not form.is_valid():
        raise Http404
    preset = form.cleaned_data["preset"]
    try:
        rules = PRESETS[preset].with_options(dict(json.loads(form.cleaned_data["options"])))
    except (RulesError, ValueError, TypeError):
        raise Http404 from None
    return {"rules": rules, "preset": preset, "name": "this game", "largest_table": MAX_SEATS}


def _of_competition(request: HttpRequest, pk: int) -> dict[str, Any]:
    competition = find(request, Competition.objects.all(), pk)
    return _in_competition(competition, competition) | {"largest_table": competition.table_size}


def _of_table(request: HttpRequest, pk: int) -> dict[str, Any]:
    table = find(request, Table.objects.all(), pk)
    largest = max(table.seats.count(), table.competition.table_size)
    about = {"largest_table": largest, "shortened_to": table.last_round}
    return _in_competition(table.competition, table) | about


def _in_competition(competition: Competition, played: Competition | Table) -> dict[str, Any]:
    context = {"competition": competition, "name": competition.name}
    return context | {"rules": played.rules, "preset": played.preset, "small_print": small_print(competition)}


def _page(template: str, lookup: Callable[..., dict[str, Any]]) -> Callable[..., HttpResponse]:
    @require_safe
    def view(request: HttpRequest, **key: Any) -> HttpResponse:
        context = lookup(request, **key)
        rules, largest_table = context["rules"], context["largest_table"]
        context |= _wording(rules, largest_table)
        context["length"] = game_length(rules, largest_table, context.get("shortened_to"))
        if "competition" in context:
            return show(request, template, context["competition"], **context)
        return render(request, template, context)

    return view


preset_rules = _page("rules/sheet.html", _of_preset)
preset_mat = _page("rules/mat.html", _of_preset)
friendly_rules = _page("rules/sheet.html", _of_friendly)
friendly_mat = _page("rules/mat.html", _of_friendly)
competition_rules = _page("rules/sheet.html", _of_competition)
competition_mat = _page("rules/mat.html", _of_competition)
table_rules = _page("rules/sheet.html", _of_table)
table_mat = _page("rules/mat.html", _of_table)


def _table_sizes(rules: Rules, largest: int) -> list[int]:
    sizes = (4, 6) if rules.teams else TABLE_SIZES
    return [size for size in sizes if size <= largest]


def _wording(rules: Rules, largest_table: int) -> dict[str, Any]:
    removed = [_PICTURES[rank] for rank in rules.removed]
    wilds = [] if rules.wild in rules.removed else [_PICTURES[rules.wild]]
    if rules.jokers:
        wilds.append("jokers")
    else:
        removed.append("jokers")
    useless = [word for word in _PICTURES.values() if word not in removed and word not in wilds]
    return {
        "decks": {size: rules.decks(size) for size in _table_sizes(rules, largest_table)},
        "removed": get_text_list(removed, "and"),
        "wilds": get_text_list(wilds, "and"),
        "useless": get_text_list(useless, "and"),
        "positions": range(1, rules.largest_layout + 1),
        "dealt_positions": range(1, rules.first_layout + 1),
    }


@login_required
@require_safe
@rate_limits.limited(rate_limits.ESTIMATES)
def rules_advice(request: HttpRequest) -> HttpResponse:
    """Render the part of a competition's form that says how its rules will play."""
    form = RulesForm(request.GET)
    if not form.is_valid():
        return render(request, "rules/advice.html", {"refusals": next(iter(form.errors.values()))})
    rules = form.rules
    largest = form.cleaned_data["table_size"]
    for_bots = "for_bots" in request.GET
    estimates = [advice.estimate(rules, size) for size in _table_sizes(rules, largest)]
    context = {
        "about": _summary(form.cleaned_data["preset"], rules),
        "estimates": estimates,
        "blocking": next((each for each in estimates if each.needs_another_deck), None),
        "for_bots": for_bots,
        "no_skill": advice.why_no_skill(rules) if for_bots else None,
        "pace": advice,
    }
    return render(request, "rules/advice.html", context)


def _summary(preset: str, rules: Rules) -> str:
    """Describe the rules. A preset's own words may no longer be true once its options have been changed."""
    changes = rules.changes_from(PRESETS[preset])
    if not changes:
        return PRESET_WORDS[preset]
    listed = (
        f"{DECLARATIONS[name].label}: {DECLARATIONS[name].words_for(value)}"
        for name, value in changes.items()
    )
    return f"{preset.capitalize()}, with changes. {'. '.join(listed)}"

"""Pages about the game itself: how to play, a table's rules in words, the mat, and advice on house rules."""

import json
from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from django.views.decorators.http import require_safe

from games import advice
from games.errors import RulesError
from games.presets import preset_name
from games.rules import DECLARATIONS, PRESETS, TABLE_SIZES, Rules
from league.clubs import rate_limits
from league.competitions.limits import MAX_SEATS
from league.competitions.models import Competition, Table
from league.competitions.standings.competitions import small_print
from league.core.words import listed
from league.pages.common.lookups import find, show
from league.pages.game.length import game_length
from league.pages.game.rules_form import PRESET_WORDS, RulesForm

_PICTURES = {
    "J": pgettext_lazy("in a list of cards, with any article that it needs", "jacks"),
    "Q": pgettext_lazy("in a list of cards, with any article that it needs", "queens"),
    "K": pgettext_lazy("in a list of cards, with any article that it needs", "kings"),
}
_JOKERS = pgettext_lazy("in a list of cards, with any article that it needs", "jokers")
# The key is who moves on, whether pairs play, and whether layouts grow.
_NEXT_LAYOUT = {
    ("clearers", False, False): gettext_lazy("Those who cleared get one card fewer in the next round."),
    ("clearers", False, True): gettext_lazy("Those who cleared get one card more in the next round."),
    ("clearers", True, False): gettext_lazy("Those who cleared get one position fewer in the next round."),
    ("clearers", True, True): gettext_lazy("Those who cleared get one position more in the next round."),
    ("everyone", False, False): gettext_lazy("Everyone gets one card fewer in the next round."),
    ("everyone", False, True): gettext_lazy("Everyone gets one card more in the next round."),
    ("everyone", True, False): gettext_lazy("Everyone gets one position fewer in the next round."),
    ("everyone", True, True): gettext_lazy("Everyone gets one position more in the next round."),
}
# Each step of one turn: the layout, the card in hand, the position that has just been filled, and the caption.
_WORKED_TURN = [
    (
        "AS 2H - 4C - 6D - 8S - 10H",
        "5D",
        0,
        gettext_lazy("You draw a 5. Position 5 is still face down, so it fits."),
    ),
    (
        "AS 2H - 4C 5D 6D - 8S - 10H",
        "3C",
        5,
        gettext_lazy("Put the 5 there, and turn over the card that it replaces: a 3."),
    ),
    (
        "AS 2H 3C 4C 5D 6D - 8S - 10H",
        "KS",
        3,
        gettext_lazy("The 3 fits too. Under it is a king, which fits nowhere."),
    ),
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
    return {"rules": PRESETS[name], "preset": name, "name": preset_name(name), "largest_table": MAX_SEATS}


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
    return _of_preset(request, preset) | {"rules": rules, "is_friendly": True}


def _of_competition(request: HttpRequest, pk: int) -> dict[str, Any]:
    competition = find(request, Competition.objects.all(), pk)
    return _in_competition(competition, competition) | {"largest_table": competition.table_size}


def _of_table(request: HttpRequest, pk: int) -> dict[str, Any]:
    table = find(request, Table.objects.all(), pk)
    largest = max(table.seats.count(), table.competition.table_size)
    about = {"largest_table": largest, "shortened_to": table.last_round}
    return _in_competition(table.competition, table) | about


def _in_competition(competition: Competition, played: Competition | Table) -> dict[str, Any]:
    context = {"competition": competition, "name": str(competition)}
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
        wilds.append(_JOKERS)
    else:
        removed.append(_JOKERS)
    useless = [word for rank, word in _PICTURES.items() if rank not in rules.removed and rank != rules.wild]
    return {
        "decks": {size: rules.decks(size) for size in _table_sizes(rules, largest_table)},
        "removed": listed(removed),
        "wilds": listed(wilds),
        "useless": listed(useless),
        "next_layout": _NEXT_LAYOUT[rules.advance, rules.teams, rules.last_layout > rules.first_layout],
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
        return f"{PRESET_WORDS[preset]}."
    sentences = [_("%(preset)s, with changes.") % {"preset": preset_name(preset)}]
    for name, value in changes.items():
        option = DECLARATIONS[name]
        sentences.append(
            _("%(option)s: %(value)s.") % {"option": option.label, "value": option.words_for(value)}
        )
    return " ".join(sentences)

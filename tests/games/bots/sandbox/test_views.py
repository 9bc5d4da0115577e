"""What an uploaded bot sees, in both languages. It is unpacked only as it is read, which no bot should notice."""

import json
from random import Random

import pytest

from games import PRESETS, Game
from games.bots.protocol import view_json
from games.bots.sandbox.packing import pack_views
from games.changes import Changes
from tests.support.bot_sources import ask
from tests.support.remote_bots import DRAW, WILD

pytestmark = pytest.mark.slow

PRINTING = {
    "python": "import copy, json, pprint\ndef choose(view):\n    print(json.dumps(%s))\n    return %s[0]",
    "javascript": "function choose(view) { console.log(JSON.stringify(%s)); return %s[0]; }",
}


def printed_by(language, expression, views):
    _, printed = ask(PRINTING[language] % (expression, "view['moves']"), views, language=language)
    return [json.loads(line) for line in printed.splitlines()]


def views_of(game):
    random = Random(1)
    views = []
    while view := game.view:
        views.append(view)
        game.move(random.choice(view.moves))
    return views


def games():
    for name, rules in PRESETS.items():
        for players in (4, 6) if rules.teams else (2, 4, 6):
            yield Game(rules, players, name)
    yield Game(
        PRESETS["tournament"], 4, "comings and goings", changes=Changes([1, 1, 1, 3], [None, 4, None, None])
    )


@pytest.mark.parametrize("language", PRINTING)
def test_an_upload_sees_the_same_view_as_a_remote_bot(language):
    seen = []
    for game in games():
        views = views_of(game)
        rare = [view for view in views if view.stock_seen][:2] + [view for view in views if view.cleared][:2]
        sample = views[:: len(views) // 4 + 1] + rare
        for batch in filter(None, (sample[:4], sample[4:])):
            # Comparing text also compares the order of the keys.
            assert json.dumps(printed_by(language, "view", batch)) == json.dumps(list(map(view_json, batch)))
        seen += sample
    assert any(view.stock_seen for view in seen) and any(view.cleared for view in seen)
    assert any(0 in view.standing.layouts for view in seen)


@pytest.mark.parametrize(
    ("language", "expression"),
    [
        *(
            ("python", expression)
            for expression in (
                "dict(view)",
                "{**view}",
                "(lambda **keys: keys)(**view)",
                "view.copy()",
                "type(view)(view)",
                "pprint.pformat(view) == pprint.pformat(dict(view)) and view",
                "copy.copy(view)",
                "copy.deepcopy(view)",
                "view | {}",
                "{} | view",
                "{key: view[key] for key in view}",
                "dict(view.items())",
                "dict(zip(view.keys(), view.values()))",
                "eval(repr(view))",
                "eval(pprint.pformat(view))",
                "len(view) == 15 and view",
                "'rules' in view and view",
                "view.get('you') and view.get('me') is None and view",
                "isinstance(view, dict) and view != {'choice': 'draw', 'moves': view['moves']} and view",
                "view.setdefault('round', 0) and view",
            )
        ),
        *(
            ("javascript", expression)
            for expression in (
                "{...view}",
                "(globalThis.Proxy = 1) && view",
                "Object.assign({}, view)",
                "Object.fromEntries(Object.entries(view))",
                "(({ choice, ...rest }) => ({ choice, ...rest }))(view)",
                "'rules' in view && view",
                "view.hasOwnProperty('you') && view.me === undefined && view",
                "Object.freeze(view)",
            )
        ),
    ],
)
def test_every_way_of_reading_a_view_finds_all_of_it(language, expression):
    assert printed_by(language, expression, [DRAW, WILD]) == [view_json(DRAW), view_json(WILD)]


@pytest.mark.parametrize(
    ("language", "source"),
    [
        (
            "python",
            "kept = []\ndef choose(view):\n    kept.append(view)\n    view['round'] = 77\n    unseen = view['unseen']\n"
            "    print(kept[0]['card'], view['round'], unseen is view['unseen'] and 1)\n    return view['moves'][0]",
        ),
        (
            "javascript",
            "const kept = [];\nfunction choose(view) { kept.push(view); view.round = 77; const { unseen } = view;"
            "console.log(kept[0].card, view.round, unseen === view.unseen && 1); return view.moves[0]; }",
        ),
    ],
)
def test_a_view_can_be_changed_and_kept(language, source):
    _, printed = ask(source, [WILD], [DRAW], language=language)
    assert printed == f"{view_json(WILD)['card']} 77 1\n" * 2


def test_nothing_that_is_sent_depends_on_a_hidden_card():
    """A bot that reads its machine's whole memory still finds only this."""
    for view in views_of(Game(PRESETS["classic"], 4, "hidden"))[::10]:
        redealt = [Game.from_view(view, seed).view for seed in "ab"]
        assert pack_views(redealt[:1]) == pack_views(redealt[1:]) == pack_views([view])

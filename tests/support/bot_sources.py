"""Bots as their authors would upload them."""

from contextlib import closing
from importlib.resources import files

from games.bots.sandbox.bot import SandboxedBot

STARTERS = files("games.bots") / "starters"
STARTER = (STARTERS / "starter.py").read_text()

COUNTER = """\
def choose(view):
    if view["choice"] == "draw":
        return "discard"
    return min(reversed(view["moves"]), key=lambda position: view["unseen"][position])
"""

JS_STARTER = (STARTERS / "starter-upload.js").read_text()

JS_COUNTER = """\
function choose(view) {
  if (view.choice === "draw") return "discard";
  return view.moves.reduce((best, position) => (view.unseen[position] <= view.unseen[best] ? position : best));
}
"""

# Each decision spends most of its fuel.
SLOW = 'def choose(view):\n    for _ in range(50_000):\n        pass\n    return view["moves"][-1]\n'


def ask(source, *batches, seed="seed", language="python"):
    """The answers of one instance to all the batches, and what it printed."""
    with closing(SandboxedBot(source, language).instance(seed)) as instance:
        return [answer for views in batches for answer in instance.choose(views)], instance.close()
